#include "track/balance.h"

#define SUPPORT_RADIUS 0.11f // around the line between the middles of the soles
#define ANKLE_TO_SOLE 0.04f

// De Leva's (1996) shares of a man's mass, and how far along each segment its centre lies.
// clang-format off
static const struct {
    vrrig_role from, to;
    float mass, along;
} segments[] = {
    {VRRIG_ROLE_HEAD, VRRIG_ROLE_HEAD, 0.0694f, 0},
    {VRRIG_ROLE_CHEST, VRRIG_ROLE_HIPS, 0.4346f, 0.449f},
    {VRRIG_ROLE_LEFT_UPPER_ARM, VRRIG_ROLE_LEFT_LOWER_ARM, 0.0271f, 0.577f},
    {VRRIG_ROLE_LEFT_LOWER_ARM, VRRIG_ROLE_LEFT_HAND, 0.0162f, 0.457f},
    {VRRIG_ROLE_LEFT_HAND, VRRIG_ROLE_LEFT_HAND, 0.0061f, 0},
    {VRRIG_ROLE_LEFT_UPPER_LEG, VRRIG_ROLE_LEFT_LOWER_LEG, 0.1416f, 0.41f},
    {VRRIG_ROLE_LEFT_LOWER_LEG, VRRIG_ROLE_LEFT_FOOT, 0.0433f, 0.446f},
    {VRRIG_ROLE_LEFT_FOOT, VRRIG_ROLE_LEFT_FOOT, 0.0137f, 0},
};
// clang-format on

v3 vrrigi_centre_of_mass(const vrrigi_place *at)
{
    const size_t first_paired = 2;
    v3 sum = V3_ZERO;
    for (size_t i = 0; i < VRRIGI_COUNT_OF(segments); i++)
        for (vrrig_role side = 0; side < (i < first_paired ? 1u : 2u); side++) {
            const v3 centre =
                v3_lerp(at[segments[i].from + side].position, at[segments[i].to + side].position, segments[i].along);
            sum = v3_add_scaled(sum, centre, segments[i].mass);
        }
    return sum;
}

static v3 sole(vrrigi_place ankle)
{
    return v3_level(v3_add_scaled(ankle.position, quat_rotate(ankle.rotation, V3_Z), ANKLE_TO_SOLE));
}

float vrrigi_balance(v3 point, vrrigi_place left_ankle, vrrigi_place right_ankle)
{
    const v3 shadow = v3_level(point);
    return SUPPORT_RADIUS - v3_distance(shadow, v3_nearest_on_segment(shadow, sole(left_ankle), sole(right_ankle)));
}

uint32_t vrrigi_posture(const vrrigi_place *at, uint32_t before)
{
    const v3 head = at[VRRIG_ROLE_HEAD].position, pelvis = at[VRRIG_ROLE_HIPS].position;
    const v3 feet = v3_lerp(at[VRRIG_ROLE_LEFT_FOOT].position, at[VRRIG_ROLE_RIGHT_FOOT].position, 0.5f);
    const v3 ahead = v3_unit(v3_cross(quat_rotate(at[VRRIG_ROLE_HIPS].rotation, V3_X), V3_Y));
    const float upright = v3_unit(v3_sub(head, pelvis)).y;
    float margin[VRRIG_POSTURE_LYING + 1] = {0};
    margin[before] = 0.04f;

    if (f_max(head.y, pelvis.y) < 0.42f + margin[VRRIG_POSTURE_LYING])
        return VRRIG_POSTURE_LYING;
    // A trunk that leans far over is bending, even on knees that are well bent.
    const float low = f_lerp(0.64f, 0.48f, f_ramp(upright, 0.85f, 0.7f));
    if (pelvis.y > low + margin[VRRIG_POSTURE_SITTING] + margin[VRRIG_POSTURE_SQUATTING])
        return upright < 0.77f + margin[VRRIG_POSTURE_BENDING] ? VRRIG_POSTURE_BENDING : VRRIG_POSTURE_STANDING;
    // A body that is low, with its weight well behind its feet, is held up by something else.
    const float behind = v3_dot(v3_sub(feet, v3_lerp(pelvis, head, 0.3f)), ahead);
    return behind > 0.2f - margin[VRRIG_POSTURE_SITTING] ? VRRIG_POSTURE_SITTING : VRRIG_POSTURE_SQUATTING;
}
