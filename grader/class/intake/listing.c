#include "class/intake/listing.h"

#include <sys/stat.h>
#include <unistd.h>

#include "class/files.h"
#include "class/intake/names.h"

enum { LONGEST_PATH = 1024 };

static void entry_free(void *data)
{
    entry *item = data;
    g_free(item->name);
    g_free(item->file);
    g_free(item);
}

GPtrArray *listing_new(void)
{
    return g_ptr_array_new_with_free_func(entry_free);
}

entry *listing_add(GPtrArray *entries, const char *name, const entry *model)
{
    entry *item = g_memdup2(model, sizeof *model);
    item->name = g_strdup(name);
    item->file = g_strdup(model->file);
    g_ptr_array_add(entries, item);
    return item;
}

/* Litter leaves the folder that holds it, so that a student who has nothing else gets a row. */
static void add_folder_once(GPtrArray *entries, const char *name)
{
    const entry *last = entries->len ? entries->pdata[entries->len - 1] : NULL;
    if (*name && !(last && g_str_has_prefix(last->name, name)))
        listing_add(entries, name, &(entry){0});
}

entry *listing_add_path(GPtrArray *entries, const char *path, bool is_folder)
{
    g_autofree char *printable = names_printable(path);
    g_auto(GStrv) parts = g_strsplit(printable, "/", -1);
    g_autoptr(GString) name = g_string_new(NULL);
    const char *outside = "has a path that leads outside its folder";
    entry model = {.stray = path[0] == '/', .refusal = path[0] == '/' ? outside : NULL};
    for (char **part = parts; *part; part++) {
        if (g_str_equal(*part, "..")) {
            model.refusal = outside;
            model.stray |= name->len == 0;
        } else if (name->len + strlen(*part) > LONGEST_PATH) {
            model.refusal = "has too long a path";
            g_string_append(name, "etc./");
            break;
        } else if (**part && !g_str_equal(*part, ".")) {
            if (names_is_litter(*part) && !model.refusal) {
                add_folder_once(entries, name->str);
                return NULL;
            }
            g_string_append_printf(name, "%s/", *part);
        }
    }
    if (name->len == 0)
        return NULL;
    model.stray |= name->str[0] == '.';
    g_string_truncate(name, name->len - !is_folder);
    return listing_add(entries, name->str, &model);
}

const char *listing_link_refusal(const char *name, const char *target)
{
    g_autofree char *folder = g_path_get_dirname(name);
    g_autofree char *base = g_build_filename("/inside", folder, NULL);
    g_autofree char *reached = g_canonicalize_filename(target, base);
    bool inside = target[0] != '/' && g_str_has_prefix(reached, "/inside/");
    return inside ? "is a link" : "is a link that points outside";
}

static bool is_result_folder(const char *path)
{
    g_autofree char *marker = g_build_filename(path, LISTING_RESULTS_MARKER, NULL);
    return g_file_test(marker, G_FILE_TEST_EXISTS);
}

static void describe_file(entry *item, const char *path, const struct stat *status)
{
    if (S_ISLNK(status->st_mode)) {
        g_autofree char *target = g_file_read_link(path, NULL);
        item->refusal = listing_link_refusal(item->name, target ? target : "/");
    } else if (!S_ISREG(status->st_mode)) {
        item->refusal = "is not an ordinary file";
    } else if (names_is_source(item->name) || names_is_archive(item->name)) {
        if (access(path, R_OK) == 0)
            item->file = g_strdup(path);
        else
            item->refusal = "cannot be read";
    }
}

static bool walk(GPtrArray *entries, const char *root, const char *relative, GError **error)
{
    g_autofree char *folder = g_build_filename(root, relative, NULL);
    g_autoptr(GPtrArray) names = files_names(folder, error);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *name = g_build_filename(relative, names->pdata[i], NULL);
        g_autofree char *path = g_build_filename(root, name, NULL);
        struct stat status = {0};
        bool is_folder = lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
        if (is_folder && is_result_folder(path))
            continue;
        entry *item = listing_add_path(entries, name, is_folder);
        if (!item || item->refusal)
            continue;
        if (!is_folder)
            describe_file(item, path, &status);
        else if (!walk(entries, root, name, NULL))
            item->refusal = "cannot be read";
    }
    return names != NULL;
}

GPtrArray *listing_of_folder(const char *path, GError **error)
{
    g_autoptr(GPtrArray) entries = listing_new();
    return walk(entries, path, "", error) ? g_steal_pointer(&entries) : NULL;
}
