/* Folds the labels into x, in a variable-length array: z = y * x, and a mistake is w.z <= 0.
 * pla_predict answers +1 at zero. Pocket corrects the worst mistake.
 *
 * specs: hw1
 * sign0: mistake
 * ignores: order eta patience until_correct
 */
#include <string.h>
#include "pla.h"

static void fold(const pla_data *s, double x0, size_t m, double z[][m])
{
    for (size_t i = 0; i < s->n; i++) {
        z[i][0] = s->y[i] * x0;
        for (size_t j = 1; j < m; j++)
            z[i][j] = s->y[i] * s->x[i * s->d + j - 1];
    }
}

static double margin(size_t m, const double w[m], const double z[m])
{
    double sum = 0;
    for (size_t j = 0; j < m; j++)
        sum += w[j] * z[j];
    return sum;
}

static void push(size_t m, double w[m], const double z[m])
{
    for (size_t j = 0; j < m; j++)
        w[j] += z[j];
}

int pla_predict(const double *w, const double *x, size_t d, double x0)
{
    return w[0] * x0 + margin(d, w + 1, x) < 0 ? -1 : +1;
}

long pla_train(const pla_data *s, const pla_options *o, double *w)
{
    const size_t n = s->n, m = s->d + 1;
    double z[n][m];
    fold(s, o->x0, m, z);
    long t = 0, before;
    do {
        before = t;
        for (size_t i = 0; i < n && t < o->max_updates; i++) {
            if (margin(m, w, z[i]) > 0)
                continue;
            push(m, w, z[i]);
            pla_record_update(i, w);
            t++;
        }
    } while (t != before);
    return t;
}

long pocket_train(const pla_data *s, const pla_options *o, double *w)
{
    const size_t rows = s->n, m = s->d + 1;
    double signed_x[rows][m], u[m];
    fold(s, o->x0, m, signed_x);
    memcpy(u, w, sizeof u);
    size_t record = rows;
    long used = 0;
    for (;;) {
        size_t bad = 0, worst = 0;
        double lowest = 1;
        for (size_t i = 0; i < rows; i++) {
            double g = margin(m, u, signed_x[i]);
            bad += g <= 0;
            if (g < lowest)
                lowest = g, worst = i;
        }
        if (bad < record) {
            record = bad;
            memcpy(w, u, sizeof u);
        }
        if (!bad || used == o->max_updates)
            return used;
        push(m, u, signed_x[worst]);
        pla_record_update(worst, u);
        used++;
    }
}
