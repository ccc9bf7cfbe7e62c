/* The parts of the host. It is linked with AddressSanitizer but not instrumented by it. Its state
 * is global, since signal handlers and the plugin's calls into it carry no context. */
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include <signal.h>
#include <stdbool.h>
#include <sys/types.h>

#include "host/wire.h"
#include "sandbox/filter.h"

/* Marks what the plugin or the sanitizer may bind to. */
#define EXPORTED __attribute__((visibility("default")))

/* Unmapped space around the stack and each argument, so that a wild access is recognised. */
#define GUARD_BYTES (16ULL << 30)

/* Where the stack and the arguments are asked to be, so that their addresses repeat. */
#define STACK_ADDRESS ((char *)0x300000000000)
#define ARGUMENTS_ADDRESS ((char *)0x310000000000)

/* worker.c: one confined process, from fork to its last reply. */

extern wire_board *worker_board;

/* Both expect the WIRE_*_FD descriptors. The second makes the one call that is on the board. */
_Noreturn void worker_serve(const syscall_filter *filter, pid_t parent);
_Noreturn void worker_debug(const syscall_filter *filter, pid_t parent, const char *plugin_path);

/* Sends the reply as it stands, and ends the process. */
_Noreturn void worker_finish(void);

/* plugin.c: loading and calling it. */

extern const char *plugin_path;

/* The bytes of its static data, or 0 where the file is not understood. */
uint64_t plugin_static_bytes(void);

/* True once: when the loader opens the plugin's file. */
bool plugin_claim_file(void);

/* Carries out the request on the board. */
void plugin_run(void);

/* arguments.c: the plugin's own copies of x, y and w, each exactly as long as it should be. */

typedef enum { ARGUMENT_X, ARGUMENT_Y, ARGUMENT_W, ARGUMENT_COUNT } argument_id;

bool arguments_reserve(void);
void *arguments_lend(argument_id id, const char *name, const void *values, size_t count,
                     bool read_only);
void arguments_take_back(argument_id id);

/* Ends the call if `address` is in or near an argument. */
void arguments_blame(uintptr_t address);

/* recorder.c: pla_record_update. */

void recorder_start(const wire_request *request);
void recorder_stop(void);

/* fault.c: ending a call early, with the place in the plugin. */

/* Called by the thread whose stack the plugin will use. */
bool fault_prepare(void);
bool fault_catch_signals(void);
_Noreturn void fault_end(wire_event event, const char *text, int64_t value);
void fault_remark(wire_remark remark);

/* Notes that `call` is refused but returns. If the plugin then gives up or uses a null pointer, in
 * the same call, that is blamed on the refusal. NULL forgets it. */
void fault_note_refusal(const char *call);

/* Ends the call if there has been such a refusal. */
void fault_blame_refusal(void);

/* sanitizers.c: their findings. */

/* Comes after the filter, as a sanitizer takes the new answer of getpid for a fork. */
void sanitizers_take_over(void);

/* Whether the sanitizer is looking for the block behind a bad address. It deadlocks on one that is
 * far from any. */
bool sanitizers_are_locating(void);

/* syscalls.c: answers or names the system calls that the filter traps. */

void syscalls_answer(int number, siginfo_t *info, void *context);

/* streams.c: printing, which goes to the board without a system call. */

bool streams_capture(bool echo);
void streams_print(const char *bytes, size_t size);

/* printing.c: while muted, printf to the captured streams does nothing. */

void printing_mute(bool mute);

/* repeatable.c: random numbers and clocks that are the same on every run. */

#define REPEATABLE_PID 4242
void repeatable_start_call(unsigned seed);
void repeatable_fill(void *bytes, size_t size);
bool repeatable_is_device(const char *path);

#endif
