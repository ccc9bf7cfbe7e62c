/* Contest style: globals, static buffers of just the published sizes, and helpers whose names the C
 * library also uses.
 *
 * specs: hw1
 * sign0: positive
 * max_n: 1200
 * max_d: 130
 * ignores: order eta patience until_correct
 */
#include <stdlib.h>
#include "pla.h"

#define MAXN 1200
#define MAXD 130

double X[MAXN][MAXD + 1], W[MAXD + 1], P[MAXD + 1];
int Y[MAXN], bad[MAXN];
int N, D;
long cnt;

void read(const pla_data *data, double x0){
    N = data->n; D = data->d;
    cnt = 0;
    for(int j = 0; j <= D; j++) W[j] = P[j] = 0;
    for(int i = 0; i < N; i++){
        X[i][0] = x0;
        for(int j = 1; j <= D; j++) X[i][j] = data->x[i * D + j - 1];
        Y[i] = data->y[i];
    }
}

int index(int i){
    double s = 0;
    for(int j = 0; j <= D; j++) s += W[j] * X[i][j];
    return s >= 0 ? 1 : -1;
}

void step(int i){
    for(int j = 0; j <= D; j++) W[j] += Y[i] * X[i][j];
    pla_record_update(i, W);
    cnt++;
}

int error(void){
    int e = 0;
    for(int i = 0; i < N; i++) if(index(i) != Y[i]) bad[e++] = i;
    return e;
}

long pla_train(const pla_data *data, const pla_options *options, double *w){
    read(data, options->x0);
    int flag = 1;
    while(flag){
        flag = 0;
        for(int i = 0; i < N; i++){
            if(index(i) == Y[i]) continue;
            if(cnt >= options->max_updates) goto done;
            step(i);
            flag = 1;
        }
    }
done:
    for(int j = 0; j <= D; j++) w[j] = W[j];
    return cnt;
}

long pocket_train(const pla_data *data, const pla_options *options, double *w){
    read(data, options->x0);
    int cur = error(), best = cur;
    while(cur && cnt < options->max_updates){
        step(bad[rand() % cur]);
        cur = error();
        if(cur < best){
            best = cur;
            for(int j = 0; j <= D; j++) P[j] = W[j];
        }
    }
    for(int j = 0; j <= D; j++) w[j] = P[j];
    return cnt;
}

int pla_predict(const double *w, const double *x, size_t d, double x0){
    double r = w[0] * x0;
    for(int j = 0; j < d; j++) r += w[j + 1] * x[j];
    return r >= 0 ? 1 : -1;
}
