/* Reads from an address where nothing is mapped. */
#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    return *(volatile long *)0x500000000000; /* here */
}
