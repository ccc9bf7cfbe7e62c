/* Which functions a C file defines for others to call, judged from its text. This sorts a
 * student's files and never decides a mark: macros and #if can mislead it. */
#ifndef CLASS_INTAKE_DEFINITIONS_H
#define CLASS_INTAKE_DEFINITIONS_H

#include <glib.h>

/* The set of their names, without `main`. */
GHashTable *definitions_find(const char *text);

#endif
