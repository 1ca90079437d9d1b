// FBX and COLLADA, which Assimp reads where the build has it (VRRIGI_ASSIMP is then the name of its library).
#pragma once

#include "io/gltf/gltf.h"

// Fills an asset that has one empty scene.
VRRIGI_CHECKED vrrig_result vrrigi_assimp_read(vrrigi_source *source, vrrig_format format, vrrigi_gltf *gltf);
