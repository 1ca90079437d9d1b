// Heat comes from the nearest bone in sight, which is the wrong one for a belly beside an arm or a cheek over a
// shoulder. Here the wardrobe has its say.
#pragma once

#include "weights/wardrobe/wardrobe.h"

// Changes the sources of a heat that has been begun, and not yet diffused.
VRRIGI_CHECKED vrrig_result vrrigi_steer(vrrigi_job *job, const vrrigi_wardrobe *wardrobe, const vrrigi_heat *heat);
