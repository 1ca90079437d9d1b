// The styles that were fitted to motion capture, from slow to fast, for a leg of VRRIGI_FITTED_LEG.
#pragma once

#include "gait/style.h"

#define VRRIGI_FITTED_LEG 0.82f

extern const vrrigi_style vrrigi_styles_forwards[5], vrrigi_styles_backwards[2], vrrigi_styles_crouching[1];
