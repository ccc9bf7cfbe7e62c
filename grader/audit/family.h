/* Which of the specs that a corpus names stands for the one being audited. */
#ifndef AUDIT_FAMILY_H
#define AUDIT_FAMILY_H

#include "model/assignment.h"

/* The spec's own name if some example gives it; else that of the nearest spec it extends; else, as
 * for a renamed copy, that of the shipped spec most like it; else its own. The caller frees it. */
char *family_find(const assignment *spec, const GPtrArray *examples);

#endif
