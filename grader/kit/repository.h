/* A student's assignment repository. */
#ifndef KIT_REPOSITORY_H
#define KIT_REPOSITORY_H

#include "grade/grade.h"
#include "kit/files.h"

/* `spec` has no hidden check, and was opened with `options`. */
kit_files *repository_files(const assignment *spec, const grade_options *options);

#endif
