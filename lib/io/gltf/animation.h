// glTF's animations, to and from clips.
#pragma once

#include "clip/clip.h"
#include "io/gltf/scene.h"

// Samples an animation on the scene's skeleton. The job holds the clip.
VRRIGI_CHECKED vrrig_result vrrigi_animation_read(const vrrigi_gltf_scene *scene, int32_t index, vrrig_clip **out);

// The times of that clip's frames alone, in scratch memory.
VRRIGI_CHECKED vrrig_result vrrigi_animation_read_times(vrrigi_gltf *gltf, vrrigi_rigged_nodes armature, int32_t index,
                                                        float **out, size_t *out_count);

// Refuses an asset whose animations, taken one by one, would together cost far more than its size.
VRRIGI_CHECKED vrrig_result vrrigi_animations_check(const vrrigi_gltf *gltf);

// What a caller's clip adds to an asset's allowance: enough to write it, and to read it and carry it later.
static inline uint64_t vrrigi_clip_real_size(const vrrig_clip *clip)
{
    return (uint64_t)clip->joint_count * (2 * (uint64_t)clip->frame_count + 256);
}

// Adds channels to an animation for those parts of the chosen joints (NULL: all) that differ from their nodes.
VRRIGI_CHECKED vrrig_result vrrigi_animation_write(vrrigi_gltf *gltf, json_t *animation, vrrigi_rigged_nodes armature,
                                                   const vrrig_clip *clip, const bool *joints);

// Sets bit `path` of a node's mask for each part of its transform that the animation drives.
void vrrigi_animation_mark(const json_t *animation, uint32_t node_count, uint8_t *masks);

// Removes the channels that move the flagged nodes, and returns whether there were any.
bool vrrigi_animation_release(vrrigi_gltf *gltf, json_t *animation, uint32_t node_count, const bool *nodes);

// Puts the joints' nodes into a pose. Animations get keys for what they took from the nodes, and so play as before.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_scene_pose(const vrrigi_gltf_scene *scene, const vrrig_transform *pose);
