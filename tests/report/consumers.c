#include "tests/report/consumers.h"

json_t *consumer_validated(const char *platform, const char *path)
{
    g_autofree char *schema = g_strdup_printf("tests/report/schemas/%s.json", platform);
    /* The system's own Python is the one that has the packaged validator. */
    g_autoptr(outcome) validator = RUN("/usr/bin/python3", "-m", "jsonschema", "-i", path, schema);
    cr_assert_eq(validator->status, 0, "%s", validator->err);
    return json_load_file(path, JSON_REJECT_DUPLICATES, NULL);
}

json_t *consumer_autolab_scores(const char *feedback)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(feedback));
    const char *last = strrchr(trimmed, '\n');
    g_autoptr(GRegex) bare_key = g_regex_new("([[:alnum:]]+):", 0, 0, NULL);
    g_autofree char *line =
        g_regex_replace(bare_key, last ? last : trimmed, -1, 0, "\"\\1\":", 0, NULL);
    g_autoptr(json_t) parsed = json_loads(line, JSON_REJECT_DUPLICATES, NULL);
    cr_assert(json_is_object(json_object_get(parsed, "scores")), "no scores in:\n%s", feedback);
    return json_incref(json_object_get(parsed, "scores"));
}

json_int_t consumer_sum(json_t *collection, const char *key)
{
    json_int_t sum = 0;
    for (size_t i = 0; i < json_array_size(collection); i++)
        sum += json_integer_value(json_object_get(json_array_get(collection, i), key));
    for (void *at = json_object_iter(collection); at; at = json_object_iter_next(collection, at))
        sum += json_integer_value(json_object_iter_value(at));
    return sum;
}
