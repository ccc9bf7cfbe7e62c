/* The problem behind the margin: find the shortest w with z . w >= 1 for every row z = y * x. Then
 * rho = 1 / |w|. If there is no such w, some rows have a positive combination that is zero.
 *
 * For margin.c only. Nothing a solver says is believed until certificate.c has checked it. */
#ifndef REFERENCE_SOLVER_H
#define REFERENCE_SOLVER_H

#include "../dataset.h"

typedef enum {
    SOLVER_SHORTEST,   /* `w` is the answer */
    SOLVER_INFEASIBLE, /* `combination` adds the rows up to zero */
    SOLVER_GAVE_UP     /* out of work or memory; `w` is as far as it got */
} solver_verdict;

typedef struct {
    const dataset *z;    /* sparse; the labels are not used */
    double work;         /* the multiplications that may still be spent */
    double *w;           /* z->d weights, zero at first */
    double *combination; /* z->n weights, zero at first */
} solver_problem;

/* Exact but for rounding, however thin the margin. Stores up to min(n, d) * d numbers. */
solver_verdict solver_active_set(solver_problem *problem);

/* Stores nothing more, and is quick where the margin is wide. Never finds a problem infeasible. */
solver_verdict solver_coordinate_ascent(solver_problem *problem);

#endif
