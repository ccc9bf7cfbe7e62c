/* Summaries of a sample, with 95% confidence intervals. A figure that the sample is too small to
 * give is NAN. */
#ifndef STUDY_STATISTICS_H
#define STUDY_STATISTICS_H

#include <stddef.h>

typedef struct {
    double value, low, high;
} estimate;

typedef struct {
    estimate mean;   /* Student's t */
    estimate median; /* order statistics, which hold for any distribution */
    double sd, least, most;
} statistics;

/* Sorts `values`, of which there is at least one. */
statistics statistics_of(double *values, size_t count);

/* Wilson's interval. */
estimate statistics_share(size_t hits, size_t count);

#endif
