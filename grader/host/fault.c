#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <string.h>
#include <unwind.h>

#include "host/host.h"

#define NULL_PAGE_BYTES 65536
#define MOST_FRAMES 64

static uintptr_t stack_bottom;
static volatile bool ending;
static char refused_call[128];

typedef struct {
    int frames;
    uint64_t place;
    uintptr_t resumption; /* where that frame would go on */
} search;

static _Unwind_Reason_Code look_at_frame(struct _Unwind_Context *frame, void *data)
{
    search *found = data;
    int interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(frame, &interrupted);
    /* A return address may belong to the line after the call. */
    if (!interrupted)
        address--;
    struct dl_find_object object;
    if (_dl_find_object((void *)address, &object) == 0 &&
        strcmp(object.dlfo_link_map->l_name, plugin_path) == 0) {
        found->resumption = _Unwind_GetIP(frame);
        found->place = address - object.dlfo_link_map->l_addr;
        return _URC_END_OF_STACK;
    }
    return ++found->frames < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* The innermost frame that is the plugin's. */
static search find_plugin(void)
{
    search found = {0};
    _Unwind_Backtrace(look_at_frame, &found);
    return found;
}

/* The debugger stops here, by name, and reads the argument. */
__attribute__((noinline)) void fault_found(uintptr_t own_code)
{
    __asm__ volatile("" : : "r"(own_code));
}

void fault_end(wire_event event, const char *text, int64_t value)
{
    bool gave_up = event == EVENT_NULL_POINTER || event == EVENT_EXIT || event == EVENT_ASSERTION ||
                   (event == EVENT_SIGNAL && value == SIGABRT);
    if (gave_up && refused_call[0]) {
        event = EVENT_FORBIDDEN_FUNCTION;
        text = refused_call;
    }
    /* Reading a bad text or a wrecked stack faults again. What was noted first then stands. */
    if (!ending) {
        ending = true;
        wire_reply *reply = &worker_board->reply;
        reply->event = event;
        reply->value = value;
        for (size_t i = 0; text && text[i] && i < sizeof reply->text - 1; i++)
            reply->text[i] = text[i];
        search found = find_plugin();
        reply->place = text == refused_call ? reply->remarks[REMARK_FILE] : found.place;
        fault_found(found.resumption);
    }
    worker_finish();
}

void fault_remark(wire_remark remark)
{
    uint64_t *place = &worker_board->reply.remarks[remark];
    if (!*place)
        *place = find_plugin().place;
}

void fault_note_refusal(const char *call)
{
    if (!call) {
        refused_call[0] = '\0';
    } else if (!refused_call[0]) {
        strncpy(refused_call, call, sizeof refused_call - 1);
        fault_remark(REMARK_FILE);
    }
}

void fault_blame_refusal(void)
{
    if (refused_call[0])
        fault_end(EVENT_FORBIDDEN_FUNCTION, refused_call, 0);
}

static void blame_address(uintptr_t address)
{
    if (address < stack_bottom && stack_bottom - address <= GUARD_BYTES)
        fault_end(EVENT_STACK_OVERFLOW, NULL, 0);
    arguments_blame(address);
    if (address < NULL_PAGE_BYTES)
        fault_end(EVENT_NULL_POINTER, NULL, 0);
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    bool has_address = info->si_code > 0 && info->si_code != SI_KERNEL;
    if (number == SIGSEGV && has_address && !ending)
        blame_address((uintptr_t)info->si_addr);
    if (number == SIGFPE && info->si_code == FPE_INTDIV)
        fault_end(EVENT_DIVISION, NULL, 0);
    fault_end(EVENT_SIGNAL, NULL, number);
}

bool fault_prepare(void)
{
    /* The unwinder sets itself up on first use: better once here than in every worker. */
    find_plugin();
    pthread_attr_t attributes;
    void *bottom = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        return false;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    stack_bottom = (uintptr_t)bottom;
    return true;
}

bool fault_catch_signals(void)
{
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    static char spare_stack[256 << 10];
    stack_t spare = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    bool caught = sigaltstack(&spare, NULL) == 0;
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        caught = caught && sigaction(fatal[i], &action, NULL) == 0;
    action.sa_sigaction = syscalls_answer;
    return caught && sigaction(SIGSYS, &action, NULL) == 0;
}
