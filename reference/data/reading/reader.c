#include "reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The end of a long path tells more than its start, and the cause must still fit. */
#define MOST_NAME_BYTES 200

bool reader_fail(reader *in, size_t line, const char *format, ...)
{
    char *error = in->report->error;
    size_t size = sizeof in->report->error, name_length = strlen(in->name);
    if (error[0])
        return false;
    size_t cut = name_length > MOST_NAME_BYTES ? name_length - MOST_NAME_BYTES : 0;
    size_t used = (size_t)snprintf(error, size, "%s%s: ", cut ? "..." : "", in->name + cut);
    if (line)
        used += (size_t)snprintf(error + used, size - used, "line %zu: ", line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error + used, size - used, format, arguments);
    va_end(arguments);
    return false;
}

bool reader_out_of_memory(reader *in)
{
    return reader_fail(in, 0, "not enough memory to read it");
}

void reader_remark(reader *in, const char *format, ...)
{
    char sentence[sizeof in->report->remark];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    size_t used = strlen(in->report->remark);
    if (used + strlen(sentence) + 2 > sizeof sentence)
        return;
    if (used > 0)
        in->report->remark[used++] = ' ';
    memcpy(in->report->remark + used, sentence, strlen(sentence) + 1);
}

bool reader_reserve(reader *in, void *array, size_t *room, size_t needed, size_t size)
{
    if (needed <= *room)
        return true;
    void *elements;
    memcpy(&elements, array, sizeof elements);
    elements = realloc(elements, (needed + needed / 2) * size);
    if (!elements)
        return reader_out_of_memory(in);
    memcpy(array, &elements, sizeof elements);
    *room = needed + needed / 2;
    return true;
}

bool reader_wants_more(const reader *in)
{
    return in->options->rows == 0 || in->data->n < in->options->rows;
}
