#include <stdlib.h>
#include <string.h>

#include "perceptron.h"

long pocket_train(const pla_data *data, const pla_options *options, double *w)
{
    const size_t bytes = sizeof(double) * (data->d + 1);
    double *pocket = memcpy(malloc(bytes), w, bytes);
    int errors = count_misclassified(data, options, w);
    int pocket_errors = errors;
    long steps = 0;
    for (; errors != 0 && steps < options->max_updates; ++steps) {
        train_on(data, options, w, draw_misclassified(data, options, w));
        errors = count_misclassified(data, options, w);
        if (errors < pocket_errors) {
            pocket_errors = errors;
            memcpy(pocket, w, bytes);
        }
    }
    memcpy(w, pocket, bytes);
    free(pocket);
    return steps;
}
