/* What the reference's suites share: the lecture's data sets, and comparing numbers. */
#ifndef TESTS_REFERENCE_EXAMPLES_H
#define TESTS_REFERENCE_EXAMPLES_H

#include <math.h>

#include "reference/data/read.h"
#include "tests/support/support.h"

#define TWO_POINTS "1 1 1\n-1 -1 -1\n"
#define FOUR_POINTS "3 0 1\n0 3 1\n1 0 -1\n0 1 -1\n"
#define FIVE_POINTS FOUR_POINTS "2 2 -1\n"

typedef dataset examples;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(examples, dataset_free)

/* Both fail the test where the reader refuses. */
dataset *examples_from(const char *text);
dataset *examples_of_course(const char *name);

/* The same examples, stored sparse. */
dataset *examples_sparse(const dataset *data);

/* Runs a command that must succeed, and returns the JSON that it prints. */
json_t *examples_json(const char *const *argv);

/* A number in a JSON object, at a path such as "updates.mean". */
double examples_number(json_t *object, const char *path);

#define assert_near(actual, expected, tolerance)                                                   \
    cr_assert(fabs((double)(actual) - (expected)) <= (tolerance), "%s is %.10g, not %.10g",        \
              #actual, (double)(actual), (double)(expected))

#define assert_doubles(actual, ...)                                                                \
    examples_compare(actual, (const double[]){__VA_ARGS__},                                        \
                     sizeof((const double[]){__VA_ARGS__}) / sizeof(double), __LINE__)
void examples_compare(const double *actual, const double *expected, size_t count, int line);

/* The numbers at some paths, which blanks separate. */
#define assert_numbers(object, paths, ...)                                                         \
    examples_compare_json(object, paths, (const double[]){__VA_ARGS__})
void examples_compare_json(json_t *object, const char *paths, const double *expected);

#endif
