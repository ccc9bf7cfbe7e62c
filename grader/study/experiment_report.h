/* What `experiment` says of its runs. */
#ifndef STUDY_EXPERIMENT_REPORT_H
#define STUDY_EXPERIMENT_REPORT_H

#include "study/experiment.h"

/* The statistics alone, as aligned lines of text. */
void experiment_report_table(GString *out, const experiment *done);

void experiment_report_text(GString *out, const experiment *done);
void experiment_report_json(GString *out, const experiment *done);

/* One row for each run. */
void experiment_report_csv(GString *out, const experiment *done);

void experiment_report_page(GString *out, const experiment *done);

#endif
