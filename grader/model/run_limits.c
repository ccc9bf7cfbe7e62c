#include "model/run_limits.h"

const run_limit_field run_limit_fields[] = {
    {"cpu_seconds", offsetof(run_limits, cpu_seconds)},
    {"total_seconds", offsetof(run_limits, total_seconds)},
    {"wall_seconds", offsetof(run_limits, wall_seconds)},
    {"compile_seconds", offsetof(run_limits, compile_seconds)},
    {"memory_mb", offsetof(run_limits, memory_mb)},
    {"record_mb", offsetof(run_limits, record_mb)},
    {"output_kb", offsetof(run_limits, output_kb)},
    {"source_kb", offsetof(run_limits, source_kb)},
    {NULL, 0},
};

double *run_limit_at(run_limits *limits, const run_limit_field *field)
{
    return (double *)(void *)((char *)limits + field->offset);
}
