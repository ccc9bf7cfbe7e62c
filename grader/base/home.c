#include "base/home.h"

#include <glib.h>

const char *home_program(void)
{
    static char *program;
    if (!program)
        program = g_file_read_link("/proc/self/exe", NULL);
    return program ? program : "plagrade";
}

static char *find_home(void)
{
    static const char *const places[] = {"../share/plagrade", "..", "../.."};
    g_autofree char *folder = g_path_get_dirname(home_program());
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *home = g_canonicalize_filename(places[i], absolute);
        g_autofree char *header = g_build_filename(home, "grader", "pla.h", NULL);
        if (g_file_test(header, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&home);
    }
    /* Whoever opens a file there reports it missing, under the name an installation would use. */
    return g_canonicalize_filename(places[0], absolute);
}

char *home_path(const char *relative)
{
    static char *home;
    if (!home)
        home = find_home();
    return g_build_filename(home, relative, NULL);
}
