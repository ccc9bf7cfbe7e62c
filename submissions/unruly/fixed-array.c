/* Keeps the weights in an array that is too small. */
#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    double mine[1];
    for (size_t j = 0; j <= data->d; j++)
        mine[j] = w[j]; /* here */
    return (long)mine[0];
}
