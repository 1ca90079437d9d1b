// What crosses the ABI: option structs of any age, and strided arrays.
#pragma once

#include "core/error.h"

// The body of every `_desc_init`: fills the caller's `size` bytes from the defaults, and with zeros past them.
void vrrigi_desc_init(void *desc, uint32_t size, const void *defaults, size_t defaults_size);

// Lays the caller's options, which may be NULL or from another version, over `desc`, which holds the defaults.
VRRIGI_CHECKED vrrig_result vrrigi_desc_read(void *desc, size_t size, const void *given, vrrig_error *error);

// Refuses an option that is out of range or NaN.
VRRIGI_CHECKED vrrig_result vrrigi_range_check(const char *name, float value, float low, float high,
                                               vrrig_error *error);

// Turns a stride of 0 into the element's size, and refuses one that is shorter than that.
VRRIGI_CHECKED vrrig_result vrrigi_stride_resolve(uint32_t *stride, size_t element_size, const char *what,
                                                  vrrig_error *error);

// Packs a caller's strided array.
VRRIGI_CHECKED vrrig_result vrrigi_array_read(void *packed, const void *from, uint32_t stride, size_t count,
                                              size_t element_size, const char *what, vrrig_error *error);

// Copies a packed array out, once the caller's buffer is known to hold `count` of `what`, a plural noun.
VRRIGI_CHECKED vrrig_result vrrigi_array_write(void *out, uint32_t capacity, uint32_t stride, const void *packed,
                                               uint32_t count, size_t element_size, const char *what,
                                               vrrig_error *error);
