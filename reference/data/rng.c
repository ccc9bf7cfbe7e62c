#include "rng.h"

/* The state only counts, so a seed is scrambled first: no two seeds then share a stretch of numbers
 * except by chance. */
rng rng_seeded(uint64_t seed)
{
    rng scrambler = {seed};
    return (rng){rng_next(&scrambler)};
}

double rng_uniform(rng *generator)
{
    return (double)(rng_next(generator) >> 11) * 0x1p-53;
}

void rng_permute(rng *generator, size_t *order, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t other = rng_below(generator, i + 1);
        order[i] = i;
        order[i] = order[other];
        order[other] = i;
    }
}
