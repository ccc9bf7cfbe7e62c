/* One result as a self-contained page. */
#ifndef REPORT_HTML_H
#define REPORT_HTML_H

#include "model/result.h"

void html_render(GString *out, const result *graded, bool colour);

#endif
