// Keeps a swinging leg out of the other. Lanes do that in a steady gait, but not when the stick is thrown over.
#pragma once

#include "gait/footfall.h"

// The level push on the swinging ankle that takes its leg clear of the other, or zero.
v3 vrrigi_dodge(const vrrigi_footfall feet[2], const vrrigi_walker *walker, const vrrigi_errand *errand, int side);
