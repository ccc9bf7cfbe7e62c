/* The JSON of `train` and `experiment`. */
#ifndef TESTS_STUDY_CALLS_H
#define TESTS_STUDY_CALLS_H

#include "tests/reference/examples.h"

#define JSON_OF(...)                                                                               \
    examples_json((const char *const[]){support_plagrade(), __VA_ARGS__, "--json", NULL})
#define TRAIN(...) JSON_OF("train", __VA_ARGS__)
#define EXPERIMENT(...) JSON_OF("experiment", __VA_ARGS__)

#endif
