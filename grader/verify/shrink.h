/* Reduces a failing data set to a few rows of small integers. */
#ifndef VERIFY_SHRINK_H
#define VERIFY_SHRINK_H

#include "reference/data/dataset.h"

typedef enum {
    SHRINK_KEEP,   /* it meets the premises and fails the same way */
    SHRINK_REJECT, /* it does not */
    SHRINK_ENOUGH  /* the budget is spent */
} shrink_answer;

typedef shrink_answer (*shrink_test)(const dataset *candidate, void *context);

/* Offers ever simpler dense candidates. The last one that `test` kept is the simplest. */
void shrink_dataset(const dataset *failing, shrink_test test, void *context);

#endif
