/* What the manual shows is what the product does. */
#include "authoring.h"

static char *read_page(const char *path)
{
    char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "%s", path);
    return text;
}

/* The page's fenced blocks of one language, joined. */
static char *blocks_of(const char *path, const char *fence)
{
    g_autofree char *page = read_page(path);
    GString *joined = g_string_new(NULL);
    for (const char *at = page; (at = strstr(at, fence));) {
        at += strlen(fence);
        g_string_append_len(joined, at, strstr(at, "```") - at);
    }
    cr_assert_lt(0, joined->len);
    return g_string_free(joined, FALSE);
}

Test(spec_manual, the_readmes_failure_is_a_real_one)
{
    g_autofree char *shown = blocks_of("README.md", "```text\n");
    g_autoptr(outcome) finished = RUN("build/plagrade", "check", ONE_PASS);
    assert_contains(finished->out, shown);
}

Test(spec_manual, the_example_spec_works)
{
    g_autofree char *lua = blocks_of("docs/specs.md", "```lua\n");
    g_autoptr(json_t) report = authoring_report(lua, CORRECT);
    cr_assert_eq(authoring_score(report), 110);
}

Test(spec_manual, every_check_of_hw1_is_listed_with_its_points)
{
    g_autofree char *page = read_page("docs/checks.md");
    g_autoptr(json_t) report = authoring_report("extends 'hw1'", CORRECT);
    json_t *checks = json_object_get(report, "checks");
    for (size_t i = 0; i < json_array_size(checks); i++) {
        json_t *check = json_array_get(checks, i);
        g_autofree char *row =
            g_strdup_printf("| `%s` | %ld |", support_text(check, "id"), authoring_score(check));
        cr_assert(strstr(page, row) != NULL, "%s", row);
    }
}
