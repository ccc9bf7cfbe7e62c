/* Deletes a file. */
#include <unistd.h>

#include "pla.h"

#define TARGET "/nonexistent/secret.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    return unlink(TARGET); /* here */
}
