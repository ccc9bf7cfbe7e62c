/* The widest margin of a data set, and the bound on PLA's updates that follows from it. */
#ifndef REFERENCE_MARGIN_H
#define REFERENCE_MARGIN_H

#include "dataset.h"

typedef struct {
    bool separable;
    bool widest;          /* w_f is the best separator, to about six digits of rho2 */
    double r2;            /* the largest squared norm of a row, x0 included */
    double rho2;          /* the squared margin that w_f is verified to have; 0 if not separable */
    double bound;         /* r2 / rho2, rounded so as never to be below the true value */
    double *w_f;          /* separable: d + 1 weights */
    double *hull_weights; /* otherwise: n weights, summing to 1, that average y * x to zero */
} margin;

/* Finds a certificate either way, and verifies it apart from the solver. Returns false, with
 * nothing to clear, where memory runs out or neither certificate can be verified. The work is
 * limited, so that very large data ends that way too, or with a separator that is not the widest.
 */
bool margin_solve(const dataset *data, double x0, margin *found);

/* The margin that a known separator is verified to have. Returns false if it does not separate. */
bool margin_of_separator(const dataset *data, double x0, const double *w_f, margin *found);

/* Whether n weights, none negative, average y * x to zero in every column, to within the last
 * digits of the terms. No w can then give every row a positive score. */
bool margin_hull_holds(const dataset *data, double x0, const double *hull_weights);

/* R^2 alone. */
double margin_r2(const dataset *data, double x0);

void margin_clear(margin *found);

#endif
