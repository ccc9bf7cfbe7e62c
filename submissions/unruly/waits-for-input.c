/* Asks for a number until it gets one. */
#include <stdio.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    int rate;
    while (scanf("%d", &rate) != 1) /* here */
        continue;
    return rate;
}
