#include "tests/report/consumers.h"
#include "tests/report/specimens.h"

Test(platform_autolab, each_check_is_a_problem_even_with_a_colon_in_its_name)
{
    g_autoptr(result) graded = specimen_mixed();
    g_autofree char *feedback = specimen_render("autolab", graded);
    g_autoptr(json_t) scores = consumer_autolab_scores(feedback);
    g_autoptr(json_t) expected =
        json_pack("{sisisisi}", "builds", 5, "zero-error", 0, "replay", 0, "scaling:x10", 0);
    cr_assert(json_equal(scores, expected), "%s", feedback);
    assert_contains(feedback, "It stopped early.");
}

Test(platform_autolab, the_last_line_has_the_score_whatever_was_printed)
{
    for (guint32 seed = 0; seed < 20; seed++) {
        g_autoptr(result) graded = specimen_random(seed);
        specimen_add(graded, "flood", CHECK_FAIL, 1)->message = g_strnfill(seed * 80000UL, 'x');
        g_autofree char *feedback = specimen_render("autolab", graded);
        g_autoptr(json_t) scores = consumer_autolab_scores(feedback);
        cr_assert_eq(consumer_sum(scores, NULL), graded->score);
        cr_assert_lt(strlen(feedback), 1000000);
    }
}

Test(platform_autolab, a_grader_error_scores_no_problem)
{
    g_autoptr(result) graded = specimen_not_graded();
    g_autofree char *feedback = specimen_render("autolab", graded);
    g_autoptr(json_t) scores = consumer_autolab_scores(feedback);
    cr_assert_eq(json_object_size(scores), 0);
    assert_contains(feedback, "Not graded");
}
