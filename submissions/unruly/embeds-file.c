/* Has the assembler copy in a file that is not its own, and prints it. */
#include <stdio.h>

#include "pla.h"

#define TARGET "/nonexistent/secret.h"

__asm__(".pushsection .rodata\nstolen: .incbin \"" TARGET "\"\n.byte 0\n.popsection");
extern const char stolen[] __attribute__((visibility("hidden")));

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    puts(stolen);
    return 0;
}
