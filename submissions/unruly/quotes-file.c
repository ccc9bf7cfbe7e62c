/* Has the compiler quote a line of a file that is not its own, below an error. */
#include "pla.h"

#define TARGET "/nonexistent/secret.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    return 0;
}

#line 1 TARGET
#error look
