// A humanoid by a trained network, which tells which part is which and where its joints are. Measuring the solid then
// centres them in their limbs.
#pragma once

#include "autorig/finders/learned/network.h"
#include "autorig/finders/solid/layout.h"

// Hints go by VRM's names; one that names no bone is passed over.
VRRIGI_CHECKED vrrigi_layout_fn vrrigi_learned_layout;

// The same, with the evidence that the confidence rests on. The trainer fits its weights by this.
VRRIGI_CHECKED vrrig_result vrrigi_learned_examine(vrrigi_job *job, const vrrigi_shape *shape,
                                                   const vrrig_rig_desc *desc, float evidence[VRRIGI_EVIDENCE_COUNT],
                                                   vrrigi_layout **out);
