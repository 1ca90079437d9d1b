// Loose pieces that should keep their shape: teeth, buckles, armour plates, specks.
#pragma once

#include "weights/heat/heat.h"

// Gives all vertices of such a piece the same weights, once the loose pieces have been attached.
VRRIGI_CHECKED vrrig_result vrrigi_pieces_stiffen(vrrigi_job *job, const vrrigi_heat *heat);
