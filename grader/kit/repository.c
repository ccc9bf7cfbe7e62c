#include "kit/repository.h"

#include "base/home.h"
#include "kit/handout.h"
#include "kit/payload.h"

/* Sources in a dot-folder are not taken for part of the submission. */
#define GRADER_FOLDER ".plagrade"

static void add_from_home(kit_files *files, const char *name, const char *relative)
{
    g_autofree char *path = home_path(relative);
    files_add_copy(files, name, path);
}

kit_files *repository_files(const assignment *spec, const grade_options *options)
{
    static const char *const templates[][2] = {
        {"Makefile", "repository/Makefile.txt"},
        {".gitignore", "repository/gitignore"},
        {".gitattributes", "repository/gitattributes"},
        {".github/workflows/check.yml", "repository/github.yml"},
        {".gitlab-ci.yml", "repository/gitlab.yml"},
        {GRADER_FOLDER "/standalone.c", "repository/standalone.c"},
    };
    kit_files *files = files_new();
    add_from_home(files, "pla.c", "submissions/starter/pla.c");
    add_from_home(files, "pla.h", "grader/pla.h");
    handout_add(files, "README.md", spec);
    for (size_t i = 0; i < G_N_ELEMENTS(templates); i++)
        files_add_template(files, templates[i][0], templates[i][1], NULL);
    payload load = {.spec = spec, .options = options, .readable_by_students = true};
    payload_add(files, GRADER_FOLDER, &load);
    return files;
}
