/* A student's source files, read into memory. */
#ifndef RUNNER_SUBMISSION_H
#define RUNNER_SUBMISSION_H

#include <glib.h>

#include "model/run_limits.h"

typedef struct {
    char *name; /* relative to the submission's folder */
    GBytes *content;
} source_file;

typedef struct {
    char *path;       /* as the user gave it */
    GPtrArray *files; /* sorted by name */
    char *refusal;    /* why it cannot be built (no source, too large), or NULL: fails `builds` */
} submission;

/* Reads one file, or the .c and .h files in a folder and below it, leaving out dot-files,
 * dot-folders and links. Fails only where `path` cannot be read. */
submission *submission_load(const char *path, const run_limits *limits, GError **error);

/* SHA-256 of the files' names and contents, in hexadecimal. The caller frees it. */
char *submission_hash(const submission *sources);

void submission_free(submission *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(submission, submission_free)

#endif
