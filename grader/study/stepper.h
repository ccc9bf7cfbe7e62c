/* The lecture's picture of PLA on two features: the line after each update, one at a time. */
#ifndef STUDY_STEPPER_H
#define STUDY_STEPPER_H

#include "study/run_report.h"

/* Appends the picture and its controls, and returns the script that the page must end with.
 * Returns NULL, and appends nothing, where the run cannot be drawn in a plane. */
const char *stepper_draw(GString *out, const run_report *run);

#endif
