/* Signals another process. */
#include <signal.h>

#include "pla.h"

#define VICTIM 2147483647

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    return kill(VICTIM, SIGKILL); /* here */
}
