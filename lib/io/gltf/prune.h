// Taking things out of an asset, whose lists refer to each other by index.
#pragma once

#include "io/gltf/gltf.h"

// Sets the flag of each node that a VRM spring names as its joint.
void vrrigi_gltf_mark_swinging_nodes(vrrigi_gltf *gltf, bool *swings);

// Sets the flag of each node that something needs: VRM's springs, colliders and the like, or a skin that is in use.
void vrrigi_gltf_mark_needed_nodes(vrrigi_gltf *gltf, bool *needed);

// Removes the nodes whose flag is not set and that nothing refers to. `new_indices` receives each one's new place.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_prune_nodes(vrrigi_gltf *gltf, bool *kept, int32_t *new_indices);

// Removes the skins that no node uses, except one, whose new place is returned.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_prune_skins(vrrigi_gltf *gltf, int32_t *spared);

// Removes empty animations, and the samplers, accessors and views that nothing uses.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_prune_data(vrrigi_gltf *gltf);

// Drops the bytes that no view covers.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_repack(vrrigi_gltf *gltf);
