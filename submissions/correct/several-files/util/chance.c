#include "chance.h"

#include <stdlib.h>
#include <time.h>

int random_below(int bound)
{
    static int seeded;
    if (!seeded) {
        srand((unsigned)time(NULL));
        seeded = 1;
    }
    return (int)(rand() / (RAND_MAX + 1.0) * bound);
}

void random_permutation(int *items, int count)
{
    for (int i = 0; i < count - 1; i++) {
        int other = i + random_below(count - i);
        int held = items[i];
        items[i] = items[other];
        items[other] = held;
    }
}
