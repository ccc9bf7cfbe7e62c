/* The values of flags. Where `text` is NULL the flag was not given, and `value` keeps its default.
 */
#ifndef DATAFILE_FLAG_H
#define DATAFILE_FLAG_H

#include <glib.h>
#include <stdbool.h>

bool flag_real(const char *flag, const char *text, double low, double high, double *value,
               GError **error);
bool flag_count(const char *flag, const char *text, guint64 low, guint64 high, guint64 *value,
                GError **error);

/* An index into `names`, which ends with NULL. */
bool flag_choice(const char *flag, const char *text, const char *const *names, unsigned *value,
                 GError **error);

#endif
