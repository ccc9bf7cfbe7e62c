#include "base/progress.h"

#include <stdio.h>
#include <unistd.h>

#define BAR_WIDTH 24
#define REDRAW_MICROSECONDS 100000

progress progress_start(const char *noun, size_t total)
{
    return (progress){.noun = noun, .total = total, .started = g_get_monotonic_time()};
}

void progress_update(progress *bar, size_t done)
{
    gint64 now = g_get_monotonic_time();
    if (done == 0 || done > bar->total || now - bar->drawn < REDRAW_MICROSECONDS ||
        !isatty(STDERR_FILENO))
        return;
    bar->drawn = now;
    char cells[BAR_WIDTH + 1] = "";
    for (size_t i = 0; i < BAR_WIDTH; i++)
        cells[i] = i < done * BAR_WIDTH / bar->total ? '#' : '-';
    double spent = (double)(now - bar->started) / G_USEC_PER_SEC;
    long left = (long)(spent * (double)(bar->total - done) / (double)done + 0.5);
    fprintf(stderr, "\r[%s] %zu/%zu %s, %ld:%02ld left\033[K", cells, done, bar->total, bar->noun,
            left / 60, left % 60);
}

void progress_finish(progress *bar)
{
    if (bar->drawn)
        fputs("\r\033[K", stderr);
}
