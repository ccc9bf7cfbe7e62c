#include "class/intake/names.h"

#include "base/text.h"

enum { LONGEST_NAME = 200, KEPT_CHARACTERS = 20 };

static const char *find_suffix(const char *name, const char *const *suffixes)
{
    size_t length = strlen(name);
    for (; *suffixes; suffixes++)
        if (length > strlen(*suffixes) &&
            g_ascii_strcasecmp(name + length - strlen(*suffixes), *suffixes) == 0)
            return name + length - strlen(*suffixes);
    return NULL;
}

static const char *archive_suffix(const char *name)
{
    static const char *const suffixes[] = {".zip",    ".tar",     ".tar.gz", ".tgz", ".tar.bz2",
                                           ".tar.xz", ".tar.zst", ".7z",     ".rar", NULL};
    return find_suffix(name, suffixes);
}

bool names_is_c_file(const char *name)
{
    return find_suffix(name, (const char *const[]){".c", NULL});
}

bool names_is_source(const char *name)
{
    return find_suffix(name, (const char *const[]){".c", ".h", ".inc", NULL});
}

bool names_is_archive(const char *name)
{
    return archive_suffix(name);
}

bool names_is_litter(const char *name)
{
    static const char *const litter[] = {"__MACOSX", "Thumbs.db", "desktop.ini", "CMakeFiles",
                                         NULL};
    return name[0] == '.' || g_strv_contains(litter, name);
}

char *names_stem(const char *name)
{
    const char *end = names_is_archive(name) ? archive_suffix(name) : strrchr(name, '.');
    return end ? g_strndup(name, (gsize)(end - name)) : g_strdup(name);
}

static bool is_printable(const char *bytes, size_t length)
{
    g_autofree char *original = g_strndup(bytes, length);
    g_autofree char *shown = text_one_line(original);
    return g_str_equal(original, shown);
}

char *names_printable(const char *bytes)
{
    if (is_printable(bytes, strlen(bytes)))
        return g_strdup(bytes);
    GString *name = g_string_new(NULL);
    while (*bytes) {
        size_t length = strnlen(bytes, (size_t)g_utf8_skip[(guchar)*bytes]);
        if (is_printable(bytes, length)) {
            g_string_append_len(name, bytes, (gssize)length);
            bytes += length;
        } else {
            g_string_append_printf(name, "%%%02X", (guchar)*bytes++);
        }
    }
    return g_string_free(name, FALSE);
}

char *names_shortened(const char *name)
{
    if (strlen(name) <= LONGEST_NAME)
        return g_strdup(name);
    g_autofree char *start = g_utf8_substring(name, 0, KEPT_CHARACTERS);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    return g_strdup_printf("%s~%.12s~%s", start, hash,
                           g_utf8_offset_to_pointer(name + strlen(name), -KEPT_CHARACTERS));
}

/* Canvas writes a text entry or a link as a page, which has no number. */
#define UPLOAD "_(?:(?<upload>[1-9][0-9]*)_|(?=(?:text|link)\\.html$)))(?<file>.+)$"
#define USER "(?<user>[1-9][0-9]*)"

/* The first that matches counts. */
static const struct {
    course_site site;
    const char *pattern;
} forms[] = {
    {SITE_MOODLE, "^(?<prefix>(?<name>.*?)_" USER "_assignsubmission_)[a-z]+_?(?<file>.*)$"},
    {SITE_CANVAS, "^(?<prefix>(?<name>.+?)#_" USER UPLOAD},
    {SITE_CANVAS, "^(?<prefix>(?<login>[^#]+)#_(?<name>.*?)_" USER UPLOAD},
    {SITE_CANVAS, "^(?<prefix>(?<late>LATE_)?anon_(?<user>[A-Za-z0-9]+)" UPLOAD},
    {SITE_CANVAS, "^(?<prefix>(?<name>.*?)(?<late>_LATE|_late)?_" USER UPLOAD},
};

static GRegex *form_regex(size_t form)
{
    static GRegex *compiled[G_N_ELEMENTS(forms)];
    if (!compiled[form])
        compiled[form] = g_regex_new(forms[form].pattern, 0, 0, NULL);
    return compiled[form];
}

/* NULL where the form has no such part, or it is empty. */
static char *fetch(const GMatchInfo *match, const char *part)
{
    g_autofree char *text = g_match_info_fetch_named(match, part);
    return text && *text ? g_steal_pointer(&text) : NULL;
}

static site_name *read_match(const GMatchInfo *match, course_site site)
{
    g_autofree char *late = fetch(match, "late");
    g_autofree char *upload = fetch(match, "upload");
    g_autofree char *prefix = fetch(match, "prefix");
    g_autofree char *file = fetch(match, "file");
    site_name parsed = {.site = site,
                        .login = fetch(match, "login"),
                        .name = fetch(match, "name"),
                        .user_id = fetch(match, "user"),
                        .late = late != NULL,
                        .upload = upload ? g_ascii_strtoull(upload, NULL, 10) : 0,
                        .prefix = g_strconcat(prefix, site == SITE_MOODLE ? "file_/" : "", NULL),
                        .file = g_strdup(file ? file : "")};
    return g_memdup2(&parsed, sizeof parsed);
}

site_name *names_parse(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(form_regex(i), name, 0, &match))
            return read_match(match, forms[i].site);
    }
    return NULL;
}

void names_free(site_name *parsed)
{
    g_free(parsed->login);
    g_free(parsed->name);
    g_free(parsed->user_id);
    g_free(parsed->prefix);
    g_free(parsed->file);
    g_free(parsed);
}
