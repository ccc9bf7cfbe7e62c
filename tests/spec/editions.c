/* The editions' answers and statistics. `plagrade audit` tries their checks on the corpus. */
#include "authoring.h"

#define ALL_ORDERS "submissions/correct/all-orders.c"

static json_t *first_answer(json_t *report)
{
    return json_array_get(json_object_get(report, "answers"), 0);
}

Test(spec_editions, the_answer_key_is_in_the_staffs_copy_alone)
{
    g_autofree char *train =
        g_strconcat("train=", support_write("four.dat", "3 0 1\n0 3 1\n1 0 -1\n0 1 -1\n"), NULL);
    for (int staff = 0; staff < 2; staff++) {
        g_autoptr(outcome) finished =
            PLAGRADE("check", ALL_ORDERS, "--spec", "ntu-classic", "--only", "question-cyclic",
                     "--data", train, "--report", "json", staff ? "--staff" : NULL);
        g_autoptr(json_t) report = support_json(finished);
        cr_assert_str_eq(support_text(first_answer(report), "yours"), "updates 6");
        cr_assert_str_eq(support_text(first_answer(report), "reference"), staff ? "updates 6" : "");
        assert_lacks(finished->out, "generated data");
    }
}

Test(spec_editions, generated_data_is_announced_and_full_makes_every_run)
{
    g_autoptr(outcome) finished = PLAGRADE("check", ALL_ORDERS, "--spec", "ntu-classic", "--only",
                                           "question-random-cycle", "--full");
    assert_contains(finished->out, "over 2000 runs");
    assert_contains(finished->out, "generated data of the course's shape");
}

Test(spec_editions, the_real_files_give_the_courses_answers)
{
    g_autofree char *train = g_strconcat("train=", support_course_file("2023/hw1_train.dat"), NULL);
    g_autoptr(outcome) finished = PLAGRADE("check", ALL_ORDERS, "--spec", "ntu-2023", "--only",
                                           "question-plain", "--data", train, "--report", "json");
    g_autoptr(json_t) report = support_json(finished);
    const char *answer = support_text(first_answer(report), "yours");
    cr_assert(g_str_has_prefix(answer, "median updates "));
    /* The median of 51 runs has a standard error of 26. */
    cr_assert_float_eq(g_ascii_strtod(answer + strlen("median updates "), NULL), 1067, 105);
}

Test(spec_editions, the_exact_false_alarm_rate_of_a_comparison_is_below_the_stated_one)
{
    g_autoptr(json_t) report = authoring_report(
        "local implausible = require('checks.chance').is_implausible\n"
        "check 'rate' { title = 'Rate', points = 1, function()\n"
        "  for _, trials in ipairs { 1, 30, 600, 2300 } do\n"
        "    for _, p in ipairs { 0.00032, 0.04, 0.2, 0.25, 0.61 } do\n"
        "      local log_chance, alarms = trials * math.log(1 - p), 0\n"
        "      for k = 0, trials do\n"
        "        if implausible(k, trials, p) then alarms = alarms + math.exp(log_chance) end\n"
        "        log_chance = log_chance + math.log((trials - k) / (k + 1) * p / (1 - p))\n"
        "      end\n"
        "      expect(alarms).at_most(1e-9)\n"
        "    end\n"
        "  end\n"
        "  expect(implausible(0, 600, 0.2)).equals(true)\n"
        "  expect(implausible(200, 600, 0.2)).equals(true)\n"
        "end }",
        CORRECT);
    cr_assert_eq(authoring_score(report), 1);
}
