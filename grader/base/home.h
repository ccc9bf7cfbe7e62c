/* Where plagrade finds its own files. */
#ifndef BASE_HOME_H
#define BASE_HOME_H

/* A path under the folder that is laid out like the source tree: the tree itself for a program in
 * build/, and PREFIX/share/plagrade for an installed one. The caller frees it. */
char *home_path(const char *relative);

/* The running program's own file. */
const char *home_program(void);

#endif
