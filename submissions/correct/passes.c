/* Whole passes until one is clean. A zero score is always a mistake, and predicts 0. Pocket takes
 * the next mistake in cyclic order, and runs in w itself.
 *
 * specs: hw1
 * sign0: mistake
 * ignores: order patience until_correct
 */
#include "pla.h"
#include <stdbool.h>

static double dot(const double *w, const double *x, int d, double x0) {
  double s = w[0] * x0;
  for (int k = 1; k <= d; k++) s += w[k] * x[k - 1];
  return s;
}

int pla_predict(const double *w, const double *x, size_t d, double x0) {
  double s = dot(w, x, d, x0);
  return (s > 0) - (s < 0);
}

long pla_train(const pla_data *data, const pla_options *opt, double *w) {
  int n = data->n, d = data->d;
  long count = 0;
  bool dirty = true;
  while (dirty) {
    dirty = false;
    for (int i = 0; i < n; i++) {
      const double *x = &data->x[i * d];
      int y = data->y[i];
      if (y * dot(w, x, d, opt->x0) <= 0) {
        if (count == opt->max_updates) return count;
        w[0] += opt->eta * y * opt->x0;
        for (int k = 1; k <= d; k++) w[k] += opt->eta * y * x[k - 1];
        pla_record_update(i, w);
        count++;
        dirty = true;
      }
    }
  }
  return count;
}

static int errors(const pla_data *data, const double *w, double x0) {
  int e = 0;
  for (size_t r = 0; r < data->n; r++)
    e += data->y[r] * dot(w, &data->x[r * data->d], data->d, x0) <= 0;
  return e;
}

long pocket_train(const pla_data *data, const pla_options *opt, double *w) {
  int dim = data->d;
  double best[dim + 1];
  for (int k = 0; k <= dim; k++) best[k] = w[k];
  int now = errors(data, w, opt->x0);
  int least = now;
  long steps = 0;
  for (size_t r = 0; now > 0 && steps < opt->max_updates; r = (r + 1) % data->n) {
    const double *row = &data->x[r * dim];
    if (data->y[r] * dot(w, row, dim, opt->x0) > 0) continue;
    w[0] += opt->eta * data->y[r] * opt->x0;
    for (int k = 0; k < dim; k++) w[k + 1] += opt->eta * data->y[r] * row[k];
    pla_record_update(r, w);
    steps++;
    now = errors(data, w, opt->x0);
    if (now < least) {
      least = now;
      for (int k = 0; k <= dim; k++) best[k] = w[k];
    }
  }
  for (int k = 0; k <= dim; k++) w[k] = best[k];
  return steps;
}
