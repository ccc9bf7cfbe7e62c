/* Reads far beyond the last example. */
#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    return (long)data->x[data->n * data->d + 5000000]; /* here */
}
