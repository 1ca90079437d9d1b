// Writing VRM, which is glTF with extensions.
#pragma once

#include "io/gltf/document.h"

// The asset to write as a VRM file, in a T-pose: one of 0.x as that, and any other humanoid as 1.0, with roll
// constraints on its twist joints. The names are for an avatar that is new, and may be NULL.
VRRIGI_CHECKED vrrig_result vrrigi_vrm_finish(vrrigi_job *job, vrrigi_document *document, const char *title,
                                              const char *author, vrrigi_gltf *out);
