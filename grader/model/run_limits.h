/* What a submission may use. A spec can change each under the same name; docs/sandbox.md explains
 * them. */
#ifndef MODEL_RUN_LIMITS_H
#define MODEL_RUN_LIMITS_H

#include <stddef.h>

typedef struct {
    double cpu_seconds;   /* for a call on a small case; grows with the case and with each update */
    double total_seconds; /* of CPU time, for all calls of one submission */
    double wall_seconds;  /* that a call may spend neither computing nor waiting for a processor */
    double compile_seconds;
    double memory_mb;
    double record_mb; /* of kept updates, in one call */
    double output_kb; /* kept from one process: half from the start, half from the end */
    double source_kb;
} run_limits;

#define RUN_LIMITS_DEFAULT                                                                         \
    ((run_limits){.cpu_seconds = 0.5,                                                              \
                  .total_seconds = 120,                                                            \
                  .wall_seconds = 2,                                                               \
                  .compile_seconds = 20,                                                           \
                  .memory_mb = 512,                                                                \
                  .record_mb = 16,                                                                 \
                  .output_kb = 4,                                                                  \
                  .source_kb = 1024})

/* The members by name, for specs. The list ends with a NULL name. */
typedef struct {
    const char *name;
    size_t offset;
} run_limit_field;

extern const run_limit_field run_limit_fields[];

double *run_limit_at(run_limits *limits, const run_limit_field *field);

#endif
