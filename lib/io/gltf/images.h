// Images in an asset.
#pragma once

#include "io/gltf/gltf.h"

// NULL for bytes of no kind that glTF knows.
const char *vrrigi_image_type(vrrigi_slice content);

// Whether an image is PNG or JPEG, which need no extension.
bool vrrigi_image_is_core(vrrigi_slice content);

// Moves an image of a known kind into the buffer. Images at one address share a view, so the bytes must stay there.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_embed_image(vrrigi_gltf *gltf, json_t *image, vrrigi_slice content);
