/* Multiclass PLA. Labels number the classes from 0, and `w` holds d + 1 weights for each in turn.
 *
 * sign(0) settles a tie for the highest score: `negative` gives it to the lower class, `positive`
 * to the higher, and under `mistake` it is always wrong. With two classes, class 1 then follows
 * binary PLA exactly, and class 0 is its opposite. */
#ifndef REFERENCE_MULTICLASS_H
#define REFERENCE_MULTICLASS_H

#include "train.h"

/* As train_pla, for two or more classes. on_update gets the weights of them all. */
bool multiclass_train(const dataset *data, size_t classes, const train_options *options, double *w,
                      train_outcome *outcome);

/* As train_errors. */
size_t multiclass_errors(const dataset *data, size_t classes, double x0, sign0 convention,
                         const double *w);

#endif
