/* Sleeps for an hour at a time, for ever. */
#include <unistd.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    for (;;)
        sleep(3600);
}
