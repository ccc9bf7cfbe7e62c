#include "class/intake/roster.h"

#include "base/error.h"
#include "class/files.h"
#include "class/intake/download.h"
#include "class/intake/names.h"
#include "class/remarks.h"

/* A student while the download is read, before the id is settled. */
typedef struct {
    student *who;
    GPtrArray *entries;
    guint64 latest_upload;
    bool has_login;
} owner;

typedef struct {
    GHashTable *by_key;
    GPtrArray *owners;
} owners;

static owner *owner_for(owners *all, course_site site, const char *id)
{
    g_autofree char *key = g_strdup_printf("%d/%s", site, id);
    owner *found = g_hash_table_lookup(all->by_key, key);
    if (!found) {
        found = g_new0(owner, 1);
        found->who = student_new(id);
        found->who->site = site;
        found->entries = listing_new();
        g_hash_table_insert(all->by_key, g_steal_pointer(&key), found);
        g_ptr_array_add(all->owners, found);
    }
    return found;
}

static void set_text(char **field, const char *text)
{
    g_free(*field);
    *field = g_strdup(text);
}

/* NTU COOL's form of a name, which has a login, says more than Canvas's for the same user. */
static void learn_identity(owner *found, const site_name *parsed)
{
    student *who = found->who;
    set_text(&who->user_id, parsed->user_id);
    if (parsed->login && parsed->login[0] != '.') {
        set_text(&who->id, parsed->login);
        found->has_login = true;
    }
    if (parsed->login || !found->has_login)
        set_text(&who->name, parsed->name);
    if (parsed->upload >= found->latest_upload) {
        found->latest_upload = parsed->upload;
        set_text(&who->upload_prefix, parsed->prefix);
        who->late = parsed->late;
    }
}

static void place_site_entry(owners *all, const entry *item, const site_name *parsed,
                             const char *rest)
{
    owner *found = owner_for(all, parsed->site, parsed->user_id);
    learn_identity(found, parsed);
    g_autofree char *name = g_strconcat(parsed->file, rest + (*rest && !*parsed->file), NULL);
    if (!names_is_litter(name))
        listing_add(found->entries, name, item)->upload = parsed->upload;
}

/* What staff keep beside submissions. Any other file may be all that some student handed in. */
static bool is_staff_file(const char *name)
{
    return g_regex_match_simple("^(readme|makefile|license)(\\.|$)|^(pla\\.h|index\\.html)$|"
                                "\\.(csv|tsv|xlsx?|json|lua|md|ya?ml|log|sh|dat)$",
                                name, G_REGEX_CASELESS, 0);
}

static bool place_entry(owners *all, const entry *item, bool from_site)
{
    const char *rest = strchrnul(item->name, '/');
    g_autofree char *first = g_strndup(item->name, (gsize)(rest - item->name));
    g_autoptr(site_name) parsed = names_parse(first);
    if (parsed) {
        place_site_entry(all, item, parsed, rest);
        return true;
    }
    bool may_be_code = *rest || names_is_c_file(first) || names_is_archive(first);
    if (item->stray || (!may_be_code && (from_site || is_staff_file(first))))
        return false;
    g_autofree char *id = *rest ? g_strdup(first) : names_stem(first);
    listing_add(owner_for(all, SITE_NONE, id)->entries, *rest ? rest + 1 : first, item);
    return true;
}

static bool has_site_names(const GPtrArray *entries)
{
    for (guint i = 0; i < entries->len; i++) {
        const char *name = ((entry *)entries->pdata[i])->name;
        g_autofree char *first = g_strndup(name, strcspn(name, "/"));
        g_autoptr(site_name) parsed = names_parse(first);
        if (parsed)
            return true;
    }
    return false;
}

/* Logins are cut at the @, so two users can share one. */
static void settle_id(roster *class, student *who)
{
    g_autofree char *wanted = g_steal_pointer(&who->id);
    who->id = names_shortened(wanted);
    if (!who->name)
        who->name = g_strdup(wanted);
    for (int copy = 2; g_hash_table_contains(class->handed_in, who->id); copy++) {
        g_autofree char *numbered = g_strdup_printf("%s~%d", wanted, copy);
        g_free(who->id);
        who->id = names_shortened(numbered);
        if (copy == 2)
            remarks_add(who->problems, "Another submission also has the id %s.", wanted);
    }
}

static void enrol(roster *class, student *who, GPtrArray *entries)
{
    settle_id(class, who);
    g_hash_table_insert(class->handed_in, g_strdup(who->id), entries);
    g_ptr_array_add(class->students, who);
}

/* A site's students come first, so that they keep their ids whatever is added to the download. */
static int compare_owners(const void *a, const void *b)
{
    const student *first = (*(owner *const *)a)->who, *second = (*(owner *const *)b)->who;
    return g_strcmp0(second->user_id, first->user_id);
}

/* Outside a site's download, ann-1.c beside ann.c may be a resubmission or another student. */
static void report_namesakes(const roster *class)
{
    g_autoptr(GRegex) numbered = g_regex_new("(-\\d| ?\\(\\d+\\))$", 0, 0, NULL);
    for (guint i = 0; i < class->students->len; i++) {
        const student *who = class->students->pdata[i];
        g_autofree char *stem = g_regex_replace_literal(numbered, who->id, -1, 0, "", 0, NULL);
        student *first = stem ? student_find(class->students, stem) : NULL;
        if (first && first != who)
            remarks_add(first->problems, "%s has a row of its own, but may be a resubmission.",
                        who->id);
    }
}

static void place_entries(roster *class, const GPtrArray *entries)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    bool from_site = has_site_names(entries);
    for (guint i = 0; i < entries->len; i++) {
        const entry *item = entries->pdata[i];
        if (!place_entry(&(owners){by_key, found}, item, from_site))
            remarks_add(class->left_out, "%s %s", item->name,
                        item->refusal ? item->refusal : "is not a submission");
    }
    g_ptr_array_sort(found, compare_owners);
    for (guint i = 0; i < found->len; i++)
        enrol(class, ((owner *)found->pdata[i])->who, ((owner *)found->pdata[i])->entries);
    student_list_sort(class->students);
    report_namesakes(class);
}

roster *roster_read(const char *path, const char *scratch, GError **error)
{
    g_autoptr(GPtrArray) entries = download_open(path, scratch, error);
    if (!entries)
        return NULL;
    g_autoptr(roster) class = g_new0(roster, 1);
    class->students = student_list_new();
    class->handed_in =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    class->left_out = remarks_new();
    place_entries(class, entries);
    if (class->students->len > 0)
        return g_steal_pointer(&class);
    error_set(error, "%s holds no submissions", path);
    return NULL;
}

static bool replace_one(roster *class, const char *name, const char *folder, GError **error)
{
    g_autofree char *id = names_printable(name);
    GPtrArray *entries = listing_of_folder(folder, error);
    if (!entries)
        return false;
    g_autoptr(GHashTable) index = student_index_new(class->students);
    student *who = student_index_find(index, id);
    if (who) {
        g_hash_table_insert(class->handed_in, g_strdup(who->id), entries);
    } else {
        who = student_new(id);
        enrol(class, who, entries);
        student_list_sort(class->students);
    }
    remarks_add(who->notes, "The staff supplied the files that were graded.");
    return true;
}

bool roster_replace(roster *class, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GPtrArray) names = files_names(path, error);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *folder = g_build_filename(path, names->pdata[i], NULL);
        if (!names_is_litter(names->pdata[i]) &&
            !replace_one(class, names->pdata[i], folder, error))
            return false;
    }
    return names != NULL;
}

char *roster_hash(const roster *class)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < class->students->len; i++) {
        const char *id = ((student *)class->students->pdata[i])->id;
        g_checksum_update(sum, (const guchar *)id, (gssize)strlen(id) + 1);
    }
    return g_strdup(g_checksum_get_string(sum));
}

void roster_free(roster *class)
{
    g_ptr_array_unref(class->students);
    g_hash_table_unref(class->handed_in);
    g_ptr_array_unref(class->left_out);
    g_free(class);
}
