#include "sandbox/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* What later versions added, spelt out because the oldest supported headers lack it. */
#define ACCESS_FIRST_VERSION ((1ULL << 13) - 1)
#define ACCESS_REFER (1ULL << 13)
#define ACCESS_TRUNCATE (1ULL << 14)
#define ACCESS_DEVICE_IOCTL (1ULL << 15)
#define NETWORK_BIND_AND_CONNECT 3ULL
#define SCOPE_SOCKETS_AND_SIGNALS 3ULL

typedef struct {
    uint64_t files;
    uint64_t network;
    uint64_t scopes;
} ruleset_attributes;

#define ON_FILES                                                                                   \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE |   \
     ACCESS_TRUNCATE)
#define READING                                                                                    \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define WRITING                                                                                    \
    (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_WRITE_FILE |  \
     LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE | ACCESS_TRUNCATE)

static ruleset_attributes all_that_is_known(long version)
{
    return (ruleset_attributes){.files = ACCESS_FIRST_VERSION | (version >= 2 ? ACCESS_REFER : 0) |
                                         (version >= 3 ? ACCESS_TRUNCATE : 0) |
                                         (version >= 5 ? ACCESS_DEVICE_IOCTL : 0),
                                .network = version >= 4 ? NETWORK_BIND_AND_CONNECT : 0,
                                .scopes = version >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0};
}

static bool allow(int ruleset, const char *const *paths, uint64_t access)
{
    bool allowed = true;
    for (; allowed && paths && *paths; paths++) {
        struct landlock_path_beneath_attr rule = {access, open(*paths, O_PATH | O_CLOEXEC)};
        if (rule.parent_fd < 0)
            continue;
        struct stat status;
        if (fstat(rule.parent_fd, &status) == 0 && !S_ISDIR(status.st_mode))
            rule.allowed_access &= ON_FILES;
        allowed = !syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
        close(rule.parent_fd);
    }
    return allowed;
}

bool landlock_enter(const char *const *readable, const char *const *writable)
{
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (version < 1)
        return false;
    ruleset_attributes handled = all_that_is_known(version);
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0)
        return false;
    bool entered = allow(ruleset, readable, READING) &&
                   allow(ruleset, writable, WRITING & handled.files) &&
                   syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
    close(ruleset);
    return entered;
}
