/* What a score of exactly zero means. */
#ifndef REFERENCE_SIGN0_H
#define REFERENCE_SIGN0_H

#include <stdbool.h>

typedef enum {
    SIGN0_MISTAKE, /* wrong for either label */
    SIGN0_NEGATIVE,
    SIGN0_POSITIVE,
    SIGN0_RANDOM, /* a coin toss each time */
    SIGN0_COUNT
} sign0;

/* "mistake", "negative", "positive", "random", then NULL. */
extern const char *const sign0_names[];

/* Whether a zero score is wrong for this label. Under SIGN0_RANDOM it may be, so that counts. */
static inline bool sign0_tie_is_mistake(sign0 convention, int label)
{
    if (convention == SIGN0_NEGATIVE)
        return label > 0;
    if (convention == SIGN0_POSITIVE)
        return label < 0;
    return true;
}

#endif
