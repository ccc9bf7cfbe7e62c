#include "inputs.h"

#include <math.h>
#include <stdlib.h>

#include "vector.h"

/* Returns the highest slot, in `features`. */
static uint32_t *choose_slots(const dataset *file, bool x0_is_feature, size_t *features)
{
    size_t used = file->d;
    uint32_t *slot =
        file->x ? calloc(file->d + 1, sizeof *slot) : dataset_number_columns(file, file->n, &used);
    for (size_t j = 0; slot && j < file->d; j++)
        if (file->x || slot[j])
            slot[j] = (file->x ? (uint32_t)j + 1 : slot[j]) + x0_is_feature;
    *features = used + x0_is_feature;
    return slot;
}

static uint32_t *borrow_slots(const dataset *file, const inputs *training)
{
    uint32_t *slot = calloc(file->d + 1, sizeof *slot);
    for (size_t j = 0; slot && j < file->d && j < training->d; j++)
        slot[j] = training->slot[j];
    return slot;
}

static void put(dataset *data, size_t i, uint32_t slot, double value)
{
    if (slot == 0)
        return;
    if (data->x) {
        data->x[i * data->d + slot - 1] = value;
        return;
    }
    size_t entry = data->row_start[i + 1]++;
    data->column[entry] = slot - 1;
    data->value[entry] = value;
}

static void copy_row(inputs *seen, const dataset *file, size_t i, const inputs_options *options)
{
    dataset *data = seen->data;
    dataset_row row = dataset_row_at(file, i);
    double length = 0;
    if (options->normalize)
        length = sqrt(options->x0 * options->x0 + vector_dot(row.value, row.value, row.count));
    double divisor = length > 0 ? length : 1;
    data->y[i] = file->y[i];
    if (!data->x)
        data->row_start[i + 1] = data->row_start[i];
    put(data, i, seen->x0_is_feature, options->x0 / divisor * options->scale);
    for (size_t k = 0; k < row.count; k++)
        put(data, i, seen->slot[dataset_column(row, k)], row.value[k] / divisor * options->scale);
}

inputs *inputs_new(const dataset *file, const inputs_options *options, const inputs *training)
{
    inputs *seen = calloc(1, sizeof *seen);
    if (!seen)
        return NULL;
    size_t features = training ? training->data->d : 0;
    seen->d = file->d;
    seen->x0_is_feature = options->normalize;
    seen->x0 = options->normalize ? 0 : options->x0 * options->scale;
    seen->slot =
        training ? borrow_slots(file, training) : choose_slots(file, options->normalize, &features);
    seen->data = file->x ? dataset_new(file->n, features)
                         : dataset_new_sparse(file->n, features, dataset_entries(file) + file->n);
    if (!seen->slot || !seen->data) {
        inputs_free(seen);
        return NULL;
    }
    for (size_t i = 0; i < file->n; i++)
        copy_row(seen, file, i, options);
    return seen;
}

void inputs_file_weights(const inputs *seen, const double *w, double *file_w)
{
    file_w[0] = w[seen->x0_is_feature];
    for (size_t j = 0; j < seen->d; j++)
        file_w[j + 1] = seen->slot[j] ? w[seen->slot[j]] : 0;
}

void inputs_free(inputs *seen)
{
    if (!seen)
        return;
    dataset_free(seen->data);
    free(seen->slot);
    free(seen);
}
