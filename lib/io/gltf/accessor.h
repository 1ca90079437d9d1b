// glTF's typed arrays: dense or sparse, packed or interleaved, floats or quantised.
#pragma once

#include "io/gltf/gltf.h"

typedef enum vrrigi_component {
    VRRIGI_I8 = 5120,
    VRRIGI_U8 = 5121,
    VRRIGI_I16 = 5122,
    VRRIGI_U16 = 5123,
    VRRIGI_U32 = 5125,
    VRRIGI_F32 = 5126
} vrrigi_component;

// What a new accessor is for, which decides its view's target and padding, and whether it states its bounds.
typedef enum vrrigi_use {
    VRRIGI_USE_DATA,
    VRRIGI_USE_TIMES,
    VRRIGI_USE_INDICES,
    VRRIGI_USE_ATTRIBUTE,
    VRRIGI_USE_POSITIONS // floats only, like the times
} vrrigi_use;

// Packed elements in memory.
typedef struct vrrigi_array {
    const void *data;
    uint32_t count;
    uint32_t width; // components an element: 1 to 4, or 16
    vrrigi_component component;
    bool normalised;
} vrrigi_array;

size_t vrrigi_array_element_size(const vrrigi_array *array);

// One component, counted through all the elements.
uint32_t vrrigi_array_unsigned(const vrrigi_array *array, size_t index);
float vrrigi_array_float(const vrrigi_array *array, size_t index);

// In the calls below, `reference` is the JSON value that holds an accessor's index. Results are scratch memory.

// Only counts the elements, once they are known to lie inside their view.
VRRIGI_CHECKED vrrig_result vrrigi_accessor_count(const vrrigi_gltf *gltf, const json_t *reference, uint32_t *out);

// The same with their type, and no data.
VRRIGI_CHECKED vrrig_result vrrigi_accessor_describe(const vrrigi_gltf *gltf, const json_t *reference,
                                                     vrrigi_array *out);

// The sparse indices and values where they lie in the buffer; none if the accessor is not sparse.
VRRIGI_CHECKED vrrig_result vrrigi_accessor_sparse_part(const vrrigi_gltf *gltf, const json_t *reference,
                                                        vrrigi_array *out_places, vrrigi_array *out_values);

// The elements in their own type.
VRRIGI_CHECKED vrrig_result vrrigi_accessor_read(vrrigi_gltf *gltf, const json_t *reference, vrrigi_array *out);

// These refuse another width, and another count unless `*count` is 0, which receives it.
VRRIGI_CHECKED vrrig_result vrrigi_accessor_floats(vrrigi_gltf *gltf, const json_t *reference, uint32_t width,
                                                   uint32_t *count, float **out);
VRRIGI_CHECKED vrrig_result vrrigi_accessor_integers(vrrigi_gltf *gltf, const json_t *reference, uint32_t width,
                                                     uint32_t *count, uint32_t **out);

// These append an accessor and return its index.
int32_t vrrigi_accessor_add(vrrigi_gltf *gltf, vrrigi_array array, vrrigi_use use);
int32_t vrrigi_accessor_add_floats(vrrigi_gltf *gltf, const void *values, uint32_t count, uint32_t width,
                                   vrrigi_use use);

// Stores indices in 16 bits where they fit.
int32_t vrrigi_accessor_add_indices(vrrigi_gltf *gltf, const uint32_t *indices, uint32_t count);
