#include "class/sheets/directory.h"

/* In each table, a key that fits several people leads to NULL. */
struct directory {
    course_site site;
    GHashTable *numbers;
    GHashTable *ids; /* numbers and logins */
    GHashTable *names;
};

char *directory_name_key(const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    g_autofree char *composed = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
    GString *key = g_string_new(NULL);
    for (const char *at = composed; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(key, g_utf8_get_char(at));
    return g_string_free(key, FALSE);
}

/* Takes over `key`. */
static void enter(GHashTable *table, char *key, const export_row *person)
{
    void *known = NULL;
    bool shared = g_hash_table_lookup_extended(table, key, NULL, &known) && known != person;
    g_hash_table_insert(table, key, shared || !*key ? NULL : (void *)person);
}

static void enter_person(directory *self, const export_row *person)
{
    enter(self->numbers, g_strdup(person->number), person);
    enter(self->ids, g_utf8_casefold(person->number, -1), person);
    enter(self->names, directory_name_key(person->name), person);
    for (guint i = 0; i < person->logins->len; i++) {
        const char *login = person->logins->pdata[i];
        enter(self->ids, g_utf8_casefold(login, -1), person);
        enter(self->ids, g_utf8_casefold(login, (gssize)strcspn(login, "@")), person);
    }
}

directory *directory_new(const export *book)
{
    directory *self = g_new(directory, 1);
    *self = (directory){book->site, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (guint i = 0; i < book->people->len; i++)
        if (!directory_by_number(self, ((export_row *)book->people->pdata[i])->number))
            enter_person(self, book->people->pdata[i]);
    return self;
}

void directory_free(directory *self)
{
    g_hash_table_unref(self->numbers);
    g_hash_table_unref(self->ids);
    g_hash_table_unref(self->names);
    g_free(self);
}

const export_row *directory_by_number(const directory *self, const char *number)
{
    return g_hash_table_lookup(self->numbers, number);
}

const export_row *directory_find(const directory *self, const char *text)
{
    g_autofree char *id = g_utf8_casefold(text, -1);
    g_autofree char *name = directory_name_key(text);
    bool is_id = g_hash_table_contains(self->ids, id);
    return g_hash_table_lookup(is_id ? self->ids : self->names, is_id ? id : name);
}

/* One site's numbers mean nothing in another's sheet. */
const export_row *directory_find_author(const directory *self, const student *who)
{
    if (who->site == self->site)
        return who->user_id ? directory_by_number(self, who->user_id) : NULL;
    return directory_find(self, g_strcmp0(who->id, who->user_id) == 0 ? who->name : who->id);
}
