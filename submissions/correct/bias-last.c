/* Copies the data into rows with the constant feature last, and leaks them. Pocket always takes the
 * first mistake, keeps every w, and looks for the best at the end.
 *
 * specs: hw1
 * sign0: negative
 * ignores: order eta patience until_correct
 */
#include <stdlib.h>
#include "pla.h"

#define SIGN(v) ((v) <= 0 ? -1 : 1)

double **augment(const pla_data *data, double x0) {
    double **X = malloc(data->n * sizeof(double *));
    for (int i = 0; i < data->n; i++) {
        X[i] = malloc((data->d + 1) * sizeof(double));
        for (int j = 0; j < data->d; j++) {
            X[i][j] = data->x[i * data->d + j];
        }
        X[i][data->d] = x0;
    }
    return X;
}

double inner(const double *a, const double *b, int len) {
    double result = 0;
    for (int j = 0; j < len; j++) {
        result += a[j] * b[j];
    }
    return result;
}

void bias_to_front(const double *theta, int d, double *w) {
    w[0] = theta[d];
    for (int j = 0; j < d; j++) {
        w[j + 1] = theta[j];
    }
}

int pla_predict(const double *w, const double *x, size_t d, double x0) {
    double h = inner(w + 1, x, d) + w[0] * x0;
    return SIGN(h);
}

long pla_train(const pla_data *data, const pla_options *options, double *w) {
    int N = data->n, D = data->d + 1;
    double **X = augment(data, options->x0);
    double *theta = calloc(D, sizeof(double));
    int updates = 0;
    int start = 0;
    while (updates < options->max_updates) {
        int found = -1;
        for (int k = 0; k < N && found < 0; k++) {
            int i = (start + k) % N;
            if (SIGN(inner(theta, X[i], D)) != data->y[i]) {
                found = i;
            }
        }
        if (found == -1) {
            break;
        }
        for (int j = 0; j < D; j++) {
            theta[j] += data->y[found] * X[found][j];
        }
        bias_to_front(theta, D - 1, w);
        pla_record_update(found, w);
        updates++;
        start = found + 1;
    }
    return updates;
}

struct Node {
    double *theta;
    int errors;
    struct Node *previous;
};

long pocket_train(const pla_data *data, const pla_options *options, double *w) {
    int rows = data->n, len = data->d + 1;
    double **A = augment(data, options->x0);
    struct Node *head = calloc(1, sizeof(struct Node));
    head->theta = calloc(len, sizeof(double));
    long t = 0;
    while (1) {
        int first = -1;
        for (int i = rows - 1; i >= 0; i--) {
            if (SIGN(inner(head->theta, A[i], len)) != data->y[i]) {
                head->errors++;
                first = i;
            }
        }
        if (first < 0 || t == options->max_updates) {
            break;
        }
        struct Node *next = calloc(1, sizeof(struct Node));
        next->theta = malloc(len * sizeof(double));
        for (int j = 0; j < len; j++) {
            next->theta[j] = head->theta[j] + data->y[first] * A[first][j];
        }
        next->previous = head;
        head = next;
        bias_to_front(head->theta, len - 1, w);
        pla_record_update(first, w);
        t++;
    }
    struct Node *best = head;
    for (struct Node *p = head; p != NULL; p = p->previous) {
        if (p->errors <= best->errors) {
            best = p;
        }
    }
    bias_to_front(best->theta, len - 1, w);
    return t;
}
