/* A progress bar with the time left, on standard error. Silent unless that is a terminal. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include <glib.h>

typedef struct {
    const char *noun; /* what is counted, in the plural */
    size_t total;
    gint64 started;
    gint64 drawn;
} progress;

progress progress_start(const char *noun, size_t total);
void progress_update(progress *bar, size_t done);

/* Erases the bar. */
void progress_finish(progress *bar);

#endif
