#include "datafile/flag.h"

#include <stdint.h>

#include "base/error.h"

bool flag_real(const char *flag, const char *text, double low, double high, double *value,
               GError **error)
{
    if (!text)
        return true;
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    return (end != text && *end == '\0' && *value >= low && *value <= high) ||
           error_set(error, "%s takes a number from %g to %g, not \"%s\"", flag, low, high, text);
}

bool flag_count(const char *flag, const char *text, guint64 low, guint64 high, guint64 *value,
                GError **error)
{
    return !text || g_ascii_string_to_unsigned(text, 10, low, high, value, NULL) ||
           error_set(error, "%s takes a whole number from %ju to %ju, not \"%s\"", flag,
                     (uintmax_t)low, (uintmax_t)high, text);
}

bool flag_choice(const char *flag, const char *text, const char *const *names, unsigned *value,
                 GError **error)
{
    if (!text)
        return true;
    for (*value = 0; names[*value]; ++*value)
        if (g_str_equal(names[*value], text))
            return true;
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    return error_set(error, "%s is one of %s; not \"%s\"", flag, list, text);
}
