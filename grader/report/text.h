/* The report for a terminal: each root cause once, with what follows from it, then the rest. */
#ifndef REPORT_TEXT_H
#define REPORT_TEXT_H

#include "model/result.h"

void text_render(GString *out, const result *graded, bool colour);

#endif
