#include "audit/judge.h"

#define OTHER_CONVENTION "tie-convention"

static bool lists(GPtrArray *strings, const char *word)
{
    return g_ptr_array_find_with_equal_func(strings, word, g_str_equal, NULL);
}

static bool is_for(const labels *own, const char *family)
{
    char **names = own->words[LABEL_SPECS];
    for (char **name = names; name && *name; name++)
        if (g_ascii_strcasecmp(*name, family) == 0)
            return true;
    return !names;
}

static bool exceeds(size_t published, const char *capacity)
{
    return capacity && published > g_ascii_strtoull(capacity, NULL, 10);
}

static const char *find_mismatch(const labels *own, const assignment *spec)
{
    for (char **word = own->words[LABEL_NEEDS]; word && *word; word++)
        if (!lists(spec->functions, *word) && !lists(spec->varies, *word))
            return "faulty in a function or option that the spec does not use";
    for (char **word = own->words[LABEL_IGNORES]; word && *word; word++)
        if (lists(spec->varies, *word))
            return "written without an option that the spec varies";
    if (exceeds(spec->max_n, labels_word(own, LABEL_MAX_N)) ||
        exceeds(spec->max_d, labels_word(own, LABEL_MAX_D)))
        return "written for smaller data";
    return NULL;
}

expectation judge_expect(const example *program, const assignment *spec, const char *family)
{
    const labels *own = &program->labels;
    if (!program->sources)
        return (expectation){.left_out = "neither C, edits nor a folder"};
    if (!is_for(own, family))
        return (expectation){.left_out = "for other specs"};
    const char *mismatch = find_mismatch(own, spec);
    if (mismatch)
        return (expectation){.left_out = mismatch};

    const char *sign0 = labels_word(own, LABEL_SIGN0);
    const char *diagnosis = labels_word(own, LABEL_DIAGNOSIS);
    bool accepted = !sign0 || lists(spec->sign0, sign0);
    if (!program->faulty || (sign0 && g_strcmp0(diagnosis, OTHER_CONVENTION) == 0))
        return accepted ? (expectation){.sign0 = sign0}
                        : (expectation){.faulty = true, .diagnosis = OTHER_CONVENTION};
    if (!accepted)
        return (expectation){.left_out = "faulty in sign(0) as well"};
    return (expectation){.faulty = true, .diagnosis = diagnosis};
}

const check_result *judge_root(const result *graded)
{
    for (guint i = 0; i < graded->checks->len; i++) {
        const check_result *check = graded->checks->pdata[i];
        if (check->status == CHECK_FAIL && !check->follows)
            return check;
    }
    return NULL;
}

static verdict judge_diagnosis(const char *expected, const result *graded,
                               const check_result **telling)
{
    for (guint i = 0; i < graded->checks->len; i++) {
        const check_result *check = graded->checks->pdata[i];
        if (check->diagnosis && g_ascii_strcasecmp(check->diagnosis, expected) != 0) {
            *telling = check;
            return VERDICT_WRONG_DIAGNOSIS;
        }
    }
    bool named = *telling && (*telling)->diagnosis;
    return named || g_str_equal(expected, "none") ? VERDICT_RIGHT : VERDICT_MISSING_DIAGNOSIS;
}

verdict judge_result(const expectation *expected, const result *graded,
                     const check_result **telling)
{
    *telling = judge_root(graded);
    if (graded->error)
        return VERDICT_NOT_GRADED;
    bool passed = result_exit_status(graded) == 0;
    if (passed == expected->faulty)
        return passed ? VERDICT_FALSE_PASS : VERDICT_FALSE_FAILURE;
    if (expected->sign0 && graded->sign0 && !g_str_equal(expected->sign0, graded->sign0))
        return VERDICT_WRONG_SIGN0;
    return expected->diagnosis ? judge_diagnosis(expected->diagnosis, graded, telling)
                               : VERDICT_RIGHT;
}

const char *judge_verdict_name(verdict which)
{
    static const char *const names[VERDICT_COUNT] = {
        "right",      "missing-diagnosis", "wrong-diagnosis", "wrong-sign0",
        "false-pass", "false-failure",     "not-graded"};
    return names[which];
}
