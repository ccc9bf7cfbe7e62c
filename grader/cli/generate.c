#include "reference/data/generate.h"

#include "base/error.h"
#include "cli/cli.h"
#include "datafile/flag.h"
#include "reference/data/read.h"

/* Keeps the file below the reader's limit. */
#define MOST_VALUES 30000000

enum { KIND_SEPARABLE, KIND_NOISY, KIND_INTEGERS, KIND_TIGHT, KIND_SLOW };
static const char *const kinds[] = {"separable", "noisy", "integers", "tight", "slow", NULL};

enum { WRITE_DAT, WRITE_CSV, WRITE_LIBSVM };
static const char *const formats[] = {"dat", "csv", "libsvm", NULL};

typedef struct {
    char *rows, *features, *margin, *noise, *range, *sign0, *seed, *format, *out;
} generate_flags;

typedef struct {
    unsigned kind, convention, format;
    guint64 n, d, range, seed;
    double margin, noise;
} recipe;

static void clear_flags(generate_flags *flags)
{
    char *const texts[] = {flags->rows,  flags->features, flags->margin, flags->noise, flags->range,
                           flags->sign0, flags->seed,     flags->format, flags->out};
    for (size_t k = 0; k < G_N_ELEMENTS(texts); k++)
        g_free(texts[k]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(generate_flags, clear_flags)

static bool flags_suit_kind(const generate_flags *flags, unsigned kind, GError **error)
{
    bool family = kind == KIND_TIGHT || kind == KIND_SLOW;
    const char *stray = flags->margin && kind != KIND_SEPARABLE ? "--margin"
                        : flags->noise && kind != KIND_NOISY    ? "--noise"
                        : flags->range && kind != KIND_INTEGERS ? "--range"
                        : flags->sign0 && !family               ? "--sign0"
                        : flags->rows && family                 ? "--rows"
                                                                : NULL;
    return !stray || error_set(error, "%s does not apply to %s data", stray, kinds[kind]);
}

static bool parse_recipe(const char *kind, const generate_flags *flags, recipe *wanted,
                         GError **error)
{
    *wanted = (recipe){.n = 100, .d = 2, .range = 3, .seed = 1, .margin = 0.05, .noise = 0.1};
    if (!flag_choice("KIND", kind, kinds, &wanted->kind, error) ||
        !flags_suit_kind(flags, wanted->kind, error) ||
        !flag_count("--rows", flags->rows, 1, MOST_VALUES, &wanted->n, error) ||
        !flag_count("--features", flags->features, 1, READ_MOST_FEATURES, &wanted->d, error) ||
        !flag_real("--margin", flags->margin, 0, 0.5, &wanted->margin, error) ||
        !flag_real("--noise", flags->noise, 0, 1, &wanted->noise, error) ||
        !flag_count("--range", flags->range, 1, 1000000, &wanted->range, error) ||
        !flag_choice("--sign0", flags->sign0, sign0_names, &wanted->convention, error) ||
        !flag_count("--seed", flags->seed, 0, G_MAXUINT64, &wanted->seed, error) ||
        !flag_choice("--format", flags->format, formats, &wanted->format, error))
        return false;
    if (wanted->kind == KIND_TIGHT || wanted->kind == KIND_SLOW)
        wanted->n = wanted->d;
    return wanted->n * wanted->d <= MOST_VALUES ||
           error_set(error, "rows times features is beyond the limit of %d", MOST_VALUES);
}

static dataset *generate(const recipe *wanted)
{
    switch (wanted->kind) {
    case KIND_SEPARABLE:
        return generate_separable(wanted->n, wanted->d, wanted->margin, wanted->seed, NULL);
    case KIND_NOISY:
        return generate_noisy(wanted->n, wanted->d, wanted->noise, wanted->seed);
    case KIND_INTEGERS:
        return generate_integers(wanted->n, wanted->d, (int)wanted->range, true, wanted->seed,
                                 NULL);
    case KIND_TIGHT:
        return generate_tight(wanted->d, (sign0)wanted->convention);
    default:
        return generate_slow(wanted->d, (sign0)wanted->convention);
    }
}

static void write_table(GString *out, const dataset *data, bool csv)
{
    for (size_t j = 0; csv && j < data->d; j++)
        g_string_append_printf(out, "x%zu,%s", j + 1, j + 1 < data->d ? "" : "y\n");
    for (size_t i = 0; i < data->n; i++) {
        for (size_t j = 0; j < data->d; j++)
            g_string_append_printf(out, "%.17g%c", data->x[i * data->d + j], csv ? ',' : ' ');
        g_string_append_printf(out, "%d\n", data->y[i]);
    }
}

/* The first row has its last feature even if that is zero, since nothing else tells d. */
static void write_libsvm(GString *out, const dataset *data)
{
    for (size_t i = 0; i < data->n; i++) {
        g_string_append_printf(out, "%d", data->y[i]);
        for (size_t j = 0; j < data->d; j++)
            if (data->x[i * data->d + j] != 0 || (i == 0 && j + 1 == data->d))
                g_string_append_printf(out, " %zu:%.17g", j + 1, data->x[i * data->d + j]);
        g_string_append_c(out, '\n');
    }
}

static GOptionContext *new_context(generate_flags *flags)
{
    const GOptionEntry entries[] = {
        {"rows", 'n', 0, G_OPTION_ARG_FILENAME, &flags->rows, "Examples (default 100)", "N"},
        {"features", 'd', 0, G_OPTION_ARG_FILENAME, &flags->features, "Features (default 2)", "D"},
        {"margin", 0, 0, G_OPTION_ARG_FILENAME, &flags->margin,
         "separable: the least margin, up to 0.5 (default 0.05)", "RHO"},
        {"noise", 0, 0, G_OPTION_ARG_FILENAME, &flags->noise,
         "noisy: the chance that a label is flipped (default 0.1)", "P"},
        {"range", 0, 0, G_OPTION_ARG_FILENAME, &flags->range,
         "integers: features go from -K to K (default 3)", "K"},
        {"sign0", 0, 0, G_OPTION_ARG_FILENAME, &flags->sign0,
         "tight, slow: the sign(0) to suit (default mistake)", "RULE"},
        {"seed", 0, 0, G_OPTION_ARG_FILENAME, &flags->seed, "The seed (default 1)", "N"},
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &flags->format,
         "dat, csv or libsvm (default dat, as the course's files)", "FORMAT"},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &flags->out, "Write here, not to standard output",
         "FILE"},
        G_OPTION_ENTRY_NULL};
    return cli_context("KIND",
                       "Writes a data set. One seed gives the same data on every machine.\n\n"
                       "  separable  real features, with a chosen margin\n"
                       "  noisy      real features, with some labels flipped\n"
                       "  integers   small integers, separable, on which arithmetic is exact\n"
                       "  tight      with --x0 0, PLA makes exactly D = R^2 / rho^2 updates\n"
                       "  slow       with --x0 0, cyclic PLA makes (4^D - 1) / 3 updates",
                       "Examples:\n"
                       "  plagrade generate separable -n 256 -d 12 --seed 7 --out train.dat\n"
                       "  plagrade generate noisy --noise 0.05 --format csv\n",
                       entries);
}

int command_generate(int argc, char **argv)
{
    g_auto(generate_flags) flags = {0};
    g_autoptr(GOptionContext) context = new_context(&flags);
    if (!cli_parse(context, &argc, &argv, 1, 1))
        return STATUS_OUR_FAULT;
    g_autoptr(GError) error = NULL;
    recipe wanted;
    if (!parse_recipe(argv[1], &flags, &wanted, &error))
        return cli_fail(error);
    dataset *data = generate(&wanted);
    if (!data)
        return cli_failf("not enough memory for so many values");
    g_autoptr(GString) out = g_string_new(NULL);
    if (wanted.format == WRITE_LIBSVM)
        write_libsvm(out, data);
    else
        write_table(out, data, wanted.format == WRITE_CSV);
    dataset_free(data);
    return cli_write(flags.out, out, &error) ? STATUS_OK : cli_fail(error);
}
