#include "sign0.h"

#include <stddef.h>

const char *const sign0_names[] = {"mistake", "negative", "positive", "random", NULL};
