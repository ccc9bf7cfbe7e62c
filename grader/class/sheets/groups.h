/* Who handed in together: a sheet with a column of groups and one or more of members. */
#ifndef CLASS_SHEETS_GROUPS_H
#define CLASS_SHEETS_GROUPS_H

#include <glib.h>

typedef struct {
    char *name;
    GPtrArray *members; /* strings: logins, user ids or names */
} group;

/* The groups, in the order of the file. */
GPtrArray *groups_read(const char *path, GError **error);

/* A group's name, whatever its letter case and kind of spaces. The caller frees it. */
char *groups_key(const char *name);

#endif
