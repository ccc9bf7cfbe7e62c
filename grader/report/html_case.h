/* A counterexample in a page: its rows, its picture and its steps. */
#ifndef REPORT_HTML_CASE_H
#define REPORT_HTML_CASE_H

#include "model/result.h"

void html_case_rows(GString *out, const counterexample *failing);

/* With two features, the points and the line. With any other number, each example's score. */
void html_case_picture(GString *out, const counterexample *failing);

void html_case_steps(GString *out, const counterexample *failing);

#endif
