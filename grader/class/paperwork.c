#include "class/paperwork.h"

#include "base/error.h"
#include "class/files.h"
#include "class/sheets/groups.h"
#include "class/sheets/overrides.h"

static bool settle(char **path, const char *option, const char *given, const char *earlier,
                   GError **error)
{
    if (given) {
        *path = *given ? g_canonicalize_filename(given, NULL) : NULL;
        return true;
    }
    *path = g_strdup(earlier);
    return !earlier || g_file_test(earlier, G_FILE_TEST_EXISTS) ||
           error_set(error,
                     "%s, which an earlier run was given, is gone. Give --%s its new place, or "
                     "--%s \"\" to do without.",
                     earlier, option, option);
}

static bool settle_all(cohort_sheets *sheets, const cohort_sheets *given,
                       const cohort_sheets *earlier, GError **error)
{
    cohort_sheets_clear(sheets);
    *sheets = (cohort_sheets){0};
    if (!settle(&sheets->overrides, "overrides", given->overrides, earlier->overrides, error) ||
        !settle(&sheets->gradebook, "gradebook", given->gradebook, earlier->gradebook, error))
        return false;
    if (!sheets->gradebook)
        return !(given->column || given->groups) ||
               error_set(error, "--%s needs --gradebook", given->column ? "column" : "groups");
    sheets->column = g_strdup(given->column ? given->column : earlier->column);
    return settle(&sheets->groups, "groups", given->groups, earlier->groups, error);
}

static bool read_overrides(paperwork *papers, const store *results, const cohort *class,
                           GError **error)
{
    g_autofree char *own = store_path(results, "overrides.csv");
    const char *named = class->sheets.overrides;
    if (named && !overrides_read(papers->overrides, named, class->max_score, error))
        return false;
    return !g_file_test(own, G_FILE_TEST_EXISTS) || (named && files_are_same(named, own)) ||
           overrides_read(papers->overrides, own, class->max_score, error);
}

paperwork *paperwork_read(const store *results, cohort *class, const cohort_sheets *given,
                          const cohort_sheets *earlier, GError **error)
{
    g_autoptr(paperwork) papers = g_new0(paperwork, 1);
    const cohort_sheets *sheets = &class->sheets;
    papers->overrides = overrides_new();
    if (!settle_all(&class->sheets, given, earlier ? earlier : &(cohort_sheets){0}, error))
        return NULL;
    if (sheets->gradebook)
        papers->book = export_read(sheets->gradebook, sheets->column, error);
    if (papers->book && sheets->groups)
        papers->groups = groups_read(sheets->groups, error);
    if ((sheets->gradebook && !papers->book) || (sheets->groups && !papers->groups))
        return NULL;
    return read_overrides(papers, results, class, error) ? g_steal_pointer(&papers) : NULL;
}

void paperwork_free(paperwork *papers)
{
    g_clear_pointer(&papers->book, export_free);
    g_clear_pointer(&papers->groups, g_ptr_array_unref);
    g_ptr_array_unref(papers->overrides);
    g_free(papers);
}
