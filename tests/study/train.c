#include "tests/study/calls.h"

static bool halted(json_t *run)
{
    return json_is_true(json_object_get(run, "halted"));
}

Test(reference_train_command, the_steps_are_the_lectures_table)
{
    /* The example, w, |w|^2, the cosine and its lower bound. */
    static const double table[][7] = {{0, 1, 3, 0, 10, .129, .129},  {2, 0, 2, 0, 4, .408, .183},
                                      {3, -1, 2, -1, 6, .500, .224}, {1, 0, 2, 2, 8, .577, .258},
                                      {2, -1, 1, 2, 6, .833, .289},  {3, -2, 1, 1, 6, 1, .316}};
    const char *path = support_write("four.dat", FOUR_POINTS);
    g_autoptr(json_t) run = TRAIN(path, "--steps");
    assert_numbers(run, "updates errors w.0 w.1 w.2", 6, 0, -2, 1, 1);
    json_t *steps = json_object_get(run, "steps");
    cr_assert(halted(run) && json_array_size(steps) == 6);
    for (size_t t = 0; t < 6; t++) {
        json_t *step = json_array_get(steps, t);
        examples_compare_json(step, "example w.0 w.1 w.2 norm2", table[t]);
        assert_near(examples_number(step, "cosine"), table[t][5], 0.0005);
        assert_near(examples_number(step, "least_cosine"), table[t][6], 0.0005);
    }
    g_autoptr(outcome) text = PLAGRADE("train", path, "--steps");
    assert_contains(text->out, "0.833          0.289  (-1, 1, 2)\n");
}

Test(reference_train_command, scale_and_eta_multiply_w_and_keep_the_count)
{
    const char *path = support_write("four.dat", FOUR_POINTS);
    g_autoptr(json_t) scaled = TRAIN(path, "--scale", "10");
    assert_numbers(scaled, "updates w.0 w.1 w.2", 6, -20, 10, 10);
    g_autoptr(json_t) slower = TRAIN(path, "--eta", "0.5", "--sign0", "positive");
    assert_numbers(slower, "updates w.0 w.1 w.2", 9, -1.5, 1, 0.5);
}

Test(reference_train_command, pocket_lists_the_running_and_the_kept_errors)
{
    g_autoptr(json_t) run = TRAIN(support_write("five.dat", FIVE_POINTS), "--algorithm", "pocket",
                                  "--order", "cyclic", "--max-updates", "8", "--steps");
    assert_numbers(run, "updates errors w.0 w.1 w.2 steps.5.errors steps.5.kept_errors", 8, 2, -2,
                   0, -3, 4, 2);
}

Test(reference_train_command, the_default_cap_stops_only_a_run_that_cannot_halt)
{
    const char *five = support_write("five.dat", FIVE_POINTS), *slow = support_path("slow.dat");
    g_autoptr(outcome) endless = PLAGRADE("train", five);
    assert_contains(endless->out, "not separable");
    assert_contains(endless->out, "100000, then it was stopped");
    g_autoptr(outcome) made = PLAGRADE("generate", "slow", "-d", "10", "--out", slow);
    g_autoptr(json_t) patient = TRAIN(slow, "--x0", "0");
    cr_assert(halted(patient) && examples_number(patient, "updates") == 349525);
    g_autoptr(json_t) repeated = EXPERIMENT(slow, "--x0", "0", "--order", "cyclic", "--runs", "2");
    assert_numbers(repeated, "updates.median halted_runs", 349525, 2);
    g_autoptr(json_t) capped = TRAIN(slow, "--x0", "0", "--max-updates", "0");
    cr_assert(!halted(capped) && examples_number(capped, "updates") == 0);
}

Test(reference_train_command, patience_is_a_count_or_a_multiple_of_n)
{
    static const struct {
        const char *text;
        double count;
    } forms[] = {{"5n", 25}, {"0.5n", 3}, {"0.6n", 3}, {"N", 5}, {"7", 7}};
    const char *path = support_write("five.dat", FIVE_POINTS);
    for (size_t k = 0; k < G_N_ELEMENTS(forms); k++) {
        g_autoptr(json_t) run = TRAIN(path, "--patience", forms[k].text, "--max-updates", "1");
        assert_numbers(run, "patience", forms[k].count);
        cr_assert_str_eq(support_text(run, "order"), "random-pick");
    }
}

Test(reference_train_command, a_test_file_takes_the_training_files_labels)
{
    const char *train = support_write("train.csv", "1,cat\n-1,dog\n");
    g_autoptr(json_t) one_label =
        TRAIN(train, "--test", support_write("a", "2,CAT\n-3,cat\n4,cat"));
    assert_numbers(one_label, "test_errors e_test", 1, 1.0 / 3);
    const char *stranger = support_write("b", "2,cat\n-3,emu\n");
    g_autoptr(outcome) refused = PLAGRADE("train", train, "--test", stranger);
    assert_contains(refused->err, "\"emu\" is not in the training file");
    g_autoptr(json_t) rest = TRAIN(train, "--test", stranger, "--positive", "cat");
    assert_numbers(rest, "test_errors", 0);
    g_autoptr(outcome) wider = PLAGRADE("train", train, "--test", support_write("c", "1,2,cat\n"));
    assert_contains(wider->err, "2 features, but the training file has 1");
}

Test(reference_train_command, sparse_test_features_line_up_by_their_written_index)
{
    const char *train = support_write("train", "1 2:1\n-1 5:1\n");
    static const char *const tests[] = {"1 2:1 3:-9 70:-9\n-1 5:1\n", "1 0:-9 2:1\n-1 5:1\n",
                                        "0 1 0 0 0 1\n0 0 0 0 1 -1\n"};
    for (size_t k = 0; k < 2 * G_N_ELEMENTS(tests); k++) {
        g_autoptr(json_t) run = TRAIN(train, "--test", support_write("test", tests[k / 2]),
                                      k % 2 ? "--normalize" : "--scale=1");
        assert_numbers(run, "errors test_errors", 0, 0);
    }
}

/* The three updates are against b, a and a, and then every row is right. */
Test(reference_train_command, multiclass_has_a_vector_for_each_label)
{
    const char *path = support_write("three.csv", "1,0,0,a\n0,1,0,b\n0,0,1,c\n");
    g_autoptr(json_t) run = TRAIN(path, "--multiclass", "--x0", "0", "--test", path);
    assert_numbers(run, "updates errors test_errors", 3, 0, 0);
    assert_numbers(run, "w.0.1 w.0.2 w.0.3 w.1.1 w.1.2 w.1.3 w.2.1 w.2.2 w.2.3", 1, -1, -1, -1, 1,
                   0, 0, 0, 1);
    g_autoptr(outcome) text = PLAGRADE("train", path, "--multiclass", "--x0", "0", "--steps");
    assert_contains(text->out, "(0, 0, 0, 1) for c");
}

Test(reference_train_command, multiclass_gets_most_of_iris_right)
{
    g_autoptr(json_t) run = TRAIN(support_course_file("as-saved/iris.csv"), "--multiclass");
    cr_assert(json_array_size(json_object_get(run, "classes")) == 3);
    cr_assert(!halted(run) && examples_number(run, "errors") <= 8);
}

Test(reference_train_command, a_bad_flag_is_named_and_nothing_is_lost)
{
    const char *path = support_write("four.dat", FOUR_POINTS);
    const char *const calls[][3] = {{"--order", "random", "one of cyclic, random-cycle"},
                                    {"--sign0", "0", "one of mistake, negative"},
                                    {"--eta", "0", "--eta takes a number"},
                                    {"--scale", "-1", "--scale takes a number"},
                                    {"--x0", "nan", "--x0 takes a number"},
                                    {"--patience", "1.5", "--patience takes"},
                                    {"--patience", "-2n", "--patience takes"},
                                    {"--max-updates", "-1", "whole number"},
                                    {"--html", "--json", "name is missing"},
                                    {"--multiclass", "--algorithm=pocket", "not pocket"},
                                    {"--html", path, "would be overwritten"}};
    for (size_t k = 0; k < G_N_ELEMENTS(calls); k++) {
        g_autoptr(outcome) refused = PLAGRADE("train", path, calls[k][0], calls[k][1]);
        cr_assert(refused->status == 2 && !refused->out[0], "%s", calls[k][0]);
        assert_contains(refused->err, calls[k][2]);
    }
}

Test(reference_train_command, a_run_whose_scores_underflow_still_ends)
{
    g_autoptr(json_t) run = TRAIN(support_write("specks.dat", "1e-200 1\n"), "--x0", "0");
    cr_assert(!halted(run) && examples_number(run, "updates") == 100000);
}
