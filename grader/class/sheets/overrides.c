#include "class/sheets/overrides.h"

#include "class/sheets/sheet.h"

#define ID_HEADER "(student[ _-]?)?id|login|學號"
#define SCORE_HEADER "score|mark|grade|分數|成績"
#define REASON_HEADER "reason|comment|note|原因"

typedef struct {
    int id, score, reason;
} columns;

static void override_free(void *data)
{
    override *row = data;
    g_free(row->id);
    g_free(row->reason);
    g_free(row);
}

GPtrArray *overrides_new(void)
{
    return g_ptr_array_new_with_free_func(override_free);
}

static bool recognize(sheet *table)
{
    for (int row = 0; row < sheet_height(table); row++) {
        if (sheet_find(table, row, 0, ID_HEADER) >= 0 &&
            sheet_find(table, row, 0, SCORE_HEADER) >= 0) {
            table->header = row;
            return true;
        }
    }
    /* Without a header, "b1;7,5;why" must not be read at its comma. */
    double score;
    return !*(table->bytes->str + strspn(table->bytes->str, "\xEF\xBB\xBF \t\r\n")) ||
           (sheet_number(sheet_cell(table, 0, 1), &score) && !strchr(sheet_cell(table, 0, 0), ';'));
}

static columns find_columns(const sheet *table)
{
    if (table->header < 0)
        return (columns){0, 1, 2};
    return (columns){sheet_find(table, table->header, 0, ID_HEADER),
                     sheet_find(table, table->header, 0, SCORE_HEADER),
                     sheet_find(table, table->header, 0, REASON_HEADER)};
}

/* Someone who types the file will not quote a reason that has commas. */
static char *read_reason(const sheet *table, int row, int column)
{
    GString *reason = g_string_new(sheet_cell(table, row, column));
    bool is_last = column >= 0 && column + 1 >= sheet_width(table, table->header);
    for (int more = column + 1; is_last && more < sheet_width(table, row); more++)
        if (*sheet_cell(table, row, more))
            g_string_append_printf(reason, "%c %s", table->separator == ';' ? ';' : ',',
                                   sheet_cell(table, row, more));
    return g_string_free(reason, FALSE);
}

static bool check_row(const sheet *table, int row, columns at, long max_score, double *score,
                      GError **error)
{
    const char *text = sheet_cell(table, row, at.score);
    const char *next = sheet_cell(table, row, at.score + 1);
    if (!*sheet_cell(table, row, at.id))
        return sheet_fail(table, row, error, "the id is missing");
    if (!sheet_number(text, score) || *score > (double)max_score)
        return sheet_fail(table, row, error, "the score \"%s\" is not a number from 0 to %ld", text,
                          max_score);
    if (table->separator == ',' && g_regex_match_simple("^[0-9]+$", next, 0, 0) &&
        sheet_width(table, row) > MAX(3, sheet_width(table, table->header)))
        return sheet_fail(table, row, error, "write the score %s,%s with a point", text, next);
    if (!*sheet_cell(table, row, at.reason))
        return sheet_fail(table, row, error, "the reason is missing");
    return true;
}

bool overrides_read(GPtrArray *overrides, const char *path, long max_score, GError **error)
{
    g_autoptr(sheet) table = sheet_read(path, recognize, "needs the header id,score,reason", error);
    if (!table)
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < overrides->len; i++)
        g_hash_table_add(seen, g_utf8_casefold(((override *)overrides->pdata[i])->id, -1));
    columns at = find_columns(table);
    for (int row = table->header + 1; row < sheet_height(table); row++) {
        const char *id = sheet_cell(table, row, at.id);
        double score = 0;
        if (sheet_cell(table, row, 0)[0] == '#')
            continue;
        if (!check_row(table, row, at, max_score, &score, error))
            return false;
        if (!g_hash_table_add(seen, g_utf8_casefold(id, -1)))
            return sheet_fail(table, row, error, "%s has an override already", id);
        override read = {g_strdup(id), score, read_reason(table, row, at.reason)};
        g_ptr_array_add(overrides, g_memdup2(&read, sizeof read));
    }
    return true;
}
