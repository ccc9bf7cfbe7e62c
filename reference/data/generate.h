/* Generated data sets, all dense. One seed gives the same data on every machine. */
#ifndef REFERENCE_GENERATE_H
#define REFERENCE_GENERATE_H

#include "dataset.h"
#include "sign0.h"

/* Features within about [-1, 1], each row at least `margin` (0 to 0.5) from a random hyperplane
 * that misses the origin, measured with x0 = 1 and a unit normal of d + 1 entries. Both labels
 * occur when n > 1. Takes time in proportion to n * d. Where `w_f` is not NULL it receives that
 * normal. */
dataset *generate_separable(size_t n, size_t d, double margin, uint64_t seed, double *w_f);

/* The same with no margin, and each label flipped with probability `noise`. */
dataset *generate_noisy(size_t n, size_t d, double noise, uint64_t seed);

/* Integers from -range to range, so that arithmetic is exact and ties are common. If `separable`,
 * a small integer hyperplane with x0 = 1 gives the labels and touches no row, and `w_f` (which may
 * be NULL) receives it; otherwise the labels are random. */
dataset *generate_integers(size_t n, size_t d, int range, bool separable, uint64_t seed,
                           double *w_f);

/* The two families below are for x0 = 0. Their labels make a zero score a mistake under
 * `convention`. */

/* The d unit vectors: exactly d = R^2 / rho^2 updates. */
dataset *generate_tight(size_t d, sign0 convention);

/* y * x has 1 on the diagonal and -1 to its left: (4^d - 1) / 3 cyclic updates. */
dataset *generate_slow(size_t d, sign0 convention);

#endif
