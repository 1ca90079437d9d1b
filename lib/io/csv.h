// Tables as spreadsheets save them: commas, semicolons or tabs, quotes, titles above the header, decimal commas.
#pragma once

#include "io/text.h"

#define VRRIGI_CSV_MAX_COLUMNS 9

typedef struct vrrigi_csv {
    vrrigi_text text;
    const char *const *names; // of the columns that are wanted
    uint32_t column_count;
    uint32_t places[VRRIGI_CSV_MAX_COLUMNS]; // of each among the file's
    uint32_t header_width;
    char separator;                             // ' ' for any run of blanks
    char decimal_mark;                          // 0 until a number has one
    const char *fields[VRRIGI_CSV_MAX_COLUMNS]; // of the current row, trimmed
} vrrigi_csv;

// Finds the header: the first line that names all these columns, in any order and letter case.
VRRIGI_CHECKED vrrig_result vrrigi_csv_open(vrrigi_job *job, vrrigi_slice bytes, const char *const *names,
                                            uint32_t column_count, vrrigi_csv *out);

// Moves to the next row, past blank ones, comments and repeated headers.
VRRIGI_CHECKED vrrig_result vrrigi_csv_next_row(vrrigi_csv *csv, bool *out_found);

// A finite number. A file that uses both decimal marks is refused: one of them may separate thousands.
VRRIGI_CHECKED vrrig_result vrrigi_csv_number(vrrigi_csv *csv, uint32_t column, double *out);
VRRIGI_CHECKED vrrig_result vrrigi_csv_count(const vrrigi_csv *csv, uint32_t column, uint32_t *out);

// Writes a name so that it stays one field, and no spreadsheet takes it for a formula.
void vrrigi_csv_put_name(vrrigi_bytes *bytes, const char *name);

// A field as vrrigi_csv_put_name() was given it.
const char *vrrigi_csv_name(const vrrigi_csv *csv, uint32_t column);
