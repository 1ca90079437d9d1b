// Weights for what hangs from a humanoid: it follows what it hangs from, whatever else it lies against.
#pragma once

#include "weights/wardrobe/wardrobe.h"

// Changes the heat's finished binding.
VRRIGI_CHECKED vrrig_result vrrigi_hang(vrrigi_job *job, const vrrigi_wardrobe *wardrobe, const vrrigi_heat *heat);
