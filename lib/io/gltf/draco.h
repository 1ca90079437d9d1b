// KHR_draco_mesh_compression.
#pragma once

#include "io/gltf/gltf.h"

// Gives every compressed primitive plain accessors, and takes the extension away. The buffers must be gathered.
VRRIGI_CHECKED vrrig_result vrrigi_draco_decode(vrrigi_gltf *gltf);
