/* What a file's name says: its kind and, in a course site's download, whose it is. */
#ifndef CLASS_INTAKE_NAMES_H
#define CLASS_INTAKE_NAMES_H

#include "class/student.h"

bool names_is_c_file(const char *name);
bool names_is_source(const char *name); /* one that submission_load would read */
bool names_is_archive(const char *name);

/* A file or folder that a system or a tool left behind, such as __MACOSX or .git. */
bool names_is_litter(const char *name);

/* The caller frees the strings that these three return. */

/* Without its extension; .tar.gz and the like count as one. */
char *names_stem(const char *name);

/* Printable UTF-8: other bytes are written as %XX, so that different names stay different. */
char *names_printable(const char *bytes);

/* Short enough for any file system, with its extension kept. */
char *names_shortened(const char *name);

typedef struct {
    course_site site;
    char *login; /* or NULL */
    char *name;  /* or NULL */
    char *user_id;
    bool late;
    guint64 upload; /* grows with each upload to the site; 0 where unknown */
    char *prefix;   /* see upload_prefix in student.h */
    char *file;     /* the student's own name for it; empty for a folder of Moodle's */
} site_name;

/* Reads a name as NTU COOL, Canvas or Moodle write it; NULL for any other. */
site_name *names_parse(const char *name);
void names_free(site_name *parsed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(site_name, names_free)

#endif
