#include "basis.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../vector.h"

static double *direction(const basis *span, size_t k)
{
    return span->q + k * span->d;
}

static double *coordinates_of(const basis *span, size_t k)
{
    return span->r + k * span->capacity;
}

bool basis_init(basis *span, size_t d, size_t capacity)
{
    *span = (basis){.d = d, .capacity = capacity};
    span->q = calloc(capacity * d + 1, sizeof *span->q);
    span->r = calloc(capacity * capacity + 1, sizeof *span->r);
    return span->q && span->r;
}

void basis_clear(basis *span)
{
    free(span->q);
    free(span->r);
}

/* Gram-Schmidt. The second pass removes what rounding left of the first. */
void basis_project_out(const basis *span, double *vector, double *coordinates)
{
    memset(coordinates, 0, span->count * sizeof *coordinates);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t k = 0; k < span->count; k++) {
            double along = vector_dot(direction(span, k), vector, span->d);
            vector_add(vector, -along, direction(span, k), span->d);
            coordinates[k] += along;
        }
    }
}

void basis_append(basis *span, const double *rest, const double *coordinates)
{
    size_t k = span->count++;
    double length = sqrt(vector_dot(rest, rest, span->d));
    for (size_t j = 0; j < span->d; j++)
        direction(span, k)[j] = rest[j] / length;
    memcpy(coordinates_of(span, k), coordinates, k * sizeof *coordinates);
    coordinates_of(span, k)[k] = length;
}

static void rotate(double *a, double *b, double cosine, double sine)
{
    double first = cosine * *a + sine * *b;
    *b = cosine * *b - sine * *a;
    *a = first;
}

/* Closing the gap leaves one entry below the diagonal in each later column of R. A rotation of two
 * neighbouring directions clears each. */
void basis_remove(basis *span, size_t index)
{
    span->count--;
    for (size_t k = index; k < span->count; k++)
        memcpy(coordinates_of(span, k), coordinates_of(span, k + 1), (k + 2) * sizeof *span->r);
    for (size_t k = index; k < span->count; k++) {
        const double *pivot = coordinates_of(span, k) + k;
        double length = sqrt(vector_dot(pivot, pivot, 2));
        double cosine = pivot[0] / length, sine = pivot[1] / length;
        for (size_t later = k; later < span->count; later++)
            rotate(coordinates_of(span, later) + k, coordinates_of(span, later) + k + 1, cosine,
                   sine);
        for (size_t j = 0; j < span->d; j++)
            rotate(direction(span, k) + j, direction(span, k + 1) + j, cosine, sine);
    }
}

void basis_multiples(const basis *span, const double *coordinates, double *multiples)
{
    memmove(multiples, coordinates, span->count * sizeof *multiples);
    for (size_t k = span->count; k-- > 0;) {
        multiples[k] /= coordinates_of(span, k)[k];
        vector_add(multiples, -multiples[k], coordinates_of(span, k), k);
    }
}

void basis_unit_products(const basis *span, double *point, double *coordinates)
{
    memset(point, 0, span->d * sizeof *point);
    for (size_t k = 0; k < span->count; k++) {
        const double *known = coordinates_of(span, k);
        coordinates[k] = (1 - vector_dot(known, coordinates, k)) / known[k];
        vector_add(point, coordinates[k], direction(span, k), span->d);
    }
}
