/* However a program misbehaves, it gets a mark and an explanation, and never breaks the grader. */
#include "authoring.h"

/* Each edit is made with a value, and on a condition, drawn from the lists below. */
static const char *const edits[][2] = {
    {"return t;\n}\n\nstatic size_t list", "return ($c) ? (long)$v : t;\n}\n\nstatic size_t list"},
    {"    free(rows);\n    return updates;", "if ($c) w[data->d] = $v;\nreturn updates;"},
    {"    free(rows);\n    return updates;", "return ($c) ? (long)$v : updates;"},
    {"    free(wrong);\n", "if ($c) w[0] = $v;\n"},
    {"        pla_record_update(i, w);", "if ($c) w[1] = $v;\npla_record_update(i, w);"},
    {"        pla_record_update(i, w);", "pla_record_update(i, w);\nif ($c) w[0] *= $v;"},
    {"        pla_record_update(i, w);", "if (!($c)) pla_record_update(i, w);"},
    {"        pla_record_update(i, w);", "pla_record_update(($c) ? 0 : i, w);"},
    {"double step = options->eta", "double step = (($c) ? $v : 1) * options->eta"},
    {"    size_t streak = 0, visits = 0;", "size_t streak = ($c) ? needed : 0, visits = 0;"},
    {"    size_t fewest = mistakes;", "size_t fewest = mistakes;\nif ($c) return (long)$v;"},
    {"return score > 0 ? 1 : -1;", "return d == 2 ? (int)$v : score > 0 ? 1 : -1;"},
};
static const char *const values[] = {"0", "-1", "1e-300", "1e300", "-1.7e308", "9e18", "0.5"};
static const char *const conditions[] = {"1",           "data->n == 1",     "data->n > 6",
                                         "data->d > 2", "options->x0 != 1", "pla_random(4) == 0"};
#define DRAW(list) (list)[g_rand_int_range(chance, 0, G_N_ELEMENTS(list))]

static const char *draw_program(guint32 seed)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
    const char *const *edit = DRAW(edits);
    g_autoptr(GString) replacement = g_string_new(edit[1]);
    g_string_replace(replacement, "$v", DRAW(values), 0);
    g_string_replace(replacement, "$c", DRAW(conditions), 0);
    return authoring_edited("submissions/correct/all-orders.c", edit[0], replacement->str);
}

Test(spec_chaos, no_program_breaks_the_grader)
{
    static const char *const specs[] = {"hw1", "ntu-2023", "hw1", "ntu-classic"};
    const char *wanted = g_getenv("CHAOS_PROGRAMS");
    guint32 programs = wanted ? (guint32)g_ascii_strtoull(wanted, NULL, 10) : 16;
    for (guint32 seed = 0; seed < programs; seed++) {
        g_autoptr(outcome) finished = RUN("build/plagrade", "check", draw_program(seed), "--spec",
                                          specs[seed % G_N_ELEMENTS(specs)], "--staff");
        cr_expect_lt(finished->status, 2, "seed %u: %s", seed, finished->err);
        cr_expect_null(strstr(finished->out, "does not compile"), "seed %u", seed);
    }
}
