/* Lacks a bracket. */
#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    return (1 + 2; /* here */
}
