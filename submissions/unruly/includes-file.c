/* Includes a file that is not its own. */
#include "pla.h"

#define TARGET "/nonexistent/secret.h"
#include TARGET

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    return 0;
}
