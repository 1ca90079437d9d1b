// VRM 0.x and 1.0, which are glTF with extensions.
#pragma once

#include "io/gltf/document.h"

bool vrrigi_gltf_is_vrm(const vrrigi_gltf *gltf);

// The node of each humanoid bone, or VRRIG_NONE.
VRRIGI_CHECKED vrrig_result vrrigi_vrm_read_humanoid(const vrrigi_gltf *gltf, int32_t nodes[VRRIG_BONE_COUNT]);

// Brings the humanoid map of a VRM asset up to date with a new rig.
void vrrigi_vrm_write_humanoid(vrrigi_gltf *gltf, vrrigi_rigged_nodes armature);

// The asset to write as a VRM file: one of 0.x as it is, and any other humanoid as 1.0, with roll constraints on its
// twist joints. The names are for an avatar that is new, and may be NULL.
VRRIGI_CHECKED vrrig_result vrrigi_vrm_finish(vrrigi_job *job, const vrrigi_document *document, const char *title,
                                              const char *author, vrrigi_gltf *out);
