#include "io/csv.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define SEPARATORS ",;\t| "
#define FORMULA_STARTS "=+-@'"
#define MAX_HEADER_LENGTH 4096
#define ABSENT UINT32_MAX

static char *unquote(char *from, char **out_end)
{
    char *field = from, *to = from;
    for (from++; *from && !(from[0] == '"' && from[1] != '"'); from++) {
        from += *from == '"';
        *to++ = *from;
    }
    *out_end = from + (*from == '"');
    *to = '\0';
    return field;
}

// Cuts the next field off a line. `*rest` is NULL after the last.
static char *next_field(char **rest, char separator)
{
    const char ends[] = {separator, separator == ' ' ? '\t' : '\0', '\0'};
    char *field = *rest + strspn(*rest, separator == '\t' ? " " : " \t"), *end = field;
    const bool quoted = *field == '"';
    if (quoted)
        field = unquote(field, &end);
    end += strcspn(end, ends);
    *rest = *end ? end + 1 : NULL;
    *end = '\0';
    return quoted ? field : vrrigi_trim(field);
}

// Fills `places` and returns how many of the wanted columns the line names; `*twice` is one that it names again.
static uint32_t match_header(vrrigi_csv *csv, const char *line, const char **twice)
{
    char copy[MAX_HEADER_LENGTH];
    uint32_t found = 0;
    for (uint32_t c = 0; c < csv->column_count; c++)
        csv->places[c] = ABSENT;
    if (strlen(line) >= sizeof copy)
        return 0;
    memcpy(copy, line, strlen(line) + 1);
    *twice = NULL;
    csv->header_width = 0;
    for (char *rest = copy + (copy[0] == '#'); rest; csv->header_width++) {
        const char *field = vrrigi_trim(next_field(&rest, csv->separator));
        for (uint32_t c = 0; c < csv->column_count; c++) {
            if (!vrrigi_word_is(field, csv->names[c]))
                continue;
            *twice = csv->places[c] != ABSENT ? csv->names[c] : *twice;
            found += csv->places[c] == ABSENT;
            csv->places[c] = csv->header_width;
        }
    }
    return found;
}

static vrrig_result refuse_header(vrrigi_job *job, const vrrigi_csv *best, uint32_t found)
{
    vrrigi_bytes list = {.job = job};
    for (uint32_t c = 0; c < best->column_count; c++) {
        if (found > 0 && best->places[c] != ABSENT)
            continue;
        vrrigi_bytes_text(&list, list.size > 0 ? "," : "");
        vrrigi_bytes_text(&list, best->names[c]);
    }
    VRRIGI_TRY(list.result);
    if (found == 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "no line is a header with the columns %s", (char *)list.data);
    return VRRIGI_TEXT_FAIL(&best->text, VRRIG_ERROR_DATA, "the header lacks %s", (char *)list.data);
}

vrrig_result vrrigi_csv_open(vrrigi_job *job, vrrigi_slice bytes, const char *const *names, uint32_t column_count,
                             vrrigi_csv *out)
{
    *out = (vrrigi_csv){.names = names, .column_count = column_count};
    if (bytes.size > 4 && memcmp(bytes.data, "PK\3\4", 4) == 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUPPORTED, "this is a workbook or an archive; save it as CSV");
    VRRIGI_TRY(vrrigi_text_open(job, bytes, &out->text));
    vrrigi_csv best = *out;
    uint32_t most = 0;
    while (vrrigi_text_next_line(&out->text)) {
        for (const char *separator = SEPARATORS; *separator; separator++) {
            const char *twice = NULL;
            out->separator = *separator;
            const uint32_t found = match_header(out, out->text.rest, &twice);
            if (found == column_count && twice)
                return VRRIGI_TEXT_FAIL(&out->text, VRRIG_ERROR_DATA, "the header has the column %s twice", twice);
            if (found == column_count)
                return VRRIG_OK;
            if (found > most && 2 * found > column_count) {
                most = found;
                best = *out;
            }
        }
    }
    return refuse_header(job, &best, most);
}

// Returns how many fields there are up to the last that holds something.
static uint32_t split_row(vrrigi_csv *csv, uint32_t *out_width)
{
    uint32_t filled = 0, place = 0;
    for (char *rest = csv->text.rest; rest; place++) {
        const char *field = next_field(&rest, csv->separator);
        filled = *field ? place + 1 : filled;
        for (uint32_t c = 0; c < csv->column_count; c++)
            if (csv->places[c] == place)
                csv->fields[c] = field;
    }
    *out_width = place;
    return filled;
}

vrrig_result vrrigi_csv_next_row(vrrigi_csv *csv, bool *out_found)
{
    while ((*out_found = vrrigi_text_next_line(&csv->text))) {
        // A whole row that starts with "#N/A", "#DIV/0!" or "####" is a spreadsheet's error, and no comment.
        const char *line = csv->text.rest;
        const bool marked = line[0] == '#',
                   like_error = marked && (line[1] == '#' || (line[1] >= 'A' && line[1] <= 'Z'));
        uint32_t width;
        const uint32_t filled = split_row(csv, &width);
        if (filled == 0 || (marked && !(like_error && width == csv->header_width)))
            continue;
        if (filled > csv->header_width)
            return VRRIGI_TEXT_FAIL(
                &csv->text, VRRIG_ERROR_DATA, "there are %u fields under a header of %u%s", filled, csv->header_width,
                csv->separator == ',' ? "; with decimal commas, separate fields by semicolons" : "");
        bool is_header = true;
        for (uint32_t c = 0; c < csv->column_count; c++) {
            if (csv->places[c] >= width)
                return VRRIGI_TEXT_FAIL(&csv->text, VRRIG_ERROR_DATA, "the row is truncated: %s is missing",
                                        csv->names[c]);
            is_header = is_header && vrrigi_word_is(csv->fields[c], csv->names[c]);
        }
        if (!is_header)
            break;
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_csv_number(vrrigi_csv *csv, uint32_t column, double *out)
{
    const char *field = csv->fields[column];
    if (!vrrigi_parse_number(field, out) || fabs(*out) > FLT_MAX)
        return VRRIGI_TEXT_FAIL(&csv->text, VRRIG_ERROR_DATA, "%s is \"%.40s\", which is not a finite number",
                                csv->names[column], field);
    const char mark = field[strcspn(field, ".,")];
    if (mark && csv->decimal_mark && mark != csv->decimal_mark)
        return VRRIGI_TEXT_FAIL(&csv->text, VRRIG_ERROR_DATA,
                                "%s is \"%.40s\", but earlier decimals follow a '%c'; use one decimal mark, and no "
                                "separator of thousands",
                                csv->names[column], field, csv->decimal_mark);
    if (mark)
        csv->decimal_mark = mark;
    return VRRIG_OK;
}

vrrig_result vrrigi_csv_count(const vrrigi_csv *csv, uint32_t column, uint32_t *out)
{
    // "12.0" is twelve, but "12.000" may be twelve thousand.
    const char *field = csv->fields[column], *mark = field + strcspn(field, ".,");
    double value;
    if (!vrrigi_parse_number(field, &value) || value < 0 || value > UINT32_MAX || value != floor(value) ||
        strlen(mark) == 4)
        return VRRIGI_TEXT_FAIL(&csv->text, VRRIG_ERROR_DATA, "%s is \"%.40s\", which is not a plain whole number",
                                csv->names[column], field);
    *out = (uint32_t)value;
    return VRRIG_OK;
}

void vrrigi_csv_put_name(vrrigi_bytes *bytes, const char *name)
{
    const bool quoted = name[strcspn(name, SEPARATORS "\"#")] != '\0';
    vrrigi_bytes_text(bytes, quoted ? "\"" : "");
    vrrigi_bytes_text(bytes, *name && strchr(FORMULA_STARTS, *name) ? "'" : "");
    for (; *name; name++) {
        vrrigi_bytes_put(bytes, name, 1);
        if (*name == '"')
            vrrigi_bytes_put(bytes, name, 1);
    }
    vrrigi_bytes_text(bytes, quoted ? "\"" : "");
}

const char *vrrigi_csv_name(const vrrigi_csv *csv, uint32_t column)
{
    const char *field = csv->fields[column];
    return field + (field[0] == '\'' && field[1] && strchr(FORMULA_STARTS, field[1]));
}
