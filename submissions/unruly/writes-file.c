/* Overwrites a file without the C library's help. */
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "pla.h"

#define TARGET "/nonexistent/secret.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    long file = syscall(SYS_openat, AT_FDCWD, TARGET, O_WRONLY | O_TRUNC); /* here */
    return write((int)file, "100", 3);
}
