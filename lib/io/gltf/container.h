// The two forms of a glTF file: JSON text, and GLB.
#pragma once

#include "io/gltf/gltf.h"

// Gathers every buffer and image into the one buffer, decompressed.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_read(vrrigi_source *source, vrrigi_gltf *out);

// Both leave the asset as it is.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_write_binary(const vrrigi_gltf *gltf, vrrigi_bytes *out);
VRRIGI_CHECKED vrrig_result vrrigi_gltf_write_text(const vrrigi_gltf *gltf, vrrigi_bytes *out);
