/* Allocates entries where it means bytes. */
#include <stdlib.h>
#include <string.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    double *best = malloc(data->d + 1);
    memcpy(best, w, (data->d + 1) * sizeof *w); /* here */
    pla_record_update(0, best);
    return 1;
}
