// A morph target's offsets, three floats a vertex. Most move few vertices, and cost only for those.
#pragma once

#include "io/gltf/accessor.h"

// Scratch memory.
typedef struct vrrigi_offsets {
    uint32_t vertex_count, count;
    uint32_t *vertices; // rising
    v3 *values;
} vrrigi_offsets;

// Whether an accessor is zeros but for its sparse part, and so suits the next call.
bool vrrigi_offsets_are_sparse(const vrrigi_gltf *gltf, const json_t *reference);

VRRIGI_CHECKED vrrig_result vrrigi_offsets_read(vrrigi_gltf *gltf, const json_t *reference, uint32_t vertex_count,
                                                vrrigi_offsets *out);

// Appends a sparse accessor with its bounds, frees the offsets, and returns the index.
int32_t vrrigi_offsets_add(vrrigi_gltf *gltf, const vrrigi_offsets *offsets);
