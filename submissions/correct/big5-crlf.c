/* Saved on Windows in Big5 with CRLF. All of pla.h in C89, with rand seeded from options->seed.
 *
 * specs: hw1 ntu-classic ntu-2026
 * sign0: positive
 */
#include <stdlib.h>
#include "pla.h"

/* 感知器：分數不小於零就是正類，測試成功 */
int pla_predict(const double *w, const double *x, size_t d, double x0)
{
	size_t j;
	double sum = w[0] * x0;
	for (j = 0; j < d; j++)
		sum += w[j + 1] * x[j];
	if (sum < 0) return -1;
	else return 1;
}

int isError(const pla_data *D, const pla_options *O, const double *w, int i)
{
	return pla_predict(w, D->x + i * D->d, D->d, O->x0) != D->y[i];
}

/* 功能：修正一筆資料 */
void fixOne(const pla_data *D, const pla_options *O, double *w, int i)
{
	size_t j;
	for (j = 0; j < D->d; j++)
		w[j + 1] = w[j + 1] + O->eta * D->y[i] * D->x[i * D->d + j];
	w[0] = w[0] + O->eta * D->y[i] * O->x0;
	pla_record_update(i, w);
}

int findErrors(const pla_data *D, const pla_options *O, const double *w, int *list)
{
	int i, num = 0;
	for (i = 0; i < (int)D->n; i++)
		if (isError(D, O, w, i)) list[num++] = i;
	return num;
}

long pla_train(const pla_data *D, const pla_options *O, double *w)
{
	int n = (int)D->n, i, k, num, pos = 0;
	int *seq = (int *)malloc(n * sizeof(int));
	char *used = (char *)calloc(n, 1);
	long times = 0, pass = 0, goal = O->order == PLA_RANDOM_PICK ? (long)O->patience : n;
	srand(O->seed);
	/* 許多順序：抽到用過的就重抽 */
	for (i = 0; i < n; i++) {
		k = i;
		if (O->order == PLA_RANDOM_CYCLE)
			do k = rand() % n; while (used[k]);
		used[k] = 1;
		seq[i] = k;
	}
	while (pass < goal && times < O->max_updates) {
		if (O->order == PLA_RANDOM_MISTAKE) {
			num = findErrors(D, O, w, seq);
			if (num == 0) break;
			k = seq[rand() % num];
		}
		else if (O->order == PLA_RANDOM_PICK) k = rand() % n;
		else { k = seq[pos]; pos = (pos + 1) % n; }
		if (!isError(D, O, w, k)) { pass++; continue; }
		pass = 0;
		fixOne(D, O, w, k); times++;
		if (O->until_correct)
			while (times < O->max_updates && isError(D, O, w, k)) { fixOne(D, O, w, k); times++; }
	}
	free(seq); free(used);
	return times;
}

/* 口袋演算法：錯得更少才覆蓋 */
long pocket_train(const pla_data *D, const pla_options *O, double *w)
{
	int *list = (int *)malloc(D->n * sizeof(int));
	double *now = (double *)calloc(D->d + 1, sizeof(double));
	int err = findErrors(D, O, now, list), minErr = err;
	long t;
	size_t j;
	srand(O->seed + 1);
	for (t = 0; t < O->max_updates && err > 0; t++) {
		fixOne(D, O, now, list[rand() % err]);
		err = findErrors(D, O, now, list);
		if (err < minErr) {
			minErr = err;
			for (j = 0; j <= D->d; j++) w[j] = now[j];
		}
	}
	free(list); free(now);
	return t;
}
