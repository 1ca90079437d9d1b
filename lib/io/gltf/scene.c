// Reading a whole scene: the nodes, then the bind pose, then the skeleton.
#include "io/gltf/scene.h"

vrrig_result vrrigi_gltf_scene_read(vrrigi_gltf *gltf, vrrigi_rigged_nodes known, vrrigi_gltf_scene *out)
{
    VRRIGI_TRY(vrrigi_gltf_scene_read_nodes(gltf, out));
    out->armature = known;
    for (uint32_t j = 0; known.skeleton && j < known.skeleton->joint_count; j++) {
        vrrigi_node *node = &out->nodes[known.nodes[j]];
        node->joint = (int32_t)j;
        node->bind = known.skeleton->bind[j];
        node->bound = true;
    }
    VRRIGI_TRY(vrrigi_gltf_scene_bind(out));
    return known.skeleton ? VRRIG_OK : vrrigi_gltf_scene_find_armature(out);
}
