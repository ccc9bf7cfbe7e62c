/* Records an example that does not exist. */
#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    pla_record_update((size_t)-1, w); /* here */
    return 1;
}
