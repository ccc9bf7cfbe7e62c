/* Which label is +1. That depends only on which labels there are, never on the order of the rows,
 * so a training file and its test file agree. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "reader.h"

#define MOST_LISTED 4
#define LIST_SIZE (MOST_LISTED * (READ_LABEL_SIZE + 4) + 32)

/* Numbers by value, then words in any letter case. */
static int compare(const char *name, double value, const char *other_name, double other_value)
{
    if (isnan(value) != isnan(other_value))
        return isnan(value) ? 1 : -1;
    if (isnan(value))
        return strcasecmp(name, other_name);
    return (value > other_value) - (value < other_value);
}

bool read_same_label(const char *a, const char *b)
{
    double a_value, b_value;
    cell_parse(a, &a_value);
    cell_parse(b, &b_value);
    return compare(a, a_value, b, b_value) == 0;
}

/* The label's index, or label_count if it is new. */
static size_t find(const reader *in, const char *name, double value)
{
    size_t k = 0;
    while (k < in->label_count && compare(name, value, in->labels[k].name, in->labels[k].value))
        k++;
    return k;
}

static bool add_new(reader *in, const char *cell, double value)
{
    const label_seen *seen = in->labels;
    size_t line = in->lines.number;
    if (strlen(cell) >= READ_LABEL_SIZE)
        return reader_fail(in, line, "the label \"%.40s...\" is longer than the limit of %d bytes",
                           cell, READ_LABEL_SIZE - 1);
    if (in->label_count == 2 && !in->options->multiclass && !in->options->positive) {
        in->report->third_label = true;
        return reader_fail(in, line,
                           "a third label, \"%s\", after \"%s\" on line %zu and \"%s\" on line %zu",
                           cell, seen[0].name, seen[0].line, seen[1].name, seen[1].line);
    }
    if (in->label_count == READ_MOST_LABELS)
        return reader_fail(in, line, "more than the limit of %d labels. Is the label column right?",
                           READ_MOST_LABELS);
    label_seen *label = &in->labels[in->label_count++];
    *label = (label_seen){.value = value, .line = line};
    memcpy(label->name, cell, strlen(cell) + 1);
    return true;
}

bool labels_add(reader *in, const char *cell)
{
    dataset *data = in->data;
    double value;
    cell_kind kind = cell_parse(cell, &value);
    if (kind == CELL_MISSING || (kind == CELL_NUMBER && !isfinite(value)))
        return reader_fail(in, in->lines.number, "the label is missing%s%.40s%s",
                           cell[0] ? " (\"" : "", cell, cell[0] ? "\")" : "");
    size_t k = find(in, cell, value);
    if ((k == in->label_count && !add_new(in, cell, value)) ||
        !reader_reserve(in, &data->y, &in->y_room, data->n + 1, sizeof *data->y))
        return false;
    data->y[data->n++] = (int)k;
    return true;
}

/* +1 or -1 for a label whose meaning is plain, and otherwise 0. */
static int plain_sign(const label_seen *label)
{
    static const char *const opposites[][2] = {
        {"yes", "no"}, {"true", "false"}, {"positive", "negative"}, {"pos", "neg"}, {"+", "-"}};
    for (size_t k = 0; k < sizeof opposites / sizeof *opposites; k++) {
        if (strcasecmp(label->name, opposites[k][0]) == 0)
            return 1;
        if (strcasecmp(label->name, opposites[k][1]) == 0)
            return -1;
    }
    return label->value == 1 ? 1 : -(label->value == 0 || label->value == -1);
}

/* Quotes the labels but for one, as far as they fit. */
static const char *list_labels(const reader *in, size_t except, char list[LIST_SIZE])
{
    size_t listed = 0, used = 0;
    list[0] = '\0';
    for (size_t k = 0; k < in->label_count; k++)
        if (k != except && listed++ < MOST_LISTED)
            used += (size_t)sprintf(list + used, "%s\"%s\"", used ? ", " : "", in->labels[k].name);
    if (listed > MOST_LISTED)
        sprintf(list + used, " and %zu more", listed - MOST_LISTED);
    return list;
}

static bool find_given(reader *in, size_t *positive)
{
    char list[LIST_SIZE];
    double value;
    cell_parse(in->options->positive, &value);
    *positive = find(in, in->options->positive, value);
    return *positive < in->label_count ||
           reader_fail(in, 0, "no example has the label \"%.40s\"; the labels are %s",
                       in->options->positive, list_labels(in, in->label_count, list));
}

/* Gives label_count where the only label is a negative one. */
static bool find_likely(reader *in, const int *rank, size_t *positive)
{
    const label_seen *seen = in->labels;
    int first = plain_sign(&seen[0]), second = plain_sign(&seen[1]);
    if (in->label_count == 1) {
        *positive = first > 0 ? 0 : 1;
        return first != 0 ||
               reader_fail(in, 0, "every example has the label \"%s\", which is neither +1 nor -1",
                           seen[0].name);
    }
    if (isnan(seen[0].value) != isnan(seen[1].value)) {
        const label_seen *word = &seen[isnan(seen[1].value) ? 1 : 0];
        return reader_fail(in, word->line, "the label \"%s\" is a word, but the other is a number",
                           word->name);
    }
    bool by_meaning = isnan(seen[0].value) && first != second;
    *positive = by_meaning ? second > first : rank[1] > rank[0];
    return true;
}

static void remark_on_signs(reader *in, size_t positive)
{
    char list[LIST_SIZE];
    bool unchanged = true;
    for (size_t k = 0; k < in->label_count; k++)
        unchanged &= in->labels[k].value == (k == positive ? 1 : -1);
    list_labels(in, positive, list);
    if (unchanged)
        return;
    if (positive == in->label_count)
        reader_remark(in, "Label %s became -1.", list);
    else
        reader_remark(in, "Label \"%s\" became +1%s%s%s.", in->labels[positive].name,
                      list[0] ? ", and " : "", list, list[0] ? " became -1" : "");
}

static void rank_labels(reader *in, int *rank)
{
    const label_seen *seen = in->labels;
    in->report->label_count = in->report->positive = in->label_count;
    for (size_t k = 0; k < in->label_count; k++) {
        for (size_t other = 0; other < in->label_count; other++)
            rank[k] +=
                compare(seen[k].name, seen[k].value, seen[other].name, seen[other].value) > 0;
        memcpy(in->report->labels[rank[k]], seen[k].name, READ_LABEL_SIZE);
    }
}

bool labels_assign(reader *in)
{
    int rank[READ_MOST_LABELS] = {0};
    int *y = in->data->y;
    rank_labels(in, rank);
    if (in->options->multiclass) {
        for (size_t i = 0; i < in->data->n; i++)
            y[i] = rank[y[i]];
        return true;
    }
    size_t positive = 0;
    if (!(in->options->positive ? find_given(in, &positive) : find_likely(in, rank, &positive)))
        return false;
    for (size_t i = 0; i < in->data->n; i++)
        y[i] = (size_t)y[i] == positive ? 1 : -1;
    in->report->positive = positive < in->label_count ? (size_t)rank[positive] : positive;
    remark_on_signs(in, positive);
    return true;
}
