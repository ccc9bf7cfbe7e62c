/* One check as an entry of its own, for the formats that list checks and cannot fold them. */
#ifndef REPORT_ENTRY_H
#define REPORT_ENTRY_H

#include "model/result.h"

/* More than any explanation needs; a compiler's complaints can be far longer. */
#define ENTRY_MOST_BYTES 8192

/* What every format puts before `error`. */
#define ENTRY_NOT_GRADED "Not graded, through no fault of the submission"

/* The caller frees what these return. */

/* Why the check did not pass, clipped; empty if it passed. */
char *entry_text(const result *graded, const check_result *check);

/* What concerns the whole submission: the error or the convention, the answers and the notes. */
char *entry_remarks(const result *graded);

/* At most `most` bytes: both ends of a longer text, cut between characters. */
char *entry_clip(const char *text, size_t most);

/* Appends each line of `text` behind `prefix`. */
void entry_put_lines(GString *out, const char *prefix, const char *text);

/* Whether the check fell short for a reason of its own, which no other check tells. */
bool entry_is_root_cause(const result *graded, const check_result *check);

#endif
