/* Waits for a signal. */
#include <unistd.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    return pause(); /* here */
}
