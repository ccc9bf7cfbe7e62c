/* What passes between the grader and the host.
 *
 *     grader ---- orders (socket) ----> host      runs no student code; forks and reaps
 *        |                               | fork
 *        +-- channel (socket) ------> worker      confined, then loads the plugin
 *        +-- board (file in memory) --+
 *
 * For a call, the grader writes a request on the board and sends a token down the channel. The
 * worker writes its reply on the board and sends the token back. The plugin can do either too, so
 * after the greeting nothing from a worker is trusted. */
#ifndef HOST_WIRE_H
#define HOST_WIRE_H

#include <stdint.h>

#include "pla.h"

/* Changes with anything in this file. */
#define WIRE_VERSION "1"

/* Descriptors, as the host and its workers find them. Only a debugging session has the last. */
enum { WIRE_ORDERS_FD = 3 };
enum { WIRE_CHANNEL_FD = 3, WIRE_BOARD_FD, WIRE_PLUGIN_FD, WIRE_ECHO_FD };

#define WIRE_STACK_BYTES (256ULL << 20)
#define WIRE_BOARD_BYTES (16ULL << 30)
#define WIRE_ARRAY_BYTES (4ULL << 30)
#define WIRE_OUTPUT_BYTES (16ULL << 20)

typedef enum {
    ORDER_START, /* comes with the channel, the board and the plugin */
    ORDER_END,
    ORDER_AWAIT /* answered with an int: the wait status, or WIRE_STILL_RUNNING */
} wire_order_kind;

#define WIRE_STILL_RUNNING (-1)

typedef struct {
    int32_t kind;
    int32_t pid; /* stays the worker's own until an order ends or awaits it */
} wire_order;

/* A worker's first message on its channel, sent once it is confined. */
typedef struct {
    int32_t pid;
    char problem[124]; /* empty if all is well */
} wire_greeting;

typedef struct {
    uint64_t layers;
    uint64_t memory_bytes;
    uint64_t output_bytes; /* even */
    uint64_t cpu_seconds;
} wire_settings;

/* The first three are in the order of student_function. */
typedef enum { TASK_PLA, TASK_POCKET, TASK_PREDICT, TASK_LOAD } wire_task;

typedef struct {
    uint64_t task;
    uint64_t n, d;
    pla_options options;
    uint64_t most_updates; /* the call is stopped on recording this many */
    uint64_t capacity;     /* updates that can be kept */
    uint32_t count_only;
    uint32_t read_only;
} wire_request;

/* How a call ended. The comments say what `text` and `value` hold. */
typedef enum {
    EVENT_NONE,
    EVENT_RETURNED,           /* value; for TASK_LOAD, a bit for each function defined */
    EVENT_NOT_LOADED,         /* text: the loader's message */
    EVENT_UNDEFINED,          /* text: the function */
    EVENT_OUTSIDE_ARGUMENT,   /* text: the array; value: the index; size: its entries */
    EVENT_OUTSIDE_VARIABLE,   /* text: the variable, if known; value: the offset; size: its bytes */
    EVENT_OUTSIDE_ALLOCATION, /* value: the offset; size: its bytes */
    EVENT_BAD_SUBSCRIPT,      /* text: the array's type; value: the index */
    EVENT_SANITIZER,          /* text: AddressSanitizer's name for the error */
    EVENT_NULL_POINTER,
    EVENT_STACK_OVERFLOW,
    EVENT_DIVISION,
    EVENT_ASSERTION, /* text: the condition */
    EVENT_SIGNAL,    /* value: its number */
    EVENT_EXIT,      /* value: the status */
    EVENT_BLOCKED,
    EVENT_NO_MEMORY,
    EVENT_FORBIDDEN_FUNCTION, /* text: the call, as C */
    EVENT_FORBIDDEN_SYSCALL,  /* value: its number */
    EVENT_WROTE_INPUT,        /* text: the array; value: the index */
    EVENT_TOO_MANY_UPDATES,
    EVENT_RECORD_FULL,
    EVENT_BAD_EXAMPLE, /* value: the index */
    EVENT_NULL_WEIGHTS,
    EVENT_SHORT_WEIGHTS, /* value: how many there are */
    EVENT_NOT_FINITE,    /* value: which weight; size: 1 for infinity, 0 for NaN */
    EVENT_CHANNEL,
    /* The grader itself finds the rest. */
    EVENT_OUT_OF_TIME,
    EVENT_ALL_TIME_USED,
    EVENT_WANTS_INPUT,
    EVENT_COUNT
} wire_event;

/* Things worth a remark that do not end a call. */
typedef enum { REMARK_OVERFLOW, REMARK_SHIFT, REMARK_INPUT, REMARK_FILE, REMARK_COUNT } wire_remark;

/* A place is an offset into the plugin's code, or 0 for none. */
typedef struct {
    uint64_t event;
    uint64_t place;
    int64_t value;
    uint64_t size;
    uint64_t access; /* of a bad access: 1 for a read, 2 for a write, 0 if not known */
    uint64_t recorded;
    uint64_t input_changed;
    uint64_t printed;               /* bytes, in this call */
    uint64_t remarks[REMARK_COUNT]; /* the first place of each */
    char text[200];
} wire_reply;

/* The start of the board. */
typedef struct {
    wire_settings settings;
    uint64_t printed; /* bytes, by this worker */
    wire_reply reply;
    wire_request request;
} wire_board;

/* Offsets of the arrays that follow it. The first half of the output is what was printed first;
 * the second is a ring that holds what was printed last. */
typedef struct {
    uint64_t x, y, w, predictions, examples, weights, end;
} wire_layout;

#define WIRE_OUTPUT_OFFSET 4096ULL
#define WIRE_ARRAYS_OFFSET (WIRE_OUTPUT_OFFSET + WIRE_OUTPUT_BYTES)

static inline wire_layout wire_lay_out(const wire_request *request)
{
    uint64_t row = (request->d + 1) * sizeof(double);
    uint64_t labels = (request->n + request->n % 2) * sizeof(int);
    wire_layout at = {.x = WIRE_ARRAYS_OFFSET};
    at.w = at.x + request->n * request->d * sizeof(double);
    at.y = at.w + row;
    at.predictions = at.y + labels;
    at.examples = at.predictions + labels;
    at.weights = at.examples + request->capacity * sizeof(size_t);
    at.end = at.weights + request->capacity * row;
    return at;
}

#endif
