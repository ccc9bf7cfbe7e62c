/* Labelled examples, stored dense or sparse. Functions that allocate return NULL without memory. */
#ifndef REFERENCE_DATASET_H
#define REFERENCE_DATASET_H

#include <stdbool.h>
#include <stdint.h>

#include "pla.h"

typedef struct {
    size_t n, d;
    double *x; /* dense: n * d values, row by row; NULL when sparse */
    int *y;
    /* Sparse: row i is entries row_start[i] to row_start[i + 1] - 1, in column order. */
    size_t *row_start;
    uint32_t *column;
    double *value;
} dataset;

/* Dense, with every feature and label zero. */
dataset *dataset_new(size_t n, size_t d);

/* A dense copy of the first `rows` rows; with `compact`, without the columns that are zero in all
 * of them, though one column always stays. */
dataset *dataset_dense_copy(const dataset *data, size_t rows, bool compact);

void dataset_free(dataset *data);

#endif
