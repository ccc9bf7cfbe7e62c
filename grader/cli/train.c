#include "cli/cli.h"
#include "study/flags.h"
#include "study/run_report.h"

static bool report(const run_report *run, const study_flags *flags, bool steps, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    if (flags->json)
        run_report_json(out, run, steps);
    else if (g_strcmp0(flags->html, "-") != 0)
        run_report_text(out, run, steps);
    if (!cli_write(NULL, out, error))
        return false;
    if (!flags->html)
        return true;
    run_report_page(g_string_truncate(out, 0), run);
    return cli_write(flags->html, out, error);
}

static bool train(const char *path, const study_flags *flags, bool steps, GError **error)
{
    if (!study_check_outputs(path, flags, NULL, error))
        return false;
    g_autoptr(study) subject = study_open(path, flags, error);
    if (!subject)
        return false;
    g_autofree double *w = g_new(double, study_weight_count(subject));
    run_report run = {.subject = subject};
    do
        run.score = study_run(subject, subject->options.pla.seed, w);
    while (!run.score.outcome.halted && study_lift_cap(subject));
    g_autofree double *file_w = study_file_weights(subject, w);
    run.w = file_w;
    return report(&run, flags, steps, error);
}

int command_train(int argc, char **argv)
{
    g_auto(study_flags) flags = {.default_order = PLA_CYCLIC};
    gboolean steps = FALSE;
    const GOptionEntry entries[] = {
        {"steps", 0, 0, G_OPTION_ARG_NONE, &steps, "List the updates in a table", NULL},
        {"multiclass", 0, 0, G_OPTION_ARG_NONE, &flags.data.multiclass,
         "Train one vector for each label", NULL},
        G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = cli_context(
        "FILE",
        "Runs the reference once on a data file. Unless --order says otherwise, PLA is cyclic and\n"
        "pocket corrects a random mistake.",
        "Examples:\n"
        "  plagrade train hw1_train.dat --sign0 negative --steps\n"
        "  plagrade train noisy.dat --algorithm pocket --max-updates 50 --html run.html\n"
        "  plagrade train iris.csv --multiclass\n",
        entries);
    study_add_flags(context, &flags);
    if (!cli_parse(context, &argc, &argv, 1, 1))
        return STATUS_OUR_FAULT;
    g_autoptr(GError) error = NULL;
    return train(argv[1], &flags, steps, &error) ? STATUS_OK : cli_fail(error);
}
