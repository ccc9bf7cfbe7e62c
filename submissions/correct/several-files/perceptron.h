#ifndef PERCEPTRON_H
#define PERCEPTRON_H

#include <stdbool.h>

#include "pla.h"

bool misclassified(const pla_data *data, const pla_options *options, const double *w, int row);
int count_misclassified(const pla_data *data, const pla_options *options, const double *w);
int draw_misclassified(const pla_data *data, const pla_options *options, const double *w);
void train_on(const pla_data *data, const pla_options *options, double *w, int row);

#endif
