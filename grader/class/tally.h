/* From results and overrides to each student's mark. */
#ifndef CLASS_TALLY_H
#define CLASS_TALLY_H

#include "class/cohort.h"

/* Gives each student their override, or none, and takes those out of `overrides`. `previous` is the
 * last finished run, or NULL. */
void tally_overrides(cohort *class, const cohort *previous, GPtrArray *overrides);

/* Sets the student's marks, and what needs attention. */
void tally_result(student *who, const cohort *class, const result *graded);

/* Remarks: whose mark is not what it was, and who has come or gone. */
GPtrArray *tally_changes(const cohort *class, const cohort *previous);

#endif
