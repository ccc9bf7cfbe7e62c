/* The pages of a class in Chromium, driven by browser.html. */
#include <unistd.h>

#include "tests/class/downloads.h"

#define CORRECT "submissions/correct/streak.c"
#define FAULTY "submissions/faulty/one-pass.c"
#define MARKUP "int x = </script><img src=x>;"

static outcome *open_in_chromium(const char *page)
{
    g_autofree char *address = g_filename_to_uri(page, NULL, NULL);
    g_autofree char *profile = g_strconcat("--user-data-dir=", support_path("profile"), NULL);
    return RUN("timeout", "120", "chromium", "--headless", "--disable-gpu", "--disable-quic",
               "--no-first-run", "--disable-background-networking", "--disable-component-update",
               "--disable-sync", "--allow-file-access-from-files", "--virtual-time-budget=20000",
               profile, "--dump-dom", address, geteuid() == 0 ? "--no-sandbox" : NULL);
}

Test(class_browser, the_pages_sort_search_and_fit_wide_and_narrow)
{
    g_autofree char *chromium = g_find_program_in_path("chromium");
    if (!chromium)
        cr_skip_test("chromium is not installed");
    const char *download =
        PACK("all.zip", {"a#_王小明_1_50_pla.c", .file = CORRECT},
             {"b#_Bo_2_51_pla.c", .file = FAULTY}, {"c 100%?#_Cy_3_52_hw.c", .file = FAULTY},
             {"d#_<img src=x>_4_53_pla.c", MARKUP "\n"}, {"e#_Eve_5_54_hw.zip", "broken"});
    g_autoptr(outcome) graded = PLAGRADE("class", download, "--out", support_path("out"));
    cr_assert_eq(graded->status, 0, "%s", graded->err);
    g_autoptr(outcome) browsed =
        open_in_chromium(support_write("browser.html", downloads_read("tests/class/browser.html")));
    cr_assert_eq(browsed->status, 0, "%s", browsed->err);
    static const char *const expected[] = {
        "index fits 1280: true\nreports that fit 1280: 5\n",
        "index fits 360: true\nreports that fit 360: 5\n",
        "ascending: e | d | b | c 100%? | a\n",
        "descending: a | b | c 100%? | d | e\n",
        "search 小明: a (1 of 5)\n",
        "search STOPS-early: b | c 100%? (2 of 5)\n",
        "search attention: e (1 of 5)\n",
        "identical: b (Bo), c 100%? (Cy)\n",
        "commonest: stops-early | b (Bo) | c 100%? (Cy)\n",
        ": 2\nbuilds: 75% | 3/4\n",
        "injected: 0\npictures: true\n",
        "marked lines: int x = &lt;/script&gt;&lt;img src=x&gt;;\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_contains(browsed->out, expected[i]);
}
