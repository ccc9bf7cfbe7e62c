/* Grades those of a class whose sources or assignment have changed, on all cores. */
#ifndef CLASS_MARKING_H
#define CLASS_MARKING_H

#include "class/intake/roster.h"
#include "class/store.h"
#include "grade/grade.h"

typedef struct {
    store *results;
    grader *judge;
    const roster *download;
    size_t jobs; /* 0 for one per processor */
    bool afresh; /* even where a result is stored */
} marking;

/* Takes in each student's files, and sees that the store has their result. Counts in `graded` those
 * that were graded now. */
bool marking_run(const marking *plan, const GPtrArray *students, guint *graded, GError **error);

#endif
