#include "class/intake/selection.h"

#include "class/intake/definitions.h"
#include "class/intake/names.h"
#include "class/remarks.h"

enum { MOST_NAMED = 5 };

/* A file, archive or folder that the student handed in as one thing. */
typedef struct {
    char *name;
    char *series; /* "pla" for pla.c, pla-1.c and "pla (2).zip" */
    guint64 upload, number;
    GPtrArray *files;
    GHashTable *functions;
} attempt;

static void candidate_free(void *data)
{
    candidate *file = data;
    g_free(file->name);
    g_string_free(file->text, TRUE);
    g_hash_table_unref(file->functions);
    g_free(file);
}

GPtrArray *selection_new(void)
{
    return g_ptr_array_new_with_free_func(candidate_free);
}

void selection_add(GPtrArray *files, const char *name, GString *text, guint64 upload)
{
    candidate file = {g_strdup(name), text, upload,
                      definitions_find(names_is_c_file(name) ? text->str : "")};
    g_ptr_array_add(files, g_memdup2(&file, sizeof file));
}

static bool drop_wrapping_folder(GPtrArray *files)
{
    const candidate *first = files->pdata[0];
    size_t length = strcspn(first->name, "/") + 1;
    for (guint i = 0; i < files->len; i++) {
        const candidate *file = files->pdata[i];
        if (!strchr(file->name, '/') || strncmp(file->name, first->name, length) != 0 ||
            file->upload != first->upload)
            return false;
    }
    for (guint i = 0; i < files->len; i++) {
        char *name = ((candidate *)files->pdata[i])->name;
        memmove(name, name + length, strlen(name + length) + 1);
    }
    return true;
}

/* A name's stem without the number that a site or a browser adds to a second file of that name. */
static char *unnumbered(const char *name, guint64 *number)
{
    g_autofree char *stem = names_stem(name);
    g_auto(GStrv) parts =
        g_regex_split_simple("(?<=.)(?:-| ?\\((?=\\d+\\)))(\\d+)\\)?$", stem, 0, 0);
    bool numbered = parts[0] && parts[1];
    *number = numbered ? g_ascii_strtoull(parts[1], NULL, 10) : 0;
    return g_strdup(numbered ? parts[0] : stem);
}

static bool is_included(const GPtrArray *files, const char *name)
{
    g_autofree char *quoted = g_strdup_printf("\"%s\"", name);
    for (guint i = 0; i < files->len; i++)
        if (strstr(((candidate *)files->pdata[i])->text->str, quoted))
            return true;
    return false;
}

static void attempt_free(void *data)
{
    attempt *one = data;
    g_free(one->name);
    g_free(one->series);
    g_ptr_array_unref(one->files);
    g_hash_table_unref(one->functions);
    g_free(one);
}

static attempt *attempt_of(GPtrArray *attempts, const candidate *file)
{
    g_autofree char *name = g_strndup(file->name, strcspn(file->name, "/"));
    for (guint i = 0; i < attempts->len; i++) {
        attempt *one = attempts->pdata[i];
        if (one->upload == file->upload && g_str_equal(one->name, name))
            return one;
    }
    attempt *one = g_new0(attempt, 1);
    g_autofree char *stem = unnumbered(name, &one->number);
    bool is_header = names_is_source(name) && !names_is_c_file(name);
    g_autofree char *series = g_strconcat(stem, is_header ? "/h" : "", NULL);
    one->series = g_utf8_casefold(series, -1);
    one->name = g_steal_pointer(&name);
    one->upload = file->upload;
    one->files = g_ptr_array_new();
    one->functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_ptr_array_add(attempts, one);
    return one;
}

static GPtrArray *find_attempts(const GPtrArray *files)
{
    GPtrArray *attempts = g_ptr_array_new_with_free_func(attempt_free);
    for (guint i = 0; i < files->len; i++) {
        candidate *file = files->pdata[i];
        attempt *one = attempt_of(attempts, file);
        g_ptr_array_add(one->files, file);
        g_autoptr(GList) functions = g_hash_table_get_keys(file->functions);
        for (GList *function = functions; function; function = function->next)
            g_hash_table_add(one->functions, g_strdup(function->data));
    }
    return attempts;
}

static gboolean is_in(void *function, void *value, void *functions)
{
    (void)value;
    return g_hash_table_contains(functions, function);
}

static bool follows(const attempt *later, const attempt *earlier)
{
    bool is_later = later->upload != earlier->upload ? later->upload > earlier->upload
                                                     : later->number > earlier->number;
    return is_later && g_str_equal(later->series, earlier->series);
}

/* Numbers alone do not tell: hw1-1.c may hold PLA and hw1-2.c pocket. */
static bool replaces(const attempt *later, const attempt *earlier, const GPtrArray *files)
{
    if (!follows(later, earlier))
        return false;
    if (g_str_equal(later->name, earlier->name))
        return true;
    if (g_hash_table_size(earlier->functions) == 0)
        return earlier->number == 0 || !is_included(files, earlier->name);
    return g_hash_table_find(earlier->functions, is_in, later->functions) != NULL;
}

/* A resubmission that is empty replaces nothing, which the student may not have meant. */
static void report_empty_successor(const GPtrArray *attempts, const attempt *graded, student *who)
{
    for (guint i = 0; i < attempts->len && g_hash_table_size(graded->functions) > 0; i++) {
        const attempt *later = attempts->pdata[i];
        if (graded->number == 0 && follows(later, graded) &&
            g_hash_table_size(later->functions) == 0)
            remarks_add(who->problems,
                        "%s has none of the functions, so the earlier %s was graded.", later->name,
                        graded->name);
    }
}

/* With no first file and no order from the site, hw1-15.c and hw1-16.c may be two questions. */
static bool is_plainly_a_series(const GPtrArray *attempts, const attempt *latest)
{
    for (guint i = 0; i < attempts->len; i++) {
        const attempt *other = attempts->pdata[i];
        if (follows(latest, other) && (other->number == 0 || other->upload != latest->upload))
            return true;
    }
    return false;
}

static void drop_earlier_attempts(GPtrArray *files, student *who)
{
    g_autoptr(GPtrArray) attempts = find_attempts(files);
    for (guint i = 0; i < attempts->len; i++) {
        const attempt *earlier = attempts->pdata[i], *latest = earlier;
        for (guint j = 0; j < attempts->len; j++)
            if (replaces(attempts->pdata[j], latest, files))
                latest = attempts->pdata[j];
        if (latest == earlier) {
            report_empty_successor(attempts, earlier, who);
            continue;
        }
        if (!is_plainly_a_series(attempts, latest))
            remarks_add(who->problems, "Only their numbers say that %s replaces %s.", latest->name,
                        earlier->name);
        remarks_add(who->notes,
                    "Resubmitted: the latest, %s, was graded in place of the earlier %s.",
                    latest->name, earlier->name);
        for (guint j = 0; j < earlier->files->len; j++)
            g_ptr_array_remove(files, earlier->files->pdata[j]);
    }
}

static bool has_name(const GPtrArray *files, const char *name)
{
    for (guint i = 0; i < files->len; i++)
        if (g_str_equal(((candidate *)files->pdata[i])->name, name))
            return true;
    return false;
}

/* Canvas renames a resubmitted util.h to util-1.h, but the #include still says util.h. */
static void restore_included_name(GPtrArray *files, candidate *file)
{
    guint64 number;
    g_autofree char *stem = unnumbered(file->name, &number);
    g_autofree char *original = g_strconcat(stem, strrchr(file->name, '.'), NULL);
    if (number && !has_name(files, original) && is_included(files, original) &&
        !is_included(files, file->name)) {
        g_free(file->name);
        file->name = g_steal_pointer(&original);
    }
}

/* Of two entries with one name, unpacking would leave the second. */
static bool is_redundant(const candidate *file, const candidate *other, student *who)
{
    if (g_str_equal(file->name, other->name)) {
        if (!g_string_equal(file->text, other->text))
            remarks_add(who->problems, "There are two files named %s; the second was graded.",
                        file->name);
        return true;
    }
    bool is_copy =
        g_hash_table_size(file->functions) > 0 && g_string_equal(file->text, other->text);
    if (is_copy)
        remarks_add(who->notes, "%s was left out: it is a copy of %s.", file->name, other->name);
    return is_copy;
}

static void drop_copies(GPtrArray *files, student *who)
{
    for (guint i = files->len; i-- > 0;) {
        for (guint j = i + 1; j < files->len; j++) {
            if (is_redundant(files->pdata[i], files->pdata[j], who)) {
                g_ptr_array_remove_index(files, i);
                break;
            }
        }
    }
}

static bool report_rivals(const GPtrArray *files, const char *function, student *who)
{
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++) {
        candidate *file = files->pdata[i];
        if (g_hash_table_contains(file->functions, function))
            g_ptr_array_add(rivals, file->name);
    }
    if (rivals->len < 2)
        return false;
    g_autofree char *names = remarks_join(rivals, ", ", MOST_NAMED);
    remarks_add(who->problems, "Rival implementations: %s is defined in each of %s.", function,
                names);
    who->doubtful = true;
    return true;
}

void selection_choose(GPtrArray *files, student *who)
{
    if (files->len == 0)
        return;
    do
        drop_earlier_attempts(files, who);
    while (drop_wrapping_folder(files));
    for (guint i = 0; i < files->len; i++)
        restore_included_name(files, files->pdata[i]);
    drop_copies(files, who);
    for (student_function function = 0; function < FUNCTION_COUNT; function++)
        if (report_rivals(files, record_function_name(function), who))
            break;
}
