/* Leaves an infinite weight. */
#include <math.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    w[0] = INFINITY;
    return 0;
}
