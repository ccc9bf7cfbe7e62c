/* A .edits file: programs given as a base and a few lines of difference. docs/audit.md has the
 * format. */
#ifndef AUDIT_EDITS_H
#define AUDIT_EDITS_H

#include "audit/hunk.h"
#include "audit/labels.h"

/* Labels and a base at the top of the file hold for every variant that gives none of its own. */
typedef struct {
    char *name;
    size_t line;
    char *base; /* a file or folder in correct/ */
    labels labels;
    GPtrArray *hunks;
} variant;

/* The file's variants: at least one, each with a base and a hunk. */
GPtrArray *edits_read(const char *path, GError **error);

#endif
