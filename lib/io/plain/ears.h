#pragma once

#include "core/math.h"

// Cuts a polygon, which may be concave and not quite flat, into count - 2 triangles that wind as it does.
void vrrigi_clip_ears(const v3 *positions, const uint32_t *corners, uint32_t count, uint32_t *out);
