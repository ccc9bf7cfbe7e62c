/* index.html: the whole class on one page, for the staff. */
#ifndef CLASS_OUTPUT_INDEX_H
#define CLASS_OUTPUT_INDEX_H

#include "class/output/overview.h"

void index_render(GString *out, const overview *run);

#endif
