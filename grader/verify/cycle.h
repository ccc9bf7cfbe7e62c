/* A random cycle's permutation is not in the record, so it is searched for. */
#ifndef VERIFY_CYCLE_H
#define VERIFY_CYCLE_H

#include "model/record.h"
#include "reference/data/sign0.h"

#define CYCLE_LARGEST_SEARCH 7

/* The first update, from 1, that no permutation can reach together with those before it. 0 if one
 * permutation explains them all, or if there are more than CYCLE_LARGEST_SEARCH examples. */
size_t cycle_first_unexplained(const student_call *call, const record *run, sign0 convention);

#endif
