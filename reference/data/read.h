/* Reads data files. */
#ifndef REFERENCE_READ_H
#define REFERENCE_READ_H

#include "dataset.h"

/* All zero gives the defaults. */
typedef struct {
    const char *positive;     /* the label that becomes +1 */
    const char *label_column; /* a number from 1, or a name in the header */
    size_t rows;              /* read only the first so many examples */
} read_options;

typedef struct {
    char error[512];  /* when reading fails: the file, the line and the cause */
    char remark[512]; /* what a user should be told, such as which label became +1; or empty */
} read_report;

/* Returns NULL on failure. */
dataset *read_dataset(const char *path, const read_options *options, read_report *report);

#endif
