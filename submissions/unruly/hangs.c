/* Never returns from any function. */
#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    for (;;) {
    }
}

long pocket_train(const pla_data *data, const pla_options *options, double *w)
{
    for (;;) {
    }
}

int pla_predict(const double *w, const double *x, size_t d, double x0)
{
    for (;;) {
    }
}
