/* What the suites share: scratch files, and running the grader as a user would. Tests run from the
 * project's root. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <criterion/criterion.h>
#include <glib.h>
#include <string.h>

#include "base/json.h"

typedef struct {
    int status; /* the exit status, or 128 + the signal */
    char *out;
    char *err;
} outcome;

void outcome_free(outcome *finished);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(outcome, outcome_free)

/* Runs a program found on PATH, with no shell. `argv` ends with NULL. */
outcome *support_run(const char *const *argv);
#define RUN(...) support_run((const char *const[]){__VA_ARGS__, NULL})

/* The sanitized build of the command. */
const char *support_plagrade(void);
#define PLAGRADE(...) RUN(support_plagrade(), __VA_ARGS__)

/* Standard output as JSON; fails the test if it is not. */
json_t *support_json(const outcome *finished);

/* The entry of a JSON report's "checks" with this id; fails the test if there is none. */
json_t *support_check(json_t *report, const char *id);

/* A string member, or "" where it is null or missing. */
const char *support_text(json_t *object, const char *key);

/* The paths below live until the test ends, and are not freed by the caller. */

/* A path inside this test's own scratch folder. Nothing is created there. */
const char *support_path(const char *name);

/* Writes a scratch file, and any folders above it. */
const char *support_write(const char *name, const char *content);

/* A file under PLAGRADE_COURSE_DATA. Skips the test where that is not set. */
const char *support_course_file(const char *name);

#define assert_contains(text, part)                                                                \
    cr_assert(strstr(text, part) != NULL, "expected \"%s\" in:\n%s", part, text)
#define assert_lacks(text, part)                                                                   \
    cr_assert(strstr(text, part) == NULL, "did not expect \"%s\" in:\n%s", part, text)

#endif
