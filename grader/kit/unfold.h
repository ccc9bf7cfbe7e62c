/* A tree of files written into a folder. */
#ifndef KIT_UNFOLD_H
#define KIT_UNFOLD_H

#include "kit/files.h"

/* Never overwrites. Where a file is already there with other content, it writes nothing at all. */
bool unfold_files(const kit_files *files, const char *folder, GError **error);

#endif
