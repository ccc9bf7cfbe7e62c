#include "report/report.h"

#include <stdlib.h>

#include "model/result_json.h"
#include "report/text.h"

static void json_render(GString *out, const result *graded, G_GNUC_UNUSED bool colour)
{
    g_autoptr(json_t) object = result_to_json(graded);
    char *text = json_dumps(object, JSON_INDENT(2));
    g_string_append_printf(out, "%s\n", text);
    free(text);
}

const report_format report_formats[] = {
    {"text", text_render},
    {"json", json_render},

    {NULL, NULL},
};

const report_format *report_find(const char *name)
{
    for (const report_format *format = report_formats; format->name; format++)
        if (g_str_equal(format->name, name))
            return format;
    return NULL;
}
