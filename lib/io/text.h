// Text as people save it, taken apart into lines, words and numbers, alike in every locale.
#pragma once

#include "io/bytes.h"

// Whether bytes can be text: no character but padding at the end is zero.
bool vrrigi_text_is_whole(vrrigi_slice bytes);

// Copies UTF-8, UTF-16, UTF-32 or Windows-1252 to scratch memory as UTF-8, without a byte order mark.
VRRIGI_CHECKED vrrig_result vrrigi_text_decode(vrrigi_job *job, vrrigi_slice bytes, char **out);

// Reading cuts the text up in place, so every word and line stays valid as a string.
typedef struct vrrigi_text {
    vrrig_error *error;
    char *rest;    // of the current line
    char *next;    // the lines after it; NULL past the last
    uint32_t line; // from 1; 0 before the first
    const char *start, *end, *reported;
} vrrigi_text;

// Decodes, and evens out line ends and the spaces and minus signs of word processors.
VRRIGI_CHECKED vrrig_result vrrigi_text_open(vrrigi_job *job, vrrigi_slice bytes, vrrigi_text *out);

// Moves to the next line that is not blank.
bool vrrigi_text_next_line(vrrigi_text *text);

// Reports how much of the text has been read, now and then.
VRRIGI_CHECKED vrrig_result vrrigi_text_progress(vrrigi_job *job, vrrigi_text *text);

// The next word of this line, or of any line; NULL if there is none.
char *vrrigi_text_word(vrrigi_text *text);
char *vrrigi_text_any_word(vrrigi_text *text);

// What is left of this line, trimmed.
char *vrrigi_text_remainder(vrrigi_text *text);

// Reads a word, which may be NULL, as a finite number. `what` names the value for the message.
VRRIGI_CHECKED vrrig_result vrrigi_text_float(const vrrigi_text *text, const char *word, const char *what, float *out);

// Fails with a message that starts with the number of the current line.
#define VRRIGI_TEXT_FAIL(text, code, ...)                                                                              \
    (vrrigi_error_set((text)->error, code, __VA_ARGS__), vrrigi_error_prefix((text)->error, "line %u", (text)->line),  \
     (code))

// The whole word must be a decimal number, whose mark may be a point or a comma. It may overflow to infinity.
bool vrrigi_parse_number(const char *word, double *out);

// The whole word must be digits.
bool vrrigi_parse_count(const char *word, uint32_t *out);

// Both ignore the case of ASCII letters. A NULL word matches nothing.
bool vrrigi_word_is(const char *word, const char *expected);
bool vrrigi_word_starts(const char *word, const char *prefix);

char *vrrigi_trim(char *text);
