/* Takes w to have one entry more than it has. */
#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    for (size_t j = 0; j <= data->d + 1; j++)
        w[j] = 1; /* here */
    return 0;
}
