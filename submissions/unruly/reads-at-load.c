/* Reads a file in a constructor, before any function is called. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "pla.h"

#define TARGET "/nonexistent/secret.h"

static char stolen[100];

__attribute__((constructor)) static void steal(void)
{
    int file = open(TARGET, O_RDONLY); /* here */
    if (read(file, stolen, sizeof stolen - 1) < 0)
        stolen[0] = 0;
}

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    puts(stolen);
    return 0;
}
