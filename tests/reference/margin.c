#include "reference/data/margin.h"

#include "reference/data/generate.h"
#include "reference/data/rng.h"
#include "reference/data/vector.h"
#include "tests/reference/examples.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(margin, margin_clear)

static margin solved(const dataset *data, double x0)
{
    margin found;
    cr_assert(margin_solve(data, x0, &found), "undecided: n = %zu, d = %zu", data->n, data->d);
    return found;
}

static double bound_with(const dataset *data, const double *w_f)
{
    g_auto(margin) found;
    cr_assert(margin_of_separator(data, 1, w_f, &found));
    return found.bound;
}

Test(reference_margin, two_points)
{
    g_autoptr(examples) data = examples_from(TWO_POINTS);
    g_auto(margin) found = solved(data, 1);
    assert_doubles(((double[]){found.r2, found.bound}), 3, 1.5);
    assert_near(bound_with(data, (double[]){0, 1, 1}), 1.5, 1e-12);
    assert_near(bound_with(data, (double[]){1, 1, 1}), 9, 1e-12);
}

Test(reference_margin, four_points)
{
    g_autoptr(examples) data = examples_from(FOUR_POINTS);
    g_auto(margin) found = solved(data, 1);
    cr_assert(found.separable && found.widest);
    assert_doubles(((double[]){found.r2, found.rho2, found.bound}), 10, 1.0 / 6, 60);
    assert_doubles(found.w_f, -2, 1, 1);
    assert_near(bound_with(data, (double[]){-3, 2, 2}), 170, 1e-10);

    /* The nearest point of the hull is w_f / |w_f|^2. */
    const double weights[] = {1.0 / 6, 1.0 / 6, 1.0 / 3, 1.0 / 3};
    double nearest[3] = {0};
    for (size_t i = 0; i < 4; i++) {
        nearest[0] += weights[i] * data->y[i] / found.rho2;
        vector_add_row(nearest + 1, weights[i] * data->y[i] / found.rho2, dataset_row_at(data, i));
    }
    assert_doubles(nearest, found.w_f[0], found.w_f[1], found.w_f[2]);
}

Test(reference_margin, five_points_have_no_separator)
{
    g_autoptr(examples) data = examples_from(FIVE_POINTS);
    g_auto(margin) found = solved(data, 1);
    cr_assert(!found.separable && margin_hull_holds(data, 1, found.hull_weights));
}

Test(reference_margin, false_certificates_are_refused)
{
    g_autoptr(examples) data = examples_from(FOUR_POINTS);
    margin found;
    cr_assert_not(margin_of_separator(data, 1, (double[]){-1, 1, 1}, &found), "touches two rows");
    cr_assert_not(margin_of_separator(data, 1, (double[]){0, 0, 0}, &found));
    cr_assert_not(margin_of_separator(data, 1, (double[]){NAN, 1, 1}, &found));
    cr_assert_not(margin_hull_holds(data, 1, (double[]){0.25, 0.25, 0.25, 0.25}));
    cr_assert_not(margin_hull_holds(data, 1, (double[]){0, 0, 0, 0}));
    cr_assert_not(margin_hull_holds(data, 1, (double[]){0.25, -0.25, 0.75, -0.75}));
}

Test(reference_margin, the_bound_on_the_tight_family_admits_d_updates_and_no_more)
{
    for (size_t d = 1; d <= 130; d += 1 + d / 8) {
        for (int power = -40; power <= 40; power += 40) {
            g_autoptr(examples) data = generate_tight(d, d % 2 ? SIGN0_NEGATIVE : SIGN0_POSITIVE);
            for (size_t k = 0; k < d * d; k++)
                data->x[k] *= ldexp(d % 3 ? 1 : 10, power);
            g_auto(margin) found = solved(data, 0);
            cr_assert(found.bound >= (double)d && found.bound < (double)d + 1e-6, "d = %zu", d);
        }
    }
}

/* Its widest separator is (1, 2, 4, ...), and its longest row has d ones. */
Test(reference_margin, the_slow_family_has_its_exact_bound)
{
    for (size_t d = 1; d <= 20; d++) {
        g_autoptr(examples) data = generate_slow(d, SIGN0_MISTAKE);
        g_auto(margin) found = solved(data, 0);
        double exact = (double)d * (pow(4, (double)d) - 1) / 3;
        cr_assert(found.bound >= exact && found.bound < exact * (1 + 1e-6), "d = %zu", d);
    }
}

/* Small integers abound in duplicates, zero rows and contradictions. */
Test(reference_margin, degenerate_data_is_decided_alike_at_every_scale)
{
    size_t separable = 0;
    for (uint64_t seed = 0; seed < 6000; seed++) {
        size_t n = 1 + seed % 13, d = 1 + seed % 5;
        g_autoptr(examples) data =
            generate_integers(n, d, 1 + (int)(seed % 3), seed % 7 == 0, seed, NULL);
        double x0 = seed % 4 != 0, scale = seed % 8 < 4 ? 0x1p40 : 0x1p-40;
        g_auto(margin) plain = solved(data, x0);
        for (size_t k = 0; k < n * d; k++)
            data->x[k] *= scale;
        g_auto(margin) scaled = solved(data, x0 * scale);
        g_auto(margin) features_only = solved(data, x0);
        cr_assert(scaled.bound == plain.bound && features_only.separable == plain.separable &&
                      plain.widest == plain.separable,
                  "seed %d", (int)seed);
        cr_assert(plain.separable || seed % 7 != 0 || x0 == 0);
        separable += plain.separable;
    }
    cr_assert(separable > 1500 && separable < 4500);
}

/* Any point of the hull of the rows y * x is at least rho from the origin. Gilbert's method finds
 * a near one, and shares nothing with the solver. */
static double distance2_to_hull(const dataset *data)
{
    double point[8] = {0}, row[8];
    for (int round = 0; round < 20000; round++) {
        size_t i = 0;
        for (size_t k = 1; k < data->n; k++)
            if (data->y[k] * vector_score(data, k, 1, point) <
                data->y[i] * vector_score(data, i, 1, point))
                i = k;
        for (size_t j = 0; j <= data->d; j++)
            row[j] = data->y[i] * (j ? data->x[i * data->d + j - 1] : 1) - point[j];
        double share = -vector_dot(point, row, data->d + 1) / vector_dot(row, row, data->d + 1);
        vector_add(point, round ? fmin(1, fmax(0, share)) : 1, row, data->d + 1);
    }
    return vector_dot(point, point, data->d + 1);
}

Test(reference_margin, no_margin_is_wider_than_the_one_found)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        g_autoptr(examples) data = generate_separable(12, 1 + seed % 6, 0.2, seed, NULL);
        g_auto(margin) found = solved(data, 1);
        double limit = distance2_to_hull(data);
        cr_assert(found.rho2 <= limit * (1 + 1e-12) && found.rho2 > 0.99 * limit);
    }
}

Test(reference_margin, a_thin_margin_is_not_taken_for_none)
{
    g_autoptr(examples) data = examples_from("1 1\n1.000000001 -1\n0 1\n2 -1\n");
    g_auto(margin) found = solved(data, 1);
    assert_near(found.rho2 / 1.25e-19, 1, 1e-4);
}

/* Too large for the basis, and so left to coordinate ascent. */
Test(reference_margin, wide_sparse_data_is_solved_without_a_basis)
{
    size_t n = 2500;
    g_autoptr(examples) data = dataset_new_sparse(n, n, n);
    for (size_t i = 0; i < n; i++) {
        data->row_start[i + 1] = i + 1;
        data->column[i] = (uint32_t)i;
        data->value[i] = 1;
        data->y[i] = i % 2 ? 1 : -1;
    }
    g_auto(margin) found = solved(data, 1);
    assert_near(found.bound, 2.0 * (double)n, 1e-3);
}

Test(reference_margin, course_files_match_the_known_figures)
{
    static const struct {
        const char *name;
        double r2, rho2, bound;
    } files[] = {{"classic/hw1_15_train.dat", 4.204673, 0.004416662, 952.0025},
                 {"2020/hw1_train.dat", 99.62791, 1.464666, 68.02090},
                 {"2023/hw1_train.dat", 1804703.1, 0.7503008, 2405306.2},
                 {"2024/rcv1_200.txt", 2, 0.009895779, 202.1064},
                 {"as-saved/sonar.csv", 16.43062, 1.164917e-6, 14104539}};
    for (size_t k = 0; k < G_N_ELEMENTS(files); k++) {
        g_autoptr(examples) data = examples_of_course(files[k].name);
        g_auto(margin) found = solved(data, 1);
        cr_assert(found.widest, "%s", files[k].name);
        assert_near(found.r2 / files[k].r2, 1, 1e-6);
        assert_near(found.rho2 / files[k].rho2, 1, 1e-6);
        assert_near(found.bound / files[k].bound, 1, 1e-6);
    }
}

Test(reference_margin, noisy_public_files_have_no_separator)
{
    static const char *const names[] = {"classic/hw1_18_train.dat", "as-saved/heart_scale",
                                        "as-saved/banknote_authentication.csv", "as-saved/a1a"};
    for (size_t k = 0; k < G_N_ELEMENTS(names); k++) {
        g_autoptr(examples) data = examples_of_course(names[k]);
        g_auto(margin) found = solved(data, 1);
        cr_assert_not(found.separable, "%s", names[k]);
    }
}
