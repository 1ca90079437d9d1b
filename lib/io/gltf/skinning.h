// Writing a skin, and the vertices that follow it.
#pragma once

#include "io/gltf/document.h"

typedef struct vrrigi_skinning {
    vrrigi_rigged_nodes armature;
    const vrrig_weights *weights; // NULL without a mesh
    const m4 *motion;             // NULL, or for each joint the matrix by which its vertices are to move
    const bool *nodes;            // the shown mesh nodes that are to be skinned
} vrrigi_skinning;

// Flags the nodes to skin: all shown meshes, but for rigid parts that `weights` still tie to the joint that they hang
// on. `sources` gives the old joint of each of the weights' joints, and may be NULL if they are the same.
VRRIGI_CHECKED vrrig_result vrrigi_skinning_choose(const vrrigi_gltf_scene *scene, const vrrigi_document *old,
                                                   const vrrig_weights *weights, const int32_t *sources, bool **out);

// Gives those nodes one skin, with their vertices in world space, and removes the skins that this leaves unused.
// Nodes that only hold such a mesh are moved to the top, where glTF wants them; `scene` follows that.
VRRIGI_CHECKED vrrig_result vrrigi_skinning_write(vrrigi_gltf_scene *scene, const vrrigi_skinning *skinning);
