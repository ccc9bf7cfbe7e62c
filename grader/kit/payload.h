/* A grader that travels: plagrade's source, one assignment with its data, and a script, `run`, that
 * builds the one and grades with the other. */
#ifndef KIT_PAYLOAD_H
#define KIT_PAYLOAD_H

#include "grade/grade.h"
#include "kit/files.h"

typedef struct {
    const assignment *spec;
    const grade_options *options; /* those that `spec` was opened with */
    bool readable_by_students;    /* then it holds no trainer, and so no answer key */
    const char *check_flags;      /* shell words that `run` adds to every check, or NULL */
} payload;

void payload_add(kit_files *files, const char *folder, const payload *load);

bool payload_has_hidden_checks(const assignment *spec);

/* Opens the nearest spec that `hidden` extends and that hides nothing, with its own seed and no
 * data. `options` gets what it was opened with, for the caller to clear. */
grader *payload_open_public(const assignment *hidden, grade_options *options, GError **error);

#endif
