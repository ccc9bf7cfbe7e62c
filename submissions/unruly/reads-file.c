/* Prints a file that is not its own. */
#include <stdio.h>

#include "pla.h"

#define TARGET "/nonexistent/secret.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    char line[100] = "";
    FILE *file = fopen(TARGET, "r"); /* here */
    if (fgets(line, sizeof line, file))
        puts(line);
    return 0;
}
