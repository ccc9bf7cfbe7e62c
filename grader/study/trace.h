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

/* Returns the trace_steps after 0, stride, 2 * stride ... and `last` updates. */
GArray *trace_run(study *subject, long last, long stride);

/* The least stride that leaves at most `points` steps after the first. */
long trace_stride(long last, long points);

#endif
