/* The page of `experiment --html`. */
#include <math.h>

#include "base/progress.h"
#include "reference/data/vector.h"
#include "report/page.h"
#include "report/svg.h"
#include "study/experiment_report.h"
#include "study/study_page.h"
#include "study/trace.h"

#define MOST_BINS 40
#define MOST_CURVES 1000
#define CURVE_POINTS 120

/* Of whole numbers. Bin k holds `width` values, from first + k * width. */
typedef struct {
    const char *noun;
    double unit; /* how many of them make 1 of the measure */
    long first, width;
    size_t bins, counts[MOST_BINS], tallest;
} histogram;

/* 1, 2, 5, 10, 20 and so on. */
static long bin_width(long least, long most)
{
    static const long leading[] = {1, 2, 5};
    for (long power = 1;; power *= 10)
        for (size_t k = 0; k < G_N_ELEMENTS(leading); k++)
            if (most / (leading[k] * power) - least / (leading[k] * power) < MOST_BINS)
                return leading[k] * power;
}

static void count_runs(histogram *bars, const experiment *done, measure which)
{
    long least = lround(done->of[which].least * bars->unit);
    long most = lround(done->of[which].most * bars->unit);
    bars->width = bin_width(least, most);
    bars->first = least / bars->width * bars->width;
    bars->bins = (size_t)((most - bars->first) / bars->width) + 1;
    for (size_t k = 0; k < done->count; k++) {
        long value = lround(done->runs[k].measured[which] * bars->unit);
        size_t count = ++bars->counts[(value - bars->first) / bars->width];
        bars->tallest = MAX(bars->tallest, count);
    }
}

static void draw_bar(svg_plot *plot, const histogram *bars, size_t k)
{
    long from = bars->first + (long)k * bars->width, to = from + bars->width - 1;
    g_autofree char *range =
        to > from ? g_strdup_printf("%ld to %ld", from, to) : g_strdup_printf("%ld", from);
    g_autofree char *tooltip =
        g_strdup_printf("%s %s: %zu of the runs", range, bars->noun, bars->counts[k]);
    svg_bar(plot, (double)from - 0.5, (double)to + 0.5, (double)bars->counts[k], tooltip);
}

static void draw_histogram(GString *out, const experiment *done, measure which, const char *title,
                           histogram bars)
{
    count_runs(&bars, done, which);
    double left = (double)bars.first - 0.5, width = (double)bars.width;
    double tallest = (double)bars.tallest, median = done->of[which].median.value * bars.unit;
    study_page_begin_figure(out, title);
    svg_plot plot = svg_begin(
        out, "A histogram of the runs",
        (svg_axis){bars.noun, left - width / 4, left + ((double)bars.bins + 0.25) * width, true},
        (svg_axis){"runs", 0, tallest * 1.15, true});
    for (size_t k = 0; k < bars.bins; k++)
        if (bars.counts[k] > 0)
            draw_bar(&plot, &bars, k);
    svg_polyline(&plot, (double[]){median, median}, (double[]){0, tallest * 1.05}, 2,
                 "amber dashed");
    g_autofree char *key = g_strdup_printf("median %.10g", median);
    svg_legend(&plot, key, "amber dashed");
    svg_end(&plot);
    g_autofree char *caption =
        g_strdup_printf("%zu runs, in bins of %ld.", done->count, bars.width);
    study_page_end_figure(out, caption);
}

typedef struct {
    size_t weights;
    long updates, last, stride;
    double *next;
} norm_watch;

static void note_norm(void *context, size_t example, const double *w)
{
    (void)example;
    norm_watch *watch = context;
    watch->updates++;
    if (watch->updates % watch->stride == 0 || watch->updates == watch->last)
        *watch->next++ = sqrt(vector_dot(w, w, watch->weights));
}

typedef struct {
    size_t count, points;
    double update[CURVE_POINTS + 1], mean[CURVE_POINTS + 1];
    double norm[MOST_CURVES][CURVE_POINTS + 1];
    double highest;
} norm_curves;

/* Repeats the runs as far as the shortest went. */
static void trace_norms(const experiment *done, norm_curves *curves)
{
    long last = lround(done->of[MEASURE_UPDATES].least), stride = trace_stride(last, CURVE_POINTS);
    curves->count = MIN(done->count, MOST_CURVES);
    curves->points = (size_t)((last + stride - 1) / stride) + 1;
    size_t weights = study_weight_count(done->subject);
    g_autofree double *w = g_new(double, weights);
    progress bar = progress_start("curves", curves->count);
    for (size_t k = 0; k < curves->count; k++) {
        norm_watch watch = {weights, 0, last, stride, curves->norm[k] + 1};
        train_options options = done->subject->options;
        options.pla.seed = done->runs[k].seed;
        options.pla.max_updates = last;
        options.on_update = note_norm;
        options.context = &watch;
        study_train(done->subject, &options, w);
        for (size_t point = 0; point < curves->points; point++) {
            curves->update[point] = (double)MIN((long)point * stride, last);
            curves->mean[point] += curves->norm[k][point] / (double)curves->count;
            curves->highest = fmax(curves->highest, curves->norm[k][point]);
        }
        progress_update(&bar, k + 1);
    }
    progress_finish(&bar);
}

static void draw_norms(GString *out, const experiment *done)
{
    g_autofree norm_curves *curves = g_new0(norm_curves, 1);
    trace_norms(done, curves);
    study_page_begin_figure(out, "The length of w");
    svg_plot plot = svg_begin(out, "The length of w after each update, one curve for each run",
                              (svg_axis){"updates t", 0, curves->update[curves->points - 1], true},
                              (svg_axis){"‖w‖", 0, curves->highest * 1.19, false});
    const char *style = curves->count > 100 ? "blue thin crowd" : "blue thin";
    for (size_t k = 0; k < curves->count; k++)
        svg_polyline(&plot, curves->update, curves->norm[k], curves->points, style);
    svg_polyline(&plot, curves->update, curves->mean, curves->points, "amber");
    svg_legend(&plot, "a run", "blue fine");
    svg_legend(&plot, "their mean", "amber");
    svg_end(&plot);
    g_autofree char *caption =
        g_strdup_printf("The running w of %s %zu runs, as far as the shortest run went.",
                        curves->count < done->count ? "the first" : "all", curves->count);
    study_page_end_figure(out, caption);
}

void experiment_report_page(GString *out, const experiment *done)
{
    const datafile *file = done->subject->file;
    g_autoptr(GString) table = g_string_new(NULL);
    experiment_report_table(table, done);
    study_page_begin(out, done->subject);
    page_printf(out, "<pre>%s</pre>\n<div class=\"columns\">\n", table->str);
    if (done->halted > 0)
        draw_histogram(out, done, MEASURE_UPDATES, "Updates",
                       (histogram){.noun = "updates", .unit = 1});
    draw_norms(out, done);
    if (done->of[MEASURE_E_IN].most > 0)
        draw_histogram(out, done, MEASURE_E_IN, "Training mistakes at the end",
                       (histogram){.noun = "mistakes", .unit = (double)file->as_read->n});
    if (file->test)
        draw_histogram(out, done, MEASURE_E_TEST, "Test mistakes",
                       (histogram){.noun = "mistakes", .unit = (double)file->test->data->n});
    g_string_append(out, "</div>\n");
    page_end(out, NULL);
}
