/* Lists an archive, and copies the sources and archives in it to numbered files. */
#ifndef CLASS_INTAKE_UNPACK_H
#define CLASS_INTAKE_UNPACK_H

#include "class/intake/listing.h"

/* Returns the entries, with their files in the folder `scratch`, and reduces `left`. On NULL,
 * either `refusal` says what is wrong with the archive, as in an entry, or `error` is set. */
GPtrArray *unpack_archive(const char *path, const char *scratch, allowance *left,
                          const char **refusal, GError **error);

#endif
