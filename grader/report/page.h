/* The shell of a self-contained HTML page, which loads nothing from elsewhere. The classes that a
 * page may use are in page.css. */
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include <glib.h>

/* Appends all that comes before the content. */
void page_begin(GString *out, const char *title);

/* Appends markup. Every argument is escaped, for text or for a quoted attribute; strings must be
 * valid UTF-8 (see text_printable). */
void page_printf(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Closes the page. `script` is our own JavaScript, or NULL. */
void page_end(GString *out, const char *script);

#endif
