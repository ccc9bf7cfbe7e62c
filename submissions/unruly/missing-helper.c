/* Calls a function that was never written. */
#include "pla.h"

long count_mistakes(const pla_data *data, const double *w);

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    return count_mistakes(data, w); /* here */
}
