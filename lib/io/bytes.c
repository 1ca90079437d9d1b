#include "io/bytes.h"

#include "io/text.h"
#include <vrrig/model.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define NUMBER_ROOM 48

uint8_t *vrrigi_bytes_grow(vrrigi_bytes *bytes, size_t size)
{
    if (bytes->result != VRRIG_OK)
        return NULL;
    if (size > VRRIG_MAX_FILE_SIZE - bytes->size) {
        bytes->result = VRRIGI_FAIL(bytes->job->error, VRRIG_ERROR_LIMIT, "the data grows past the limit of %u bytes",
                                    (unsigned)VRRIG_MAX_FILE_SIZE);
        return NULL;
    }
    uint8_t *data = vrrigi_scratch_reserve(bytes->job, bytes->data, bytes->size + size + 1, 1);
    if (!data) {
        bytes->result = VRRIG_ERROR_MEMORY;
        return NULL;
    }
    uint8_t *added = data + bytes->size;
    memset(added, 0, size + 1);
    bytes->data = data;
    bytes->size += size;
    return added;
}

void vrrigi_bytes_put(vrrigi_bytes *bytes, const void *data, size_t size)
{
    uint8_t *to = vrrigi_bytes_grow(bytes, size);
    if (to && size > 0)
        memcpy(to, data, size);
}

void vrrigi_bytes_text(vrrigi_bytes *bytes, const char *text)
{
    vrrigi_bytes_put(bytes, text, strlen(text));
}

void vrrigi_bytes_pad(vrrigi_bytes *bytes, size_t multiple, uint8_t filler)
{
    const size_t missing = (multiple - bytes->size % multiple) % multiple;
    uint8_t *to = vrrigi_bytes_grow(bytes, missing);
    if (to)
        memset(to, filler, missing);
}

// Replaces the locale's decimal mark, which may be several bytes long, by a point.
static void use_point(char *number)
{
    char *mark = number + strspn(number, "-0123456789");
    if (*mark == '\0' || *mark == 'e')
        return;
    const char *decimals = mark + strcspn(mark, "0123456789");
    memmove(mark + 1, decimals, strlen(decimals) + 1);
    *mark = '.';
}

static void put_shortest(vrrigi_bytes *bytes, double value, bool single)
{
    char number[NUMBER_ROOM];
    for (int digits = single ? 7 : 15; digits <= (single ? 9 : 17); digits++) {
        snprintf(number, sizeof number, "%.*g", digits, value);
        use_point(number);
        double back;
        if (vrrigi_parse_number(number, &back) && (single ? (float)back == (float)value : back == value))
            break;
    }
    vrrigi_bytes_text(bytes, number);
}

void vrrigi_bytes_float(vrrigi_bytes *bytes, float value)
{
    put_shortest(bytes, value, true);
}

void vrrigi_bytes_double(vrrigi_bytes *bytes, double value)
{
    put_shortest(bytes, value, false);
}

void vrrigi_bytes_fixed(vrrigi_bytes *bytes, double value, int decimals)
{
    double scaled = fabs(value);
    for (int i = 0; i < decimals; i++)
        scaled *= 10;
    if (!(scaled < 1e18)) {
        vrrigi_bytes_double(bytes, value);
        return;
    }
    uint64_t digits = (uint64_t)llround(scaled);
    const bool negative = value < 0 && digits > 0;
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;

    char number[NUMBER_ROOM], *end = number + sizeof number, *first = end;
    for (int place = -decimals; place <= 0 || digits > 0; place++, digits /= 10) {
        if (place == 0 && decimals > 0)
            *--first = '.';
        *--first = (char)('0' + digits % 10);
    }
    if (negative)
        *--first = '-';
    vrrigi_bytes_put(bytes, first, (size_t)(end - first));
}

vrrig_result vrrigi_slice_check(const void *data, uint64_t size, vrrigi_slice *out, vrrig_error *error)
{
    if (size == 0)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the file is empty");
    VRRIGI_REQUIRE(error, data);
    VRRIGI_TRY(vrrigi_file_check_size(size, error));
    *out = (vrrigi_slice){data, (size_t)size};
    return VRRIG_OK;
}

vrrig_result vrrigi_file_check_size(uint64_t size, vrrig_error *error)
{
    if (size > VRRIG_MAX_FILE_SIZE)
        return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT, "the file is larger than the limit of %u bytes",
                           (unsigned)VRRIG_MAX_FILE_SIZE);
    return VRRIG_OK;
}
