/* Records a weight that is not a number. */
#include <math.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    w[1] = NAN;
    pla_record_update(0, w); /* here */
    return 1;
}
