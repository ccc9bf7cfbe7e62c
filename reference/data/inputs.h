/* A file's examples as a learner sees them: x0 in front, then normalized, then scaled.
 *
 * Two things make the learner's weights differ in number from the file's. A sparse file loses the
 * columns that never occur, so that w is small enough to stay in the cache. And normalizing gives
 * each row an x0 of its own, which therefore becomes a feature. */
#ifndef REFERENCE_INPUTS_H
#define REFERENCE_INPUTS_H

#include "dataset.h"

typedef struct {
    double x0;
    double scale;   /* multiplies all of x, x0 included */
    bool normalize; /* gives each x, x0 included, a length of 1; zero stays zero */
} inputs_options;

typedef struct {
    dataset *data; /* for the learner, with */
    double x0;
    size_t d;       /* features in the file */
    uint32_t *slot; /* the file's feature j has weight slot[j]; 0 where it has none */
    bool x0_is_feature;
} inputs;

/* Returns NULL without memory. For test examples, `training` gives the weights to fit: a feature
 * that has no weight there is dropped. Otherwise it is NULL. */
inputs *inputs_new(const dataset *file, const inputs_options *options, const inputs *training);

/* Writes the learner's weights as the d + 1 of the file. */
void inputs_file_weights(const inputs *seen, const double *w, double *file_w);

void inputs_free(inputs *seen);

#endif
