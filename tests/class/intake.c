#include <locale.h>
#include <unistd.h>

#include "class/intake/intake.h"
#include "class/intake/roster.h"
#include "class/remarks.h"
#include "tests/class/downloads.h"

#define PLA "long pla_train(void) { return 1; }\n"
#define NEWER_PLA "long pla_train(void) { return 2; }\n"
#define POCKET "long pocket_train(void) { return 1; }\n"

static void use_utf8(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
}

TestSuite(class_intake, .init = use_utf8);

static void describe_student(GString *out, const student *who, const char *folder)
{
    g_autofree char *label = student_label(who);
    g_string_append_printf(out, "%s%s:", label, who->late ? " late" : "");
    g_autoptr(GPtrArray) files = listing_of_folder(folder, NULL);
    for (guint i = 0; i < files->len; i++)
        if (((entry *)files->pdata[i])->file)
            g_string_append_printf(out, " %s", ((entry *)files->pdata[i])->name);
    for (guint i = 0; i < who->notes->len; i++)
        g_string_append_printf(out, " (%s)", (char *)who->notes->pdata[i]);
    for (guint i = 0; i < who->problems->len; i++)
        g_string_append_printf(out, " [%s]", (char *)who->problems->pdata[i]);
    g_string_append_c(out, '\n');
}

/* A line for each student: who, the files chosen, (notes) and [problems]. */
static const char *take_in(const char *download)
{
    g_autofree char *scratch = g_path_get_dirname(support_write("scratch/made", ""));
    g_autoptr(GError) error = NULL;
    g_autoptr(roster) class = roster_read(download, scratch, &error);
    if (!class)
        return g_intern_string(error->message);
    g_autoptr(GString) out = g_string_new(NULL);
    for (guint i = 0; i < class->students->len; i++) {
        student *who = class->students->pdata[i];
        g_autofree char *folder = g_build_filename(support_path("sources"), who->id, NULL);
        cr_assert(intake_student(who, g_hash_table_lookup(class->handed_in, who->id), scratch,
                                 folder, NULL));
        describe_student(out, who, folder);
    }
    for (guint i = 0; i < class->left_out->len; i++)
        g_string_append_printf(out, "left out: %s\n", (char *)class->left_out->pdata[i]);
    return g_intern_string(out->str);
}

static void assert_intake(const char *download, const char *expected)
{
    const char *found = take_in(download);
    cr_assert(g_str_equal(found, expected), "expected:\n%s\nfound:\n%s", expected, found);
}

Test(class_intake, reads_the_names_of_ntu_cool_and_canvas)
{
    assert_intake(PACK("all.zip", {"b12345678#_王小明 (Ming Wang)_1234_567890_my pla_2_3.c", PLA},
                       {"b12345678#_王小明 (Ming Wang)_1234_567891_report.pdf", "%PDF"},
                       {"Team 3#_77_500_PLA.C", PLA}, {"doejane_LATE_42_501_pla-1.c", PLA},
                       {"LATE_anon_a9Zx1_502_pla.c", PLA},
                       {"__MACOSX/._doejane_LATE_42_501_pla-1.c", "x"},
                       {"._doejane_LATE_42_501_pla-1.c", "x"}, {"roejo_43_text.html", "<p>"}),
                  "42 (doejane) late: pla-1.c\n"
                  "43 (roejo): [No C source was handed in, only text.html.]\n"
                  "77 (Team 3): PLA.C\n"
                  "a9Zx1 late: pla.c\n"
                  "b12345678 (王小明 (Ming Wang)): my pla_2_3.c\n");
}

Test(class_intake, reads_the_names_of_moodle)
{
    assert_intake(PACK("all.tar.gz", {"HW1/Ann O'Neil_31_assignsubmission_file/pla.c", PLA},
                       {"HW1/Ann O'Neil_31_assignsubmission_onlinetext/onlinetext.html", "hi"},
                       {"HW1/李 四_32_assignsubmission_file_/pla.c", PLA},
                       {"HW1/Bo_Ek_33_assignsubmission_file_pla.c", PLA}),
                  "31 (Ann O'Neil): pla.c\n32 (李 四): pla.c\n33 (Bo_Ek): pla.c\n");
}

Test(class_intake, takes_a_folder_a_file_or_a_repository_for_each_student)
{
    support_write("class/ann/hw1/final/src/pla.c", PLA);
    support_write("class/ann/hw1/final/pocket.c", POCKET);
    support_write("class/ann/hw1/final/steps.inc", "");
    support_write("class/bob.c", PLA);
    support_write("class/cy/.git/hooks/old.c", PLA);
    support_write("class/cy/pla.c", PLA);
    support_write("class/dee/.DS_Store", "x");
    support_write("class/export.csv", "x");
    PACK("class/eve.zip", {"hw/pla.c", PLA});
    assert_intake(support_path("class"),
                  "ann: pocket.c src/pla.c steps.inc\nbob: bob.c\ncy: pla.c\n"
                  "dee: [No C source was handed in.]\neve: pla.c\n"
                  "left out: export.csv is not a submission\n");
}

Test(class_intake, looks_inside_what_wraps_the_class)
{
    const char *inner = PACK("inner.zip", {"ann_1_10_pla.c", PLA}, {"bob_2_11_pla.c", PLA});
    assert_intake(PACK("outer.tar", {"week 1/submissions.zip", .file = inner}),
                  "1 (ann): pla.c\n2 (bob): pla.c\n");
}

Test(class_intake, one_students_folders_are_not_a_class)
{
    support_write("class/ann/pla.c", PLA);
    support_write("class/ann/pocket.c", POCKET);
    assert_intake(support_path("class"), "ann: pla.c pocket.c\n");
}

Test(class_intake, takes_the_latest_of_resubmissions_and_says_so)
{
    assert_intake(PACK("all.zip", {"ann_1_100_pla-1.c", NEWER_PLA}, {"ann_LATE_1_99_pla.c", PLA},
                       {"ann_1_98_pocket.c", POCKET}, {"bob_2_5_hw1-1.c", PLA},
                       {"bob_2_6_hw1-2.c", POCKET}),
                  "1 (ann): pla-1.c pocket.c (Resubmitted: the latest, pla-1.c, was graded in "
                  "place of the earlier pla.c.)\n2 (bob): hw1-1.c hw1-2.c\n");
    cr_assert_str_eq(downloads_read(support_path("sources/1/pla-1.c")), NEWER_PLA);
}

Test(class_intake, tells_the_ta_when_what_was_graded_may_not_be_the_latest)
{
    assert_intake(PACK("site.zip", {"ann_1_1_pla.c", PLA}, {"ann_1_2_pla.cpp", NEWER_PLA},
                       {"bob_2_3_pla.c", PLA}, {"bob_2_4_pla.c.txt", NEWER_PLA},
                       {"cy_3_5_pla.c", PLA}, {"cy_3_6_pla-1.c", ""}),
                  "1 (ann): pla.c [Not named as C, and so not graded: pla.cpp.]\n"
                  "2 (bob): pla.c [Not named as C, and so not graded: pla.c.txt.]\n"
                  "3 (cy): pla-1.c pla.c [pla-1.c has none of the functions, so the earlier "
                  "pla.c was graded.]\n");
    const char *plain = take_in(PACK("plain.zip", {"dee.c", PLA}, {"dee-1.c", NEWER_PLA},
                                     {"eve/hw1-15.c", PLA}, {"eve/hw1-16.c", NEWER_PLA}));
    assert_contains(plain, "dee.c [dee-1 has a row of its own, but may be a resubmission.]");
    assert_contains(plain, "[Only their numbers say that hw1-16.c replaces hw1-15.c.]");
}

Test(class_intake, gives_a_renumbered_header_its_name_back)
{
    assert_intake(PACK("all.zip", {"ann_1_7_pla-1.c", "#include \"util.h\"\n" PLA},
                       {"ann_1_8_util-1.h", "\n"}),
                  "1 (ann): pla-1.c util.h\n");
}

Test(class_intake, tells_of_rivals_but_not_of_prototypes_or_copies)
{
    assert_intake(PACK("all.zip", {"ann/mine.c", PLA}, {"ann/other.c", NEWER_PLA},
                       {"bob/pla.c", PLA},
                       {"bob/main.c", "long pla_train(void);\n/* " PLA " */ int main(void) {}"},
                       {"cy/backup/pla.c", PLA}, {"cy/pla.c", PLA}),
                  "ann: mine.c other.c [Rival implementations: pla_train is defined in each of "
                  "mine.c, other.c.]\nbob: main.c pla.c\n"
                  "cy: pla.c (backup/pla.c was left out: it is a copy of pla.c.)\n");
}

Test(class_intake, refuses_what_points_outside_for_that_student_alone)
{
    const char *secret = support_write("secret.c", PLA);
    const char *slip = PACK("slip.zip", {"../../escaped.c", PLA});
    const char *link = PACK("link.tar", {"pla.c", .link = secret});
    assert_intake(
        PACK("all.zip", {"ann_1_5_hw.zip", .file = slip}, {"bob_2_6_hw.tar", .file = link},
             {"cy_3_7_pla.c", PLA}),
        "1 (ann): [Refused: hw.zip/escaped.c has a path that leads outside its folder.]\n"
        "2 (bob): [Refused: hw.tar/pla.c is a link that points outside.]\n3 (cy): pla.c\n");
    cr_assert(!g_file_test(support_path("escaped.c"), G_FILE_TEST_EXISTS));
    support_write("class/ann/notes.txt", "");
    support_write("class/bob/pla.c", PLA);
    cr_assert(symlink(secret, support_path("class/ann/pla.c")) == 0);
    assert_intake(support_path("class"),
                  "ann: [Refused: pla.c is a link that points outside.]\nbob: pla.c\n");
}

Test(class_intake, refuses_archives_past_the_limits_or_unreadable)
{
    const char *nested = PACK("0.zip", {"pla.c", PLA});
    for (const char *const *name = (const char *[]){"1.zip", "2.zip", "3.zip", NULL}; *name; name++)
        nested = PACK(*name, {"in.zip", .file = nested});
    const char *too_deep = PACK("4.zip", {"in.zip", .file = nested});
    const char *swollen = PACK("big.zip", {"pla.c", .zeros = 17 << 20});
    const char *found = take_in(
        PACK("all.zip", {"a_1_5_hw.zip", .file = nested}, {"b_2_6_hw.zip", .file = too_deep},
             {"c_3_7_hw.zip", .file = swollen}, {"d_4_8_hw.zip", "not a zip"}));
    assert_contains(found, "1 (a): pla.c\n");
    assert_contains(found, "in.zip is inside too many other archives.]\n3 (c)");
    assert_contains(found, "3 (c): [Refused: hw.zip/pla.c is too large.]\n");
    assert_contains(found, "4 (d): [Refused: hw.zip cannot be unpacked");
}

Test(class_intake, refuses_an_archive_of_too_many_files)
{
    enum { COUNT = 20001 };
    g_autofree packed *items = g_new0(packed, COUNT + 1);
    for (int i = 0; i < COUNT; i++)
        items[i].name = "note.txt";
    assert_intake(PACK("all.zip", {"a_1_5_hw.tar", .file = downloads_pack("many.tar", items)},
                       {"b_2_6_pla.c", PLA}),
                  "1 (a): [Refused: hw.tar holds too many files.]\n2 (b): pla.c\n");
}

Test(class_intake, a_download_that_was_cut_short_is_not_a_smaller_class)
{
    const char *zip = PACK("all.zip", {"a_1_5_pla.c", PLA}, {"b_2_6_pla.c", PLA});
    cr_assert(truncate(zip, 150) == 0);
    assert_contains(take_in(zip), "all.zip cannot be unpacked");
}

Test(class_intake, two_users_with_one_login_stay_two)
{
    assert_intake(
        PACK("all.zip", {"amy#_Amy A_1_5_pla.c", PLA}, {"amy#_Amy B_2_6_pla.c", PLA}),
        "amy (Amy B): pla.c\namy~2 (Amy A): pla.c [Another submission also has the id amy.]\n");
}

Test(class_intake, nobody_vanishes_whatever_they_call_their_file)
{
    static const char *const pieces[] = {"pla",  ".c",  ".C", ".zip", " ",        "_",
                                         "_12_", "#_",  "-1", "王",   "\xa4\xfd", "\n",
                                         "..",   "(2)", "%",  "'",    "LATE",     "\x1b[2J"};
    enum { COUNT = 200 };
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int i = 1; i <= COUNT; i++) {
        g_autoptr(GString) name = g_string_new(NULL);
        g_string_printf(name, i % 2 ? "class/s%d#_Name_%d_9_" : "class/name%d_%d_9_", i, i);
        for (int left = g_rand_int_range(random, 1, 7); left > 0; left--)
            g_string_append(name, pieces[g_rand_int(random) % G_N_ELEMENTS(pieces)]);
        support_write(name->str, PLA);
    }
    const char *found = take_in(support_path("class"));
    g_auto(GStrv) lines = g_strsplit(found, "\n", -1);
    cr_assert_eq(g_strv_length(lines), COUNT + 1);
    for (int i = 1; i <= COUNT; i++) {
        g_autofree char *label = g_strdup_printf(i % 2 ? "s%d (Name):" : "%d (name", i);
        assert_contains(found, label);
    }
    cr_assert(g_utf8_validate(found, -1, NULL) && !strchr(found, '\x1b'));
}
