/* sign(0) is a coin toss, in training and in pla_predict. So that pocket's counts mean something,
 * it counts a zero score as a mistake.
 *
 * specs: hw1
 * sign0: random
 * ignores: order eta patience until_correct
 */
#include <string.h>
#include "pla.h"

static double score(const double *w, const double *x, size_t d, double x0)
{
	double total = x0 * *w++;
	while (d--)
		total += *w++ * *x++;
	return total;
}

static int sign(double v)
{
	if (v == 0)
		return pla_random(2) ? 1 : -1;
	return v < 0 ? -1 : 1;
}

int pla_predict(const double *w, const double *x, size_t d, double x0)
{
	return sign(score(w, x, d, x0));
}

static void add(double *w, const pla_data *set, size_t i, double x0)
{
	const double *x = set->x + i * set->d;
	w[0] += set->y[i] * x0;
	for (size_t j = 0; j < set->d; j++)
		w[1 + j] += set->y[i] * x[j];
	pla_record_update(i, w);
}

long pla_train(const pla_data *set, const pla_options *o, double *w)
{
	long updates = 0;
	size_t left = set->n;
	for (size_t visit = 0; left > 0 && updates < o->max_updates; visit++) {
		size_t i = visit % set->n;
		left--;
		if (pla_predict(w, set->x + i * set->d, set->d, o->x0) != set->y[i]) {
			add(w, set, i, o->x0);
			updates++;
			left = set->n;
		}
	}
	return updates;
}

/* Counts the mistakes, and picks one of them by reservoir sampling. */
static size_t survey(const pla_data *set, const double *w, double x0, size_t *pick)
{
	size_t seen = 0;
	for (size_t i = 0; i < set->n; i++)
		if (set->y[i] * score(w, set->x + i * set->d, set->d, x0) <= 0 && pla_random(++seen) == 0)
			*pick = i;
	return seen;
}

long pocket_train(const pla_data *set, const pla_options *o, double *w)
{
	double v[set->d + 1];
	size_t pick = 0, best = (size_t)-1;
	memset(v, 0, sizeof v);
	for (long t = 0;; t++) {
		size_t bad = survey(set, v, o->x0, &pick);
		if (bad < best) {
			best = bad;
			memcpy(w, v, sizeof v);
		}
		if (bad == 0 || t >= o->max_updates)
			return t;
		add(v, set, pick, o->x0);
	}
}
