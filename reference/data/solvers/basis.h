/* An orthonormal basis for a changing list of independent vectors: the factors of A = Q R, where
 * the vectors are the columns of A. */
#ifndef REFERENCE_BASIS_H
#define REFERENCE_BASIS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t d, count, capacity;
    double *q; /* direction k starts at q[k * d] */
    double *r; /* the coordinates of vector k start at r[k * capacity] */
} basis;

bool basis_init(basis *span, size_t d, size_t capacity);
void basis_clear(basis *span);

/* Takes from `vector` its part within the span, and gives that part's `coordinates`. */
void basis_project_out(const basis *span, double *vector, double *coordinates);

/* Adds a vector, given as basis_project_out left it. */
void basis_append(basis *span, const double *rest, const double *coordinates);
void basis_remove(basis *span, size_t index);

/* The `multiples` of the vectors that add up to the point with these coordinates. */
void basis_multiples(const basis *span, const double *coordinates, double *multiples);

/* The shortest `point` whose product with every vector is 1, and its coordinates. */
void basis_unit_products(const basis *span, double *point, double *coordinates);

#endif
