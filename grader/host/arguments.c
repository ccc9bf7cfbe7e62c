/* Each argument lives in a space of its own:
 *
 *     | guard | poisoned | values | poisoned | guard |
 *
 * The sanitizer catches a near miss, and the processor a far one. */
#include <sanitizer/asan_interface.h>
#include <string.h>
#include <sys/mman.h>

#include "host/host.h"

#define MARGIN_BYTES ((size_t)64 << 10)
#define SPACE_BYTES (GUARD_BYTES + WIRE_ARRAY_BYTES + GUARD_BYTES)
#define POSITIONS 7
#define POSITION_BYTES 64

typedef struct {
    size_t entry_size;
    char *space;
    size_t usable; /* bytes after the first guard */
    unsigned loans;
    const char *name; /* NULL unless it is lent */
    char *values;
    size_t count;
    bool read_only;
} argument;

static argument arguments[ARGUMENT_COUNT] = {
    [ARGUMENT_X] = {.entry_size = sizeof(double)},
    [ARGUMENT_Y] = {.entry_size = sizeof(int)},
    [ARGUMENT_W] = {.entry_size = sizeof(double)},
};

/* RLIMIT_DATA does not count what is mapped as a stack, so a large case leaves the student's budget
 * whole. The guard below keeps it from growing. */
bool arguments_reserve(void)
{
    for (argument *each = arguments; each < arguments + ARGUMENT_COUNT; each++) {
        char *wanted = ARGUMENTS_ADDRESS + (size_t)(each - arguments) * SPACE_BYTES;
        each->space = mmap(wanted, SPACE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (each->space == MAP_FAILED ||
            mmap(each->space + GUARD_BYTES, WIRE_ARRAY_BYTES + 4 * MARGIN_BYTES, PROT_NONE,
                 MAP_PRIVATE | MAP_GROWSDOWN | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1,
                 0) == MAP_FAILED)
            return false;
    }
    return true;
}

static void protect(const argument *array, int access)
{
    mprotect(array->space + GUARD_BYTES, array->usable, access);
}

static void make_room(argument *array, size_t bytes)
{
    size_t needed = (bytes / MARGIN_BYTES + 3) * MARGIN_BYTES;
    if (needed <= array->usable)
        return;
    __asan_poison_memory_region(array->space + GUARD_BYTES + array->usable, needed - array->usable);
    array->usable = needed;
    protect(array, PROT_READ | PROT_WRITE);
}

void *arguments_lend(argument_id id, const char *name, const void *values, size_t count,
                     bool read_only)
{
    argument *array = &arguments[id];
    size_t bytes = count * array->entry_size;
    make_room(array, bytes);
    /* The address varies, so that a pointer kept from an earlier call does not happen to work. */
    size_t position = array->loans++ % POSITIONS;
    array->values = array->space + GUARD_BYTES + MARGIN_BYTES + position * POSITION_BYTES;
    array->name = name;
    array->count = count;
    array->read_only = read_only;
    __asan_unpoison_memory_region(array->values, bytes);
    memcpy(array->values, values, bytes);
    if (read_only)
        protect(array, PROT_READ);
    return array->values;
}

void arguments_take_back(argument_id id)
{
    argument *array = &arguments[id];
    if (array->read_only)
        protect(array, PROT_READ | PROT_WRITE);
    __asan_poison_memory_region(array->values, array->count * array->entry_size + sizeof(double));
    array->name = NULL;
}

void arguments_blame(uintptr_t address)
{
    for (const argument *each = arguments; each < arguments + ARGUMENT_COUNT; each++) {
        if (!each->name || address - (uintptr_t)each->space >= SPACE_BYTES)
            continue;
        int64_t offset = (int64_t)(address - (uintptr_t)each->values);
        int64_t size = (int64_t)each->entry_size;
        int64_t index = (offset < 0 ? offset - size + 1 : offset) / size;
        bool inside = index >= 0 && (size_t)index < each->count;
        worker_board->reply.size = each->count;
        fault_end(inside ? EVENT_WROTE_INPUT : EVENT_OUTSIDE_ARGUMENT, each->name, index);
    }
}
