/* Takes 2 GB from malloc. */
#include <stdlib.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    for (int i = 0; i < 32; i++) {
        char *volatile block = malloc(64 << 20); /* here */
        block[0] = 1;
    }
    return 0;
}
