/* Starts one child, which ends at once. */
#include <unistd.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    if (fork() == 0) /* here */
        _exit(0);
    return 0;
}
