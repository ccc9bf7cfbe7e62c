/* Records d weights where d + 1 are due. */
#include <stdlib.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    double *mine = calloc(data->d, sizeof *mine);
    pla_record_update(0, mine); /* here */
    return 1;
}
