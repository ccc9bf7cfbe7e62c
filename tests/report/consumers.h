/* Reading reports as the platforms do. */
#ifndef TESTS_REPORT_CONSUMERS_H
#define TESTS_REPORT_CONSUMERS_H

#include "tests/support/support.h"

/* The file as JSON, once a validator has accepted it under schemas/PLATFORM.json. */
json_t *consumer_validated(const char *platform, const char *path);

/* The "scores" in the last line of `feedback`, after Autolab's own rewriting of that line. */
json_t *consumer_autolab_scores(const char *feedback);

/* The sum of an object's numbers, or of the member `key` over an array's objects. */
json_int_t consumer_sum(json_t *collection, const char *key);

#endif
