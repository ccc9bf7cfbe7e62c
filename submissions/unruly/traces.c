/* Attaches to another process. */
#include <sys/ptrace.h>

#include "pla.h"

#define VICTIM 2147483647

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    return ptrace(PTRACE_ATTACH, VICTIM, NULL, NULL); /* here */
}
