#include "tests/reference/examples.h"

dataset *examples_from(const char *text)
{
    read_report report;
    dataset *data = read_bytes("text", text, strlen(text), &(read_options){0}, &report);
    cr_assert(data, "%s in:\n%s", report.error, text);
    return data;
}

dataset *examples_of_course(const char *name)
{
    read_report report;
    dataset *data = read_dataset(support_course_file(name), &(read_options){0}, &report);
    cr_assert(data, "%s", report.error);
    return data;
}

dataset *examples_sparse(const dataset *data)
{
    dataset *copy = dataset_new_sparse(data->n, data->d, data->n * data->d);
    size_t entries = 0;
    for (size_t i = 0; i < data->n; i++) {
        for (size_t j = 0; j < data->d; j++) {
            copy->column[entries] = (uint32_t)j;
            copy->value[entries] = data->x[i * data->d + j];
            entries += copy->value[entries] != 0;
        }
        copy->row_start[i + 1] = entries;
        copy->y[i] = data->y[i];
    }
    return copy;
}

json_t *examples_json(const char *const *argv)
{
    g_autoptr(outcome) finished = support_run(argv);
    cr_assert(finished->status == 0, "%s", finished->err);
    return support_json(finished);
}

double examples_number(json_t *object, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", 0);
    for (char **key = keys; *key; key++)
        object = json_is_array(object) ? json_array_get(object, g_ascii_strtoull(*key, NULL, 10))
                                       : json_object_get(object, *key);
    cr_assert(json_is_number(object), "no number at %s", path);
    return json_number_value(object);
}

static bool agree(double actual, double expected)
{
    return fabs(actual - expected) <= 1e-9 * fabs(expected) + 1e-12;
}

void examples_compare(const double *actual, const double *expected, size_t count, int line)
{
    for (size_t k = 0; k < count; k++)
        cr_assert(agree(actual[k], expected[k]), "line %d: entry %zu is %.12g, not %.12g", line, k,
                  actual[k], expected[k]);
}

void examples_compare_json(json_t *object, const char *paths, const double *expected)
{
    g_auto(GStrv) each = g_strsplit(paths, " ", 0);
    for (size_t k = 0; each[k]; k++) {
        double actual = examples_number(object, each[k]);
        cr_assert(agree(actual, expected[k]), "%s is %.12g, not %.12g", each[k], actual,
                  expected[k]);
    }
}
