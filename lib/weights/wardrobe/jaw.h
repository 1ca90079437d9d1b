// Heat cannot tell the upper teeth from the lower, which lie as near to the jaw's bone. This parts a face at its mouth.
#pragma once

#include "weights/wardrobe/wardrobe.h"

// Changes the heat's finished binding, if the humanoid has a jaw that takes weight.
VRRIGI_CHECKED vrrig_result vrrigi_jaw_part(vrrigi_job *job, const vrrigi_wardrobe *wardrobe, const vrrigi_heat *heat);
