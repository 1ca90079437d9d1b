// VRM gives colliders and the viewpoint in their nodes' own axes, and radii and forces in metres. These keep them as
// they were in the world when an edit changes the nodes.
#pragma once

#include "io/gltf/gltf.h"

// `changes` has a matrix for each of the first `node_count` nodes, from its old space to its new one. `head` is the
// node that was the humanoid's head, or VRRIG_NONE.
void vrrigi_vrm_carry_offsets(vrrigi_gltf *gltf, const m4 *changes, uint32_t node_count, int32_t head);

// After the whole scene has been scaled.
void vrrigi_vrm_scale_springs(vrrigi_gltf *gltf, float factor);
