/* Preloaded into the compiler, the assembler and the linker where there is no Landlock. They can
 * then open only what is beneath a path in PLAGRADE_READABLE, a list with one on each line.
 *
 * This stops an #include or an .incbin. It would not stop code that took the compiler over. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool is_listed(const char *real)
{
    const char *entry = getenv("PLAGRADE_READABLE");
    while (entry && *entry) {
        size_t length = strcspn(entry, "\n");
        if (length && strncmp(real, entry, length) == 0 && (!real[length] || real[length] == '/'))
            return true;
        entry += length + (entry[length] == '\n');
    }
    return false;
}

/* The kernel resolves the path, so that no link and no ".." leads elsewhere. */
static bool may_open(int folder, const char *path)
{
    int found = (int)syscall(SYS_openat, folder, path, O_PATH | O_CLOEXEC);
    if (found < 0)
        return errno == ENOENT;
    char link[32], real[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", found);
    bool listed = readlink(link, real, sizeof real - 1) > 0 && is_listed(real);
    close(found);
    errno = EACCES;
    return listed;
}

static int open_if_listed(int folder, const char *path, int flags, va_list rest)
{
    int mode = flags & O_CREAT ? va_arg(rest, int) : 0;
    return may_open(folder, path) ? (int)syscall(SYS_openat, folder, path, flags, mode) : -1;
}

int open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    int opened = open_if_listed(AT_FDCWD, path, flags, rest);
    va_end(rest);
    return opened;
}

int openat(int folder, const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    int opened = open_if_listed(folder, path, flags, rest);
    va_end(rest);
    return opened;
}

FILE *fopen(const char *path, const char *mode)
{
    FILE *(*original)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen");
    return may_open(AT_FDCWD, path) ? original(path, mode) : NULL;
}

/* The names under which large-file and fortified programs call the same three. */
#define ALIAS_OF(function) __attribute__((alias(#function), nonnull))
int open64(const char *path, int flags, ...) ALIAS_OF(open);
int __open_2(const char *path, int flags, ...) ALIAS_OF(open);
int __open64_2(const char *path, int flags, ...) ALIAS_OF(open);
int openat64(int folder, const char *path, int flags, ...) ALIAS_OF(openat);
FILE *fopen64(const char *path, const char *mode) ALIAS_OF(fopen);
