/* The dual form: counts the updates on each example, and rebuilds w from the counts every time. Its
 * w therefore differs in the last digits from a running sum.
 *
 * specs: hw1
 * sign0: mistake
 * ignores: order eta patience until_correct
 */
#include <stdlib.h>
#include <string.h>
#include "pla.h"

static double raw(const double *w, const double *x, size_t d, double x0)
{
    double even = w[0] * x0, odd = 0;
    size_t j = 0;
    for (; j + 1 < d; j += 2) {
        even += w[j + 1] * x[j];
        odd += w[j + 2] * x[j + 1];
    }
    if (j < d)
        even += w[d] * x[j];
    return even + odd;
}

int pla_predict(const double *w, const double *x, size_t d, double x0)
{
    return raw(w, x, d, x0) > 0 ? 1 : -1;
}

static int violated(const pla_data *data, size_t i, const double *w, double x0)
{
    return !(data->y[i] * raw(w, data->x + i * data->d, data->d, x0) > 0);
}

static void bump(const pla_data *data, size_t chosen, long *alpha, double x0, double *w)
{
    alpha[chosen]++;
    memset(w, 0, (data->d + 1) * sizeof(double));
    for (size_t i = 0; i < data->n; i++) {
        if (alpha[i] == 0)
            continue;
        double c = (double)alpha[i] * data->y[i];
        w[0] += c * x0;
        for (size_t j = 0; j < data->d; j++)
            w[j + 1] += c * data->x[i * data->d + j];
    }
    pla_record_update(chosen, w);
}

static long total(const long *alpha, size_t n)
{
    return n == 0 ? 0 : alpha[n - 1] + total(alpha, n - 1);
}

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    long *alpha = calloc(data->n, sizeof(long));
    long budget = options->max_updates;
    for (size_t t = 0, end = data->n; t < end && budget > 0; t++) {
        if (violated(data, t % data->n, w, options->x0)) {
            bump(data, t % data->n, alpha, options->x0, w);
            budget--;
            end = t + 1 + data->n;
        }
    }
    long updates = total(alpha, data->n);
    free(alpha);
    return updates;
}

long pocket_train(const pla_data *data, const pla_options *options, double *w)
{
    long counts[data->n], t;
    double trial[data->d + 1];
    size_t lowest = data->n, choice = data->n - 1;
    memset(counts, 0, sizeof counts);
    for (t = 0; t < options->max_updates && lowest > 0; t++) {
        bump(data, choice, counts, options->x0, trial);
        size_t loss = 0;
        for (size_t i = 0; i < data->n; i++)
            if (violated(data, i, trial, options->x0))
                loss++, choice = i;
        if (loss < lowest) {
            lowest = loss;
            memcpy(w, trial, sizeof trial);
        }
    }
    return t;
}
