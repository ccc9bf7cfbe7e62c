/* Records updates without end. */
#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    for (;;)
        pla_record_update(0, w); /* here */
}
