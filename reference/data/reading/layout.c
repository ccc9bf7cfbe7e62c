/* Finds how a file is laid out. No one line decides, since the first may be a title or damaged:
 * each line near the top that could be an example votes for the layout that suits it best. */
#include <limits.h>
#include <string.h>

#include "reader.h"

#define MOST_VOTES 24
#define MOST_LINES 1000

typedef struct {
    layout shape;
    int weight;
} vote;

cell_census layout_census(const reader *in)
{
    cell_census census = {.word_column = NO_COLUMN};
    for (size_t k = 0; k < in->cell_count; k++) {
        double value;
        cell_kind kind = cell_parse(in->cells[k], &value);
        census.numbers += kind == CELL_NUMBER;
        census.missing += kind == CELL_MISSING;
        if (kind == CELL_WORD)
            census.word_column = census.words++ ? NO_COLUMN : k;
    }
    return census;
}

/* With neither of these, the last comma may be a decimal mark. */
static bool may_be_mixed(const line_cursor *line)
{
    return memchr(line->text, '.', line->length) || memchr(line->text, ';', line->length);
}

/* A weight of 0 where the line is no example. One that opens with a word may be a title, such as
 * "Homework 1", and counts for less. */
static vote vote_of_line(reader *in)
{
    vote best = {0};
    long best_fit = LONG_MIN;
    for (file_format format = 0; format < FORMAT_LIBSVM && lines_split(in, format); format++) {
        if (in->cell_count < 2 || (format == FORMAT_MIXED && !may_be_mixed(&in->lines)))
            continue;
        cell_census census = layout_census(in);
        int weight = census.word_column == 0 ? 2 : 3;
        if (format == FORMAT_BLANKS && libsvm_is_pair(in->cells[1]))
            return (vote){{.format = FORMAT_LIBSVM, .line = in->lines.number}, 3};
        long fit = (long)census.numbers - (long)census.words;
        if (census.numbers > 0 && fit >= -1 && fit > best_fit) {
            best_fit = fit;
            best.shape = (layout){format, in->cell_count, in->padded_count, census.word_column,
                                  in->lines.number};
            best.weight = fit < 0 ? 1 : weight;
        }
    }
    return best;
}

static bool same_layout(const layout *a, const layout *b)
{
    return a->format == b->format && a->width == b->width && a->word_column == b->word_column;
}

static layout winner(const vote *votes, size_t count)
{
    layout best = votes[0].shape;
    int most = 0;
    for (size_t k = 0; k < count; k++) {
        int total = 0;
        for (size_t other = 0; other < count; other++)
            total += same_layout(&votes[k].shape, &votes[other].shape) ? votes[other].weight : 0;
        if (total > most) {
            most = total;
            best = votes[k].shape;
        }
    }
    /* Tabs pass for blanks until a label has a space in it. */
    for (size_t k = 0; k < count; k++)
        if (best.format == FORMAT_BLANKS && votes[k].shape.format == FORMAT_TABS &&
            votes[k].shape.width == best.width)
            best.format = FORMAT_TABS;
    return best;
}

bool layout_find(reader *in, layout *shape)
{
    const line_cursor start = in->lines;
    vote votes[MOST_VOTES];
    size_t count = 0, lines = 0;
    for (; count < MOST_VOTES && lines < MOST_LINES && lines_next(&in->lines); lines++) {
        votes[count] = vote_of_line(in);
        count += votes[count].weight > 0;
    }
    in->lines = start;
    if (lines == 0)
        return reader_fail(in, 0, "no examples: the file is empty");
    if (count == 0)
        return reader_fail(in, 0,
                           "no examples: no line holds numbers and a label, separated by blanks, "
                           "commas or semicolons");
    *shape = winner(votes, count);
    return !in->report->error[0];
}
