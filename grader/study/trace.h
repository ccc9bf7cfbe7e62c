/* One run, update by update. A run repeats exactly, so a trace is a second run that is watched, and
 * an ordinary run pays nothing for it. */
#ifndef STUDY_TRACE_H
#define STUDY_TRACE_H

#include "study/study.h"

typedef struct {
    long update;    /* how many have been made; the first step of a trace has 0 */
    size_t example; /* the one just corrected */
    double norm2;
    double cosine;       /* between w and the widest separator, or NAN */
    double least_cosine; /* sqrt(update) * rho / R, or NAN */
    size_t errors;
    size_t kept_errors; /* pocket only */
    double *w;          /* as study_file_weights gives them; NULL where they are too many */
} trace_step;

/* Returns trace_steps: the start, one from each later `stride` updates, and update `last`. */
GArray *trace_run(study *subject, long last, long stride);

/* The least stride that cuts `last` updates into at most `points` parts. */
long trace_stride(long last, long points);

#endif
