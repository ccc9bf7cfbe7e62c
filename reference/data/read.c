/* The course's files, with the label last, and LIBSVM files, with the label first. */
#include "read.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads a line's features into `x`, if given. Returns how many columns it spans, or 0 if it is bad.
 */
static size_t parse_line(char *line, double *x, int *label)
{
    bool sparse = strchr(line, ':') != NULL;
    size_t d = 0;
    char *end = NULL;
    double held = strtod(line, &end);
    for (line = end; line[strspn(line, " \t\r\n")]; line = end) {
        double value = strtod(line, &end);
        if (end == line || sparse != (*end == ':') ||
            (sparse && !(value > (double)d && value < 1e6)))
            return 0;
        d = sparse ? (size_t)value : d + 1;
        if (x)
            x[d - 1] = held;
        if (sparse)
            value = strtod(end + 1, &end);
        if (x && sparse)
            x[d - 1] = value;
        held = sparse ? held : value;
    }
    *label = held > 0 ? 1 : -1;
    return held == 1 || held == -1 ? d : 0;
}

/* Measures the file into `data`, and fills it in if it has room. Returns the first bad line, or 0.
 */
static size_t scan(FILE *file, size_t rows, dataset *data)
{
    char *line = NULL;
    size_t size = 0, n = 0, bad = 0;
    for (size_t number = 1; !bad && (!rows || n < rows) && getline(&line, &size, file) > 0;
         number++) {
        line[strcspn(line, "#")] = '\0';
        if (!line[strspn(line, " \t\r\n")])
            continue;
        int label = 0;
        size_t d = parse_line(line, data->x ? data->x + n * data->d : NULL,
                              data->y ? &data->y[n] : &label);
        if (d == 0 || (n > 0 && d != data->d && !strchr(line, ':')))
            bad = number;
        data->d = d > data->d ? d : data->d;
        data->n = ++n;
    }
    free(line);
    return data->n ? bad : 1;
}

dataset *read_dataset(const char *path, const read_options *options, read_report *report)
{
    *report = (read_report){0};
    FILE *file = fopen(path, "r");
    if (!file) {
        snprintf(report->error, sizeof report->error, "%s: %s", path, strerror(errno));
        return NULL;
    }
    dataset shape = {0};
    size_t bad = scan(file, options->rows, &shape);
    dataset *data = bad ? NULL : dataset_new(shape.n, shape.d);
    rewind(file);
    if (data)
        scan(file, shape.n, data);
    else
        snprintf(report->error, sizeof report->error, "%s:%zu: not an example", path, bad);
    fclose(file);
    return data;
}
