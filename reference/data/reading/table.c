/* Tables: perhaps a title and a header, then one example a line. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "reader.h"

typedef struct {
    layout shape;
    size_t named_label; /* the column that a header names as the label, or NO_COLUMN */
    bool y_first;       /* a header opens with "y" */
    bool numbered;      /* the last header opens with the name of a row number */
    size_t label_column;
    size_t x_room;
} table;

static bool is_one_of(const char *cell, const char *const *names)
{
    for (; *names; names++)
        if (strcasecmp(cell, *names) == 0)
            return true;
    return false;
}

static void read_header(const reader *in, table *rows)
{
    static const char *const label_names[] = {"label", "labels", "class", "target", NULL};
    static const char *const row_numbers[] = {"", "id", "index", "Unnamed: 0", NULL};
    const char *const chosen[] = {in->options->label_column, NULL};
    for (size_t k = 0; k < in->cell_count; k++)
        if (is_one_of(in->cells[k], chosen[0] ? chosen : label_names))
            rows->named_label = k;
    rows->y_first |= strcasecmp(in->cells[0], "y") == 0;
    rows->numbered = is_one_of(in->cells[0], row_numbers);
}

/* The header of a data frame whose columns have no names: 0, 1, 2 and so on, after an empty cell
 * if the rows are numbered too. "0 1 2" alone is as likely to be an example. */
static bool numbers_columns(const reader *in)
{
    size_t first = in->cell_count > 0 && in->cells[0][0] == '\0';
    for (size_t k = first; k < in->cell_count; k++) {
        char number[24];
        snprintf(number, sizeof number, "%zu", k - first);
        if (strcmp(in->cells[k], number) != 0)
            return false;
    }
    return in->cell_count > 3 - first;
}

/* Whether a line above the examples is a title or a header. A line that may be a damaged example
 * is neither: it is read as one, and so refused. */
static bool is_heading(const reader *in, const layout *shape, cell_census census)
{
    if (census.numbers == 0) {
        size_t filled = 0;
        for (size_t k = 0; k < in->cell_count; k++)
            filled += in->cells[k][0] != '\0';
        return census.words > 1 || filled == census.words || in->cell_count != shape->width;
    }
    double first;
    if (cell_parse(in->cells[0], &first) != CELL_WORD)
        return in->cell_count != shape->width && census.words > census.numbers + census.missing;
    if (shape->word_column == 0)
        return in->cell_count != shape->width && census.words > 1;
    return in->cell_count != shape->width ? census.words >= census.numbers
                                          : census.words > census.numbers + 1;
}

/* Stops on the first example. */
static bool pass_headings(reader *in, table *rows)
{
    size_t passed = 0;
    for (; lines_next(&in->lines) && lines_split(in, rows->shape.format); passed++) {
        cell_census census = layout_census(in);
        bool numbers = passed == 0 && rows->shape.format != FORMAT_BLANKS && numbers_columns(in);
        if (!numbers && !is_heading(in, &rows->shape, census)) {
            if (passed > 0)
                reader_remark(in, "The examples start on line %zu.", in->lines.number);
            return true;
        }
        if (!numbers && census.numbers > 0)
            continue;
        /* A last column that has a name is not padding, even if it is empty throughout. */
        if (in->cell_count > rows->shape.width && in->cell_count <= rows->shape.padded)
            rows->shape.width = in->cell_count;
        if (in->cell_count == rows->shape.width)
            read_header(in, rows);
    }
    return reader_fail(in, rows->shape.line, "not an example: a row is numbers and one label");
}

static bool choose_given_column(reader *in, table *rows)
{
    const char *given = in->options->label_column;
    bool is_number = given[0] && given[strspn(given, "0123456789")] == '\0';
    if (!is_number && rows->named_label == NO_COLUMN)
        return reader_fail(in, 0, "no column has the name \"%.40s\" in a header", given);
    rows->label_column = is_number ? strtoull(given, NULL, 10) - 1 : rows->named_label;
    if (rows->label_column >= rows->shape.width)
        return reader_fail(in, 0, "there is no column %.40s: they are numbered from 1 to %zu",
                           given, rows->shape.width);
    return true;
}

static void choose_likely_column(reader *in, table *rows)
{
    size_t last = rows->shape.width - 1;
    if (rows->named_label != NO_COLUMN)
        rows->label_column = rows->named_label;
    else if (rows->shape.word_column != NO_COLUMN && !(rows->numbered && !rows->shape.word_column))
        rows->label_column = rows->shape.word_column;
    else
        rows->label_column = rows->y_first ? 0 : last;
    if (rows->label_column != last)
        reader_remark(in, "The labels are taken from column %zu.", rows->label_column + 1);
}

static bool choose_columns(reader *in, table *rows)
{
    if (!in->options->label_column)
        choose_likely_column(in, rows);
    else if (!choose_given_column(in, rows))
        return false;
    rows->numbered &= rows->label_column != 0 && rows->shape.width > 2;
    if (rows->numbered)
        reader_remark(in, "Column 1 only names the rows, and is left out.");
    in->data->d = rows->shape.width - 1 - rows->numbered;
    return true;
}

static bool read_row(reader *in, table *rows)
{
    dataset *data = in->data;
    size_t width = rows->shape.width;
    if (in->cell_count > width || in->padded_count < width)
        return reader_fail(in, in->lines.number, "%zu value%s, but line %zu has %zu",
                           in->cell_count, in->cell_count == 1 ? "" : "s", rows->shape.line, width);
    if (!reader_reserve(in, &data->x, &rows->x_room, (data->n + 1) * data->d, sizeof *data->x))
        return false;
    double *x = data->x + data->n * data->d;
    for (size_t k = rows->numbered; k < width; k++)
        if (k != rows->label_column && !cell_feature(in, in->cells[k], "column", k + 1, x++))
            return false;
    return labels_add(in, in->cells[rows->label_column]);
}

bool table_read(reader *in, const layout *shape)
{
    table rows = {.shape = *shape, .named_label = NO_COLUMN};
    /* Spreadsheets separate with semicolons just where the comma is the decimal mark. */
    in->comma_is_decimal = shape->format == FORMAT_SEMICOLONS;
    bool read = pass_headings(in, &rows) && choose_columns(in, &rows) && read_row(in, &rows);
    while (read && reader_wants_more(in) && lines_next(&in->lines))
        read = lines_split(in, shape->format) && read_row(in, &rows);
    return read;
}
