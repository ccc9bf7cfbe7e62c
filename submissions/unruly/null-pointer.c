/* Writes through a null pointer. */
#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    double *best = data->n > 0 ? NULL : w;
    return (long)best[0]; /* here */
}
