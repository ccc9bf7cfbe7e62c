#include "class/tally.h"

#include <math.h>

#include "class/remarks.h"
#include "class/sheets/overrides.h"
#include "report/entry.h"

/* An override speaks of the sources that the TA last saw, until its row is edited. */
static void apply(student *who, const override *set, const student *before)
{
    bool unedited = before && before->score == set->score &&
                    g_strcmp0(before->override_reason, set->reason) == 0;
    who->score = set->score;
    who->override_reason = g_strdup(set->reason);
    who->override_hash =
        g_strdup(unedited ? before->override_hash : (before ? before : who)->content_hash);
}

void tally_overrides(cohort *class, const cohort *previous, GPtrArray *overrides)
{
    g_autoptr(GHashTable) by_id = student_index_new(class->students);
    for (guint i = 0; i < class->students->len; i++) {
        student *who = class->students->pdata[i];
        g_clear_pointer(&who->override_reason, g_free);
        g_clear_pointer(&who->override_hash, g_free);
    }
    for (guint i = overrides->len; i-- > 0;) {
        const override *set = overrides->pdata[i];
        student *who = student_index_find(by_id, set->id);
        if (!who || who->override_reason)
            continue;
        apply(who, set, previous ? student_find(previous->students, who->id) : NULL);
        g_ptr_array_remove_index(overrides, i);
    }
}

static void copy_marks(student *who, const cohort *class, const result *graded)
{
    for (guint i = 0; i < class->checks->len; i++) {
        const check_result *check =
            result_find(graded, ((assignment_check *)class->checks->pdata[i])->id);
        check_mark mark = {.status = check ? check->status : CHECK_SKIP};
        mark.score = check ? check->score : 0;
        mark.is_cause = mark.status == CHECK_FAIL && entry_is_root_cause(graded, check);
        if (mark.is_cause) {
            mark.diagnosis = g_intern_string(check->diagnosis);
            mark.hint = g_intern_string(check->diagnosis ? check->hint : NULL);
        }
        g_array_append_val(who->marks, mark);
    }
}

void tally_result(student *who, const cohort *class, const result *graded)
{
    bool held = who->doubtful && graded->score == 0;
    bool outdated = who->override_reason && g_strcmp0(who->override_hash, who->content_hash) != 0;
    who->failed = graded->error != NULL;
    who->graded_score = who->failed || held ? NAN : (double)graded->score;
    if (!who->override_reason)
        who->score = who->graded_score;
    if (!isnan(who->graded_score))
        copy_marks(who, class, graded);
    if (who->failed)
        remarks_add(who->attention, "The grader failed: %s", graded->error);
    if (outdated)
        remarks_add(who->attention, "The source has changed since the override was set.");
    /* An override is the TA's answer to the rest. */
    if (!who->override_reason || outdated) {
        remarks_extend(who->attention, who->problems);
        remarks_extend(who->attention, graded->attention);
    }
}

static char *mark_of(const student *who)
{
    return isnan(who->score) ? g_strdup("no mark") : student_score_text(who->score);
}

static void note_change(GPtrArray *changes, const student *before, const student *after)
{
    g_autofree char *label = student_label(after ? after : before);
    g_autofree char *from = before ? mark_of(before) : g_strdup("new");
    g_autofree char *to = after ? mark_of(after) : g_strdup("no longer among the submissions");
    if (!g_str_equal(from, to))
        remarks_add(changes, "%s: %s -> %s", label, from, to);
}

GPtrArray *tally_changes(const cohort *class, const cohort *previous)
{
    GPtrArray *changes = remarks_new();
    for (guint i = 0; previous && i < class->students->len; i++) {
        const student *who = class->students->pdata[i];
        note_change(changes, student_find(previous->students, who->id), who);
    }
    for (guint i = 0; previous && i < previous->students->len; i++) {
        const student *before = previous->students->pdata[i];
        if (!student_find(class->students, before->id))
            note_change(changes, before, NULL);
    }
    return changes;
}
