/* The files behind a spec: its Lua sources and the --data files. Each is read once, so every
 * submission is graded with the text that was hashed. */
#ifndef SPEC_MATERIALS_H
#define SPEC_MATERIALS_H

#include <glib.h>

#include "reference/data/read.h"

#define MATERIALS_LARGEST_SCRIPT (4 << 20)

typedef struct {
    char *path;
    char *shown; /* the path as messages give it */
    GBytes *text;
    bool library; /* under specs/lib/ */
} script;

typedef struct {
    char *path;
    dataset *examples;
    read_report report;
} data_file;

typedef struct materials materials;

/* `data` holds NAME=FILE strings, and may be NULL. */
materials *materials_open(char *const *data, GError **error);

/* A shipped spec by name, or a file. A file is looked for beside `from`, where that is not NULL. */
const script *materials_spec(materials *self, const char *name, const script *from, GError **error);

/* A module such as "checks.pla", from specs/lib/ or else beside `from`. */
const script *materials_module(materials *self, const char *name, const script *from,
                               GError **error);

/* The scripts read so far, in that order. */
const GPtrArray *materials_scripts(const materials *self);

/* The file given under this name, or NULL. */
const data_file *materials_data(const materials *self, const char *name);

/* SHA-256 of the scripts read so far, the rest of specs/lib/ and the data. The caller frees it. */
char *materials_hash(const materials *self);

void materials_free(materials *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(materials, materials_free)

#endif
