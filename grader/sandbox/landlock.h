/* Hides the file system from a process, with Landlock. */
#ifndef SANDBOX_LANDLOCK_H
#define SANDBOX_LANDLOCK_H

#include <stdbool.h>

/* From now on the caller can read and run only what is beneath `readable`, and change only what is
 * beneath `writable`. Each list is NULL or ends with NULL; paths that do not exist are passed over.
 * Where the kernel can, it also bars TCP, and signals to processes outside. */
bool landlock_enter(const char *const *readable, const char *const *writable);

#endif
