// A source stretched over a target: one affine map a bone, blended by the source's own weights.
#pragma once

#include "autorig/parts/parts.h"

typedef struct vrrigi_warp {
    m4 maps[VRRIG_BONE_COUNT];
} vrrigi_warp;

// Which point of the source goes to which of the target.
typedef struct vrrigi_pairing {
    v3 from[VRRIG_BONE_COUNT], to[VRRIG_BONE_COUNT];
    uint8_t has[VRRIG_BONE_COUNT];
    quat turn; // between the two bodies
    float scale;
} vrrigi_pairing;

// A tag that `is_joint` marks is the very place of a joint, and is paired with the source's. Any other is the skeleton
// finder's guess, and is paired with its guess for the source.
vrrigi_pairing vrrigi_pairing_make(const vrrigi_part_source *source, const vrrigi_tags *target,
                                   const uint8_t is_joint[VRRIG_BONE_COUNT]);

// Turns and stretches each bone so that the pairs meet.
void vrrigi_warp_stretch(vrrigi_warp *warp, const vrrigi_pairing *pairing);

v3 vrrigi_warp_point(const vrrigi_warp *warp, const vrrigi_spot *spot);
v3 vrrigi_warp_normal(const vrrigi_warp *warp, const vrrigi_spot *spot);

// A bone's own joint goes halfway between where the maps on its two sides put it.
v3 vrrigi_warp_joint(const vrrigi_warp *warp, const vrrigi_part_source *source, uint32_t joint);

// The rotation nearest to a map's linear part.
quat vrrigi_map_rotation(m4 map);
