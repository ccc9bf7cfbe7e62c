#include "class/intake/intake.h"

#include <sys/stat.h>

#include "class/files.h"
#include "class/intake/names.h"
#include "class/intake/selection.h"
#include "class/intake/unpack.h"
#include "class/remarks.h"

enum { MOST_ENTRIES = 20000, MOST_NESTING = 4, MOST_SOURCES = 500, MOST_NAMED = 5 };

typedef struct {
    const char *scratch;
    allowance unpacked;
    allowance sources;
    GPtrArray *files;
    GPtrArray *refused; /* remarks */
    GPtrArray *others;  /* remarks: the names of files that are not sources */
    GPtrArray *passed;  /* remarks: those among them that may be the real code */
    guint64 latest_source, latest_empty_archive; /* uploads */
} gathering;

/* A name that can be written beside any other: no folder is named like a source. */
static char *storable_name(const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    for (char **part = parts; *part; part++) {
        g_autofree char *original = *part;
        g_autofree char *shortened = names_shortened(original);
        *part = g_strconcat(shortened, part[1] && names_is_source(original) ? "_" : "", NULL);
    }
    return g_strjoinv("/", parts);
}

static bool gather_source(gathering *self, const entry *item, GError **error)
{
    struct stat status;
    if (stat(item->file, &status) != 0)
        return files_fail("read", item->file, error);
    self->sources.bytes -= status.st_size;
    if (--self->sources.entries < 0 || self->sources.bytes < 0)
        return true;
    g_autofree char *text = NULL;
    gsize length = 0;
    if (!g_file_get_contents(item->file, &text, &length, error))
        return false;
    g_autofree char *name = storable_name(item->name);
    self->latest_source = MAX(self->latest_source, item->upload);
    selection_add(self->files, name, g_string_new_len(text, (gssize)length), item->upload);
    return true;
}

static bool gather(gathering *self, const GPtrArray *entries, int depth, GError **error);

static bool gather_archive(gathering *self, const entry *archive, int depth, GError **error)
{
    const char *refusal = "is inside too many other archives";
    g_autoptr(GPtrArray) inside =
        depth < MOST_NESTING
            ? unpack_archive(archive->file, self->scratch, &self->unpacked, &refusal, error)
            : NULL;
    if (refusal)
        remarks_add(self->refused, "%s %s", archive->name, refusal);
    if (!inside)
        return refusal != NULL;
    g_autoptr(GPtrArray) entries = listing_new();
    for (guint i = 0; i < inside->len; i++) {
        const entry *item = inside->pdata[i];
        g_autofree char *path = g_strconcat(archive->name, "/", item->name, NULL);
        entry *added = listing_add_path(entries, path, g_str_has_suffix(path, "/"));
        if (added && !added->refusal) {
            added->file = g_strdup(item->file);
            added->refusal = item->refusal;
            added->upload = archive->upload;
        }
    }
    guint before = self->files->len;
    bool gathered = gather(self, entries, depth + 1, error);
    if (depth == 0 && self->files->len == before)
        self->latest_empty_archive = MAX(self->latest_empty_archive, archive->upload);
    return gathered;
}

static void pass_over(gathering *self, const char *name)
{
    remarks_add(self->others, "%s", name);
    if (g_regex_match_simple("\\.(cpp|cc|cxx|c\\+\\+|c(-\\d+)?\\.[a-z]+)$", name, G_REGEX_CASELESS,
                             0))
        remarks_add(self->passed, "%s", name);
}

static bool gather(gathering *self, const GPtrArray *entries, int depth, GError **error)
{
    bool going = true;
    for (guint i = 0; going && i < entries->len; i++) {
        const entry *item = entries->pdata[i];
        if (item->refusal)
            remarks_add(self->refused, "%s %s", *item->name ? item->name : "the folder",
                        item->refusal);
        else if (item->file && names_is_source(item->name))
            going = gather_source(self, item, error);
        else if (item->file && names_is_archive(item->name))
            going = gather_archive(self, item, depth, error);
        else if (*item->name && !g_str_has_suffix(item->name, "/"))
            pass_over(self, item->name);
    }
    return going;
}

static bool has_c_file(const GPtrArray *files)
{
    for (guint i = 0; i < files->len; i++)
        if (names_is_c_file(((candidate *)files->pdata[i])->name))
            return true;
    return false;
}

static void report_problems(gathering *self, student *who)
{
    if (self->sources.entries < 0 || self->sources.bytes < 0) {
        remarks_add(self->refused, "the sources are over the limit of %d files or %d MB",
                    MOST_SOURCES, (int)(LISTING_MOST_SOURCE_BYTES / MEGABYTE));
        g_ptr_array_set_size(self->files, 0);
    }
    g_autofree char *refused = remarks_join(self->refused, "; ", MOST_NAMED);
    g_autofree char *others = remarks_join(self->others, ", ", MOST_NAMED);
    if (*refused) {
        remarks_add(who->problems, "Refused: %s.", refused);
        who->doubtful = true;
    } else if (!has_c_file(self->files)) {
        remarks_add(who->problems, "No C source was handed in%s%s.", *others ? ", only " : "",
                    others);
    } else if (self->passed->len > 0) {
        g_autofree char *passed = remarks_join(self->passed, ", ", MOST_NAMED);
        remarks_add(who->problems, "Not named as C, and so not graded: %s.", passed);
    } else if (self->latest_empty_archive > self->latest_source) {
        remarks_add(who->problems,
                    "The latest archive holds no source; earlier files were graded.");
    }
}

static int compare_hashes(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *hash_without_returns(const GString *text)
{
    g_autoptr(GString) kept = g_string_sized_new(text->len);
    for (gsize i = 0; i < text->len; i++)
        if (text->str[i] != '\r')
            g_string_append_c(kept, text->str[i]);
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)kept->str, kept->len);
}

static char *content_hash(const GPtrArray *files)
{
    g_autoptr(GPtrArray) hashes = remarks_new();
    for (guint i = 0; i < files->len; i++) {
        const candidate *file = files->pdata[i];
        g_autofree char *name = g_path_get_basename(file->name);
        if (!g_str_equal(name, "pla.h"))
            g_ptr_array_add(hashes, hash_without_returns(file->text));
    }
    g_ptr_array_sort(hashes, compare_hashes);
    g_autofree char *all = remarks_join(hashes, "", hashes->len);
    return *all ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1) : NULL;
}

/* Whether `folder` holds a file that is not among `files`. */
static bool has_leftovers(const char *folder, const GPtrArray *files)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < files->len; i++)
        g_hash_table_add(wanted, ((candidate *)files->pdata[i])->name);
    g_autoptr(GPtrArray) present = listing_of_folder(folder, NULL);
    for (guint i = 0; present && i < present->len; i++) {
        const char *name = ((entry *)present->pdata[i])->name;
        if (!g_str_has_suffix(name, "/") && !g_hash_table_contains(wanted, name))
            return true;
    }
    return false;
}

static bool write_sources(const char *folder, const GPtrArray *files, GError **error)
{
    if (has_leftovers(folder, files) && !files_remove(folder, error))
        return false;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return files_fail("make", folder, error);
    for (guint i = 0; i < files->len; i++) {
        const candidate *file = files->pdata[i];
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        if (!files_write(path, file->text->str, file->text->len, error))
            return false;
    }
    return true;
}

bool intake_student(student *who, const GPtrArray *entries, const char *scratch, const char *folder,
                    GError **error)
{
    g_autoptr(GPtrArray) files = selection_new();
    g_autoptr(GPtrArray) refused = remarks_new();
    g_autoptr(GPtrArray) others = remarks_new();
    g_autoptr(GPtrArray) passed = remarks_new();
    gathering self = {.scratch = scratch,
                      .unpacked = {MOST_ENTRIES, LISTING_MOST_UNPACKED_BYTES},
                      .sources = {MOST_SOURCES, LISTING_MOST_SOURCE_BYTES},
                      .files = files,
                      .refused = refused,
                      .others = others,
                      .passed = passed};
    if (!gather(&self, entries, 0, error))
        return false;
    report_problems(&self, who);
    selection_choose(files, who);
    who->content_hash = content_hash(files);
    return write_sources(folder, files, error);
}
