/* PLA: while some example has sign(w . x) != y, set w = w + eta * y * x.
 * Pocket: make the same updates, and keep the first w with the fewest mistakes. */
#include "train.h"

#include <stdlib.h>
#include <string.h>

#include "../data/vector.h"
#include "picker.h"

typedef struct {
    const dataset *data;
    const train_options *options;
    double *w;
    picker picks;
    train_outcome outcome;
} perceptron;

/* All that a search for a mistake reads, as a copy that can live in registers. */
typedef struct {
    dataset data;
    const double *weights; /* from w[1] on */
    double bias;           /* w[0] * x0 */
    perceptron *run;
} judge;

static inline bool is_wrong(const judge *by, size_t example, double product)
{
    int label = by->data.y[example];
    double agreement = label * (by->bias + product);
    if (__builtin_expect(agreement > 0, 1))
        return false;
    if (agreement != 0)
        return true;
    sign0 convention = by->run->options->sign0;
    return convention == SIGN0_RANDOM ? rng_below(&by->run->picks.coin, 2)
                                      : sign0_tie_is_mistake(convention, label);
}

static inline bool is_dense_mistake(void *learner, size_t example)
{
    const judge *by = learner;
    size_t d = by->data.d;
    return is_wrong(by, example, vector_dot(by->weights, by->data.x + example * d, d));
}

static inline bool is_sparse_mistake(void *learner, size_t example)
{
    const judge *by = learner;
    return is_wrong(by, example, vector_dot_row(by->weights, dataset_row_at(&by->data, example)));
}

size_t train_errors(const dataset *data, double x0, sign0 convention, const double *w)
{
    size_t errors = 0;
    for (size_t i = 0; i < data->n; i++) {
        double agreement = data->y[i] * vector_score(data, i, x0, w);
        errors += agreement != 0 ? !(agreement > 0) : sign0_tie_is_mistake(convention, data->y[i]);
    }
    return errors;
}

__attribute__((flatten)) static size_t next_mistake(perceptron *run)
{
    judge by = {*run->data, run->w + 1, run->w[0] * run->options->pla.x0, run};
    size_t example = by.data.x ? picker_next(&run->picks, is_dense_mistake, &by)
                               : picker_next(&run->picks, is_sparse_mistake, &by);
    run->outcome.halted = example == PICKER_NONE;
    return example;
}

static bool goes_on(const perceptron *run)
{
    return !run->outcome.halted && run->outcome.updates < run->options->pla.max_updates;
}

static void correct(perceptron *run, size_t example)
{
    const train_options *options = run->options;
    double step = options->pla.eta * run->data->y[example];
    run->w[0] += step * options->pla.x0;
    vector_add_row(run->w + 1, step, dataset_row_at(run->data, example));
    run->outcome.updates++;
    if (options->on_update)
        options->on_update(options->context, example, run->w);
}

static train_outcome finish(perceptron *run)
{
    run->outcome.visits = run->picks.visits;
    picker_clear(&run->picks);
    return run->outcome;
}

bool train_pla(const dataset *data, const train_options *options, double *w, train_outcome *outcome)
{
    perceptron run = {.data = data, .options = options, .w = w};
    if (!picker_init(&run.picks, data->n, &options->pla))
        return false;
    for (size_t example = next_mistake(&run); goes_on(&run); example = next_mistake(&run))
        correct(&run, example);
    *outcome = finish(&run);
    return true;
}

/* The mistakes of the running w, just after next_mistake, which may have counted them already. */
static size_t running_errors(perceptron *run)
{
    const train_options *options = run->options;
    if (options->pla.order == PLA_RANDOM_MISTAKE && !options->pla.until_correct &&
        options->sign0 != SIGN0_RANDOM)
        return run->picks.mistakes;
    run->picks.visits += run->data->n;
    return train_errors(run->data, options->pla.x0, options->sign0, run->w);
}

bool train_pocket(const dataset *data, const train_options *options, double *w,
                  train_outcome *outcome)
{
    size_t size = (data->d + 1) * sizeof *w;
    perceptron run = {.data = data, .options = options, .w = malloc(size)};
    if (!run.w || !picker_init(&run.picks, data->n, &options->pla)) {
        free(run.w);
        return false;
    }
    memcpy(run.w, w, size);
    size_t example = next_mistake(&run);
    size_t fewest = running_errors(&run);
    while (goes_on(&run)) {
        correct(&run, example);
        example = next_mistake(&run);
        size_t errors = running_errors(&run);
        if (errors < fewest) {
            fewest = errors;
            memcpy(w, run.w, size);
        }
    }
    free(run.w);
    *outcome = finish(&run);
    return true;
}
