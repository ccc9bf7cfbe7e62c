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
    bool halted;     /* by the order's own rule, not by max_updates */
} train_outcome;

/* Both start from the d + 1 weights in `w`, normally zeros, and leave their answer there. They
 * return false where memory runs out. */
bool train_pla(const dataset *data, const train_options *options, double *w,
               train_outcome *outcome);
bool train_pocket(const dataset *data, const train_options *options, double *w,
                  train_outcome *outcome);

#endif
