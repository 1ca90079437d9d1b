// The default method: heat that passes between layers, reshaped at each joint as riggers do, with rigid trinkets.
#pragma once

#include <vrrig/network.h>

#include "weights/learned/network.h"
#include "weights/wardrobe/wardrobe.h"

// `network` may be NULL.
VRRIGI_CHECKED vrrig_result vrrigi_learned_bind(vrrigi_job *job, const vrrigi_scene *scene,
                                                const vrrig_network *network, float stiffness, vrrigi_binding *out);

// The first step alone, which is what the network is trained on.
VRRIGI_CHECKED vrrig_result vrrigi_learned_heat(vrrigi_job *job, const vrrigi_scene *scene,
                                                const vrrigi_blend_layers *layers, float stiffness, vrrigi_heat *out,
                                                vrrigi_wardrobe *out_wardrobe);
