/* Records a null pointer. */
#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    pla_record_update(0, NULL); /* here */
    return 1;
}
