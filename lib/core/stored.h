// The frame of every stored format: four letters, a version, the content, and a checksum. All is little-endian.
#pragma once

#include "core/error.h"

typedef struct vrrigi_stored_kind {
    const char *magic; // four letters
    uint32_t version;
    const char *noun; // for messages, such as "calibration"
} vrrigi_stored_kind;

// Only counts while `bytes` is NULL.
typedef struct vrrigi_writer {
    uint8_t *bytes;
    uint64_t size;
} vrrigi_writer;

void vrrigi_put_u32(vrrigi_writer *writer, uint32_t value);
void vrrigi_put_text(vrrigi_writer *writer, const char *text);

// `count` numbers, integers or floats, of `width` 1, 2 or 4 bytes.
void vrrigi_put_array(vrrigi_writer *writer, const void *numbers, size_t count, size_t width);

typedef void (*vrrigi_put_fn)(vrrigi_writer *writer, const void *thing);

// The body of an `encode` call: gives the size and, unless `buffer` is NULL, the bytes.
VRRIGI_CHECKED vrrig_result vrrigi_stored_encode(const vrrigi_stored_kind *kind, vrrigi_put_fn put, const void *thing,
                                                 void *buffer, uint64_t capacity, uint64_t *out_size,
                                                 vrrig_error *error);

// Sets the last four bytes to the checksum of the others. A fuzzer uses it to get past the frame.
void vrrigi_stored_seal(uint8_t *bytes, size_t size);

// After a read that fails, all reads give zeros: so check before trusting what was read, not after each read.
typedef struct vrrigi_reader {
    const vrrigi_stored_kind *kind;
    vrrig_error *error;
    const uint8_t *next, *end;
    bool failed;
} vrrigi_reader;

// Refuses data of another kind, of another version, or with the wrong checksum.
VRRIGI_CHECKED vrrig_result vrrigi_stored_open(const vrrigi_stored_kind *kind, const void *data, uint64_t size,
                                               vrrigi_reader *out, vrrig_error *error);

uint32_t vrrigi_get_u32(vrrigi_reader *reader);
void vrrigi_get_array(vrrigi_reader *reader, void *numbers, size_t count, size_t width);

// Fails unless all are finite.
void vrrigi_get_floats(vrrigi_reader *reader, void *floats, size_t count);

// Fails unless that many things of at least `least_size` bytes can follow, so the count is safe to allocate.
uint32_t vrrigi_get_count(vrrigi_reader *reader, uint64_t least_size);

// Points into the data.
const char *vrrigi_get_text(vrrigi_reader *reader);

// Refuses the data as damaged if a read has failed, or if what was read is not `sound`.
VRRIGI_CHECKED vrrig_result vrrigi_stored_check(const vrrigi_reader *reader, bool sound);

// The same at the end, where nothing may be left over.
VRRIGI_CHECKED vrrig_result vrrigi_stored_close(const vrrigi_reader *reader);

// Passes on the result of building something from what was read. A refusal becomes the fault of the data.
VRRIGI_CHECKED vrrig_result vrrigi_stored_blame(const vrrigi_reader *reader, vrrig_result result);
