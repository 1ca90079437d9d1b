// Writing VRM, which is glTF with extensions.
#pragma once

#include "io/gltf/document.h"

// The asset to write as a VRM file: one of 0.x as it is, and any other humanoid as 1.0, with roll constraints on its
// twist joints. The names are for an avatar that is new, and may be NULL.
VRRIGI_CHECKED vrrig_result vrrigi_vrm_finish(vrrigi_job *job, const vrrigi_document *document, const char *title,
                                              const char *author, vrrigi_gltf *out);
