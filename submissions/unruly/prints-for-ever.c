/* Prints without end, with bytes that are not text. */
#include <stdio.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    for (;;)
        printf("\033[2J\xff still going\n");
}
