/* Puts a data set into the solvers' form, and their answer back into the data's own terms. */
#include "margin.h"

#include <math.h>
#include <stdlib.h>

#include "solvers/solver.h"

/* The most numbers in the active-set solver's basis, and the multiplications that one call of
 * margin_solve may spend: a fixed allowance, and so many for each stored feature. */
#define MOST_BASIS_ENTRIES 4e6
#define WORK_ALLOWANCE 2e10
#define WORK_PER_ENTRY 500

typedef struct {
    const dataset *data;
    double x0;
    uint32_t *number; /* feature j is column number[j] of z; column 0 is x0 */
    dataset *z;       /* the rows y * x, without zeros or unused columns */
    double *scale;    /* the power of two that each column of z has been multiplied by */
    double work;
} signed_rows;

static void append_entry(dataset *z, size_t i, uint32_t column, double value)
{
    if (value == 0)
        return;
    size_t entry = z->row_start[i + 1]++;
    z->column[entry] = column;
    z->value[entry] = value;
}

static bool build_rows(signed_rows *rows)
{
    const dataset *data = rows->data;
    size_t used = 0;
    rows->number = dataset_number_columns(data, data->n, &used);
    rows->z = dataset_new_sparse(data->n, used + 1, dataset_entries(data) + data->n);
    rows->scale = calloc(used + 1, sizeof *rows->scale);
    if (!rows->number || !rows->z || !rows->scale)
        return false;
    for (size_t j = 0; j <= used; j++)
        rows->scale[j] = 1;
    for (size_t i = 0; i < data->n; i++) {
        dataset_row row = dataset_row_at(data, i);
        rows->z->row_start[i + 1] = rows->z->row_start[i];
        append_entry(rows->z, i, 0, data->y[i] * rows->x0);
        for (size_t k = 0; k < row.count; k++)
            append_entry(rows->z, i, rows->number[dataset_column(row, k)],
                         data->y[i] * row.value[k]);
    }
    return true;
}

/* Brings every column's largest value near 1. That changes which separator is widest, but neither
 * whether there is one nor the hull weights, and it rescues data in very unequal units. */
static void balance_columns(signed_rows *rows)
{
    dataset *z = rows->z;
    for (size_t j = 0; j < z->d; j++)
        rows->scale[j] = 0x1p-1000;
    for (size_t entry = 0; entry < dataset_entries(z); entry++)
        rows->scale[z->column[entry]] = fmax(rows->scale[z->column[entry]], fabs(z->value[entry]));
    for (size_t j = 0; j < z->d; j++)
        rows->scale[j] = ldexp(1, -ilogb(rows->scale[j]));
    for (size_t entry = 0; entry < dataset_entries(z); entry++)
        z->value[entry] *= rows->scale[z->column[entry]];
}

static bool accept_separator(const signed_rows *rows, const double *w, bool shortest, margin *found)
{
    size_t d = rows->data->d;
    double *w_f = calloc(d + 1, sizeof *w_f);
    if (!w_f)
        return false;
    w_f[0] = w[0] * rows->scale[0];
    double length2 = w_f[0] * w_f[0];
    for (size_t j = 0; j < d; j++) {
        uint32_t column = rows->number[j];
        w_f[j + 1] = column ? w[column] * rows->scale[column] : 0;
        length2 += w_f[j + 1] * w_f[j + 1];
    }
    bool verified = margin_of_separator(rows->data, rows->x0, w_f, found);
    found->widest = verified && shortest && found->rho2 * length2 > 1 - 1e-6;
    free(w_f);
    return verified;
}

/* Sets to zero the weights below `negligible`, and scales the others to a sum of 1. */
static void normalize_weights(double *weights, size_t n, double negligible)
{
    long double sum = 0;
    for (size_t i = 0; i < n; i++) {
        weights[i] = weights[i] > negligible ? weights[i] : 0;
        sum += weights[i];
    }
    for (size_t i = 0; i < n; i++)
        weights[i] = (double)(weights[i] / sum);
}

/* A weight that should be zero may come out as a speck, and spoil a column that only its row uses.
 * So ever larger specks are dropped until the rest can be verified. */
static bool accept_hull(const signed_rows *rows, solver_problem *problem, margin *found)
{
    static const double negligible[] = {0, 1e-17, 1e-14, 1e-11};
    for (size_t k = 0; k < sizeof negligible / sizeof *negligible; k++) {
        normalize_weights(problem->combination, rows->data->n, negligible[k]);
        if (margin_hull_holds(rows->data, rows->x0, problem->combination)) {
            *found = (margin){.r2 = margin_r2(rows->data, rows->x0),
                              .bound = INFINITY,
                              .hull_weights = problem->combination};
            problem->combination = NULL;
            return true;
        }
    }
    return false;
}

static bool solve(signed_rows *rows, margin *found)
{
    const dataset *z = rows->z;
    solver_problem problem = {.z = z,
                              .work = rows->work,
                              .w = calloc(z->d, sizeof(double)),
                              .combination = calloc(z->n, sizeof(double))};
    bool verified = false;
    if (problem.w && problem.combination) {
        bool fits = fmin((double)z->n, (double)z->d) * (double)z->d <= MOST_BASIS_ENTRIES;
        solver_verdict verdict =
            fits ? solver_active_set(&problem) : solver_coordinate_ascent(&problem);
        verified = verdict == SOLVER_INFEASIBLE
                       ? accept_hull(rows, &problem, found)
                       : accept_separator(rows, problem.w, verdict == SOLVER_SHORTEST, found);
    }
    rows->work = problem.work;
    free(problem.w);
    free(problem.combination);
    return verified;
}

bool margin_solve(const dataset *data, double x0, margin *found)
{
    *found = (margin){0};
    signed_rows rows = {.data = data, .x0 = x0};
    rows.work = WORK_ALLOWANCE + WORK_PER_ENTRY * (double)dataset_entries(data);
    bool built = data->n > 0 && build_rows(&rows);
    bool verified = built && solve(&rows, found);
    if (built && !verified && rows.work > 0) {
        balance_columns(&rows);
        verified = solve(&rows, found);
        found->widest = false;
    }
    free(rows.number);
    free(rows.scale);
    dataset_free(rows.z);
    return verified;
}

void margin_clear(margin *found)
{
    free(found->w_f);
    free(found->hull_weights);
    *found = (margin){0};
}
