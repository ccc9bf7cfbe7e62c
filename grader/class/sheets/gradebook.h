/* Fills a class's marks into an exported sheet. */
#ifndef CLASS_SHEETS_GRADEBOOK_H
#define CLASS_SHEETS_GRADEBOOK_H

#include "class/sheets/export.h"

typedef struct {
    const GPtrArray *students;
    long max_score;
    const GPtrArray *groups; /* or NULL */
    GPtrArray *overrides;    /* those that name no submission; the ones that find a row leave */
} gradebook_marks;

/* Returns the sheet with no other cell changed. Adds to `remarks` how many marks were filled in,
 * then who is unmatched on either side and what was left or replaced. */
GString *gradebook_fill(const export *book, const gradebook_marks *marks, GPtrArray *remarks);

#endif
