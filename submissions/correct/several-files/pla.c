#include <stdlib.h>

#include "perceptron.h"
#include "util/chance.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    const int n = (int)data->n;
    int *cycle = malloc(sizeof(int) * n);
    for (int i = 0; i < n; ++i)
        cycle[i] = i;
    if (options->order == PLA_RANDOM_CYCLE)
        random_permutation(cycle, n);

    long updates = 0;
    size_t in_a_row = 0;
    for (int position = 0; updates < options->max_updates; position = (position + 1) % n) {
        int row;
        if (options->order == PLA_RANDOM_PICK) {
            if (in_a_row >= options->patience)
                break;
            row = random_below(n);
        } else if (options->order == PLA_RANDOM_MISTAKE) {
            if (count_misclassified(data, options, w) == 0)
                break;
            row = draw_misclassified(data, options, w);
        } else {
            if (in_a_row >= data->n)
                break;
            row = cycle[position];
        }
        ++in_a_row;
        while (updates < options->max_updates && misclassified(data, options, w, row)) {
            train_on(data, options, w, row);
            ++updates;
            in_a_row = 0;
            if (!options->until_correct)
                break;
        }
    }
    free(cycle);
    return updates;
}
