/* From what one student handed in to a folder of sources. */
#ifndef CLASS_INTAKE_INTAKE_H
#define CLASS_INTAKE_INTAKE_H

#include "class/student.h"

/* Unpacks `entries` in `scratch`, and makes `folder` hold the chosen sources and nothing else. What
 * is wrong with the files is told to `who`; an error means that ours cannot be written. */
bool intake_student(student *who, const GPtrArray *entries, const char *scratch, const char *folder,
                    GError **error);

#endif
