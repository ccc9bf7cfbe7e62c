/* The archive of the students' reports, named as their course site wants feedback files. */
#ifndef CLASS_OUTPUT_FEEDBACK_H
#define CLASS_OUTPUT_FEEDBACK_H

#include "class/store.h"

/* Writes feedback.zip from the reports under students/, for all who have a mark. */
bool feedback_write(store *results, const cohort *class, GError **error);

#endif
