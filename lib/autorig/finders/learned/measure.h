// The last centimetre: the network's joints, corrected by the solid's sections where those show a limb by itself.
#pragma once

#include "autorig/finders/solid/section.h"

// From a point to the middle of the limb that runs `along` there, or less where the section is unlike a limb's. The
// point is expected to be `error` off.
v3 vrrigi_way_to_middle(const vrrigi_view *view, v3 point, v3 along, float error);

// From a wrist, along its arm, to where the hand starts to swell from the neck behind it; less where it hardly swells.
v3 vrrigi_way_to_wrist(const vrrigi_view *view, v3 elbow, v3 wrist, v3 tip);
