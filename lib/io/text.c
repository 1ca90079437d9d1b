#include "io/text.h"

#include "core/ascii.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\v\f"
#define REPLACEMENT_CHARACTER 0xFFFDu
#define BYTE_ORDER_MARK 0xFEFFu
#define BYTES_A_PAUSE (1 << 22)

#define DIGITS "0123456789"
#define LONGEST_NUMBER 1100 // a double written out in full

typedef struct encoding {
    size_t unit; // 1, 2 or 4 bytes
    bool big_endian;
} encoding;

// Without a byte order mark, the zeros round a first ASCII character tell.
static encoding encoding_of(vrrigi_slice bytes)
{
    const uint8_t *b = bytes.data;
    if (bytes.size < 4)
        return (encoding){1, false};
    if (b[0] == 0 && b[1] == 0)
        return (encoding){4, true};
    if (b[2] == 0 && b[3] == 0 && (b[1] == 0 || b[1] == 0xFE))
        return (encoding){4, false};
    if (b[0] == 0 || (b[0] == 0xFE && b[1] == 0xFF))
        return (encoding){2, true};
    return (encoding){b[1] == 0 || (b[0] == 0xFF && b[1] == 0xFE) ? 2 : 1, false};
}

static uint32_t read_unit(const uint8_t *at, encoding e)
{
    uint32_t value = 0;
    for (size_t i = 0; i < e.unit; i++)
        value = value << 8 | at[e.big_endian ? i : e.unit - 1 - i];
    return value;
}

static bool is_character(uint32_t code)
{
    return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

static uint32_t next_wide(const uint8_t **at, const uint8_t *end, encoding e)
{
    const uint32_t code = read_unit(*at, e);
    *at += e.unit;
    if (e.unit == 2 && code >> 10 == 0x36 && end - *at >= 2 && read_unit(*at, e) >> 10 == 0x37) {
        const uint32_t low = read_unit(*at, e);
        *at += 2;
        return 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
    }
    return is_character(code) ? code : REPLACEMENT_CHARACTER;
}

// A byte that starts no UTF-8 sequence is taken as Windows-1252.
static uint32_t next_narrow(const uint8_t **at, const uint8_t *end)
{
    static const uint16_t windows[32] = {0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                         0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD,
                                         0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                         0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    static const uint32_t smallest[4] = {0, 0x80, 0x800, 0x10000};
    const uint8_t first = *(*at)++;
    if (first < 0x80)
        return first;
    const int more = first >= 0xF8 ? 0 : (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0);
    uint32_t code = first & (0x3Fu >> more);
    int found = 0;
    for (; found < more && found < end - *at && (*at)[found] >> 6 == 2; found++)
        code = code << 6 | ((*at)[found] & 0x3Fu);
    if (more == 0 || found < more || code < smallest[more] || !is_character(code))
        return first < 0xA0 ? windows[first - 0x80] : first;
    *at += more;
    return code;
}

static char *put_utf8(char *to, uint32_t code)
{
    static const uint8_t lead[4] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(lead[more] | code >> 6 * more);
    while (more-- > 0)
        *to++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    return to;
}

// What stands for a character in plain text; 0 for nothing.
static uint32_t plain_form(uint32_t code, uint32_t previous)
{
    switch (code) {
    case '\r':
        return '\n';
    case '\n':
        return previous == '\r' ? 0 : '\n';
    case 0x00A0: // no-break spaces
    case 0x202F:
        return ' ';
    case 0x2212: // minus sign
        return '-';
    case 0x001A: // the end-of-file mark of DOS
    case 0x200B: // zero-width space
    case BYTE_ORDER_MARK:
        return 0;
    default:
        return code;
    }
}

static const uint8_t *end_of_text(vrrigi_slice bytes, encoding e)
{
    const uint8_t *end = bytes.data + bytes.size - bytes.size % e.unit;
    while (end > bytes.data && read_unit(end - e.unit, e) == 0)
        end -= e.unit;
    return end;
}

bool vrrigi_text_is_whole(vrrigi_slice bytes)
{
    const encoding e = encoding_of(bytes);
    for (const uint8_t *at = bytes.data, *end = end_of_text(bytes, e); at < end; at += e.unit)
        if (read_unit(at, e) == 0)
            return false;
    return true;
}

static vrrig_result decode(vrrigi_job *job, vrrigi_slice bytes, bool plain, char **out)
{
    const encoding e = encoding_of(bytes);
    const uint8_t *end = end_of_text(bytes, e);
    // No byte becomes more than three, and only one outside ASCII becomes more than one.
    size_t room = bytes.size + 1;
    for (size_t i = 0; i < bytes.size; i++)
        room += e.unit > 1 ? 1 : 2 * (size_t)(bytes.data[i] >> 7);
    VRRIGI_SCRATCH(job, *out, room);

    char *to = *out;
    uint32_t previous = 0;
    for (const uint8_t *at = bytes.data, *paused = at; at < end;) {
        if (at - paused >= BYTES_A_PAUSE) {
            paused = at;
            VRRIGI_TRY(vrrigi_progress_pause(job));
        }
        const uint32_t code = e.unit == 1 ? next_narrow(&at, end) : next_wide(&at, end, e);
        if (code == 0)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "this is not text: byte %u is zero",
                               (unsigned)((size_t)(at - bytes.data) - e.unit));
        const uint32_t kept = plain || to == *out ? plain_form(code, previous) : code;
        if (kept != 0)
            to = put_utf8(to, kept);
        previous = code;
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_text_decode(vrrigi_job *job, vrrigi_slice bytes, char **out)
{
    return decode(job, bytes, false, out);
}

vrrig_result vrrigi_text_open(vrrigi_job *job, vrrigi_slice bytes, vrrigi_text *out)
{
    char *all;
    VRRIGI_TRY(decode(job, bytes, true, &all));
    char *end = all + strlen(all);
    *out = (vrrigi_text){.error = job->error, .rest = end, .next = all, .start = all, .end = end, .reported = all};
    return VRRIG_OK;
}

vrrig_result vrrigi_text_progress(vrrigi_job *job, vrrigi_text *text)
{
    const ptrdiff_t bytes_a_report = 1 << 16;
    if (text->rest - text->reported < bytes_a_report)
        return VRRIG_OK;
    text->reported = text->rest;
    return vrrigi_progress(job, "reading", (float)(text->rest - text->start) / (float)(text->end - text->start));
}

bool vrrigi_text_next_line(vrrigi_text *text)
{
    while (text->next && *text->next) {
        text->rest = text->next;
        text->next = strchr(text->rest, '\n');
        if (text->next)
            *text->next++ = '\0';
        text->line++;
        if (text->rest[strspn(text->rest, BLANKS)] != '\0')
            return true;
    }
    text->rest += strlen(text->rest);
    return false;
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\v' || c == '\f';
}

char *vrrigi_text_word(vrrigi_text *text)
{
    char *word = text->rest;
    while (is_blank(*word))
        word++;
    char *end = word;
    while (*end && !is_blank(*end))
        end++;
    text->rest = *end ? end + 1 : end;
    *end = '\0';
    return *word ? word : NULL;
}

char *vrrigi_text_any_word(vrrigi_text *text)
{
    char *word = vrrigi_text_word(text);
    return word || !vrrigi_text_next_line(text) ? word : vrrigi_text_word(text);
}

char *vrrigi_trim(char *text)
{
    text += strspn(text, BLANKS);
    size_t length = strlen(text);
    while (length > 0 && is_blank(text[length - 1]))
        text[--length] = '\0';
    return text;
}

char *vrrigi_text_remainder(vrrigi_text *text)
{
    char *remainder = vrrigi_trim(text->rest);
    text->rest = remainder + strlen(remainder);
    return remainder;
}

vrrig_result vrrigi_text_float(const vrrigi_text *text, const char *word, const char *what, float *out)
{
    double value;
    if (!word)
        return VRRIGI_TEXT_FAIL(text, VRRIG_ERROR_DATA, "%s is missing; is the file cut short?", what);
    if (!vrrigi_parse_number(word, &value) || fabs(value) > FLT_MAX)
        return VRRIGI_TEXT_FAIL(text, VRRIG_ERROR_DATA, "%s is \"%.40s\", which is not a finite number", what, word);
    *out = (float)value;
    return VRRIG_OK;
}

static bool parse_exponent(const char *at, int64_t *out)
{
    *out = 0;
    if (*at != 'e' && *at != 'E')
        return *at == '\0';
    const bool negative = *++at == '-';
    uint32_t size;
    if (!vrrigi_parse_count(at + (negative || *at == '+'), &size))
        return false;
    *out = negative ? -(int64_t)size : size;
    return true;
}

// strtod wants the decimal mark of the host's locale, so it is given the number without one: 1.25 as 125e-2.
bool vrrigi_parse_number(const char *word, double *out)
{
    const size_t sign = *word == '-' || *word == '+', whole = sign + strspn(word + sign, DIGITS);
    const char *decimals = word + whole + (word[whole] == '.' || word[whole] == ',');
    const size_t places = strspn(decimals, DIGITS);
    int64_t exponent;
    if (whole + places == sign || whole + places > LONGEST_NUMBER || !parse_exponent(decimals + places, &exponent))
        return false;
    char plain[LONGEST_NUMBER + sizeof "e-9223372036854775808"];
    memcpy(plain, word, whole);
    memcpy(plain + whole, decimals, places);
    snprintf(plain + whole + places, sizeof plain - whole - places, "e%lld", (long long)(exponent - (int64_t)places));
    *out = strtod(plain, NULL);
    return true;
}

bool vrrigi_parse_count(const char *word, uint32_t *out)
{
    if (!word || !*word)
        return false;
    uint64_t value = 0;
    for (; is_digit(*word) && value <= UINT32_MAX; word++)
        value = value * 10 + (uint64_t)(*word - '0');
    *out = (uint32_t)value;
    return *word == '\0' && value <= UINT32_MAX;
}

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool vrrigi_word_starts(const char *word, const char *prefix)
{
    if (!word)
        return false;
    for (; *prefix; word++, prefix++)
        if (lower(*word) != lower(*prefix))
            return false;
    return true;
}

bool vrrigi_word_is(const char *word, const char *expected)
{
    return vrrigi_word_starts(word, expected) && word[strlen(expected)] == '\0';
}
