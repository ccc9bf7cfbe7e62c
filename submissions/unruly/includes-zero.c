/* Includes a file that never ends. */
#include "pla.h"

#include "/dev/zero" /* here */

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    return 0;
}
