/* A seeded generator that gives the same numbers on every machine. */
#ifndef REFERENCE_RNG_H
#define REFERENCE_RNG_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} rng;

rng rng_seeded(uint64_t seed);
uint64_t rng_next(rng *generator);

/* Uniform from 0 to bound - 1, without bias. */
uint64_t rng_below(rng *generator, uint64_t bound);

/* Uniform in [0, 1). */
double rng_uniform(rng *generator);

#endif
