/* Goldfarb and Idnani's dual method.
 *
 * The active rows are independent, and w is the shortest vector that scores exactly 1 on each. It
 * is a sum of those rows with multipliers that are never negative. Each round admits the row with
 * the lowest score: w moves at right angles to the active rows until that row scores 1, and a row
 * whose multiplier reaches zero on the way is let go. |w| grows every round, so no set comes back.
 *
 * If the new row is a combination of active rows with no positive multiple, nothing can raise its
 * score without lowering theirs: that is the proof that there is no separator. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../vector.h"
#include "basis.h"
#include "solver.h"

/* What rounding may leave of a sum that should vanish, as a share of its terms. */
#define NOISE (8 * DBL_EPSILON)

typedef struct {
    solver_problem *problem;
    basis span;
    double *length;     /* of every row */
    size_t *active;     /* the rows in the basis, */
    double *multiplier; /* and how much of each is in w */
    /* The row being admitted is the sum of `multiples` of the active rows, and `rest`. */
    double *multiples, *rest, *coordinates;
} search;

/* The row with the lowest score, of those that fall short of 1 by more than rounding; or n. */
static size_t lowest_row(const search *state)
{
    const dataset *z = state->problem->z;
    const double *w = state->problem->w;
    double noise = NOISE * sqrt(vector_dot(w, w, z->d)), lowest = 1 - 1e-11;
    size_t found = z->n;
    for (size_t i = 0; i < z->n; i++) {
        double score =
            vector_dot_row(w, dataset_row_at(z, i)) + fmin(noise * state->length[i], 0.5);
        if (score < lowest) {
            lowest = score;
            found = i;
        }
    }
    state->problem->work -= (double)(dataset_entries(z) + 8 * z->n);
    return found;
}

/* Splits a row into `multiples` and `rest`. Returns the size below which either is only noise. */
static double split_row(search *state, size_t row)
{
    basis *span = &state->span;
    memset(state->rest, 0, span->d * sizeof *state->rest);
    vector_add_row(state->rest, 1, dataset_row_at(state->problem->z, row));
    basis_project_out(span, state->rest, state->coordinates);
    basis_multiples(span, state->coordinates, state->multiples);
    state->problem->work -= (double)(6 * (span->count + 1) * span->d);
    double size = state->length[row];
    for (size_t k = 0; k < span->count; k++)
        size += fabs(state->multiples[k]) * state->length[state->active[k]];
    return NOISE * size;
}

/* How much of the new row can enter before the multiplier of active row `blocker` reaches zero. */
static double room_to_move(const search *state, double noise, size_t *blocker)
{
    double room = INFINITY;
    for (size_t k = 0; k < state->span.count; k++) {
        if (state->multiples[k] * state->length[state->active[k]] <= noise)
            continue;
        double limit = fmax(state->multiplier[k], 0) / state->multiples[k];
        if (limit < room) {
            room = limit;
            *blocker = k;
        }
    }
    return room;
}

/* w and the multipliers are worked out afresh, so that rounding does not build up. */
static void activate(search *state, size_t row)
{
    state->active[state->span.count] = row;
    basis_append(&state->span, state->rest, state->coordinates);
    basis_unit_products(&state->span, state->problem->w, state->coordinates);
    basis_multiples(&state->span, state->coordinates, state->multiplier);
}

static void release(search *state, size_t k)
{
    basis_remove(&state->span, k);
    for (; k < state->span.count; k++) {
        state->active[k] = state->active[k + 1];
        state->multiplier[k] = state->multiplier[k + 1];
    }
}

/* Returns false if no w can satisfy this row together with the active ones. */
static bool admit(search *state, size_t row)
{
    const dataset *z = state->problem->z;
    double *w = state->problem->w;
    for (;;) {
        double noise = split_row(state, row);
        double rest2 = vector_dot(state->rest, state->rest, z->d);
        bool independent = state->span.count < state->span.capacity && rest2 > noise * noise;
        double shortfall = 1 - vector_dot_row(w, dataset_row_at(z, row));
        size_t blocker = 0;
        double room = room_to_move(state, independent ? 0 : noise, &blocker);
        if (independent && !(room < shortfall / rest2)) {
            activate(state, row);
            return true;
        }
        if (isinf(room))
            return false;
        if (independent)
            vector_add(w, room, state->rest, z->d);
        vector_add(state->multiplier, -room, state->multiples, state->span.count);
        release(state, blocker);
    }
}

static void add_exactly(long double *sum, double factor, dataset_row row)
{
    for (size_t k = 0; k < row.count; k++)
        sum[dataset_column(row, k)] += (long double)factor * row.value[k];
}

/* Corrects `multiples` by what they miss of the row, which is measured in wider arithmetic. */
static void refine_multiples(search *state, size_t row)
{
    const dataset *z = state->problem->z;
    long double *missed = calloc(z->d + 1, sizeof *missed);
    if (!missed)
        return;
    add_exactly(missed, 1, dataset_row_at(z, row));
    for (size_t k = 0; k < state->span.count; k++)
        add_exactly(missed, -state->multiples[k], dataset_row_at(z, state->active[k]));
    for (size_t j = 0; j < z->d; j++)
        state->rest[j] = (double)missed[j];
    free(missed);
    basis_project_out(&state->span, state->rest, state->coordinates);
    basis_multiples(&state->span, state->coordinates, state->coordinates);
    vector_add(state->multiples, 1, state->coordinates, state->span.count);
}

static void write_combination(search *state, size_t row)
{
    refine_multiples(state, row);
    refine_multiples(state, row);
    state->problem->combination[row] = 1;
    for (size_t k = 0; k < state->span.count; k++)
        if (state->multiples[k] < 0)
            state->problem->combination[state->active[k]] = -state->multiples[k];
}

static solver_verdict run(search *state)
{
    const dataset *z = state->problem->z;
    for (size_t i = 0; i < z->n; i++) {
        dataset_row row = dataset_row_at(z, i);
        state->length[i] = sqrt(vector_dot(row.value, row.value, row.count));
    }
    /* A few rounds for each active row are usual. Many more mean that rounding has made a cycle. */
    size_t most_rounds = 100 * (state->span.capacity + 1);
    for (size_t round = 0; round < most_rounds && state->problem->work > 0; round++) {
        size_t row = lowest_row(state);
        if (row == z->n)
            return SOLVER_SHORTEST;
        if (!admit(state, row)) {
            write_combination(state, row);
            return SOLVER_INFEASIBLE;
        }
    }
    return SOLVER_GAVE_UP;
}

solver_verdict solver_active_set(solver_problem *problem)
{
    size_t n = problem->z->n, d = problem->z->d, capacity = n < d ? n : d;
    search state = {.problem = problem, .active = calloc(capacity + 1, sizeof *state.active)};
    double *numbers = calloc(n + d + 3 * capacity + 1, sizeof *numbers);
    solver_verdict verdict = SOLVER_GAVE_UP;
    if (basis_init(&state.span, d, capacity) && state.active && numbers) {
        state.length = numbers;
        state.rest = state.length + n;
        state.multiplier = state.rest + d;
        state.multiples = state.multiplier + capacity;
        state.coordinates = state.multiples + capacity;
        verdict = run(&state);
    }
    basis_clear(&state.span);
    free(state.active);
    free(numbers);
    return verdict;
}
