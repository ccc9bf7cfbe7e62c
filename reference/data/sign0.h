/* What a score of exactly zero means. */
#ifndef REFERENCE_SIGN0_H
#define REFERENCE_SIGN0_H

typedef enum {
    SIGN0_MISTAKE, /* wrong for either label */
    SIGN0_NEGATIVE,
    SIGN0_POSITIVE,
    SIGN0_RANDOM, /* a coin toss each time */
    SIGN0_COUNT
} sign0;

/* "mistake", "negative", "positive", "random", then NULL. */
extern const char *const sign0_names[];

#endif
