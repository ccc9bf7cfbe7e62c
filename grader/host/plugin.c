#include <dlfcn.h>
#include <elf.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "host/host.h"

/* A static array costs only what is touched, and the grader watches that. */
#define MOST_STATIC_BYTES (64ULL << 30)
#define PAINTED_STACK_BYTES (16 << 10)
#define UNINITIALISED_BYTE 0xBE

typedef long training_function(const pla_data *, const pla_options *, double *);
typedef int predicting_function(const double *, const double *, size_t, double);

static const char *const names[TASK_LOAD] = {"pla_train", "pocket_train", "pla_predict"};
static void *functions[TASK_LOAD];
static bool loaded, file_claimed;

_Static_assert(WIRE_PLUGIN_FD == 5, "the path names the descriptor");
const char *plugin_path = "/proc/self/fd/5";

uint64_t plugin_static_bytes(void)
{
    Elf64_Ehdr header;
    Elf64_Phdr segment;
    uint64_t bytes = 0;
    if (pread(WIRE_PLUGIN_FD, &header, sizeof header, 0) != sizeof header)
        return 0;
    for (uint64_t i = 0; i < header.e_phnum; i++) {
        off_t at = (off_t)(header.e_phoff + i * sizeof segment);
        if (pread(WIRE_PLUGIN_FD, &segment, sizeof segment, at) == sizeof segment &&
            segment.p_type == PT_LOAD && (segment.p_flags & PF_W))
            bytes += segment.p_memsz;
    }
    return bytes < MOST_STATIC_BYTES ? bytes : MOST_STATIC_BYTES;
}

bool plugin_claim_file(void)
{
    bool first = !file_claimed;
    file_claimed = true;
    return first;
}

/* Binding lazily lets PLA run although pocket calls a helper that was never written. */
static void load(void)
{
    void *handle = dlopen(plugin_path, RTLD_LAZY);
    if (!handle) {
        const char *why = dlerror();
        const char *after_path = strstr(why, ": ");
        fault_end(EVENT_NOT_LOADED, after_path ? after_path + 2 : why, 0);
    }
    for (int task = 0; task < TASK_LOAD; task++)
        functions[task] = dlsym(handle, names[task]);
    loaded = true;
}

static int64_t defined_functions(void)
{
    int64_t bits = 0;
    for (int task = 0; task < TASK_LOAD; task++)
        bits |= (functions[task] != NULL) << task;
    return bits;
}

/* An uninitialised local then holds the same on every run, and not zero. */
static __attribute__((noinline)) void paint_stack(void)
{
    char below[PAINTED_STACK_BYTES];
    memset(below, UNINITIALISED_BYTE, sizeof below);
    __asm__ volatile("" : : "r"(below) : "memory");
}

static void *on_board(uint64_t offset)
{
    return (char *)worker_board + offset;
}

static void compare_input(const void *lent, const void *original, size_t size)
{
    if (memcmp(lent, original, size) != 0)
        worker_board->reply.input_changed = true;
}

static int64_t train(const wire_request *request)
{
    wire_layout at = wire_lay_out(request);
    size_t n = request->n, d = request->d;
    const double *x =
        arguments_lend(ARGUMENT_X, "data->x", on_board(at.x), n * d, request->read_only);
    const int *y = arguments_lend(ARGUMENT_Y, "data->y", on_board(at.y), n, request->read_only);
    double *w = arguments_lend(ARGUMENT_W, "w", on_board(at.w), d + 1, false);
    pla_data data = {n, d, x, y};
    pla_options options = request->options;

    recorder_start(request);
    paint_stack();
    long returned = ((training_function *)functions[request->task])(&data, &options, w);
    recorder_stop();
    if (returned < 0)
        fault_blame_refusal();

    memcpy(on_board(at.w), w, (d + 1) * sizeof *w);
    compare_input(x, on_board(at.x), n * d * sizeof *x);
    compare_input(y, on_board(at.y), n * sizeof *y);
    for (argument_id id = 0; id < ARGUMENT_COUNT; id++)
        arguments_take_back(id);
    return returned;
}

static void predict(const wire_request *request)
{
    wire_layout at = wire_lay_out(request);
    size_t d = request->d;
    int *predictions = on_board(at.predictions);
    const double *w = arguments_lend(ARGUMENT_W, "w", on_board(at.w), d + 1, request->read_only);
    paint_stack();
    for (size_t i = 0; i < request->n; i++) {
        const double *row = (const double *)on_board(at.x) + i * d;
        const double *x = arguments_lend(ARGUMENT_X, "x", row, d, request->read_only);
        predictions[i] =
            ((predicting_function *)functions[TASK_PREDICT])(w, x, d, request->options.x0);
        compare_input(x, row, d * sizeof *x);
        arguments_take_back(ARGUMENT_X);
    }
    compare_input(w, on_board(at.w), (d + 1) * sizeof *w);
    arguments_take_back(ARGUMENT_W);
}

void plugin_run(void)
{
    const wire_request request = worker_board->request;
    if (!loaded)
        load();
    repeatable_start_call(request.options.seed);
    clearerr(stdin);
    fault_note_refusal(NULL);
    int64_t returned = 0;
    if (request.task >= TASK_LOAD)
        returned = defined_functions();
    else if (!functions[request.task])
        fault_end(EVENT_UNDEFINED, names[request.task], 0);
    else if (request.task == TASK_PREDICT)
        predict(&request);
    else
        returned = train(&request);
    worker_board->reply.value = returned;
    worker_board->reply.event = EVENT_RETURNED;
}
