/* Checks of what the solvers claim, made on the data as given and in wider arithmetic. They share
 * no code with the solvers. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "margin.h"

/* Hull weights are rounded to double, so a column cancels only to this share of its terms. */
#define HULL_TOLERANCE (16 * DBL_EPSILON)

/* More than the relative error of a sum of so many products. */
static long double rounding(size_t terms)
{
    return (long double)(terms + 2) * LDBL_EPSILON;
}

static long double sum_of_squares(const double *values, size_t count)
{
    long double sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += (long double)values[k] * values[k];
    return sum;
}

static long double largest_squared_norm(const dataset *data, double x0)
{
    long double largest = 0;
    for (size_t i = 0; i < data->n; i++) {
        dataset_row row = dataset_row_at(data, i);
        long double squared = sum_of_squares(row.value, row.count);
        largest = squared > largest ? squared : largest;
    }
    return largest + (long double)x0 * x0;
}

double margin_r2(const dataset *data, double x0)
{
    return (double)largest_squared_norm(data, x0);
}

/* A value that y * w . x for example i is certain to reach. */
static long double assured_score(const dataset *data, size_t i, double x0, const double *w)
{
    dataset_row row = dataset_row_at(data, i);
    long double score = (long double)w[0] * x0, size = fabsl(score);
    for (size_t k = 0; k < row.count; k++) {
        long double term = (long double)w[1 + dataset_column(row, k)] * row.value[k];
        score += term;
        size += fabsl(term);
    }
    return data->y[i] * score - rounding(row.count + 1) * size;
}

static double rounded_up(long double value)
{
    double nearest = (double)value;
    return nearest < value ? nextafter(nearest, INFINITY) : nearest;
}

bool margin_of_separator(const dataset *data, double x0, const double *w_f, margin *found)
{
    *found = (margin){0};
    long double lowest = INFINITY;
    for (size_t i = 0; i < data->n; i++) {
        long double score = assured_score(data, i, x0, w_f);
        if (!(score > 0))
            return false;
        lowest = score < lowest ? score : lowest;
    }
    long double r2 = largest_squared_norm(data, x0);
    long double length2 = (long double)w_f[0] * w_f[0] + sum_of_squares(w_f + 1, data->d);
    long double rho2 = lowest * lowest / length2;
    double bound = rounded_up(r2 / rho2 * (1 + 4 * rounding(data->d + 1)));
    double *copy = isfinite(bound) ? calloc(data->d + 1, sizeof *copy) : NULL;
    if (!copy)
        return false;
    memcpy(copy, w_f, (data->d + 1) * sizeof *copy);
    *found = (margin){
        .separable = true, .r2 = (double)r2, .rho2 = (double)rho2, .bound = bound, .w_f = copy};
    return true;
}

typedef struct {
    long double sum, size;
} column_total;

static void add_term(column_total *total, long double term)
{
    total->sum += term;
    total->size += fabsl(term);
}

/* Each column is held to the size of its own terms, not to R. A thin margin, or a feature in small
 * units, therefore never passes for none. */
bool margin_hull_holds(const dataset *data, double x0, const double *hull_weights)
{
    column_total *totals = calloc(data->d + 1, sizeof *totals);
    long double total_weight = 0;
    bool holds = totals != NULL;
    for (size_t i = 0; holds && i < data->n; i++) {
        dataset_row row = dataset_row_at(data, i);
        long double factor = data->y[i] * hull_weights[i];
        holds = hull_weights[i] >= 0;
        total_weight += hull_weights[i];
        add_term(&totals[0], factor * x0);
        for (size_t k = 0; factor != 0 && k < row.count; k++)
            add_term(&totals[1 + dataset_column(row, k)], factor * row.value[k]);
    }
    for (size_t j = 0; holds && j <= data->d; j++)
        holds = fabsl(totals[j].sum) <= HULL_TOLERANCE * totals[j].size;
    free(totals);
    return holds && fabsl(total_weight - 1) < 1e-9;
}
