/* Putting other people's words into Markdown. */
#ifndef REPORT_MARKDOWN_H
#define REPORT_MARKDOWN_H

#include <glib.h>

/* Appends `text` on one line, so that it stays text in a heading or a table. */
void markdown_put_text(GString *out, const char *text);

#endif
