#include "study/statistics.h"
#include "tests/study/calls.h"

Test(reference_statistics, intervals_match_the_textbook_tables)
{
    double values[100];
    for (size_t k = 0; k < 100; k++)
        values[k] = (double)(k * 37 % 100 + 1);
    statistics hundred = statistics_of(values, 100);
    assert_doubles(((double[]){hundred.mean.value, hundred.median.value, hundred.median.low,
                               hundred.median.high, hundred.least, hundred.most}),
                   50.5, 50.5, 40, 61, 1, 100);
    assert_near(hundred.sd, 29.01149, 1e-5);
    assert_near(hundred.mean.high, 50.5 + 1.98422 * 2.901149, 1e-4);
    statistics seven = statistics_of(values, 7);
    assert_near(seven.mean.low, 4 - 2.44691 * sqrt(28.0 / 6 / 7), 1e-3);
    cr_assert(seven.median.low == 1 && seven.median.high == 7);
    estimate share = statistics_share(81, 263);
    assert_near(share.low, 0.2553, 1e-4);
    assert_near(share.high, 0.3662, 1e-4);
}

Test(reference_statistics, too_few_values_give_no_interval)
{
    statistics one = statistics_of((double[]){3}, 1), five = statistics_of((double[5]){1}, 5);
    cr_assert(one.mean.value == 3 && one.median.value == 3 && isnan(one.sd) && isnan(one.mean.low));
    cr_assert(isnan(five.median.low) && !isnan(five.mean.low));
}

/* Of the 24 orders, twenty take 6 updates, two 12 and two 14: a mean of 43/6, with sd 2.64. */
Test(reference_experiment, random_cycles_on_four_points_have_their_exact_mean)
{
    g_autoptr(json_t) key = EXPERIMENT(support_write("four.dat", FOUR_POINTS), "--order",
                                       "random-cycle", "--runs", "10000");
    assert_near(examples_number(key, "updates.mean"), 43.0 / 6, 5 * 2.64 / 100);
    assert_numbers(key, "runs zero_error_share updates.median updates.max w0.median e_in.mean",
                   10000, 1, 6, 14, -2, 0);
    assert_numbers(key, "norm.median norm2.median", sqrt(6), 6);
    cr_assert(json_is_null(json_object_get(json_object_get(key, "e_test"), "mean")));
}

static const char *generated_file(void)
{
    const char *path = support_path("data.dat");
    g_autoptr(outcome) made = PLAGRADE("generate", "separable", "-d", "5", "--out", path);
    return path;
}

Test(reference_experiment, the_result_depends_on_the_seed_and_not_on_the_jobs)
{
    const char *path = generated_file();
    g_autoptr(outcome) one = PLAGRADE("experiment", path, "--csv", "-", "--jobs", "1");
    g_autoptr(outcome) many = PLAGRADE("experiment", path, "--csv", "-", "--jobs", "7");
    cr_assert(one->status == 0 && g_str_equal(one->out, many->out));
    g_autoptr(outcome) other = PLAGRADE("experiment", path, "--csv", "-", "--seed", "2");
    g_auto(GStrv) cells = g_strsplit_set(other->out, ",\n", 12);
    assert_lacks(one->out, cells[10]);
}

Test(reference_experiment, train_repeats_a_row_of_the_csv)
{
    const char *path = generated_file();
    g_autoptr(outcome) rows = PLAGRADE("experiment", path, "--csv", "-", "--runs", "3");
    g_auto(GStrv) lines = g_strsplit(rows->out, "\n", 0);
    cr_assert_str_eq(lines[0], "run,seed,halted,visits,updates,norm,norm2,w0,e_in");
    cr_assert(g_strv_length(lines) == 5);
    g_auto(GStrv) cells = g_strsplit(lines[3], ",", 0);
    g_autoptr(json_t) run = TRAIN(path, "--order", "random-pick", "--seed", cells[1]);
    assert_numbers(run, "visits updates w.0", g_strtod(cells[3], NULL), g_strtod(cells[4], NULL),
                   g_strtod(cells[7], NULL));
}

Test(reference_experiment, the_table_says_when_runs_were_cut_short)
{
    g_autoptr(outcome) table = PLAGRADE("experiment", support_write("five.dat", FIVE_POINTS),
                                        "--order", "random-cycle", "--runs", "2", "--jobs", "2");
    assert_contains(table->out, "not separable");
    assert_contains(table->out, "2 of them did not halt within 100000 updates");
}

Test(reference_experiment, two_outputs_cannot_share_a_place)
{
    g_autoptr(outcome) refused = PLAGRADE("experiment", generated_file(), "--csv", "-", "--json");
    cr_assert(refused->status == 2 && !refused->out[0]);
}
