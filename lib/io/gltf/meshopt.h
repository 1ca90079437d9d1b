// EXT_meshopt_compression, and as much of KHR_meshopt_compression as the meshoptimizer in use can read.
#pragma once

#include "io/gltf/gltf.h"

// A buffer view's extension object, or NULL.
const json_t *vrrigi_meshopt_of(const json_t *view);

// Whether a buffer only stands in for decompressed data.
bool vrrigi_meshopt_is_fallback(const json_t *buffer);

// Appends the plain form of the bytes at `offset` and `size` to the buffer, and sets those two to it.
VRRIGI_CHECKED vrrig_result vrrigi_meshopt_decode(vrrigi_gltf *gltf, json_t *view, size_t *offset, size_t *size);

// Takes the extension's last traces from an asset whose views are all decoded.
void vrrigi_meshopt_forget(vrrigi_gltf *gltf);
