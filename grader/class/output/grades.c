#include "class/output/grades.h"

#include <csv.h>

#include "class/remarks.h"

/* Without it, Excel reads the file in the machine's old encoding. */
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static const char *const before_checks[] = {"id", "name", "score", "max_score", NULL};
static const char *const after_checks[] = {"late",     "diagnosis",    "attention", "notes",
                                           "override", "graded_score", NULL};

/* An apostrophe keeps a spreadsheet from running text as a formula. Where its separator is the
 * semicolon, a cell starts after each of those too. */
static char *defused(const char *text)
{
    static GRegex *formula;
    if (!formula)
        formula = g_regex_new("(^|;)(?=[\\s\"]*[-=+@＝＋－＠])", 0, 0, NULL);
    return g_regex_replace(formula, text, -1, 0, "\\1'", 0, NULL);
}

static void put_cell(GString *out, const char *text)
{
    g_autofree char *safe = defused(text);
    if (strpbrk(safe, ",;\"")) {
        size_t start = out->len, length = csv_write(NULL, 0, safe, strlen(safe));
        g_string_set_size(out, start + length);
        csv_write(out->str + start, length, safe, strlen(safe));
    } else {
        g_string_append(out, safe);
    }
    g_string_append_c(out, ',');
}

static void put_and_free(GString *out, char *text)
{
    put_cell(out, text);
    g_free(text);
}

static void end_row(GString *out)
{
    g_string_append(g_string_truncate(out, out->len - 1), "\r\n");
}

static void put_header(GString *out, const cohort *class)
{
    for (const char *const *name = before_checks; *name; name++)
        put_cell(out, *name);
    for (guint i = 0; i < class->checks->len; i++) {
        const char *id = ((assignment_check *)class->checks->pdata[i])->id;
        bool taken = g_strv_contains(before_checks, id) || g_strv_contains(after_checks, id);
        put_and_free(out, g_strconcat(id, taken ? " check" : "", NULL));
    }
    for (const char *const *name = after_checks; *name; name++)
        put_cell(out, *name);
    end_row(out);
}

char *grades_diagnoses(const student *who)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (guint i = 0; i < who->marks->len; i++) {
        const char *diagnosis = g_array_index(who->marks, check_mark, i).diagnosis;
        if (diagnosis && !g_ptr_array_find(found, diagnosis, NULL))
            g_ptr_array_add(found, (char *)diagnosis);
    }
    return remarks_join(found, " ", found->len);
}

static void put_student(GString *out, const cohort *class, const student *who)
{
    put_cell(out, who->id);
    put_cell(out, who->name);
    put_and_free(out, student_score_text(who->score));
    g_string_append_printf(out, "%ld,", class->max_score);
    for (guint i = 0; i < class->checks->len; i++) {
        if (i < who->marks->len)
            g_string_append_printf(out, "%ld", g_array_index(who->marks, check_mark, i).score);
        g_string_append_c(out, ',');
    }
    put_cell(out, who->late ? "late" : "");
    put_and_free(out, grades_diagnoses(who));
    put_and_free(out, remarks_join(who->attention, " ", who->attention->len));
    put_and_free(out, remarks_join(who->notes, " ", who->notes->len));
    put_cell(out, who->override_reason ? who->override_reason : "");
    put_and_free(out, student_score_text(who->graded_score));
    end_row(out);
}

void grades_render(GString *out, const cohort *class)
{
    g_string_append(out, BYTE_ORDER_MARK);
    put_header(out, class);
    for (guint i = 0; i < class->students->len; i++)
        put_student(out, class, class->students->pdata[i]);
}
