/* Only + - * / and sqrt are used, which IEEE 754 rounds the same way everywhere. */
#include "generate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "rng.h"
#include "vector.h"

static double draw_between(rng *generator, double low, double high)
{
    return low + (high - low) * rng_uniform(generator);
}

static int draw_sign(rng *generator)
{
    return rng_below(generator, 2) ? 1 : -1;
}

static int draw_integer(rng *generator, int range)
{
    return (int)((int64_t)rng_below(generator, 2 * (uint64_t)range + 1) - range);
}

/* A unit normal. Its bias is large enough to matter, and small enough to leave room on both sides
 * for the widest margin on offer. */
static void draw_normal(rng *generator, size_t d, double *normal)
{
    normal[0] = draw_between(generator, 0.1, 0.3);
    normal[0] *= draw_sign(generator);
    for (size_t j = 1; j <= d; j++) {
        normal[j] = draw_between(generator, 0.1, 1);
        normal[j] *= draw_sign(generator);
    }
    double scale = sqrt((1 - normal[0] * normal[0]) / vector_dot(normal + 1, normal + 1, d));
    for (size_t j = 1; j <= d; j++)
        normal[j] *= scale;
}

/* Draws row i, on the side given by its label if it has one already. A row that falls short of the
 * margin is moved along the normal: drawing again could take for ever. */
static void draw_row(rng *generator, dataset *data, size_t i, const double *normal, double margin)
{
    double *x = data->x + i * data->d;
    for (size_t j = 0; j < data->d; j++)
        x[j] = draw_between(generator, -1, 1);
    double score = vector_score(data, i, 1, normal);
    if (data->y[i] == 0)
        data->y[i] = score > 0 ? 1 : -1;
    if (data->y[i] * score > margin + 1e-9)
        return;
    double target = data->y[i] * (margin + draw_between(generator, 1e-9, 0.1));
    vector_add(x, (target - score) / (1 - normal[0] * normal[0]), normal + 1, data->d);
}

dataset *generate_separable(size_t n, size_t d, double margin, uint64_t seed, double *w_f)
{
    dataset *data = dataset_new(n, d);
    double *normal = data ? calloc(d + 1, sizeof *normal) : NULL;
    if (!normal) {
        dataset_free(data);
        return NULL;
    }
    rng generator = rng_seeded(seed);
    draw_normal(&generator, d, normal);
    if (n > 1) {
        size_t positive = rng_below(&generator, n);
        data->y[positive] = 1;
        data->y[(positive + 1 + rng_below(&generator, n - 1)) % n] = -1;
    }
    for (size_t i = 0; i < n; i++)
        draw_row(&generator, data, i, normal, margin);
    if (w_f)
        memcpy(w_f, normal, (d + 1) * sizeof *w_f);
    free(normal);
    return data;
}

dataset *generate_noisy(size_t n, size_t d, double noise, uint64_t seed)
{
    dataset *data = generate_separable(n, d, 0, seed, NULL);
    rng generator = rng_seeded(~seed);
    for (size_t i = 0; data && i < n; i++)
        if (rng_uniform(&generator) < noise)
            data->y[i] = -data->y[i];
    return data;
}

/* An odd bias and even weights give every integer row an odd score, which is never zero. */
static void draw_integer_plane(rng *generator, size_t d, int range, double *plane)
{
    plane[0] = range > 1 && rng_below(generator, 2) ? 3 : 1;
    plane[0] *= draw_sign(generator);
    for (size_t j = 1; j <= d; j++)
        plane[j] = 2 * draw_integer(generator, 2);
    if (d > 0 && vector_dot(plane + 1, plane + 1, d) == 0)
        plane[1 + rng_below(generator, d)] = 2;
}

dataset *generate_integers(size_t n, size_t d, int range, bool separable, uint64_t seed,
                           double *w_f)
{
    dataset *data = dataset_new(n, d);
    double *plane = data ? calloc(d + 1, sizeof *plane) : NULL;
    if (!plane) {
        dataset_free(data);
        return NULL;
    }
    rng generator = rng_seeded(seed);
    draw_integer_plane(&generator, d, range, plane);
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < d; j++)
            data->x[i * d + j] = draw_integer(&generator, range);
        if (separable)
            data->y[i] = vector_score(data, i, 1, plane) > 0 ? 1 : -1;
        else
            data->y[i] = draw_sign(&generator);
    }
    if (separable && w_f)
        memcpy(w_f, plane, (d + 1) * sizeof *w_f);
    free(plane);
    return data;
}

static dataset *triangle(size_t d, int left_of_diagonal, sign0 convention)
{
    dataset *data = dataset_new(d, d);
    int label = convention == SIGN0_POSITIVE ? -1 : 1;
    for (size_t i = 0; data && i < d; i++) {
        data->y[i] = label;
        for (size_t j = 0; j < i; j++)
            data->x[i * d + j] = label * left_of_diagonal;
        data->x[i * d + i] = label;
    }
    return data;
}

dataset *generate_tight(size_t d, sign0 convention)
{
    return triangle(d, 0, convention);
}

dataset *generate_slow(size_t d, sign0 convention)
{
    return triangle(d, -1, convention);
}
