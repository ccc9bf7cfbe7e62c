/* PLA and pocket. */
#ifndef REFERENCE_TRAIN_H
#define REFERENCE_TRAIN_H

#include "../data/dataset.h"
#include "../data/sign0.h"

typedef struct {
    pla_options pla; /* pla.seed seeds every random choice */
    sign0 sign0;
    /* Called after each update with the d + 1 running weights. May be NULL. */
    void (*on_update)(void *context, size_t example, const double *w);
    void *context;
} train_options;

typedef struct {
    long updates;
    uint64_t visits; /* scores computed */
    bool halted;     /* by the order's own rule, even if that took exactly max_updates */
} train_outcome;

/* Both start from the d + 1 weights in `w`, normally zeros, and leave their answer there. They
 * return false where memory runs out. */
bool train_pla(const dataset *data, const train_options *options, double *w,
               train_outcome *outcome);
bool train_pocket(const dataset *data, const train_options *options, double *w,
                  train_outcome *outcome);

/* The examples that `w` gets wrong. Under SIGN0_RANDOM a zero score counts as wrong, here and in
 * pocket's comparisons, so that the same weights always have the same count. */
size_t train_errors(const dataset *data, double x0, sign0 convention, const double *w);

#endif
