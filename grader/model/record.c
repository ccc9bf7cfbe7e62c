#include "model/record.h"

const char *record_function_name(student_function function)
{
    static const char *const names[] = {"pla_train", "pocket_train", "pla_predict"};
    return names[function];
}

const char *record_end_name(call_end end)
{
    static const char *const names[] = {
        [END_RETURNED] = "returned",
        [END_MISSING] = "missing",
        [END_OUT_OF_BOUNDS] = "out-of-bounds",
        [END_MEMORY_ERROR] = "memory-error",
        [END_STACK_OVERFLOW] = "stack-overflow",
        [END_DIVIDED_BY_ZERO] = "divided-by-zero",
        [END_ASSERTION] = "assertion",
        [END_CRASH] = "crash",
        [END_EXIT] = "exit",
        [END_WAITS_FOR_INPUT] = "waits-for-input",
        [END_OUT_OF_TIME] = "out-of-time",
        [END_OUT_OF_MEMORY] = "out-of-memory",
        [END_FORBIDDEN_CALL] = "forbidden-call",
        [END_WROTE_INPUT] = "wrote-input",
        [END_TOO_MANY_UPDATES] = "too-many-updates",
        [END_BAD_RECORD] = "bad-record",
    };
    return names[end];
}

void record_free(record *run)
{
    if (!run)
        return;
    g_free(run->message);
    g_free(run->file);
    g_free(run->w);
    g_free(run->examples);
    g_free(run->weights);
    g_free(run->predictions);
    g_free(run);
}

const char *const record_order_names[] = {"cyclic", "random-cycle", "random-pick", "random-mistake",
                                          NULL};
