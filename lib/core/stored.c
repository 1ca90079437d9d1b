#include "core/stored.h"

#include "core/math.h"

#include <string.h>

#define WORD ((size_t)4)

// FNV-1a.
static uint32_t checksum(const uint8_t *bytes, size_t size)
{
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 16777619u;
    return hash;
}

// Copies numbers between the machine's byte order and the stored one, either way.
static void copy_numbers(void *to, const void *from, size_t count, size_t width)
{
    const uint16_t one = 1;
    const size_t flip = *(const uint8_t *)&one ? 0 : width - 1;
    for (size_t i = 0; i < count * width; i++)
        ((uint8_t *)to)[i] = ((const uint8_t *)from)[i ^ flip];
}

void vrrigi_put_array(vrrigi_writer *writer, const void *numbers, size_t count, size_t width)
{
    if (writer->bytes)
        copy_numbers(writer->bytes + writer->size, numbers, count, width);
    writer->size += count * width;
}

void vrrigi_put_u32(vrrigi_writer *writer, uint32_t value)
{
    vrrigi_put_array(writer, &value, 1, WORD);
}

void vrrigi_put_text(vrrigi_writer *writer, const char *text)
{
    vrrigi_put_array(writer, text, strlen(text) + 1, 1);
}

void vrrigi_stored_seal(uint8_t *bytes, size_t size)
{
    if (size < WORD)
        return;
    const uint32_t sum = checksum(bytes, size - WORD);
    copy_numbers(bytes + size - WORD, &sum, 1, WORD);
}

static uint64_t put_framed(const vrrigi_stored_kind *kind, vrrigi_put_fn put, const void *thing, uint8_t *bytes)
{
    vrrigi_writer writer = {bytes, 0};
    vrrigi_put_array(&writer, kind->magic, WORD, 1);
    vrrigi_put_u32(&writer, kind->version);
    put(&writer, thing);
    return writer.size + WORD;
}

vrrig_result vrrigi_stored_encode(const vrrigi_stored_kind *kind, vrrigi_put_fn put, const void *thing, void *buffer,
                                  uint64_t capacity, uint64_t *out_size, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, out_size);
    *out_size = put_framed(kind, put, thing, NULL);
    if (!buffer)
        return VRRIG_OK;
    VRRIGI_REQUIRE_ROOM(error, buffer, capacity, *out_size, "bytes");
    vrrigi_stored_seal(buffer, (size_t)put_framed(kind, put, thing, buffer));
    return VRRIG_OK;
}

vrrig_result vrrigi_stored_open(const vrrigi_stored_kind *kind, const void *data, uint64_t size, vrrigi_reader *out,
                                vrrig_error *error)
{
    VRRIGI_REQUIRE(error, data);
    const uint8_t *bytes = data;
    if (size < 2 * WORD || memcmp(bytes, kind->magic, WORD) != 0)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "this is not a stored %s", kind->noun);
    uint32_t version, sum;
    copy_numbers(&version, bytes + WORD, 1, WORD);
    copy_numbers(&sum, bytes + size - WORD, 1, WORD);
    if (version != kind->version)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUPPORTED, "the %s has version %u, and this library reads %u",
                           kind->noun, version, kind->version);
    *out = (vrrigi_reader){kind, error, bytes + 2 * WORD, bytes + size - WORD, false};
    return vrrigi_stored_check(out, size >= 3 * WORD && sum == checksum(bytes, (size_t)size - WORD));
}

static size_t bytes_left(const vrrigi_reader *reader)
{
    return reader->failed ? 0 : (size_t)(reader->end - reader->next);
}

void vrrigi_get_array(vrrigi_reader *reader, void *numbers, size_t count, size_t width)
{
    if (count > bytes_left(reader) / width) {
        reader->failed = true;
        memset(numbers, 0, count * width);
        return;
    }
    copy_numbers(numbers, reader->next, count, width);
    reader->next += count * width;
}

uint32_t vrrigi_get_u32(vrrigi_reader *reader)
{
    uint32_t value = 0;
    vrrigi_get_array(reader, &value, 1, WORD);
    return value;
}

void vrrigi_get_floats(vrrigi_reader *reader, void *floats, size_t count)
{
    vrrigi_get_array(reader, floats, count, WORD);
    reader->failed |= !f_all_finite(floats, count);
}

uint32_t vrrigi_get_count(vrrigi_reader *reader, uint64_t least_size)
{
    const uint32_t count = vrrigi_get_u32(reader);
    reader->failed |= least_size > 0 && count > bytes_left(reader) / least_size;
    return reader->failed ? 0 : count;
}

const char *vrrigi_get_text(vrrigi_reader *reader)
{
    const uint8_t *text = reader->next, *last = memchr(text, 0, bytes_left(reader));
    if (!last) {
        reader->failed = true;
        return "";
    }
    reader->next = last + 1;
    return (const char *)text;
}

vrrig_result vrrigi_stored_check(const vrrigi_reader *reader, bool sound)
{
    if (reader->failed || !sound)
        return VRRIGI_FAIL(reader->error, VRRIG_ERROR_DATA, "the %s is damaged or cut short", reader->kind->noun);
    return VRRIG_OK;
}

vrrig_result vrrigi_stored_close(const vrrigi_reader *reader)
{
    return vrrigi_stored_check(reader, reader->next == reader->end);
}

vrrig_result vrrigi_stored_blame(const vrrigi_reader *reader, vrrig_result result)
{
    if (result == VRRIG_OK || result == VRRIG_ERROR_MEMORY)
        return result;
    vrrigi_error_prefix(reader->error, "the stored %s is unusable", reader->kind->noun);
    if (reader->error)
        reader->error->code = VRRIG_ERROR_DATA;
    return VRRIG_ERROR_DATA;
}
