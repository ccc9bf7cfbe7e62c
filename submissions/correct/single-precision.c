/* Everything is a float.
 *
 * specs: hw1
 * sign0: negative
 * ignores: order patience until_correct
 */
#include <stdlib.h>
#include "pla.h"

static int guess(const float *v, const double *x, int d, float x0)
{
    float s = v[0] * x0;
    for (int j = 0; j < d; j++)
        s += v[j + 1] * (float)x[j];
    return s > 0.0f ? 1 : -1;
}

static void widen(const float *v, int d, double *w)
{
    for (int j = 0; j <= d; j++)
        w[j] = v[j];
}

static void nudge(float *v, const pla_data *data, int i, const pla_options *options)
{
    int d = data->d;
    float amount = (float)options->eta * data->y[i];
    double wide[d + 1];
    v[0] += amount * (float)options->x0;
    for (int j = 0; j < d; j++)
        v[j + 1] += amount * (float)data->x[i * d + j];
    widen(v, d, wide);
    pla_record_update(i, wide);
}

int pla_predict(const double *w, const double *x, size_t d, double x0)
{
    float narrow[d + 1];
    for (size_t j = 0; j <= d; j++)
        narrow[j] = w[j];
    return guess(narrow, x, d, x0);
}

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    int n = data->n, d = data->d, ok = 0, i = 0;
    long steps = 0;
    float *v = calloc(d + 1, sizeof(float));
    while (ok != n && steps != options->max_updates) {
        ok++;
        if (guess(v, data->x + i * d, d, options->x0) != data->y[i]) {
            nudge(v, data, i, options);
            steps++;
            ok = 0;
        }
        i = i == n - 1 ? 0 : i + 1;
    }
    widen(v, d, w);
    free(v);
    return steps;
}

long pocket_train(const pla_data *data, const pla_options *options, double *w)
{
    int rows = data->n, dim = data->d, wrong[rows];
    float *u = calloc(dim + 1, sizeof(float));
    float best_accuracy = -1.0f;
    long t = 0;
    while (1) {
        int k = 0;
        for (int i = 0; i < rows; i++)
            if (guess(u, data->x + i * dim, dim, options->x0) != data->y[i])
                wrong[k++] = i;
        float accuracy = (float)(rows - k) / rows;
        if (accuracy > best_accuracy) {
            best_accuracy = accuracy;
            widen(u, dim, w);
        }
        if (k == 0 || t >= options->max_updates)
            break;
        nudge(u, data, wrong[rand() % k], options);
        t++;
    }
    free(u);
    return t;
}
