/* Your homework goes here. pla.h says what each function receives and must return. */
#include "pla.h"

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    /* TODO: run PLA. After every update, call pla_record_update(example, w). */
    (void)data;
    (void)options;
    (void)w;
    return 0;
}

long pocket_train(const pla_data *data, const pla_options *options, double *w)
{
    /* TODO, if the handout asks for pocket: run it. Record the running weights, not the kept ones. */
    (void)data;
    (void)options;
    (void)w;
    return 0;
}

int pla_predict(const double *w, const double *x, size_t d, double x0)
{
    /* TODO: return the label that w gives to x. */
    (void)w;
    (void)x;
    (void)d;
    (void)x0;
    return 0;
}
