/* What a spec publishes about itself, for handouts and gradebooks. */
#ifndef MODEL_ASSIGNMENT_H
#define MODEL_ASSIGNMENT_H

#include "base/json.h"
#include "model/run_limits.h"
#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *id;
    char *title;
    long points;
    bool hidden;
} assignment_check;

typedef struct {
    char *name; /* "hw1" for hw1.lua */
    char *title;
    guint64 seed; /* the one in force */
    long max_score;
    size_t max_n, max_d;
    run_limits limits;
    GPtrArray *checks;
    GPtrArray *sign0;     /* strings: the accepted conventions */
    GPtrArray *functions; /* strings: those of pla.h that the student must write */
    GPtrArray *varies;    /* strings: the fields of pla_options that the checks vary */
    GPtrArray *handout;   /* strings: paragraphs for the student */
    GPtrArray *extends;   /* strings: names of the specs that it builds on, nearest first */
    GPtrArray *files;     /* strings: absolute paths of the spec, then of what it loads from outside
                           * specs/lib/ */
} assignment;

/* From an object with these members, all but `files`. */
assignment *assignment_from_json(json_t *object);

void assignment_free(assignment *described);

#endif
