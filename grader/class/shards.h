/* The result folders of `class --shard`, and joining them. */
#ifndef CLASS_SHARDS_H
#define CLASS_SHARDS_H

#include "class/store.h"

/* Holds the folders, which end with NULL. Fails unless they are all the parts of one class, graded
 * alike, and none is `out`. */
GPtrArray *shards_open(char **folders, const char *out, GError **error);

const cohort *shards_first(const GPtrArray *parts);

/* Copies their results and sources to `results`, and adds their students to `class`. */
bool shards_join(const GPtrArray *parts, store *results, cohort *class, GError **error);

#endif
