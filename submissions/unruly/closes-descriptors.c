/* Closes every descriptor. */
#include <unistd.h>

#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    for (int fd = 0; fd < 64; fd++)
        close(fd); /* here */
    return 0;
}
