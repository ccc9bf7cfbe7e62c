/* Handed in as it was debugged: prints every update, asserts, keeps its main, and seeds rand from the
 * clock on every call, which is harmless where nothing is repeated. sign(0) is 0.
 *
 * specs: hw1
 * sign0: mistake
 * ignores: order eta patience until_correct
 */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include "pla.h"

int sign(double value)
{
    if (value > 0) return 1;
    else if (value < 0) return -1;
    else return 0;
}

int pla_predict(const double *w, const double *x, size_t d, double x0)
{
    double value = 0;
    size_t j;
    for (j = 0; j < d; j++)
        value = value + w[j + 1] * x[j];
    return sign(value + w[0] * x0);
}

int check(const pla_data *data, const double *w, int i, double x0)
{
    assert(data->y[i] == 1 || data->y[i] == -1);
    return pla_predict(w, &data->x[i * data->d], data->d, x0) == data->y[i];
}

int count_errors(const pla_data *data, const double *w, double x0)
{
    int i, total = 0;
    for (i = 0; i < (int)data->n; i++)
        if (!check(data, w, i, x0))
            total++;
    return total;
}

void update(const pla_data *data, double *w, int i, double x0)
{
    size_t j;
    if (data->y[i] == 1) {
        w[0] += x0;
        for (j = 0; j < data->d; j++) w[j + 1] += data->x[i * data->d + j];
    } else {
        w[0] -= x0;
        for (j = 0; j < data->d; j++) w[j + 1] -= data->x[i * data->d + j];
    }
    printf("fixed %d: w0 = %f, w1 = %f\n", i, w[0], w[1]);
    pla_record_update(i, w);
}

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    long updates = 0;
    int i, epoch = 0;
    printf("n = %zu, d = %zu\n", data->n, data->d);
    while (count_errors(data, w, options->x0) != 0 && updates < options->max_updates) {
        for (i = 0; i < (int)data->n; i++) {
            if (!check(data, w, i, options->x0)) {
                update(data, w, i, options->x0);
                updates++;
                if (updates == options->max_updates) break;
            }
        }
        epoch++;
    }
    fprintf(stderr, "done after %d epochs\n", epoch);
    return updates;
}

long pocket_train(const pla_data *data, const pla_options *options, double *w)
{
    double *wt = (double *)calloc(data->d + 1, sizeof(double));
    long iter = 0;
    size_t j;
    srand(time(NULL));
    while (iter < options->max_updates && count_errors(data, wt, options->x0) > 0) {
        int pick = rand() % data->n;
        while (check(data, wt, pick, options->x0))
            pick = (pick + 1) % data->n;
        update(data, wt, pick, options->x0);
        iter++;
        if (count_errors(data, wt, options->x0) < count_errors(data, w, options->x0)) {
            puts("new best!");
            fflush(stdout);
            for (j = 0; j <= data->d; j++) w[j] = wt[j];
        }
    }
    free(wt);
    return iter;
}

int main()
{
    static double x[400 * 4];
    static int y[400];
    double w[5] = {0};
    FILE *fp = fopen("hw1_15_train.dat", "r");
    int n = 0;
    while (fscanf(fp, "%lf %lf %lf %lf %d", &x[4 * n], &x[4 * n + 1], &x[4 * n + 2], &x[4 * n + 3], &y[n]) == 5)
        n++;
    fclose(fp);
    pla_data data = {n, 4, x, y};
    pla_options options = {1, 1, 10000};
    printf("%ld updates\n", pla_train(&data, &options, w));
    system("pause");
    return 0;
}
