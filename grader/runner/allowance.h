/* How much CPU time a call may take. docs/sandbox.md gives the rule in words. */
#ifndef RUNNER_ALLOWANCE_H
#define RUNNER_ALLOWANCE_H

#include <stdbool.h>

#include "host/wire.h"

typedef struct {
    double seconds; /* of CPU time, since the call began */
    uint64_t updates;
    uint64_t printed;
    double touched_bytes; /* of memory, beyond what any worker has */
} call_progress;

typedef struct {
    double start;              /* before any update has earned more */
    double pass;               /* for scoring every example once */
    call_progress last_update; /* when the count was last seen to grow */
} allowance;

/* `earlier_hangs` counts the calls of this function that have run out of time. */
allowance allowance_for(const wire_request *request, double cpu_seconds, int earlier_hangs);

bool allowance_is_spent(allowance *left, call_progress now);

#endif
