/* The page of `train --html`. */
#include <math.h>

#include "report/page.h"
#include "report/svg.h"
#include "study/run_report.h"
#include "study/stepper.h"
#include "study/study_page.h"
#include "study/trace.h"

#define MOST_POINTS 1000

/* A trace, turned into the arrays that a plot takes. */
typedef struct {
    size_t count;
    double update[MOST_POINTS + 1];
    double cosine[MOST_POINTS + 1], least_cosine[MOST_POINTS + 1];
    double errors[MOST_POINTS + 1], kept_errors[MOST_POINTS + 1];
    double most_errors;
} curves;

static curves *trace_curves(const run_report *run)
{
    long last = run->score.outcome.updates;
    g_autoptr(GArray) steps = trace_run(run->subject, last, trace_stride(last, MOST_POINTS));
    curves *drawn = g_new0(curves, 1);
    for (size_t k = 0; k < steps->len; k++) {
        const trace_step *step = &g_array_index(steps, trace_step, k);
        drawn->update[k] = (double)step->update;
        drawn->cosine[k] = step->cosine;
        drawn->least_cosine[k] = step->least_cosine;
        drawn->errors[k] = (double)step->errors;
        drawn->kept_errors[k] = (double)step->kept_errors;
        drawn->most_errors = fmax(drawn->most_errors, drawn->errors[k]);
    }
    drawn->count = steps->len;
    return drawn;
}

static svg_axis updates_axis(const curves *drawn)
{
    return (svg_axis){"updates T", 0, drawn->update[drawn->count - 1] * 1.03, true};
}

/* The y axes leave room at the top for the key. */
static void draw_cosines(GString *out, const curves *drawn, const margin *separator)
{
    study_page_begin_figure(out, "Why PLA must halt");
    svg_plot plot = svg_begin(out, "The cosine between w and the separator, above its lower bound",
                              updates_axis(drawn), (svg_axis){"cosine", 0, 1.19, false});
    svg_polyline(&plot, drawn->update, drawn->least_cosine, drawn->count, "amber dashed");
    svg_polyline(&plot, drawn->update, drawn->cosine, drawn->count, "blue");
    svg_legend(&plot, "cos θ", "blue");
    svg_legend(&plot, "√T·ρ/R", "amber dashed");
    svg_end(&plot);
    g_autofree char *caption = g_strdup_printf(
        "θ is the angle between w and the separator w_f. Its cosine never falls below √T·ρ/R and "
        "cannot pass 1, so T is at most R²/ρ² = %.7g.",
        separator->bound);
    study_page_end_figure(out, caption);
}

static void draw_errors(GString *out, const curves *drawn, bool pocket)
{
    study_page_begin_figure(out, "Training mistakes");
    svg_plot plot = svg_begin(out, "The number of mistakes after each update", updates_axis(drawn),
                              (svg_axis){"mistakes", 0, drawn->most_errors * 1.19, true});
    svg_polyline(&plot, drawn->update, drawn->errors, drawn->count, "red fine");
    svg_legend(&plot, "running w", "red fine");
    if (pocket) {
        svg_polyline(&plot, drawn->update, drawn->kept_errors, drawn->count, "green");
        svg_legend(&plot, "kept in the pocket", "green");
    }
    svg_end(&plot);
    bool sampled = drawn->update[drawn->count - 1] > MOST_POINTS;
    g_autofree char *caption =
        g_strconcat(pocket ? "The running w goes up and down. The pocket changes only "
                             "for a w with fewer mistakes."
                           : "An update helps one example, and may spoil others.",
                    sampled ? " A sample of the updates is drawn." : "", NULL);
    study_page_end_figure(out, caption);
}

void run_report_page(GString *out, const run_report *run)
{
    g_autoptr(GString) outcome = g_string_new(NULL);
    run_report_outcome(outcome, run);
    study_page_begin(out, run->subject);
    page_printf(out, "<pre>%s</pre>\n<div class=\"columns\">\n", outcome->str);
    const char *script = stepper_draw(out, run);
    g_autofree curves *drawn = trace_curves(run);
    const margin *separator = study_separator(run->subject);
    if (separator)
        draw_cosines(out, drawn, separator);
    draw_errors(out, drawn, run->subject->algorithm == STUDY_POCKET);
    g_string_append(out, "</div>\n");
    page_end(out, script);
}
