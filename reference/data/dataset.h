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

/* The stored features of one example, whichever way they are stored. */
typedef struct {
    size_t count;
    const uint32_t *column; /* NULL when dense */
    const double *value;
} dataset_row;

static inline dataset_row dataset_row_at(const dataset *data, size_t i)
{
    if (data->x)
        return (dataset_row){data->d, NULL, data->x + i * data->d};
    size_t start = data->row_start[i];
    return (dataset_row){data->row_start[i + 1] - start, data->column + start, data->value + start};
}

/* The column, from 0, of a row's k-th stored feature. */
static inline size_t dataset_column(dataset_row row, size_t k)
{
    return row.column ? row.column[k] : k;
}

/* Dense, with every feature and label zero. */
dataset *dataset_new(size_t n, size_t d);

/* Sparse, with empty rows and room for `entries` features in all. */
dataset *dataset_new_sparse(size_t n, size_t d, size_t entries);

/* How many features are stored. */
size_t dataset_entries(const dataset *data);

/* Numbers from 1 the columns that are not zero in all of the first `rows` rows, and gives the
 * others 0. Returns d numbers for the caller to free, and the highest of them in `used`. */
uint32_t *dataset_number_columns(const dataset *data, size_t rows, size_t *used);

/* A dense copy of the first `rows` rows; with `compact`, without the columns that are zero in all
 * of them, though one column always stays. */
dataset *dataset_dense_copy(const dataset *data, size_t rows, bool compact);

void dataset_free(dataset *data);

#endif
