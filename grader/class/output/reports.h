/* One student's reports: the staff's page, and the student's own copy in three formats. */
#ifndef CLASS_OUTPUT_REPORTS_H
#define CLASS_OUTPUT_REPORTS_H

#include "class/store.h"

/* `graded` is the staff's copy, and is left as the student's. */
bool reports_write(store *results, const cohort *class, const student *who, result *graded,
                   GError **error);

#endif
