/* What a corpus says about one of its programs, as `key: value` lines. */
#ifndef AUDIT_LABELS_H
#define AUDIT_LABELS_H

#include <glib.h>
#include <stdbool.h>

typedef enum {
    LABEL_DIAGNOSIS, /* the id it should get, or "none" */
    LABEL_SPECS,     /* those it is an example for */
    LABEL_SIGN0,
    LABEL_NEEDS,   /* functions and options without which its fault cannot show */
    LABEL_IGNORES, /* options that it does not implement */
    LABEL_MAX_N,   /* the sizes that its arrays hold */
    LABEL_MAX_D,
    LABEL_COUNT
} label;

/* The words of each label, in lower case, or NULL where it is not given. */
typedef struct {
    char **words[LABEL_COUNT];
} labels;

/* The label with this key in any letter case, or LABEL_COUNT. */
label labels_find(const char *key);

/* `value` holds words between spaces or commas. The error does not name the file. */
bool labels_set(labels *self, label which, const char *value, GError **error);

/* Takes over each label that `other` gives. */
void labels_override(labels *self, const labels *other);

/* The first word, or NULL. */
const char *labels_word(const labels *self, label which);

/* The length of the comments and white space that open a C file. */
size_t labels_comment_length(GBytes *source);

/* Reads the labels in a C file's opening comments. Other lines there are prose. */
bool labels_read_comment(labels *self, GBytes *source, const char *path, GError **error);

/* An opening comment that reads back as these labels. The caller frees it. */
char *labels_to_comment(const labels *self, const char *title);

void labels_clear(labels *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(labels, labels_clear)

#endif
