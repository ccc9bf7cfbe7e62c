#include "audit/labels.h"

#include "base/error.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define OPTIONS "x0|eta|max_updates|order|patience|until_correct"

static const struct {
    const char *key;
    bool several;
    const char *pattern; /* of one word */
    const char *wanted;  /* the same for people, where the pattern is not a plain list */
} known[LABEL_COUNT] = {
    [LABEL_DIAGNOSIS] = {"diagnosis", false, "[a-z0-9_-]+", "one id, or none"},
    [LABEL_SPECS] = {"specs", true, "[^/*]+", "names of specs"},
    [LABEL_SIGN0] = {"sign0", false, "mistake|negative|positive|random", NULL},
    [LABEL_NEEDS] = {"needs", true, "pla_train|pocket_train|pla_predict|" OPTIONS, NULL},
    [LABEL_IGNORES] = {"ignores", true, OPTIONS, NULL},
    [LABEL_MAX_N] = {"max_n", false, "[0-9]{1,9}", "a whole number"},
    [LABEL_MAX_D] = {"max_d", false, "[0-9]{1,9}", "a whole number"},
};

label labels_find(const char *key)
{
    label which = 0;
    while (which < LABEL_COUNT && g_ascii_strcasecmp(key, known[which].key) != 0)
        which++;
    return which;
}

static char **split_words(const char *value)
{
    g_autofree char *lower = g_ascii_strdown(value, -1);
    g_auto(GStrv) parts = g_strsplit_set(lower, " \t\r,;", -1);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **part = parts; *part; part++)
        if (**part)
            g_strv_builder_add(words, *part);
    return g_strv_builder_end(words);
}

static bool is_valid(label which, char **words)
{
    g_autofree char *whole = g_strdup_printf("^(%s)$", known[which].pattern);
    for (char **word = words; *word; word++)
        if (!g_regex_match_simple(whole, *word, G_REGEX_RAW, 0))
            return false;
    return words[0] && (known[which].several || !words[1]);
}

bool labels_set(labels *self, label which, const char *value, GError **error)
{
    g_auto(GStrv) words = split_words(value);
    if (!is_valid(which, words))
        return error_set(error, "%s takes %s, not \"%s\"", known[which].key,
                         known[which].wanted ? known[which].wanted : known[which].pattern, value);
    if (self->words[which])
        return error_set(error, "%s is given twice", known[which].key);
    self->words[which] = g_steal_pointer(&words);
    return true;
}

void labels_override(labels *self, const labels *other)
{
    for (label which = 0; which < LABEL_COUNT; which++) {
        if (other->words[which]) {
            g_strfreev(self->words[which]);
            self->words[which] = g_strdupv(other->words[which]);
        }
    }
}

const char *labels_word(const labels *self, label which)
{
    return self->words[which] ? self->words[which][0] : NULL;
}

static char *text_of(GBytes *source)
{
    size_t size;
    const char *bytes = g_bytes_get_data(source, &size);
    return g_strndup(size ? bytes : "", size);
}

size_t labels_comment_length(GBytes *source)
{
    g_autofree char *text = text_of(source);
    const char *at = text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    for (;;) {
        at += strspn(at, " \t\r\n");
        const char *end = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
        if (end)
            at = end + 2;
        else if (strncmp(at, "//", 2) == 0)
            at += strcspn(at, "\n");
        else
            return (size_t)(at - text);
    }
}

static bool read_comment_line(labels *self, char *line, GError **error)
{
    char *key = line + strspn(line, BYTE_ORDER_MARK " \t/*");
    char *value = strchr(key, ':');
    if (!value)
        return true;
    *value++ = '\0';
    char *close = strstr(value, "*/");
    if (close)
        *close = '\0';
    label which = labels_find(g_strchomp(key));
    return which == LABEL_COUNT || labels_set(self, which, g_strstrip(value), error);
}

bool labels_read_comment(labels *self, GBytes *source, const char *path, GError **error)
{
    g_autofree char *comment = text_of(source);
    comment[labels_comment_length(source)] = '\0';
    g_auto(GStrv) lines = g_strsplit_set(comment, "\n", -1);
    for (size_t i = 0; lines[i]; i++) {
        if (!read_comment_line(self, lines[i], error)) {
            g_prefix_error(error, "%s:%zu: ", path, i + 1);
            return false;
        }
    }
    return true;
}

char *labels_to_comment(const labels *self, const char *title)
{
    GString *comment = g_string_new(NULL);
    g_string_printf(comment, "/* %s\n *\n", title);
    for (label which = 0; which < LABEL_COUNT; which++) {
        if (self->words[which]) {
            g_autofree char *value = g_strjoinv(" ", self->words[which]);
            g_string_append_printf(comment, " * %s: %s\n", known[which].key, value);
        }
    }
    return g_string_free(g_string_append(comment, " */\n"), FALSE);
}

void labels_clear(labels *self)
{
    for (label which = 0; which < LABEL_COUNT; which++)
        g_clear_pointer(&self->words[which], g_strfreev);
}
