#include "perceptron.h"

#include "util/chance.h"

int pla_predict(const double *w, const double *x, size_t d, double x0)
{
    double sum = 0.0;
    for (size_t j = 0; j < d; ++j)
        sum += x[j] * w[j + 1];
    double threshold = -w[0] * x0;
    return sum > threshold ? +1 : -1;
}

bool misclassified(const pla_data *data, const pla_options *options, const double *w, int row)
{
    return data->y[row] != pla_predict(w, data->x + row * data->d, data->d, options->x0);
}

int count_misclassified(const pla_data *data, const pla_options *options, const double *w)
{
    int count = 0;
    for (int row = 0; row < (int)data->n; ++row)
        count += misclassified(data, options, w, row);
    return count;
}

/* There must be a mistake to draw. */
int draw_misclassified(const pla_data *data, const pla_options *options, const double *w)
{
    for (;;) {
        int drawn = random_below((int)data->n);
        if (misclassified(data, options, w, drawn))
            return drawn;
    }
}

void train_on(const pla_data *data, const pla_options *options, double *w, int row)
{
    const double *x = data->x + row * data->d;
    w[0] += options->eta * (data->y[row] * options->x0);
    for (size_t j = 0; j < data->d; ++j)
        w[j + 1] += options->eta * (data->y[row] * x[j]);
    pla_record_update(row, w);
}
