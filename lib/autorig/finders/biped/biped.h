// A humanoid by embedding: the template finds the limbs, then cross-sections and anatomy put VRM's joints in them.
#pragma once

#include "autorig/finders/solid/layout.h"

// Hints go by VRM's names; one that names no bone is passed over.
VRRIGI_CHECKED vrrigi_layout_fn vrrigi_biped_layout;

// Gives a humanoid that another finder has laid out the penalties of the embedding that lies nearest to it.
VRRIGI_CHECKED vrrig_result vrrigi_biped_penalise(vrrigi_job *job, const vrrigi_shape *shape, vrrigi_layout *layout);
