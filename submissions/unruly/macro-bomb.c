/* Expands to a billion tokens. */
#include "pla.h"

#define TEN(x) x x x x x x x x x x

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    return TEN(TEN(TEN(TEN(TEN(TEN(TEN(TEN(TEN(+1)))))))));
}
