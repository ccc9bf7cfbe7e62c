/* The two facts behind T <= R^2 / rho^2: an update adds at least eta * rho to w's length along the
 * separator, and at most eta^2 * R^2 to its squared length. */
#ifndef VERIFY_GROWTH_H
#define VERIFY_GROWTH_H

#include "model/record.h"
#include "reference/data/margin.h"

typedef enum { GROWTH_HOLDS, GROWTH_MISALIGNED, GROWTH_TOO_FAST } growth_fault;

typedef struct {
    growth_fault fault;
    size_t update; /* from 1; 0 where it is the final w that does not fit the returned count */
    double gain, limit;
} growth_finding;

/* Tries each recorded update, where all were recorded, and then the run as a whole. */
growth_finding growth_judge(const student_call *call, const record *run, const margin *known);

#endif
