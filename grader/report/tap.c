/* The Test Anything Protocol. Version 13, since the `prove` of current systems refuses 14. */
#include "base/text.h"
#include "report/entry.h"
#include "report/platforms.h"

/* A bare # would start a directive, and "# TODO" turns a failure into a pass. */
static void put_description(GString *out, const char *text)
{
    g_autofree char *line = text_one_line(text);
    for (const char *at = line; *at; at++) {
        if (*at == '#' || *at == '\\')
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}

static void put_check(GString *out, const result *graded, guint index)
{
    const check_result *check = graded->checks->pdata[index];
    bool ok = check->status == CHECK_PASS || check->status == CHECK_SKIP;
    g_autofree char *description = g_strdup_printf("%s: %s (%ld/%ld)", check->id, check->title,
                                                   check->score, check->max_score);
    g_autofree char *text = entry_text(graded, check);
    g_string_append_printf(out, "%s %u - ", ok ? "ok" : "not ok", index + 1);
    put_description(out, description);
    if (check->status == CHECK_SKIP) {
        g_string_append(out, " # SKIP ");
        put_description(out, text);
    }
    g_string_append_c(out, '\n');
    if (!ok)
        entry_put_lines(out, "# ", text);
}

void tap_render(GString *out, const result *graded, G_GNUC_UNUSED bool colour)
{
    g_autofree char *remarks = entry_remarks(graded);
    g_string_append(out, "TAP version 13\n");
    if (graded->error) {
        entry_put_lines(out, "# ", remarks);
        g_string_append(out, "Bail out! " ENTRY_NOT_GRADED ".\n");
        return;
    }
    g_string_append_printf(out, "1..%u\n", graded->checks->len);
    for (guint i = 0; i < graded->checks->len; i++)
        put_check(out, graded, i);
    entry_put_lines(out, "# ", remarks);
    g_string_append_printf(out, "# Score: %ld/%ld\n", graded->score, graded->max_score);
}
