/* A folder or an archive as a flat list of entries. An entry's name never decides where anything
 * is written, and no link is followed. */
#ifndef CLASS_INTAKE_LISTING_H
#define CLASS_INTAKE_LISTING_H

#include <glib.h>
#include <stdbool.h>

#define MEGABYTE ((gint64)1 << 20)
#define LISTING_MOST_SOURCE_BYTES (16 * MEGABYTE)
#define LISTING_MOST_UNPACKED_BYTES (512 * MEGABYTE)

/* A folder that holds this file is a result folder, and is not listed. */
#define LISTING_RESULTS_MARKER "plagrade-results"

typedef struct {
    char *name; /* printable and relative, with no "." or ".."; a folder's ends in a slash */
    char *file; /* where the content is; NULL unless this is a source or an archive */
    const char *refusal; /* interned: why it is not read, as in "NAME is too large"; or NULL */
    bool stray;          /* it is in no student's folder */
    guint64 upload;      /* as in site_name */
} entry;

/* What archives may still unpack to. */
typedef struct {
    gint64 entries, bytes;
} allowance;

GPtrArray *listing_new(void);

/* Adds a copy of `model` under another name, and returns it. */
entry *listing_add(GPtrArray *entries, const char *name, const entry *model);

/* Adds an entry under the path that a folder or an archive gives it, and returns it; NULL where it
 * is litter. A path that leads outside is refused. */
entry *listing_add_path(GPtrArray *entries, const char *path, bool is_folder);

/* Why a link from `name` to `target` is not followed. */
const char *listing_link_refusal(const char *name, const char *target);

GPtrArray *listing_of_folder(const char *path, GError **error);

#endif
