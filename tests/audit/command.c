#include "tests/support/support.h"

/* Demands no training error and nothing more, so a wrong count slips through. */
static const char weak_spec[] =
    "local pla = require 'checks.pla'\n"
    "assignment { title = 'Weak', sign0 = 'any', functions = { 'pla_train' } }\n"
    "check 'builds' { title = 'Builds', points = 1, require('checks.program').builds }\n"
    "check 'zero-error' { title = 'No error', points = 1, needs = 'builds',\n"
    "  cases = data.integers { n = { 2, 8 }, d = { 1, 3 }, count = 30 }, pla.zero_error }\n";

static const char never_updates[] =
    "#include \"pla.h\"\n"
    "long pla_train(const pla_data *s, const pla_options *o, double *w) { return 0; }\n";

#define NO_BIAS "- w[0] += data->y[i] * x0;\n"
#define WRONG_COUNT "- return updates;\n+ return updates + 1;\n"

/* A corpus of streak.c and one variant of it. */
static const char *corpus_with(const char *labels, const char *edit)
{
    g_autofree char *streak = NULL;
    cr_assert(g_file_get_contents("submissions/correct/streak.c", &streak, NULL, NULL));
    support_write("c/correct/streak.c", streak);
    g_autofree char *edits = g_strconcat("== v\nbase: streak.c\n", labels, edit, NULL);
    support_write("c/faulty/f.edits", edits);
    return support_path("c");
}

#define AUDIT(...) PLAGRADE("audit", "--spec", support_write("weak.lua", weak_spec), __VA_ARGS__)

static json_t *program_at(json_t *report, size_t index)
{
    return json_array_get(json_object_get(report, "programs"), index);
}

Test(audit_command, a_sound_spec_passes_and_shows_what_catches_the_fault)
{
    g_autoptr(outcome) finished = AUDIT("--corpus", corpus_with("diagnosis: no-bias\n", NO_BIAS));
    cr_assert(finished->status == 0, "%s%s", finished->out, finished->err);
    assert_contains(finished->out, "1 correct and 1 faulty program written for hw1, seed 1");
    assert_contains(finished->out, "no-bias                       1      1     1   .  1\n");
    assert_contains(finished->out, "Own diagnosis          1 of 1\n");
    assert_contains(finished->out, "Checks that never fail builds\n");
}

Test(audit_command, what_slips_through_a_weak_spec_is_listed)
{
    g_autoptr(outcome) finished =
        AUDIT("--corpus", corpus_with("diagnosis: wrong-count\n", WRONG_COUNT), "faulty");
    cr_assert(finished->status == 1);
    assert_contains(finished->out, "Slips through\n  faulty/f.v is wrong-count\n");
}

Test(audit_command, a_failed_correct_program_is_listed_with_the_reason)
{
    support_write("c/correct/idle.c", never_updates);
    g_autoptr(outcome) finished = AUDIT("--corpus", support_path("c"), "--seed=5", "--seeds=2");
    cr_assert(finished->status == 1);
    assert_contains(finished->out, "Failed unjustly\n  correct/idle gets 1/2 "
                                   "(2 of 2 seeds, first --seed 5)\n    zero-error: ");
}

Test(audit_command, a_wrong_diagnosis_fails_unless_only_verdicts_count)
{
    const char *corpus = corpus_with("diagnosis: epsilon\n", NO_BIAS);
    g_autoptr(outcome) full = AUDIT("--corpus", corpus, "--json", "faulty/f.edits");
    cr_assert(full->status == 1);
    g_autoptr(json_t) report = support_json(full);
    cr_assert_str_eq(support_text(program_at(report, 0), "verdict"), "wrong-diagnosis");
    cr_assert_str_eq(support_text(program_at(report, 0), "diagnosis"), "no-bias");

    g_autoptr(outcome) quick = AUDIT("--corpus", corpus, "--verdict-only", "faulty");
    cr_assert(quick->status == 0);
    assert_contains(quick->out, "Slips through          0 of 1\n");
    assert_lacks(quick->out, "diagnosis");
}

Test(audit_command, a_missing_diagnosis_fails_only_below_min_named)
{
    support_write("c/faulty/broken.c", "// diagnosis: no-bias\nint broken(\n");
    g_autoptr(outcome) lenient = AUDIT("--corpus", support_path("c"));
    cr_assert(lenient->status == 0);
    assert_contains(lenient->out, "Missing diagnosis\n  faulty/broken is no-bias\n");
    g_autoptr(outcome) strict = AUDIT("--corpus", support_path("c"), "--min-named=95");
    cr_assert(strict->status == 1);
}

Test(audit_command, findings_do_not_depend_on_the_number_of_jobs)
{
    const char *corpus = corpus_with("", NO_BIAS);
    g_autoptr(outcome) one = AUDIT("--corpus", corpus, "--json", "--seeds=2", "--jobs=1");
    g_autoptr(outcome) three = AUDIT("--corpus", corpus, "--json", "--seeds=2", "--jobs=3");
    assert_contains(one->out, "\"right\": 4");
    cr_assert_str_eq(one->out, three->out);
}

Test(audit_command, a_fault_that_the_spec_cannot_see_is_left_out_and_said_to_be)
{
    g_autoptr(outcome) finished = AUDIT("--corpus", corpus_with("needs: eta\n", WRONG_COUNT));
    cr_assert(finished->status == 0);
    assert_contains(finished->out, "that the spec does not use: faulty/f.v\n");
}

Test(audit_command, another_convention_than_the_specs_must_fail)
{
    const char *spec = support_write("plus.lua", "extends 'hw1'\n"
                                                 "assignment { sign0 = 'positive' }\n");
    g_autoptr(outcome) finished = PLAGRADE("audit", "--spec", spec, "--json", "correct/streak");
    cr_assert(finished->status == 0, "%s%s", finished->out, finished->err);
    g_autoptr(json_t) report = support_json(finished);
    cr_assert_str_eq(support_text(report, "corpus_of"), "hw1");
    cr_assert_str_eq(support_text(program_at(report, 0), "expected_diagnosis"), "tie-convention");
}

Test(audit_command, a_broken_check_is_no_catch)
{
    const char *spec =
        support_write("broken.lua", "extends 'hw1'\ncheck 'oops' { title = 'Oops', points = 1, "
                                    "function() error('a slip') end }\n");
    g_autoptr(outcome) finished = PLAGRADE("audit", "--spec", spec, "faulty/one-pass");
    cr_assert(finished->status == 2);
    assert_contains(finished->out, "Not graded\n  faulty/one-pass\n");
    assert_contains(finished->out, "a slip");
}

Test(audit_command, write_expands_variants_and_replaces_nothing_of_the_users)
{
    const char *corpus = corpus_with("", WRONG_COUNT), *out = support_path("out");
    g_autoptr(outcome) first = AUDIT("--corpus", corpus, "--write", out, "faulty");
    cr_assert(first->status == 0);
    g_autoptr(outcome) written = RUN("cat", g_strchomp(first->out));
    assert_contains(written->out, "return updates + 1;");

    support_write("out/faulty/f.v.c", "mine");
    g_autoptr(outcome) second = AUDIT("--corpus", corpus, "--write", out, "faulty");
    cr_assert(second->status == 2);
    assert_contains(second->err, "exists and differs");
}

Test(audit_command, a_bad_call_is_explained)
{
    static const char *const cases[][3] = {
        {"--seeds", "0", "--seeds takes a whole number from 1"},
        {"--jobs", "many", "--jobs takes a whole number"},
        {"--corpus", "docs", "there is no program in docs/correct"},
        {"--json", "faulty/no-bia", "the corpus has no \"faulty/no-bia\""},
        {"--verdict-only", "--min-named=95", "--verdict-only makes none"},
        {"--spec=ntu-2023", "correct/streak", "no program here applies to ntu-2023"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(outcome) finished = PLAGRADE("audit", cases[i][0], cases[i][1]);
        cr_assert(finished->status == 2);
        assert_contains(finished->err, cases[i][2]);
    }
}
