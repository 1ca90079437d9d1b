// Smoothing that is the same at any frame rate, and stable at any step.
#pragma once

#include "core/math.h"

// The share of the way to its target that a value with this time constant goes in a step.
static inline float vrrigi_ease(float delta_time, float seconds)
{
    return 1 - expf(-delta_time / seconds);
}

// Moves towards the target by at most `step`.
static inline float vrrigi_approach(float value, float target, float step)
{
    return value + f_clamp(target - value, -step, step);
}

// One exact step of a critically damped spring.
typedef struct vrrigi_spring {
    float frequency; // radians a second
    float delta_time, decay;
} vrrigi_spring;

static inline vrrigi_spring vrrigi_spring_make(float frequency, float delta_time)
{
    return (vrrigi_spring){frequency, delta_time, expf(-frequency * delta_time)};
}

static inline void vrrigi_spring_pull(vrrigi_spring spring, float *value, float *velocity, float target)
{
    // The tiny bias keeps a settled spring clear of subnormal numbers, which are slow.
    const float offset = *value - target + 1e-15f;
    const float drift = (*velocity + spring.frequency * offset) * spring.delta_time;
    *value = target + (offset + drift) * spring.decay;
    *velocity = (*velocity - spring.frequency * drift) * spring.decay;
}

static inline void vrrigi_spring_pull_v3(vrrigi_spring spring, v3 *value, v3 *velocity, v3 target)
{
    for (int axis = 0; axis < 3; axis++)
        vrrigi_spring_pull(spring, &value->raw[axis], &velocity->raw[axis], target.raw[axis]);
}
