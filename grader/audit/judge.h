/* What a spec should make of an example, and whether it did. */
#ifndef AUDIT_JUDGE_H
#define AUDIT_JUDGE_H

#include "audit/corpus.h"
#include "model/assignment.h"
#include "model/result.h"

/* The strings are the example's. */
typedef struct {
    const char *left_out; /* why the example says nothing about this spec, or NULL */
    bool faulty;
    const char *diagnosis; /* an id, "none", or NULL where any will do */
    const char *sign0;     /* what a correct program's report should say, or NULL */
} expectation;

/* From the best to the worst. */
typedef enum {
    VERDICT_RIGHT,
    VERDICT_MISSING_DIAGNOSIS,
    VERDICT_WRONG_DIAGNOSIS,
    VERDICT_WRONG_SIGN0,
    VERDICT_FALSE_PASS,
    VERDICT_FALSE_FAILURE,
    VERDICT_NOT_GRADED,
    VERDICT_COUNT
} verdict;

/* `family` is the name under which the corpus knows the spec. */
expectation judge_expect(const example *program, const assignment *spec, const char *family);

/* The first failed check that does not follow from another, or NULL. */
const check_result *judge_root(const result *graded);

/* Sets `telling` to the check that shows the verdict best, or NULL. */
verdict judge_result(const expectation *expected, const result *graded,
                     const check_result **telling);

/* "right", "false-pass" and so on. */
const char *judge_verdict_name(verdict which);

#endif
