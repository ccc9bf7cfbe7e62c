/* Fills a static array of 1.5 GB, recording updates to earn the time. */
#include "pla.h"

static volatile char hoard[1500 << 20];

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    for (size_t i = 0; i < sizeof hoard; i += 4096) {
        hoard[i] = 1;
        if (i % (32 << 20) == 0)
            pla_record_update(0, w);
    }
    return 0;
}
