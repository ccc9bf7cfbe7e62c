/* The reference as a homework submission: `plagrade check reference` grades this folder. It takes
 * sign(0) = -1, as most editions of the course do. */
#include <stdlib.h>

#include "data/vector.h"
#include "trainers/train.h"

typedef bool trainer(const dataset *, const train_options *, double *, train_outcome *);

static void record(void *context, size_t example, const double *w)
{
    (void)context;
    pla_record_update(example, w);
}

static long run(trainer *train, const pla_data *given, const pla_options *options, double *w)
{
    /* The trainers only read the data. */
    const dataset data = {
        .n = given->n, .d = given->d, .x = (double *)given->x, .y = (int *)given->y};
    train_options settings = {.pla = *options, .sign0 = SIGN0_NEGATIVE, .on_update = record};
    train_outcome outcome;
    if (!train(&data, &settings, w, &outcome))
        abort();
    return outcome.updates;
}

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    return run(train_pla, data, options, w);
}

long pocket_train(const pla_data *data, const pla_options *options, double *w)
{
    return run(train_pocket, data, options, w);
}

int pla_predict(const double *w, const double *x, size_t d, double x0)
{
    return w[0] * x0 + vector_dot(w + 1, x, d) > 0 ? 1 : -1;
}
