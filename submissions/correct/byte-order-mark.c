/* Saved with a byte-order mark. One loop serves PLA and pocket. sign(0) is a coin toss from rand, in
 * pocket's picks too; pocket counts with sign(0) = -1.
 *
 * specs: hw1
 * sign0: random
 * ignores: order patience until_correct
 */
#include <stdlib.h>
#include <string.h>
#include <pla.h>

// 內積 wᵀx
static double wx(const double *w, const double *x, size_t d, double x0) {
  double s = 0;
  for (size_t j = 0; j < d; j++) s += w[j + 1] * x[j];
  return s + w[0] * x0;
}

int pla_predict(const double *w, const double *x, size_t d, double x0) {
  double s = wx(w, x, d, x0);
  return s > 0 ? 1 : s < 0 ? -1 : rand() % 2 * 2 - 1;
}

static size_t ein(const pla_data *D, const double *w, double x0) {
  size_t e = 0;
  for (size_t n = 0; n < D->n; n++) e += (wx(w, D->x + n * D->d, D->d, x0) > 0) != (D->y[n] > 0);
  return e;
}

// w ← w + η·yₙ·xₙ，pocket 不是 NULL 時順便記下最好的 w
static long learn(const pla_data *D, const pla_options *o, double *w, double *pocket) {
  size_t best = pocket ? ein(D, w, o->x0) : 0, good = 0;
  long t = 0;
  for (size_t n = 0; good < D->n && t < o->max_updates; n = (n + 1) % D->n) {
    const double *x = D->x + n * D->d;
    if (pla_predict(w, x, D->d, o->x0) == D->y[n]) {
      good++;
      continue;
    }
    w[0] += o->eta * D->y[n] * o->x0;
    for (size_t j = 0; j < D->d; j++) w[j + 1] += o->eta * D->y[n] * x[j];
    pla_record_update(n, w);
    t++;
    good = 0;
    if (pocket && ein(D, w, o->x0) < best) {
      best = ein(D, w, o->x0);
      memcpy(pocket, w, (D->d + 1) * sizeof *w);
    }
  }
  return t;
}

long pla_train(const pla_data *data, const pla_options *options, double *w) {
  return learn(data, options, w, NULL);
}

long pocket_train(const pla_data *data, const pla_options *options, double *w) {
  double *running = calloc(data->d + 1, sizeof *running);
  long t = learn(data, options, running, w);
  free(running);
  return t;
}
