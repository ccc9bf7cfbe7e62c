/* The flags of `train` and `experiment`, and the study that they describe. */
#ifndef STUDY_FLAGS_H
#define STUDY_FLAGS_H

#include "study/study.h"

typedef struct {
    datafile_flags data;
    char *algorithm, *order, *sign0, *eta, *patience, *max_updates, *seed, *html;
    gboolean until_correct, json;
    pla_order default_order; /* for PLA */
} study_flags;

void study_add_flags(GOptionContext *context, study_flags *flags);
void study_clear_flags(study_flags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(study_flags, study_clear_flags)

study *study_open(const char *path, const study_flags *flags, GError **error);

/* Refuses an output that would replace a data file or another output. `csv` may be NULL. */
bool study_check_outputs(const char *path, const study_flags *flags, const char *csv,
                         GError **error);

#endif
