/* What the pages of `train` and `experiment` share. */
#ifndef STUDY_STUDY_PAGE_H
#define STUDY_STUDY_PAGE_H

#include "study/study.h"

/* Opens a page with the file's name, its shape, the settings and the remarks. */
void study_page_begin(GString *out, const study *subject);

/* A picture with its title, and a sentence on how to read it. */
void study_page_begin_figure(GString *out, const char *title);
void study_page_end_figure(GString *out, const char *caption);

#endif
