// A joint's range: a cone that one of its axes stays in, and a span of twist about that axis.
#pragma once

#include "core/math.h"

typedef struct vrrigi_limit {
    v3 axis, centre; // unit vectors
    float swing, min_twist, max_twist;
} vrrigi_limit;

// The allowed turn that is nearest to `turn`.
quat vrrigi_limit_clamp(const vrrigi_limit *limit, quat turn);

// The turn in the middle of the range.
quat vrrigi_limit_middle(const vrrigi_limit *limit);
