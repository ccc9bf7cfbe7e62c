#include "reference/data/generate.h"

#include "reference/data/margin.h"
#include "reference/data/rng.h"
#include "tests/reference/examples.h"

/* From the published SplitMix64 with a state of zero. */
Test(reference_generate, the_generator_is_splitmix64)
{
    rng generator = {0};
    cr_assert(rng_next(&generator) == 0xe220a8397b1dcdaf);
    cr_assert(rng_next(&generator) == 0x6e789e6aa1b965f4);
}

Test(reference_generate, separable_data_has_the_margin_asked_for_and_both_labels)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        size_t n = 2 + seed % 40, d = 1 + seed % 9, positives = 0;
        double wanted = (double)(seed % 6) / 10, w_f[10];
        g_autoptr(examples) data = generate_separable(n, d, wanted, seed, w_f);
        margin found;
        cr_assert(margin_of_separator(data, 1, w_f, &found) && found.rho2 >= wanted * wanted);
        margin_clear(&found);
        for (size_t i = 0; i < n; i++)
            positives += data->y[i] > 0;
        cr_assert(positives > 0 && positives < n);
    }
}

Test(reference_generate, noise_flips_its_share_of_the_labels)
{
    g_autoptr(examples) clean = generate_noisy(10000, 3, 0, 5);
    g_autoptr(examples) noisy = generate_noisy(10000, 3, 0.2, 5);
    int flipped = 0;
    for (size_t i = 0; i < clean->n; i++)
        flipped += clean->y[i] != noisy->y[i];
    assert_near(flipped, 2000, 200);
}

Test(reference_generate, integers_fill_their_range_and_are_separated)
{
    for (uint64_t seed = 0; seed < 50; seed++) {
        double w_f[4];
        g_autoptr(examples) data = generate_integers(60, 3, 2, true, seed, w_f);
        unsigned seen = 0;
        for (size_t k = 0; k < 180; k++)
            seen |= data->x[k] == round(data->x[k]) ? 1U << (int)(data->x[k] + 2) : ~0U;
        margin found;
        cr_assert(seen == 31 && margin_of_separator(data, 1, w_f, &found));
        margin_clear(&found);
    }
}
