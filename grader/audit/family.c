#include "audit/family.h"

#include "audit/corpus.h"
#include "base/home.h"
#include "grade/grade.h"

static GPtrArray *named_specs(const GPtrArray *examples)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < examples->len; i++) {
        const example *program = examples->pdata[i];
        for (char **name = program->labels.words[LABEL_SPECS]; name && *name; name++)
            if (!g_ptr_array_find_with_equal_func(names, *name, g_str_equal, NULL))
                g_ptr_array_add(names, *name);
    }
    return names;
}

static bool is_named(GPtrArray *names, const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_ptr_array_find_with_equal_func(names, lower, g_str_equal, NULL);
}

/* Adds the check ids, conventions and varied options, and returns how many there are. */
static size_t add_traits(GHashTable *traits, const assignment *spec)
{
    for (guint i = 0; i < spec->checks->len; i++) {
        const assignment_check *check = spec->checks->pdata[i];
        g_hash_table_add(traits, g_strconcat("check ", check->id, NULL));
    }
    for (guint i = 0; i < spec->sign0->len; i++)
        g_hash_table_add(traits, g_strconcat("sign0 ", spec->sign0->pdata[i], NULL));
    for (guint i = 0; i < spec->varies->len; i++)
        g_hash_table_add(traits, g_strconcat("varies ", spec->varies->pdata[i], NULL));
    return spec->checks->len + spec->sign0->len + spec->varies->len;
}

/* The share of all their traits that both specs have; 0 where `name` is not a shipped spec. */
static double likeness(const assignment *spec, const char *name)
{
    g_autofree char *relative = g_strdup_printf("specs/%s.lua", name);
    g_autofree char *path = home_path(relative);
    grade_options options = {.spec = path};
    g_autoptr(grader) shipped = grader_open(&options, NULL);
    if (!shipped)
        return 0;
    g_autoptr(GHashTable) traits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t added = add_traits(traits, spec) + add_traits(traits, grader_assignment(shipped));
    size_t distinct = g_hash_table_size(traits);
    return (double)(added - distinct) / (double)distinct;
}

char *family_find(const assignment *spec, const GPtrArray *examples)
{
    g_autoptr(GPtrArray) names = named_specs(examples);
    if (is_named(names, spec->name))
        return g_strdup(spec->name);
    for (guint i = 0; i < spec->extends->len; i++)
        if (is_named(names, spec->extends->pdata[i]))
            return g_strdup(spec->extends->pdata[i]);
    const char *nearest = spec->name;
    double best = 0;
    for (guint i = 0; i < names->len; i++) {
        double share = likeness(spec, names->pdata[i]);
        if (share > best) {
            best = share;
            nearest = names->pdata[i];
        }
    }
    return g_strdup(nearest);
}
