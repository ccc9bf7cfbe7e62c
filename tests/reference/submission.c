#include "tests/reference/examples.h"

Test(reference_submission, gets_full_marks)
{
    g_autoptr(json_t) report = examples_json(
        (const char *const[]){support_plagrade(), "check", "reference", "--report", "json", NULL});
    assert_numbers(report, "score max_score", 100, 100);
    cr_assert_str_eq(support_text(report, "sign0"), "negative");
}
