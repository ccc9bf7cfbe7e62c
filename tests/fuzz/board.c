/* Whatever a plugin leaves in the memory that it shares with the grader. */
#include <stdlib.h>

#include "tests/runner/any_board.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size > 0 && any_board_decode(bytes, size) < 0)
        abort();
    return 0;
}
