#include "verify/shrink.h"
#include "specimen.h"

typedef struct {
    bool (*fails)(const dataset *data);
    int budget;
    dataset *kept;
} search;

static shrink_answer try_candidate(const dataset *candidate, void *context)
{
    search *self = context;
    if (--self->budget < 0)
        return SHRINK_ENOUGH;
    if (!self->fails(candidate))
        return SHRINK_REJECT;
    dataset_free(self->kept);
    self->kept = dataset_dense_copy(candidate, candidate->n, false);
    return SHRINK_KEEP;
}

/* A positive example with a value of at least 2, and a negative one. */
static bool has_large_positive_and_a_negative(const dataset *data)
{
    bool large = false, negative = false;
    for (size_t k = 0; k < data->n * data->d; k++) {
        large |= data->x[k] >= 2 && data->y[k / data->d] > 0;
        negative |= data->y[k / data->d] < 0;
    }
    return large && negative;
}

static bool has_over_a_thousand_rows(const dataset *data)
{
    return data->n > 1000;
}

Test(verify_shrink, reaches_the_smallest_case_from_any_start)
{
    for (uint64_t seed = 0; seed < 50; seed++) {
        g_autoptr(dataset) data = generate_noisy(60, 8, 0.2, seed);
        for (size_t k = 0; k < data->n * data->d; k++)
            data->x[k] *= 9.7;
        search found = {has_large_positive_and_a_negative, 200, NULL};
        shrink_dataset(data, try_candidate, &found);
        g_autoptr(dataset) smallest = found.kept;
        cr_assert(smallest->n == 2 && smallest->d == 1);
        for (size_t i = 0; i < 2; i++)
            cr_assert(smallest->x[i] == (smallest->y[i] > 0 ? 2 : 0));
    }
}

Test(verify_shrink, finds_a_size_limit_in_few_runs_and_stops_when_told)
{
    g_autoptr(dataset) data = generate_noisy(1200, 3, 0.2, 1);
    search found = {has_over_a_thousand_rows, 25, NULL};
    shrink_dataset(data, try_candidate, &found);
    g_autoptr(dataset) smallest = found.kept;
    cr_assert(smallest->n == 1001 && smallest->d == 1);
    cr_assert_eq(found.budget, -1);
}
