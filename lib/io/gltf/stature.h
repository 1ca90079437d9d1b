// How tall a humanoid is, and which way it stands.
#pragma once

#include "io/gltf/document.h"

// The document must have a skeleton. `out_turn` would stand it upright, facing +Z.
VRRIGI_CHECKED vrrig_result vrrigi_stature_measure(vrrigi_job *job, const vrrigi_document *document, vrrig_stature *out,
                                                   quat *out_turn);

// A humanoid that is turned less than this stands as it should.
#define VRRIGI_SLIGHT_TURN RADIANS(20)
