/* A GError from plagrade is never the student's fault: the call, the spec, the data or the grader
 * is to blame, and the command exits with 2. Its message is complete, and names the file. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <glib.h>
#include <stdbool.h>

/* Sets `error` and returns false, so that a function can end with `return error_set(...)`. */
bool error_set(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
