/* What `train` says of one run. */
#ifndef STUDY_RUN_REPORT_H
#define STUDY_RUN_REPORT_H

#include "study/study.h"

typedef struct {
    study *subject;
    study_score score;
    const double *w; /* as study_file_weights gives them */
} run_report;

/* The outcome alone, as aligned lines of text. */
void run_report_outcome(GString *out, const run_report *run);

/* With `steps`, these two also list the updates. */
void run_report_text(GString *out, const run_report *run, bool steps);
void run_report_json(GString *out, const run_report *run, bool steps);

void run_report_page(GString *out, const run_report *run);

#endif
