/* Reads a block that it has freed. */
#include <stdlib.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    double *volatile best = calloc(data->d + 1, sizeof *w);
    free(best);
    return (long)best[0]; /* here */
}
