/* The four orders of pla.h: which example is corrected next, and when the search for one ends.
 * Binary and multiclass PLA share them, and differ only in what they call a mistake. */
#ifndef REFERENCE_PICKER_H
#define REFERENCE_PICKER_H

#include <stdbool.h>

#include "../data/rng.h"
#include "pla.h"

#define PICKER_NONE SIZE_MAX

typedef bool picker_test(void *learner, size_t example);

typedef struct {
    const pla_options *options;
    size_t n;
    rng generator;
    size_t *examples; /* the cycle; under PLA_RANDOM_MISTAKE, the mistakes of the last search */
    size_t mistakes;  /* how many those were */
    size_t position;  /* in the cycle */
    size_t last;      /* the example picked last */
} picker;

/* Returns false without memory. */
bool picker_init(picker *picks, size_t n, const pla_options *options);
void picker_clear(picker *picks);

/* The search is inline so that the compiler can put each learner's test inside these loops. */
#define PICKER_INLINE static inline __attribute__((always_inline))

PICKER_INLINE size_t picker_along_cycle(picker *picks, picker_test *is_mistake, void *learner)
{
    for (size_t streak = 0; streak < picks->n; streak++) {
        size_t example = picks->examples[picks->position];
        picks->position = picks->position + 1 < picks->n ? picks->position + 1 : 0;
        if (is_mistake(learner, example))
            return example;
    }
    return PICKER_NONE;
}

PICKER_INLINE size_t picker_at_random(picker *picks, picker_test *is_mistake, void *learner)
{
    for (size_t streak = 0; streak < picks->options->patience; streak++) {
        size_t example = rng_below(&picks->generator, picks->n);
        if (is_mistake(learner, example))
            return example;
    }
    return PICKER_NONE;
}

PICKER_INLINE size_t picker_among_mistakes(picker *picks, picker_test *is_mistake, void *learner)
{
    size_t count = 0;
    for (size_t example = 0; example < picks->n; example++) {
        picks->examples[count] = example;
        count += is_mistake(learner, example);
    }
    picks->mistakes = count;
    return count ? picks->examples[rng_below(&picks->generator, count)] : PICKER_NONE;
}

/* The next example to correct, or PICKER_NONE where the order's rule says to stop. */
PICKER_INLINE size_t picker_next(picker *picks, picker_test *is_mistake, void *learner)
{
    const pla_options *options = picks->options;
    if (options->until_correct && picks->last != PICKER_NONE && is_mistake(learner, picks->last))
        return picks->last;
    if (options->order == PLA_RANDOM_PICK)
        picks->last = picker_at_random(picks, is_mistake, learner);
    else if (options->order == PLA_RANDOM_MISTAKE)
        picks->last = picker_among_mistakes(picks, is_mistake, learner);
    else
        picks->last = picker_along_cycle(picks, is_mistake, learner);
    return picks->last;
}

#endif
