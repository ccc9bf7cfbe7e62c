/* The bias is kept apart from the weights, and added last. PLA stops when it comes back to the
 * place of its last update. Pocket draws rows with rand, never seeded, until one is wrong.
 *
 * specs: hw1
 * sign0: positive
 * ignores: order eta patience until_correct
 */
#include <stdlib.h>
#include <string.h>
#include "pla.h"

typedef struct {
    double b;
    double *v;
    size_t d;
} Model;

static Model newModel(size_t d)
{
    Model m;
    m.d = d;
    m.b = 0.0;
    m.v = (double *)calloc(d, sizeof(double));
    return m;
}

static int classify(const Model *m, const double *x, double x0)
{
    double sum = 0.0;
    for (size_t j = 0; j < m->d; ++j)
        sum += m->v[j] * x[j];
    sum += m->b * x0;
    if (sum >= 0.0)
        return +1;
    return -1;
}

static void learn(Model *m, const double *x, int y, double x0)
{
    for (size_t j = 0; j < m->d; ++j)
        m->v[j] = m->v[j] + y * x[j];
    m->b = m->b + y * x0;
}

static void store(const Model *m, double *w)
{
    w[0] = m->b;
    memcpy(w + 1, m->v, m->d * sizeof(double));
}

int pla_predict(const double *w, const double *x, size_t d, double x0)
{
    Model given = {w[0], (double *)(w + 1), d};
    return classify(&given, x, x0);
}

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    Model m = newModel(data->d);
    long T = 0;
    size_t at = 0, last = data->n - 1;
    while (T < options->max_updates) {
        const double *x = data->x + at * data->d;
        if (classify(&m, x, options->x0) != data->y[at]) {
            learn(&m, x, data->y[at], options->x0);
            store(&m, w);
            pla_record_update(at, w);
            ++T;
            last = at;
        } else if (at == last) {
            break;
        }
        if (++at == data->n)
            at = 0;
    }
    free(m.v);
    return T;
}

static double errorRate(const Model *m, const pla_data *data, double x0)
{
    int wrong = 0;
    for (size_t i = 0; i < data->n; ++i)
        if (classify(m, data->x + i * data->d, x0) != data->y[i])
            ++wrong;
    return (double)wrong / data->n;
}

long pocket_train(const pla_data *data, const pla_options *options, double *w)
{
    Model cur = newModel(data->d);
    double *shown = (double *)malloc((data->d + 1) * sizeof(double));
    double rate = errorRate(&cur, data, options->x0);
    double bestRate = rate;
    long done;
    for (done = 0; done < options->max_updates && rate > 0; ++done) {
        size_t k;
        do {
            k = rand() % data->n;
        } while (classify(&cur, data->x + k * data->d, options->x0) == data->y[k]);
        learn(&cur, data->x + k * data->d, data->y[k], options->x0);
        store(&cur, shown);
        pla_record_update(k, shown);
        rate = errorRate(&cur, data, options->x0);
        if (rate < bestRate) {
            bestRate = rate;
            store(&cur, w);
        }
    }
    free(shown);
    free(cur.v);
    return done;
}
