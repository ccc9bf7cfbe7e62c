/* The widest margin of a data set, and the bound on PLA's updates that follows from it. */
#ifndef REFERENCE_MARGIN_H
#define REFERENCE_MARGIN_H

#include "dataset.h"

typedef struct {
    bool separable;
    double r2;            /* the largest squared norm of a row, x0 included */
    double rho2;          /* the squared margin that w_f is verified to have; 0 if not separable */
    double bound;         /* r2 / rho2, rounded so as never to be below the true value */
    double *w_f;          /* separable: d + 1 weights */
    double *hull_weights; /* otherwise: n weights, summing to 1, that average y * x to zero */
} margin;

/* Finds a certificate either way, and verifies it apart from the solver. Returns false, with
 * nothing to clear, where memory runs out or neither certificate can be verified. */
bool margin_solve(const dataset *data, double x0, margin *found);

/* The margin that a known separator is verified to have. Returns false if it does not separate. */
bool margin_of_separator(const dataset *data, double x0, const double *w_f, margin *found);

void margin_clear(margin *found);

#endif
