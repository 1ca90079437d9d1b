// The formats that hold a mesh and little else.
#pragma once

#include "io/format.h"
#include "io/gltf/gltf.h"

// These add a mesh to an empty asset.
VRRIGI_CHECKED vrrig_result vrrigi_obj_read(vrrigi_source *source, vrrigi_gltf *gltf);
VRRIGI_CHECKED vrrig_result vrrigi_stl_read(vrrigi_source *source, vrrigi_gltf *gltf);
VRRIGI_CHECKED vrrig_result vrrigi_ply_read(vrrigi_source *source, vrrigi_gltf *gltf);
