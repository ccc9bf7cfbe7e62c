/* The answers to each edition's questions. Each must lie within four standard errors of ours, plus
 * half of its own last digit. These run the optimized program: the sanitized one is too slow. */
#include "tests/study/calls.h"

#define ANSWERS(name, ...)                                                                         \
    examples_json((const char *const[]){"build/plagrade", "experiment", support_course_file(name), \
                                        "--sign0", "negative", "--runs", "2000", "--json",         \
                                        __VA_ARGS__, NULL})

/* The published figures are samples too, of 5,000 runs. A median's error is about 1.25 times a
 * mean's. */
static void assert_answer(json_t *key, const char *measure, const char *statistic, double answer,
                          double last_digit)
{
    json_t *of = json_object_get(key, measure);
    double error = examples_number(of, "sd") * sqrt(1 / examples_number(key, "runs") + 1.0 / 5000);
    double ours = examples_number(of, statistic);
    double room = 4 * error * (g_str_equal(statistic, "median") ? 1.25 : 1) + last_digit / 2;
    cr_assert(fabs(ours - answer) <= room, "%s %s is %g, not %g +- %g", statistic, measure, ours,
              answer, room);
}

Test(reference_editions, classic_pla)
{
    const char *name = "classic/hw1_15_train.dat";
    g_autoptr(json_t) cyclic = ANSWERS(name, "--order", "cyclic");
    assert_numbers(cyclic, "updates.mean updates.sd", 45, 0);
    g_autoptr(json_t) random = ANSWERS(name, "--order", "random-cycle");
    assert_answer(random, "updates", "mean", 40.0, 0.1);
    assert_answer(random, "updates", "sd", 11.7, 0.1);
    g_autoptr(json_t) halved = ANSWERS(name, "--order", "random-cycle", "--eta", "0.5");
    assert_numbers(halved, "updates.mean norm.mean", examples_number(random, "updates.mean"),
                   examples_number(random, "norm.mean") / 2);
}

Test(reference_editions, classic_pocket)
{
    const char *name = "classic/hw1_18_train.dat";
    const char *test = support_course_file("classic/hw1_18_test.dat");
    g_autoptr(json_t) fifty =
        ANSWERS(name, "--algorithm=pocket", "--max-updates=50", "--test", test);
    assert_answer(fifty, "e_test", "mean", 0.133, 0.001);
    g_autoptr(json_t) last =
        ANSWERS(name, "--order=random-mistake", "--max-updates=50", "--test", test);
    assert_answer(last, "e_test", "mean", 0.356, 0.001);
    g_autoptr(json_t) hundred =
        ANSWERS(name, "--algorithm=pocket", "--max-updates=100", "--test", test);
    assert_answer(hundred, "e_test", "mean", 0.116, 0.001);
}

Test(reference_editions, of_2020)
{
    const char *name = "2020/hw1_train.dat";
    g_autoptr(json_t) plain = ANSWERS(name, "--patience", "5n");
    assert_answer(plain, "updates", "median", 11, 1);
    assert_answer(plain, "w0", "median", -7, 1);
    assert_answer(plain, "norm2", "mean", 391, 1);
    g_autoptr(json_t) no_bias = ANSWERS(name, "--x0", "0");
    assert_answer(no_bias, "updates", "median", 17, 1);
    g_autoptr(json_t) doubled = ANSWERS(name, "--scale", "2");
    assert_answer(doubled, "norm2", "mean", 1567, 1);
    g_autoptr(json_t) normalized = ANSWERS(name, "--normalize");
    assert_answer(normalized, "norm2", "mean", 7.17, 0.01);
}

Test(reference_editions, of_2023)
{
    const char *name = "2023/hw1_train.dat";
    g_autoptr(json_t) plain = ANSWERS(name, "--patience", "5n");
    assert_answer(plain, "updates", "median", 1067, 1);
    assert_answer(plain, "updates", "sd", 150, 10);
    assert_near(examples_number(plain, "zero_error_share"), 0.87, 0.04);
    g_autoptr(json_t) scaled = ANSWERS(name, "--scale", "11.26");
    assert_answer(scaled, "updates", "median", 1067, 1);
    g_autoptr(json_t) bias = ANSWERS(name, "--x0", "11.26");
    assert_answer(bias, "updates", "median", 1028, 1);
    g_autoptr(json_t) stubborn = ANSWERS(name, "--until-correct");
    assert_answer(stubborn, "updates", "median", 1062, 1);
}

Test(reference_editions, of_2024)
{
    const char *name = "2024/rcv1_200.txt";
    g_autoptr(json_t) plain = ANSWERS(name, "--patience", "5n");
    assert_answer(plain, "updates", "median", 102, 1);
    assert_answer(plain, "updates", "sd", 6.4, 0.1);
    g_autoptr(json_t) stubborn = ANSWERS(name, "--until-correct");
    assert_answer(stubborn, "updates", "median", 102, 1);
}
