#include "track/past.h"

#include "core/smoothing.h"

#define HEADING_SECONDS 0.25f
#define TRAIL_SECONDS 0.6f
#define SHORTEST_GAP 0.004f // between kept moments, so that the ring always spans two ticks

vrrigi_bracket vrrigi_past_look_back(const vrrigi_past *past, double time)
{
    const vrrigi_moment *newer = &past->moments[past->newest];
    for (uint32_t age = 1; age < past->count && newer->time > time; age++) {
        const vrrigi_moment *older = &past->moments[(past->newest - age) % VRRIGI_PAST_LENGTH];
        if (older->time <= time)
            return (vrrigi_bracket){older, newer, (float)((time - older->time) / (newer->time - older->time))};
        newer = older;
    }
    return (vrrigi_bracket){newer, newer, 0};
}

static float *put(float *to, v3 value)
{
    v3_store(to, value);
    return to + 3;
}

static float *put_role(float *to, const vrrigi_moment *now, vrrigi_bracket back, vrrig_role role, quat unturn)
{
    enum {
        POSITION = 0,
        AXES = 3,
        VELOCITY = 12,
        SPIN = 15,
        FLAGS = 18,
        COUNT = 20
    };
    const uint32_t flags = now->flags[role], steady = flags & back.older->flags[role] & back.newer->flags[role];
    const vrrigi_place at = now->at[role];
    memset(to, 0, COUNT * sizeof *to);
    if (flags & VRRIG_TRACKED_POSITION) {
        const v3 head = now->at[VRRIG_ROLE_HEAD].position;
        put(to + POSITION,
            role == VRRIG_ROLE_HEAD ? v3_make(0, head.y, 0) : quat_rotate(unturn, v3_sub(at.position, head)));
        to[FLAGS] = 1;
    }
    if (flags & VRRIG_TRACKED_ROTATION) {
        const mat3s axes = glms_quat_mat3(quat_mul(unturn, at.rotation));
        memcpy(to + AXES, axes.raw, sizeof axes.raw);
        to[FLAGS + 1] = 1;
    }
    if (!steady)
        return to + COUNT;

    const vrrigi_place was = place_lerp(back.older->at[role], back.newer->at[role], back.share);
    const quat step = quat_mul(at.rotation, quat_inverse(was.rotation));
    if (steady & VRRIG_TRACKED_POSITION)
        put(to + VELOCITY, quat_rotate(unturn, v3_scale(v3_sub(at.position, was.position), 1 / VRRIGI_TICK)));
    if (steady & VRRIG_TRACKED_ROTATION)
        put(to + SPIN, quat_rotate(unturn, v3_scale(quat_vector(step), copysignf(2 / VRRIGI_TICK, step.w))));
    return to + COUNT;
}

static void put_proportions(float *to, const vrrigi_body *player)
{
    const v3 *point = player->point, head = point[VRRIG_ROLE_HEAD];
    const v3 shoulders = v3_sub(point[VRRIG_ROLE_CHEST], head), pelvis = v3_sub(point[VRRIG_ROLE_HIPS], head);
    const float *upper = player->upper, *lower = player->lower;
    const float values[] = {
        point[VRRIG_ROLE_LEFT_UPPER_ARM].x - point[VRRIG_ROLE_CHEST].x,
        point[VRRIG_ROLE_LEFT_UPPER_LEG].x - point[VRRIG_ROLE_HIPS].x,
        shoulders.y,
        shoulders.z,
        pelvis.y,
        pelvis.z,
        point[VRRIG_ROLE_LEFT_FOOT].z - head.z,
        upper[VRRIGI_LEFT_ARM],
        lower[VRRIGI_LEFT_ARM],
        upper[VRRIGI_LEFT_LEG],
        lower[VRRIGI_LEFT_LEG],
    };
    memcpy(to, values, sizeof values);
}

static v3 head_at(vrrigi_bracket when)
{
    return v3_lerp(when.older->at[VRRIG_ROLE_HEAD].position, when.newer->at[VRRIG_ROLE_HEAD].position, when.share);
}

void vrrigi_past_describe(const vrrigi_past *past, const vrrigi_moment *now, const vrrigi_body *player, float *to)
{
    const vrrigi_bracket back = vrrigi_past_look_back(past, now->time - VRRIGI_TICK);
    const quat unturn = quat_about(V3_Y, -now->heading);
    for (vrrig_role role = 0; role < VRRIGI_PRIOR_ROLES; role++)
        to = put_role(to, now, back, role, unturn);

    const v3 head = now->at[VRRIG_ROLE_HEAD].position,
             earlier = head_at(vrrigi_past_look_back(past, now->time - 2 * VRRIGI_TICK));
    const v3 curve = v3_add(v3_sub(head, head_at(back)), v3_sub(earlier, head_at(back)));
    to = put(to, quat_rotate(unturn, v3_scale(curve, 1 / (VRRIGI_TICK * VRRIGI_TICK))));
    to = put(to, quat_rotate(unturn, v3_sub(head, now->trail)));
    const float turned = f_wrap_angle(now->heading - back.older->heading);
    *to++ = (turned - back.share * f_wrap_angle(back.newer->heading - back.older->heading)) / VRRIGI_TICK;
    put_proportions(to, player);
}

void vrrigi_past_advance(const vrrigi_past *past, const vrrigi_sensed *sensed, float share, float delta_time,
                         vrrigi_moment *next)
{
    const vrrigi_moment *last = vrrigi_past_newest(past);
    for (vrrig_role role = 0; role < VRRIGI_PRIOR_ROLES; role++) {
        const bool between = share < 1 && sensed->flags[role];
        next->at[role] = between ? place_lerp(last->at[role], sensed->at[role], share) : sensed->at[role];
        next->flags[role] = sensed->flags[role] & (between ? last->flags[role] : VRRIG_TRACKED_BOTH);
    }
    const vrrigi_place head = next->at[VRRIG_ROLE_HEAD];
    const float upright = f_square(head.rotation.y) + f_square(head.rotation.w);
    const float ahead = f_wrap_angle(quat_twist(head.rotation, V3_Y) - last->heading);
    next->heading = f_wrap_angle(last->heading + vrrigi_ease(delta_time, HEADING_SECONDS) * upright * ahead);
    next->trail = v3_lerp(last->trail, head.position, vrrigi_ease(delta_time, TRAIL_SECONDS));
    next->time = last->time + delta_time;
}

void vrrigi_past_keep(vrrigi_past *past, const vrrigi_moment *now)
{
    const vrrigi_moment *before = &past->moments[(past->newest - 1) % VRRIGI_PAST_LENGTH];
    if (past->count < 2 || past->moments[past->newest].time - before->time >= SHORTEST_GAP) {
        past->newest = (past->newest + 1) % VRRIGI_PAST_LENGTH;
        past->count = u32_min(past->count + 1, VRRIGI_PAST_LENGTH);
    }
    past->moments[past->newest] = *now;
}

void vrrigi_past_start(vrrigi_past *past, const vrrigi_sensed *sensed, vrrigi_moment *now)
{
    const vrrigi_place head = sensed->at[VRRIG_ROLE_HEAD];
    *now = (vrrigi_moment){.heading = quat_twist(head.rotation, V3_Y), .trail = head.position, .time = -VRRIGI_TICK};
    memcpy(now->at, sensed->at, sizeof now->at);
    memcpy(now->flags, sensed->flags, sizeof now->flags);
    vrrigi_past_keep(past, now);
    now->time = 0;
}
