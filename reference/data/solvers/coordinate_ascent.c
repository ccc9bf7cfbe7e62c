/* Hildreth's method. w is a sum of rows with multipliers that are never negative. A step changes
 * one multiplier so that its row scores exactly 1, or as nearly as a multiplier of zero allows. */
#include <math.h>
#include <stdlib.h>

#include "../rng.h"
#include "../vector.h"
#include "solver.h"

/* Returns how far the step moved the row's score. */
static double step(solver_problem *problem, size_t i)
{
    dataset_row row = dataset_row_at(problem->z, i);
    double shortfall = 1 - vector_dot_row(problem->w, row);
    if (shortfall <= 0 && problem->combination[i] == 0)
        return 0;
    double length2 = vector_dot(row.value, row.value, row.count);
    if (length2 == 0)
        return 0;
    double change = fmax(shortfall / length2, -problem->combination[i]);
    problem->combination[i] += change;
    vector_add_row(problem->w, change, row);
    return fabs(change) * length2;
}

solver_verdict solver_coordinate_ascent(solver_problem *problem)
{
    const dataset *z = problem->z;
    size_t *order = calloc(z->n, sizeof *order);
    rng generator = rng_seeded(0);
    double moved = INFINITY;
    while (order && moved > 1e-9 && problem->work > 0) {
        /* A new order for each pass needs far fewer passes than a fixed one. */
        rng_permute(&generator, order, z->n);
        moved = 0;
        for (size_t i = 0; i < z->n; i++)
            moved = fmax(moved, step(problem, order[i]));
        problem->work -= (double)(4 * dataset_entries(z) + 32 * z->n);
    }
    free(order);
    return moved > 1e-9 ? SOLVER_GAVE_UP : SOLVER_SHORTEST;
}
