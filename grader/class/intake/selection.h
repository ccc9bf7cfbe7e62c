/* Chooses which of one student's source files make the submission. */
#ifndef CLASS_INTAKE_SELECTION_H
#define CLASS_INTAKE_SELECTION_H

#include "class/student.h"

typedef struct {
    char *name;
    GString *text;
    guint64 upload;        /* as in site_name */
    GHashTable *functions; /* see definitions.h */
} candidate;

/* An empty list that owns its candidates. */
GPtrArray *selection_new(void);

/* Takes over `text`. */
void selection_add(GPtrArray *files, const char *name, GString *text, guint64 upload);

/* Drops wrapping folders, earlier attempts and copies, and tells `who` of these and of rival
 * implementations. The files that stay have different names. */
void selection_choose(GPtrArray *files, student *who);

#endif
