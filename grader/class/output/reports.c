#include "class/output/reports.h"

#include <math.h>

#include "class/files.h"
#include "class/output/overview.h"
#include "class/remarks.h"
#include "report/report.h"

static bool write_report(const char *folder, const char *name, const char *format,
                         const result *graded, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    report_find(format)->render(text, graded, false);
    return files_write(path, text->str, text->len, error);
}

static void add_shared_notes(result *graded, const cohort *class, const student *who)
{
    g_autofree char *mark = student_score_text(who->score);
    if (who->override_reason)
        remarks_add(graded->notes, "The staff set your mark to %s/%ld, in place of this score.",
                    mark, class->max_score);
    else if (isnan(who->score) && !who->failed)
        remarks_add(graded->notes,
                    "This score is not your mark: the staff will look at your files.");
    if (who->late)
        remarks_add(graded->notes, "Handed in late. This score has no penalty for that.");
    remarks_extend(graded->notes, who->notes);
}

static void annotate_for_staff(result *graded, const student *who)
{
    g_free(graded->submission);
    graded->submission = student_label(who);
    g_ptr_array_set_size(graded->attention, 0);
    remarks_extend(graded->attention, who->attention);
    if (who->override_reason)
        remarks_add(graded->attention, "The override's reason: %s", who->override_reason);
}

/* After an error there may be no check to show that something is hidden, and the error itself may
 * quote the private spec. */
static void redact_error(result *graded)
{
    g_free(graded->error);
    graded->error = g_strdup("the course staff have the details.");
    graded->seed_withheld = true;
    g_clear_pointer(&graded->spec_hash, g_free);
    g_ptr_array_set_size(graded->checks, 0);
}

bool reports_write(store *results, const cohort *class, const student *who, result *graded,
                   GError **error)
{
    g_autofree char *staff = store_path(results, "staff", who->id);
    g_autofree char *own = store_path(results, "students", who->id);
    add_shared_notes(graded, class, who);
    annotate_for_staff(graded, who);
    if (!write_report(staff, "report.html", "html", graded, error))
        return false;
    result_redact(graded, class->released);
    if (graded->error && overview_hidden(class) && !class->released)
        redact_error(graded);
    remarks_extend(graded->notes, who->problems);
    return write_report(own, "report.json", "json", graded, error) &&
           write_report(own, "report.html", "html", graded, error) &&
           write_report(own, "report.txt", "text", graded, error);
}
