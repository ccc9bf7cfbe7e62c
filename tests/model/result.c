#include "../support/support.h"
#include "model/result_json.h"
#include "report/text.h"

static json_t *faulty_report(void)
{
    g_autoptr(outcome) finished =
        PLAGRADE("check", "submissions/faulty/one-pass.c", "--staff", "--report", "json");
    return support_json(finished);
}

Test(model_result, a_report_reads_back_whole)
{
    g_autoptr(json_t) stored = faulty_report();
    g_autoptr(result) graded = result_from_json(stored, NULL);
    g_autoptr(json_t) again = result_to_json(graded);
    cr_assert(json_equal(stored, again));
}

Test(model_result, another_format_is_refused)
{
    g_autoptr(json_t) future = json_pack("{si}", "format", RESULT_FORMAT + 1);
    g_autoptr(GError) error = NULL;
    cr_assert_null(result_from_json(future, &error));
    assert_contains(error->message, "format 1");
}

Test(model_result, an_edited_file_cannot_upset_the_reader_or_the_terminal)
{
    g_autoptr(json_t) edited = json_loads(
        "{\"format\": 1, \"checks\": [7, {\"id\": \"a\", \"status\": \"fail\", \"follows\": \"a\","
        " \"message\": \"\\u001b[2J\", \"counterexample\": {\"x\": [[1], [1, 2]], \"y\": [1, 1]}},"
        " {\"id\": \"b\", \"counterexample\": {\"x\": [[1]], \"y\": [1], \"example\": 5,"
        " \"w\": [1]}}]}",
        0, NULL);
    g_autoptr(result) graded = result_from_json(edited, NULL);
    cr_assert_null(result_find(graded, "a")->counterexample);
    const counterexample *failing = result_find(graded, "b")->counterexample;
    cr_assert(failing->example == -1 && !failing->w);
    g_autoptr(GString) plain = g_string_new(NULL);
    g_autoptr(GString) coloured = g_string_new(NULL);
    text_render(plain, graded, false);
    text_render(coloured, graded, true);
    assert_lacks(plain->str, "\033");
    assert_contains(coloured->str, "\033[1;31mFAIL");
}
