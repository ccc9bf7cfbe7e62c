/* Turning other people's bytes into text that is safe to show. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <glib.h>

/* Valid UTF-8 with no control character but newline and tab, and none that reorders a line. The
 * others become U+FFFD, except that a carriage return is dropped. A `length` of -1 reads to the
 * first NUL. The caller frees the result. */
char *text_printable(const char *bytes, gssize length);

/* The same on one line: newlines and tabs become spaces. */
char *text_one_line(const char *bytes);

#endif
