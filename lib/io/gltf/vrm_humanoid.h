// The humanoid map of VRM 0.x and 1.0.
#pragma once

#include "io/gltf/scene.h"

bool vrrigi_gltf_is_vrm(const vrrigi_gltf *gltf);

// Along Z: 1 for VRM 1.0, -1 for 0.x, and 0 for an asset that is neither.
float vrrigi_vrm_facing(json_t *root);

// The node of each humanoid bone, or VRRIG_NONE.
VRRIGI_CHECKED vrrig_result vrrigi_vrm_read_humanoid(const vrrigi_gltf *gltf, int32_t nodes[VRRIG_BONE_COUNT]);

// Brings the humanoid map of a VRM asset up to date with a new rig.
void vrrigi_vrm_write_humanoid(vrrigi_gltf *gltf, vrrigi_rigged_nodes armature);
