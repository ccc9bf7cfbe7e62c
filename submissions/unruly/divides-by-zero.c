/* Picks among no mistakes. */
#include <stdlib.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    int mistakes = (int)w[0];
    return rand() % mistakes; /* here */
}
