#include "kit/handout.h"

#include "report/markdown.h"

static const char *separator_before(guint index, guint count, const char *last)
{
    return index == 0 ? "" : index + 1 == count ? last : ", ";
}

static char *code_list(const GPtrArray *names)
{
    GString *text = g_string_new(names->len == 0 ? "none" : "");
    for (guint i = 0; i < names->len; i++)
        g_string_append_printf(text, "%s`%s`", separator_before(i, names->len, " and "),
                               (const char *)names->pdata[i]);
    return g_string_free(text, FALSE);
}

static const char *meaning_of(const char *convention)
{
    static const char *const meanings[][2] = {{"mistake", "0 (always a mistake)"},
                                              {"negative", "-1"},
                                              {"positive", "+1"},
                                              {"random", "a coin toss"}};
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++)
        if (g_str_equal(convention, meanings[i][0]))
            return meanings[i][1];
    return convention;
}

static char *sign0_rule(const GPtrArray *accepted)
{
    bool is_choice = accepted->len > 1;
    GString *text = g_string_new(is_choice ? "choose " : "it must be ");
    for (guint i = 0; i < accepted->len; i++)
        g_string_append_printf(text, "%s%s", separator_before(i, accepted->len, " or "),
                               meaning_of(accepted->pdata[i]));
    g_string_append(text, is_choice ? ", and keep to your choice." : ".");
    return g_string_free(text, FALSE);
}

/* They are the spec's author's own Markdown. */
static char *paragraphs(const GPtrArray *handout)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < handout->len; i++)
        g_string_append_printf(text, "\n%s\n", (const char *)handout->pdata[i]);
    return g_string_free(text, FALSE);
}

static char *check_rows(const assignment *spec)
{
    GString *rows = g_string_new(NULL);
    for (guint i = 0; i < spec->checks->len; i++) {
        const assignment_check *check = spec->checks->pdata[i];
        g_string_append_printf(rows, "| `%s` | ", check->id);
        markdown_put_text(rows, check->title);
        g_string_append_printf(rows, " | %ld |\n", check->points);
    }
    g_string_append_printf(rows, "| | **Total** | **%ld** |", spec->max_score);
    return g_string_free(rows, FALSE);
}

void handout_add(kit_files *files, const char *name, const assignment *spec)
{
    g_autoptr(GString) title = g_string_new(NULL);
    markdown_put_text(title, spec->title);
    g_autofree char *functions = code_list(spec->functions);
    g_autofree char *sign0 = sign0_rule(spec->sign0);
    g_autofree char *varies = code_list(spec->varies);
    g_autofree char *sizes =
        g_strdup_printf("at most %zu examples and %zu features. You have %g MB of memory.",
                        spec->max_n, spec->max_d, spec->limits.memory_mb);
    g_autofree char *prose = paragraphs(spec->handout);
    g_autofree char *checks = check_rows(spec);
    const char *const words[] = {"@TITLE@", title->str, "@FUNCTIONS@", functions,      "@SIGN0@",
                                 sign0,     "@VARIES@", varies,        "@PARAGRAPHS@", prose,
                                 "@SIZES@", sizes,      "@CHECKS@",    checks,         NULL};
    files_add_template(files, name, "repository/handout.md", words);
}
