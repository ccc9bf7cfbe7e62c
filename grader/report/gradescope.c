/* Gradescope's results.json. Students and staff read the same file, so even from the staff's copy
 * it shows at once only what a student may see, and hidden checks when the grades are published. */
#include "model/result_json.h"
#include "report/entry.h"
#include "report/platforms.h"
#include "report/report.h"

static json_t *test_of(const result *graded, const check_result *check)
{
    g_autofree char *text = entry_text(graded, check);
    return json_pack("{ss sI sI ss ss ss s[s]}", "name", check->title, "score",
                     (json_int_t)check->score, "max_score", (json_int_t)check->max_score, "status",
                     check->status == CHECK_PASS ? "passed" : "failed", "visibility",
                     check->hidden ? "after_published" : "visible", "output", text, "tags",
                     check->id);
}

/* A visible check must not point to a hidden one, which would tell how that went. */
static result *visible_copy(const result *graded)
{
    g_autoptr(json_t) stored = result_to_json(graded);
    result *copy = result_from_json(stored, NULL);
    result_redact(copy, false);
    for (guint i = 0; i < copy->checks->len; i++) {
        check_result *check = copy->checks->pdata[i];
        const check_result *cause = check->follows ? result_find(copy, check->follows) : NULL;
        if (cause && cause->hidden)
            g_clear_pointer(&check->follows, g_free);
    }
    return copy;
}

static json_t *tests_of(const result *graded, const result *visible)
{
    json_t *tests = json_array();
    for (guint i = 0; i < graded->checks->len; i++) {
        const check_result *check = graded->checks->pdata[i];
        const result *copy = check->hidden ? graded : visible;
        json_array_append_new(tests, test_of(copy, copy->checks->pdata[i]));
    }
    return tests;
}

void gradescope_render(GString *out, const result *graded, G_GNUC_UNUSED bool colour)
{
    g_autoptr(result) visible = visible_copy(graded);
    g_autofree char *remarks = entry_remarks(visible);
    g_autoptr(json_t) report = json_pack("{ss ss ss ss ss}", "output", remarks, "output_format",
                                         "text", "test_output_format", "text", "test_name_format",
                                         "text", "stdout_visibility", "hidden");
    if (graded->error) {
        /* No score anywhere: a zero would be taken for a mark. */
        json_object_set_new(report, "tests",
                            json_pack("[{ss ss ss}]", "name", ENTRY_NOT_GRADED, "status", "failed",
                                      "output", "Please tell the course staff."));
    } else {
        json_object_set_new(report, "score", json_integer(graded->score));
        json_object_set_new(report, "tests", tests_of(graded, visible));
    }
    report_put_json(out, report, JSON_INDENT(2));
}
