#include "track/freeze.h"

#include "humanoid/anatomy.h"

#define UNMOVED 1e-6f // far below any device's noise

// How far the player may go, in metres, and turn without moving a tracker on the trunk, or on a limb.
#define TRUNK_TRAVEL 0.6f
#define LIMB_TRAVEL 1.2f
#define TRUNK_TURN RADIANS(35)
#define LIMB_TURN RADIANS(130)

static bool is_unmoved(const vrrig_tracker *a, const vrrig_tracker *b)
{
    bool is = a->flags == b->flags && v3_distance(v3_load(a->position), v3_load(b->position)) < UNMOVED;
    for (int i = 0; i < 4; i++)
        is &= fabsf(a->rotation[i] - b->rotation[i]) < UNMOVED;
    return is;
}

// Zero unless both hands are placed.
static v3 across_hands(const vrrig_tracker *trackers)
{
    const vrrig_tracker *left = &trackers[VRRIG_ROLE_LEFT_HAND], *right = left + 1;
    return left->flags & right->flags & VRRIG_TRACKED_POSITION
               ? v3_level(v3_sub(v3_load(left->position), v3_load(right->position)))
               : V3_ZERO;
}

// A head turns by itself, so the hands must agree. It may have been looking aside, so it is measured from them too.
static float turn_since(const vrrigi_freeze *freeze, quat gaze, v3 across)
{
    const v3 left = v3_level(quat_rotate(gaze, v3_negate(V3_X)));
    const float of_hands = v3_angle_about(freeze->across, across, V3_Y), way = copysignf(1, of_hands);
    const float of_head = way * f_max(way * quat_twist(quat_mul(gaze, quat_inverse(freeze->gaze)), V3_Y),
                                      way * v3_angle_about(freeze->across, left, V3_Y));
    return of_head * of_hands > 0 ? f_min(fabsf(of_head), fabsf(of_hands)) : 0;
}

void vrrigi_drop_frozen(vrrigi_freeze *freezes, vrrig_tracker *trackers)
{
    if (trackers[VRRIG_ROLE_HEAD].flags != VRRIG_TRACKED_BOTH)
        return;
    const v3 head = v3_level(v3_load(trackers[VRRIG_ROLE_HEAD].position)), across = across_hands(trackers);
    const quat gaze = quat_load(trackers[VRRIG_ROLE_HEAD].rotation);
    for (vrrig_role role = VRRIG_ROLE_HEAD + 1; role < VRRIG_ROLE_COUNT; role++) {
        vrrigi_freeze *freeze = &freezes[role];
        if (!trackers[role].flags || !is_unmoved(&trackers[role], &freeze->last)) {
            *freeze = (vrrigi_freeze){trackers[role], head, across, gaze, false};
            continue;
        }
        const bool on_trunk = role == VRRIG_ROLE_HIPS || role == VRRIG_ROLE_CHEST;
        freeze->is_frozen = freeze->is_frozen ||
                            turn_since(freeze, gaze, across) > (on_trunk ? TRUNK_TURN : LIMB_TURN) ||
                            (trackers[role].flags & VRRIG_TRACKED_POSITION &&
                             v3_distance(head, freeze->head) > (on_trunk ? TRUNK_TRAVEL : LIMB_TRAVEL));
        trackers[role].flags = freeze->is_frozen ? 0 : trackers[role].flags;
    }
}
