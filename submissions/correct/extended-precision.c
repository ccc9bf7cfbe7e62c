/* Keeps w in long double, sums from the last feature to the first, and predicts with fused
 * multiply-add. Pocket picks with sign(0) = +1, but counts a zero score as a mistake.
 *
 * specs: hw1
 * sign0: positive
 * ignores: order patience until_correct
 */
#include <math.h>
#include <stdlib.h>
#include "pla.h"

typedef long double real;

static real activation(const real *v, const pla_data *data, size_t i, real x0)
{
    real sum = 0;
    for (size_t j = data->d; j-- > 0;)
        sum += v[j + 1] * data->x[i * data->d + j];
    return sum + v[0] * x0;
}

/* The first mistake from `from` onwards, going round, or n if there is none. */
static size_t next_mistake(const real *v, const pla_data *data, size_t from, real x0)
{
    for (size_t k = 0; k < data->n; k++) {
        size_t i = (from + k) % data->n;
        if ((activation(v, data, i, x0) >= 0) != (data->y[i] > 0))
            return i;
    }
    return data->n;
}

static void apply(real *v, const pla_data *data, size_t i, const pla_options *options, double *out)
{
    for (size_t j = 0; j <= data->d; j++) {
        real feature = j ? data->x[i * data->d + j - 1] : options->x0;
        v[j] += feature * data->y[i] * options->eta;
        out[j] = (double)v[j];
    }
    pla_record_update(i, out);
}

int pla_predict(const double *w, const double *x, size_t d, double x0)
{
    double sum = 0;
    for (size_t j = d; j > 0; j--)
        sum = fma(w[j], x[j - 1], sum);
    return isless(fma(w[0], x0, sum), 0.0) ? -1 : 1;
}

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    real *v = calloc(data->d + 1, sizeof *v);
    long t = 0;
    for (size_t i = 0; t < options->max_updates; i++, t++) {
        if ((i = next_mistake(v, data, i, options->x0)) == data->n)
            break;
        apply(v, data, i, options, w);
    }
    free(v);
    return t;
}

long pocket_train(const pla_data *data, const pla_options *options, double *w)
{
    real *u = calloc(data->d + 1, sizeof *u);
    double *rounded = malloc((data->d + 1) * sizeof *rounded);
    size_t most_right = 0;
    long spent = 0;
    while (spent < options->max_updates) {
        size_t i = next_mistake(u, data, pla_random(data->n), options->x0);
        if (i == data->n)
            break;
        apply(u, data, i, options, rounded);
        spent++;
        size_t right = 0;
        for (size_t k = 0; k < data->n; k++)
            right += data->y[k] * activation(u, data, k, options->x0) > 0;
        if (right > most_right) {
            most_right = right;
            for (size_t j = 0; j <= data->d; j++)
                w[j] = rounded[j];
        }
    }
    free(u);
    free(rounded);
    return spent;
}
