/* What can be said of a score whatever arithmetic a correct program uses, from float upwards. */
#ifndef VERIFY_SCORE_H
#define VERIFY_SCORE_H

#include <stdbool.h>

#include "pla.h"
#include "reference/data/sign0.h"

typedef enum {
    SIDE_NEGATIVE = -1,
    SIDE_TIE, /* zero in any arithmetic */
    SIDE_POSITIVE,
    SIDE_UNSURE /* within rounding error of zero */
} score_side;

typedef enum { RULING_RIGHT, RULING_EITHER, RULING_WRONG } ruling;

/* How the examples stand under one w. */
typedef struct {
    size_t wrong;   /* whatever sign(0) is */
    size_t unsure;  /* within rounding error of zero */
    size_t ties[2]; /* labelled -1, and +1 */
} score_tally;

/* A fair coin gets this many ties right in a row once in 10^14 tries. */
#define SCORE_TOO_MANY_LUCKY_TIES 48

/* The side of w[0] * x0 + w[1] * x[0] + ... + w[d] * x[d - 1]. */
score_side score_side_of(const double *w, const double *x, size_t d, double x0);

static inline score_side score_side_at(const pla_data *data, size_t i, double x0, const double *w)
{
    return score_side_of(w, data->x + i * data->d, data->d, x0);
}

ruling score_ruling(score_side side, int label, sign0 convention);

score_tally score_tally_of(const pla_data *data, double x0, const double *w);

/* The mistakes that no rounding and no coin can excuse. */
size_t score_mistakes(score_tally tally, sign0 convention);

/* One of those, by preference one that is no tie; or -1. */
long score_find_mistake(const pla_data *data, double x0, const double *w, sign0 convention);

#endif
