#include "audit/hunk.h"

#include "base/error.h"

#define BLANKS " \t\r"

hunk *hunk_new(size_t line)
{
    hunk *self = g_new(hunk, 1);
    *self = (hunk){.line = line, .lines = g_ptr_array_new_with_free_func(g_free)};
    return self;
}

void hunk_free(hunk *self)
{
    g_ptr_array_unref(self->lines);
    g_free(self);
}

static char **lines_of(const source_file *file)
{
    size_t size;
    const char *bytes = g_bytes_get_data(file->content, &size);
    g_autofree char *text = g_strndup(size ? bytes : "", size);
    return g_strsplit_set(text, "\n", -1);
}

/* `wanted` has no blanks at its end. */
static bool is_same_code(const char *line, const char *wanted)
{
    line += strspn(line, BLANKS);
    wanted += strspn(wanted, BLANKS);
    size_t length = strlen(wanted);
    return strncmp(line, wanted, length) == 0 && !line[length + strspn(line + length, BLANKS)];
}

static bool matches_at(const hunk *self, char **lines)
{
    for (guint i = 0; i < self->lines->len; i++) {
        const char *edit = self->lines->pdata[i];
        if (edit[0] != '+' && (!*lines || !is_same_code(*lines++, edit + 1)))
            return false;
    }
    return true;
}

/* The least indented of the lines matched. */
static const char *outermost(const hunk *self, char **lines)
{
    const char *found = *lines;
    for (guint i = 0; i < self->lines->len; i++) {
        if (*(const char *)self->lines->pdata[i] == '+')
            continue;
        if (strspn(*lines, BLANKS) < strspn(found, BLANKS))
            found = *lines;
        lines++;
    }
    return found;
}

static GBytes *rewrite(const hunk *self, char **lines, size_t start)
{
    GString *text = g_string_new(NULL);
    const char *model = outermost(self, lines + start);
    int indentation = (int)strspn(model, " \t");
    const char *ending = g_str_has_suffix(model, "\r") ? "\r\n" : "\n";
    size_t next = 0;
    while (next < start)
        g_string_append_printf(text, "%s\n", lines[next++]);
    for (guint i = 0; i < self->lines->len; i++) {
        const char *edit = self->lines->pdata[i];
        if (edit[0] == '+')
            g_string_append_printf(text, "%.*s%s%s", indentation, model,
                                   edit + (edit[1] == ' ' ? 2 : 1), ending);
        else if (edit[0] == ' ')
            g_string_append_printf(text, "%s\n", lines[next]);
        next += edit[0] != '+';
    }
    g_autofree char *rest = g_strjoinv("\n", lines + next);
    return g_string_free_to_bytes(g_string_append(text, rest));
}

bool hunk_apply(const hunk *self, submission *sources, GError **error)
{
    size_t places = 0, start = 0;
    source_file *target = NULL;
    for (guint f = 0; f < sources->files->len; f++) {
        g_auto(GStrv) lines = lines_of(sources->files->pdata[f]);
        for (size_t i = 0; lines[i]; i++) {
            if (matches_at(self, lines + i)) {
                places++;
                target = sources->files->pdata[f];
                start = i;
            }
        }
    }
    if (places == 0)
        return error_set(error, "these lines are not in %s", sources->path);
    if (places > 1)
        return error_set(error, "these lines fit %zu places in %s; add a line around them", places,
                         sources->path);
    g_auto(GStrv) lines = lines_of(target);
    g_bytes_unref(target->content);
    target->content = rewrite(self, lines, start);
    return true;
}
