#pragma once

#include "io/gltf/gltf.h"
#include "io/numbering.h"

// Adds a material for each name, in their order, as the MTL libraries define it. What cannot be read gives a warning.
VRRIGI_CHECKED vrrig_result vrrigi_mtl_read(vrrigi_source *source, vrrigi_gltf *gltf, const vrrigi_numbering *libraries,
                                            const vrrigi_numbering *materials, bool with_textures);
