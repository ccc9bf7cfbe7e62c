#include "class/intake/definitions.h"

#include <stdbool.h>

/* What has been seen of the declaration being read. */
typedef struct {
    const char *word, *name;
    size_t word_length, name_length;
    bool is_static;
    char last; /* the latest character that counts */
    long braces, brackets;
} scan;

static const char *skip_until(const char *at, char closer)
{
    for (at++; *at && *at != closer && *at != '\n'; at++)
        if (*at == '\\' && at[1])
            at += at[1] == '\r' && at[2] ? 2 : 1;
    return *at ? at + 1 : at;
}

/* Past a comment, a literal or a directive that starts here; `at` itself where none does. */
static const char *skip_non_code(const char *at)
{
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    if (at[0] == '#' || (at[0] == '/' && at[1] == '/'))
        return skip_until(at, '\n');
    return *at == '"' || *at == '\'' ? skip_until(at, *at) : at;
}

static const char *read_word(scan *state, const char *at)
{
    state->word = at;
    while (g_ascii_isalnum(*at) || *at == '_')
        at++;
    state->word_length = (size_t)(at - state->word);
    if (state->braces == 0 && state->brackets == 0 && state->word_length == strlen("static"))
        state->is_static |= g_str_has_prefix(state->word, "static");
    state->last = 'a';
    return at;
}

static void read_symbol(scan *state, char symbol, GHashTable *names)
{
    if (symbol == '(' && state->braces == 0 && state->brackets == 0) {
        state->name = state->word;
        state->name_length = state->word_length;
    }
    if (symbol == '{' && state->braces == 0 && state->last == ')' && state->name &&
        !state->is_static)
        g_hash_table_add(names, g_strndup(state->name, state->name_length));
    state->braces += (symbol == '{') - (symbol == '}');
    state->brackets += (symbol == '(') - (symbol == ')');
    if (state->braces <= 0 && (symbol == ';' || symbol == '}'))
        *state = (scan){0};
    state->last = symbol;
}

GHashTable *definitions_find(const char *text)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    scan state = {0};
    for (const char *at = text; *at;) {
        const char *next = skip_non_code(at);
        if (next != at)
            at = next;
        else if (g_ascii_isspace(*at))
            at++;
        else if (g_ascii_isalnum(*at) || *at == '_')
            at = read_word(&state, at);
        else
            read_symbol(&state, *at++, names);
    }
    g_hash_table_remove(names, "main");
    return names;
}
