/* Asserts something untrue. */
#include <assert.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    assert(data->n == 0); /* here */
    return 0;
}
