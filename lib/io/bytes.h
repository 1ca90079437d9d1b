// Bytes to read, and a growing run of bytes to write into.
#pragma once

#include "core/job.h"

#include <vrrig/model.h>

typedef struct vrrigi_slice {
    const uint8_t *data;
    size_t size;
} vrrigi_slice;

// Starts as `{.job = job}`. After a failure, which stays in `result`, writes do nothing: so check once, at the end.
typedef struct vrrigi_bytes {
    vrrigi_job *job;
    uint8_t *data; // a NUL follows the last byte
    size_t size;
    vrrig_result result;
} vrrigi_bytes;

// Adds zeros and returns where they start, or NULL.
uint8_t *vrrigi_bytes_grow(vrrigi_bytes *bytes, size_t size);

void vrrigi_bytes_put(vrrigi_bytes *bytes, const void *data, size_t size);
void vrrigi_bytes_text(vrrigi_bytes *bytes, const char *text);
void vrrigi_bytes_pad(vrrigi_bytes *bytes, size_t multiple, uint8_t filler);

// These write a point in any locale, and few digits, but enough to read the same value back.
void vrrigi_bytes_float(vrrigi_bytes *bytes, float value);
void vrrigi_bytes_double(vrrigi_bytes *bytes, double value);

// Writes a number rounded to at most 18 `decimals`, without trailing zeros. Only a huge one gets an exponent.
void vrrigi_bytes_fixed(vrrigi_bytes *bytes, double value, int decimals);

// Checks the data that a caller gave to a `decode` call.
VRRIGI_CHECKED vrrig_result vrrigi_slice_check(const void *data, uint64_t size, vrrigi_slice *out, vrrig_error *error);

// Where a writer's bytes go: to the file at `path`, or, where `size` is set, to a caller's buffer.
typedef struct vrrigi_sink {
    const char *path;
    void *buffer;
    uint64_t capacity;
    uint64_t *size;
} vrrigi_sink;

static inline uint32_t read_u32(const uint8_t *from)
{
    return from[0] | (uint32_t)from[1] << 8 | (uint32_t)from[2] << 16 | (uint32_t)from[3] << 24;
}

VRRIGI_CHECKED vrrig_result vrrigi_file_check_size(uint64_t size, vrrig_error *error);
