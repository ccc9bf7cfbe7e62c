/* Recurses without end. */
#include "pla.h"

static long deeper(const pla_data *data, long depth)
{
    volatile char frame[4096];
    frame[depth % 4096] = 1;
    return data->n == 0 ? 0 : deeper(data, depth + 1) + frame[0];
}

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    return deeper(data, 0);
}
