/* Any bytes give either a message or a sound data set, on which the margin's solver ends. The last
 * byte chooses the options. */
#include "reference/data/read.h"

#include <assert.h>
#include <math.h>

#include "reference/data/inputs.h"
#include "reference/data/margin.h"

static void check_row(const dataset *data, size_t i)
{
    dataset_row row = dataset_row_at(data, i);
    for (size_t k = 0; k < row.count; k++) {
        assert(fabs(row.value[k]) <= READ_LARGEST_VALUE && dataset_column(row, k) < data->d);
        assert(k == 0 || dataset_column(row, k - 1) < dataset_column(row, k));
    }
}

static void check_margin(const dataset *data, bool normalize)
{
    inputs *seen = inputs_new(data, &(inputs_options){1, 1, normalize}, NULL);
    margin found;
    if (seen && margin_solve(seen->data, seen->x0, &found)) {
        assert(found.separable ? found.bound >= 1 : found.hull_weights != NULL);
        margin_clear(&found);
    }
    inputs_free(seen);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    unsigned choice = length > 0 ? bytes[--length] : 0;
    const read_options options = {.positive = choice & 16 ? "1" : NULL,
                                  .label_column = choice & 32 ? (choice & 1 ? "1" : "y") : NULL,
                                  .rows = choice & 64 ? 2 : 0,
                                  .multiclass = choice & 128};
    static read_report report;
    dataset *data = read_bytes("input", (const char *)bytes, length, &options, &report);
    assert(!data == (report.error[0] != '\0'));
    if (!data)
        return 0;
    assert(data->n > 0 && data->d > 0);
    for (size_t i = 0; i < data->n; i++) {
        int y = data->y[i];
        assert(options.multiclass ? y >= 0 && (size_t)y < report.label_count : y == 1 || y == -1);
        check_row(data, i);
    }
    if (!options.multiclass && data->d < 10000)
        check_margin(data, choice & 2);
    dataset_free(data);
    return 0;
}
