// A seeded generator (SplitMix64), the same on every platform.
#pragma once

#include "core/math.h"

typedef struct vrrigi_random {
    uint64_t state;
} vrrigi_random;

static inline uint64_t random_bits(vrrigi_random *random)
{
    uint64_t z = random->state += 0x9E3779B97F4A7C15u;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9u;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBu;
    return z ^ (z >> 31);
}

static inline uint32_t random_below(vrrigi_random *random, uint32_t bound)
{
    return (uint32_t)(((random_bits(random) >> 32) * bound) >> 32);
}

static inline float random_between(vrrigi_random *random, float low, float high)
{
    return f_lerp(low, high, (float)(random_bits(random) >> 40) / (1 << 24));
}

// Evenly spread in the ball of radius 1.
static inline v3 random_in_ball(vrrigi_random *random)
{
    v3 point;
    do {
        for (int axis = 0; axis < 3; axis++)
            point.raw[axis] = random_between(random, -1, 1);
    } while (v3_length2(point) > 1);
    return point;
}

static inline quat random_rotation(vrrigi_random *random, float largest_angle)
{
    return quat_exp(v3_scale(random_in_ball(random), largest_angle));
}
