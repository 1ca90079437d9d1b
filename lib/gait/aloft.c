#include "gait/aloft.h"

#define RUNG_STRIDE 0.75f // that the body climbs while each foot moves once, in leg lengths
#define RUNG_DUTY 0.6f

// An ankle from its hip, in leg lengths, and its pitch.
typedef struct hang {
    float out, down, ahead, pitch;
} hang;

static hang hang_lerp(hang a, hang b, float t)
{
    return (hang){f_lerp(a.out, b.out, t), f_lerp(a.down, b.down, t), f_lerp(a.ahead, b.ahead, t),
                  f_lerp(a.pitch, b.pitch, t)};
}

// The legs push off straight, tuck towards the top, and reach for the ground on the way down. A leap splits them.
static hang in_air(const vrrigi_aloft *aloft, int side)
{
    static const hang pushing = {0, 0.97f, -0.1f, 0.8f}, reaching = {0.05f, 0.93f, 0.02f, 0.35f};
    static const hang tucked[2] = {{0.02f, 0.68f, 0.05f, 0.45f}, {0.02f, 0.72f, -0.2f, 0.85f}};
    const float rising = aloft->velocity.y;
    const bool trails = side != aloft->leading;
    hang pose = hang_lerp(tucked[trails], rising > 0 ? pushing : reaching, f_smoothstep(fabsf(rising), 0.3f, 4));
    const float leap = f_clamp(v3_dot(aloft->velocity, yaw_ahead(aloft->heading)) / 4, -0.5f, 1);
    pose.ahead += (trails ? -0.2f : 0.25f) * leap;
    pose.pitch += (trails ? 0.3f : -0.4f) * leap;
    return pose;
}

// Each foot keeps its hold while the body goes up or down past it.
static hang on_wall(const vrrigi_aloft *aloft, float leg, int side, bool *holds)
{
    const float strides = aloft->climbed / (leg * RUNG_STRIDE) + 0.5f * (float)side + 0.05f;
    const float phase = strides - floorf(strides), moved = f_smoothstep(phase, RUNG_DUTY, 1);
    *holds = phase < RUNG_DUTY;
    return (hang){0.06f, 0.45f + RUNG_STRIDE * (phase - moved), 0.3f - 0.4f * moved * (1 - moved), 0.1f};
}

bool vrrigi_aloft_foot(const vrrigi_aloft *aloft, const vrrigi_walker *walker, int side, vrrigi_place *ankle)
{
    const vrrigi_body *avatar = walker->avatar;
    const float leg = vrrigi_walker_leg(walker), thigh = avatar->upper[VRRIGI_LEFT_LEG] / leg;
    const vrrig_support support = walker->travel.support;
    bool rests = false;
    const hang pose = support == VRRIG_SUPPORT_AIR     ? in_air(aloft, side)
                      : support == VRRIG_SUPPORT_CLIMB ? on_wall(aloft, leg, side, &rests)
                                                       : (hang){0.03f, 1.02f - thigh, thigh + 0.03f, 0};
    const float hip = avatar->point[VRRIG_ROLE_LEFT_UPPER_LEG + side].x - avatar->point[VRRIG_ROLE_HIPS].x;
    const v3 offset = v3_make(hip + vrrigi_side_sign(side) * pose.out * leg, -pose.down * leg, pose.ahead * leg);
    const quat facing = quat_about(V3_Y, aloft->heading);
    *ankle = (vrrigi_place){quat_mul(facing, quat_about(V3_X, pose.pitch)),
                            v3_add(walker->pelvis.position, quat_rotate(facing, offset))};

    // The floor goes with a player who jumps in a crouch. On a low seat the legs stretch out along it.
    const float depth = avatar->point[VRRIG_ROLE_LEFT_FOOT + side].y - ankle->position.y;
    if (support != VRRIG_SUPPORT_CLIMB)
        ankle->position.y += f_max(depth, 0);
    if (support == VRRIG_SUPPORT_SEAT)
        ankle->position = v3_add_scaled(ankle->position, yaw_ahead(aloft->heading), f_clamp(depth, 0, 0.4f * leg));
    return support == VRRIG_SUPPORT_SEAT ? depth > -0.03f : rests;
}
