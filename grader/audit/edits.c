#include "audit/edits.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/error.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define LARGEST_FILE (1 << 20)

typedef struct {
    GPtrArray *variants;
    variant *top;     /* what stands above the first variant */
    variant *current; /* `top` until then */
    hunk *open;       /* the hunk that the previous line belonged to, or NULL */
    size_t line;
} reader;

static variant *variant_new(const char *name, size_t line)
{
    variant *self = g_new0(variant, 1);
    self->name = g_strdup(name);
    self->line = line;
    self->hunks = g_ptr_array_new_with_free_func((GDestroyNotify)hunk_free);
    return self;
}

static void variant_free(variant *self)
{
    g_free(self->name);
    g_free(self->base);
    labels_clear(&self->labels);
    g_ptr_array_unref(self->hunks);
    g_free(self);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(variant, variant_free)

static bool start_variant(reader *self, const char *name, GError **error)
{
    if (!g_regex_match_simple("^[A-Za-z0-9_-]+$", name, G_REGEX_RAW, 0))
        return error_set(error, "after == comes a name of letters, digits, - and _");
    self->current = variant_new(name, self->line);
    g_ptr_array_add(self->variants, self->current);
    return true;
}

static bool add_edit(reader *self, const char *line, GError **error)
{
    if (self->current == self->top)
        return error_set(error, "an edit must come after a line \"== name\"");
    if (!self->open) {
        self->open = hunk_new(self->line);
        g_ptr_array_add(self->current->hunks, self->open);
    }
    g_ptr_array_add(self->open->lines,
                    g_strdup_printf("%c%s", *line == '\t' ? ' ' : *line, line + 1));
    return true;
}

static bool set_label(variant *target, char *line, GError **error)
{
    char *value = strchr(line, ':');
    if (!value)
        return error_set(error, "expected \"== name\", \"key: value\", or a line that starts with "
                                "-, +, a space or #");
    *value++ = '\0';
    label which = labels_find(g_strchomp(line));
    if (which != LABEL_COUNT)
        return labels_set(&target->labels, which, g_strstrip(value), error);
    if (g_ascii_strcasecmp(line, "base") != 0)
        return error_set(error, "there is no label \"%s\"", line);
    if (target->base || !*g_strstrip(value))
        return error_set(error, "a variant has one base");
    target->base = g_strdup(value);
    return true;
}

static bool read_line(reader *self, char *line, GError **error)
{
    if (*line == '#')
        return true;
    if (*line && strchr("-+ \t", *line))
        return add_edit(self, line, error);
    self->open = NULL;
    if (g_str_has_prefix(line, "=="))
        return start_variant(self, g_strchug(line + 2), error);
    return !*line || set_label(self->current, line, error);
}

static bool complete(variant *self, const variant *top, const char *path, GError **error)
{
    g_auto(labels) own = self->labels;
    self->labels = (labels){0};
    labels_override(&self->labels, &top->labels);
    labels_override(&self->labels, &own);
    if (!self->base)
        self->base = g_strdup(top->base);
    if (!self->base || self->hunks->len == 0)
        return error_set(error, "%s:%zu: %s has no %s", path, self->line, self->name,
                         self->base ? "edit" : "base");
    return true;
}

static char *read_text(const char *path, GError **error)
{
    struct stat status;
    g_autofree char *text = NULL;
    size_t length;
    if (stat(path, &status) != 0)
        error_set(error, "cannot read %s: %s", path, g_strerror(errno));
    else if (!S_ISREG(status.st_mode) || status.st_size > LARGEST_FILE)
        error_set(error, "%s must be a file of at most 1 MB", path);
    else if (!g_file_get_contents(path, &text, &length, error))
        return NULL;
    else if (strlen(text) != length)
        error_set(error, "%s is not plain text; save it as UTF-8", path);
    else
        return g_steal_pointer(&text);
    return NULL;
}

static bool read_all(reader *self, const char *text, const char *path, GError **error)
{
    if (g_str_has_prefix(text, BYTE_ORDER_MARK))
        text += strlen(BYTE_ORDER_MARK);
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    for (self->line = 1; lines[self->line - 1]; self->line++) {
        if (!read_line(self, g_strchomp(lines[self->line - 1]), error)) {
            g_prefix_error(error, "%s:%zu: ", path, self->line);
            return false;
        }
    }
    for (guint i = 0; i < self->variants->len; i++)
        if (!complete(self->variants->pdata[i], self->top, path, error))
            return false;
    return self->variants->len > 0 || error_set(error, "%s has no line \"== name\"", path);
}

GPtrArray *edits_read(const char *path, GError **error)
{
    g_autofree char *text = read_text(path, error);
    g_autoptr(GPtrArray) variants = g_ptr_array_new_with_free_func((GDestroyNotify)variant_free);
    g_autoptr(variant) top = variant_new(NULL, 0);
    reader self = {.variants = variants, .top = top, .current = top};
    return text && read_all(&self, text, path, error) ? g_steal_pointer(&variants) : NULL;
}
