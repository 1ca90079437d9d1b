#include "track/calibration.h"

#include "clip/recording.h"
#include "humanoid/devices.h"

#define EYE_HEIGHT_PER_GRIP_SPAN 1.07f
#define SHOULDER_SLACK                                                                                                 \
    0.08f // hands that are no further ahead of the avatar's shoulders may be in line with the player's
#define FARTHEST_STRAP 0.35f // from its bone

static vrrigi_place place_of(const vrrig_tracker *tracker)
{
    return (vrrigi_place){quat_load(tracker->rotation), v3_load(tracker->position)};
}

static bool is_whole(const vrrig_tracker *trackers, vrrig_role role)
{
    return trackers[role].flags == VRRIG_TRACKED_BOTH;
}

static bool has_hands(const vrrig_tracker *trackers)
{
    return is_whole(trackers, VRRIG_ROLE_LEFT_HAND) && is_whole(trackers, VRRIG_ROLE_RIGHT_HAND);
}

static v3 right_to_left(const vrrig_tracker *trackers, vrrig_role left)
{
    return v3_sub(v3_load(trackers[left].position), v3_load(trackers[left + 1].position));
}

static quat head_rotation(const vrrig_tracker *trackers)
{
    return quat_mul(quat_load(trackers[VRRIG_ROLE_HEAD].rotation), quat_inverse(vrrigi_view_rotation()));
}

bool vrrigi_role_is_below_waist(vrrig_role role)
{
    for (int limb = VRRIGI_LEFT_LEG; limb < VRRIGI_LIMB_COUNT; limb++)
        if (role == vrrigi_limbs[limb].upper || role == vrrigi_limbs[limb].lower || role == vrrigi_limbs[limb].end)
            return true;
    return role == VRRIG_ROLE_HIPS;
}

static vrrig_result check_sides(const vrrig_tracker *trackers, vrrig_error *error)
{
    const v3 left = quat_rotate(head_rotation(trackers), V3_X);
    for (int limb = VRRIGI_LEFT_ARM; limb < VRRIGI_LIMB_COUNT; limb += 2) {
        const vrrig_role roles[] = {vrrigi_limbs[limb].end, vrrigi_limbs[limb].lower, vrrigi_limbs[limb].upper};
        for (size_t i = 0; i < VRRIGI_COUNT_OF(roles); i++)
            if (is_whole(trackers, roles[i]) && is_whole(trackers, roles[i] + 1) &&
                v3_dot(right_to_left(trackers, roles[i]), left) < -0.02f)
                return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the %s and %s trackers are swapped",
                                   vrrig_role_name(roles[i]), vrrig_role_name(roles[i] + 1));
    }
    return VRRIG_OK;
}

static vrrig_result check_arms(const vrrig_tracker *trackers, float eye_height, vrrig_error *error)
{
    const v3 head = v3_load(trackers[VRRIG_ROLE_HEAD].position);
    const quat facing = quat_about(V3_Y, quat_twist(head_rotation(trackers), V3_Y));
    for (int side = 0; side < 2; side++) {
        const vrrig_role role = vrrigi_limbs[side].end;
        if (!is_whole(trackers, role))
            continue;
        const v3 hand = v3_scale(quat_unrotate(facing, v3_sub(v3_load(trackers[role].position), head)), 1 / eye_height);
        if (fabsf(hand.y + 0.17f) > 0.18f)
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the %s is too %s: hold it at shoulder height",
                               vrrig_role_name(role), hand.y < -0.17f ? "low" : "high");
        if (hand.x * vrrigi_side_sign(side) < 0.27f)
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the %s is not stretched out to the side",
                               vrrig_role_name(role));
    }
    return VRRIG_OK;
}

static vrrig_result take_pose(vrrigi_calibration *calibration, const vrrig_tracker *given, vrrig_error *error)
{
    vrrig_tracker *trackers = calibration->trackers;
    const bool seated = calibration->method == VRRIG_CALIBRATE_SEATED;
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++)
        if (!seated || !vrrigi_role_is_below_waist(role))
            trackers[role] = vrrigi_tracker_clean(&given[role]);
    if (!is_whole(trackers, VRRIG_ROLE_HEAD))
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the headset is not tracked");
    if (quat_rotate(head_rotation(trackers), V3_Y).y < cosf(RADIANS(35)))
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the headset is tilted: look straight ahead");

    const float height = trackers[VRRIG_ROLE_HEAD].position[1];
    if (height < VRRIGI_LOWEST_EYES || height > VRRIGI_HIGHEST_EYES)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE,
                           "the headset is %.2f m over the floor: are the floor at y = 0 and the unit a metre?",
                           height);
    if (!seated) {
        calibration->eye_height = height;
    } else if (calibration->eye_height == 0) {
        if (!has_hands(trackers))
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "a seated calibration needs both hands or an eye height");
        const float span = v3_length(right_to_left(trackers, VRRIG_ROLE_LEFT_HAND));
        calibration->eye_height = f_clamp(span * EYE_HEIGHT_PER_GRIP_SPAN, height, VRRIGI_HIGHEST_EYES);
    }
    VRRIGI_TRY(check_sides(trackers, error));
    return check_arms(trackers, calibration->eye_height, error);
}

vrrig_result vrrigi_calibration_take(vrrigi_calibration *calibration, const vrrig_calibration_desc *desc,
                                     vrrig_error *error)
{
    const float height = desc->method == VRRIG_CALIBRATE_T_POSE ? 0 : desc->eye_height;
    if (desc->method > VRRIG_CALIBRATE_SEATED)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no calibration method %u", desc->method);
    if (height != 0 && !(height >= VRRIGI_LOWEST_EYES && height <= VRRIGI_HIGHEST_EYES))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the eye height is %g m, and must be from %g to %g", height,
                           VRRIGI_LOWEST_EYES, VRRIGI_HIGHEST_EYES);
    *calibration = (vrrigi_calibration){.method = desc->method, .eye_height = height};
    if (desc->method == VRRIG_CALIBRATE_HEIGHT)
        return VRRIG_OK;
    VRRIGI_REQUIRE(error, desc->trackers);
    return take_pose(calibration, desc->trackers, error);
}

// Brings the trackers into solver space, around the player's T-pose.
static void align(const vrrig_tracker *trackers, const vrrigi_wearer *wearer, vrrigi_place *places)
{
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
        places[role] = place_of(&trackers[role]);
        places[role].position = v3_scale(places[role].position, 1 / wearer->unit);
        places[role].position.y += wearer->floor + wearer->lift / wearer->unit;
    }

    // The arms tell the facing better than a head that may be turned.
    const vrrigi_place head = vrrigi_mount_apply(&wearer->mounts[VRRIG_ROLE_HEAD], places[VRRIG_ROLE_HEAD]);
    const v3 *point = wearer->player.point;
    float yaw = quat_twist(head.rotation, V3_Y);
    if (has_hands(trackers))
        yaw = v3_yaw(right_to_left(trackers, VRRIG_ROLE_LEFT_HAND)) -
              v3_yaw(v3_sub(point[VRRIG_ROLE_LEFT_HAND], point[VRRIG_ROLE_RIGHT_HAND]));

    const quat back = quat_about(V3_Y, -yaw);
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
        const v3 from_head = quat_rotate(back, v3_sub(places[role].position, v3_level(head.position)));
        places[role] =
            (vrrigi_place){quat_mul(back, places[role].rotation), v3_add(from_head, v3_level(point[VRRIG_ROLE_HEAD]))};
    }
}

// With the wrists straight, the handles' lean from the arms is the grip's, however the palms are turned.
static void measure_grip(const vrrigi_place *places, vrrigi_wearer *wearer)
{
    const vrrigi_place *hands = places + VRRIG_ROLE_LEFT_HAND;
    const v3 between =
        v3_sub(v3_lerp(hands[0].position, hands[1].position, 0.5f), wearer->player.point[VRRIG_ROLE_CHEST]);
    const v3 ahead =
        v3_make(0, between.y - wearer->grip.offset.y, between.z - f_clamp(between.z, -SHOULDER_SLACK, SHOULDER_SLACK));
    float tilt = 0;
    for (int side = 0; side < 2; side++) {
        const float out = hands[side].position.x - wearer->player.point[vrrigi_limbs[side].upper].x;
        tilt += vrrigi_grip_tilt_along(hands[side].rotation, v3_add_scaled(ahead, V3_X, out)) / 2;
    }
    wearer->grip = vrrigi_grip_tilted(tilt);
    wearer->knows_grip = true;
    for (int side = 0; side < 2; side++)
        vrrigi_wearer_hold(wearer, side, wearer->grip);
}

// The player as calibrated: in the T-pose, but with the arms aimed at the hands, since real ones droop.
static void stand(const vrrig_tracker *trackers, const vrrigi_place *places, vrrigi_wearer *wearer, vrrigi_place *bones)
{
    const vrrigi_body *player = &wearer->player;
    quat droop[2] = {QUAT_IDENTITY, QUAT_IDENTITY};
    if (has_hands(trackers)) {
        float span = player->bone[VRRIG_BONE_LEFT_UPPER_ARM].x - player->bone[VRRIG_BONE_RIGHT_UPPER_ARM].x;
        for (int side = 0; side < 2; side++) {
            const vrrigi_limb_parts *arm = &vrrigi_limbs[side];
            const v3 wrist = vrrigi_mount_apply(&wearer->mounts[arm->end], places[arm->end]).position;
            droop[side] = quat_between(arm->along, v3_sub(wrist, player->point[arm->upper]));
            span += v3_distance(wrist, player->point[arm->upper]);
        }
        vrrigi_wearer_fit_arms(wearer, span);
    }
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++)
        bones[role] = (vrrigi_place){QUAT_IDENTITY, player->point[role]};
    for (int side = 0; side < 2; side++) {
        const vrrigi_limb_parts *arm = &vrrigi_limbs[side];
        bones[arm->upper].rotation = quat_mul(droop[side], quat_about(V3_X, VRRIGI_ARM_ROLL));
        bones[arm->lower].rotation = bones[arm->upper].rotation;
        bones[arm->lower].position = place_carry(bones[arm->upper], player, arm->upper, player->point[arm->lower]);
    }
}

// Where the bone of a strap's role ends, from the role's point.
static v3 bone_extent(const vrrigi_body *player, vrrig_role role)
{
    for (int limb = 0; limb < VRRIGI_LIMB_COUNT; limb++) {
        const vrrigi_limb_parts *parts = &vrrigi_limbs[limb];
        if (role == parts->upper || role == parts->lower)
            return v3_scale(parts->along, role == parts->upper ? player->upper[limb] : player->lower[limb]);
    }
    return v3_make(0, role == VRRIG_ROLE_HIPS ? 0.15f : role == VRRIG_ROLE_CHEST ? -0.25f : 0, 0);
}

vrrig_result vrrigi_calibration_fit(const vrrigi_calibration *calibration, const vrrigi_t_pose *avatar,
                                    const vrrig_solver_desc *desc, vrrigi_wearer *wearer, vrrig_error *error)
{
    const vrrig_tracker *trackers = calibration->trackers;
    const float eye_height = calibration->eye_height > 0 ? calibration->eye_height : VRRIGI_DEFAULT_EYE_HEIGHT;
    *wearer = (vrrigi_wearer){.grip = vrrigi_grip_given(desc), .knows_grip = desc->grip != VRRIG_GRIP_AUTO};
    vrrigi_wearer_shape(wearer, avatar);
    vrrigi_wearer_resize(wearer, desc, eye_height);
    if (calibration->method == VRRIG_CALIBRATE_HEIGHT)
        return VRRIG_OK;

    vrrigi_place places[VRRIG_ROLE_COUNT], bones[VRRIG_ROLE_COUNT];
    wearer->lift = eye_height - trackers[VRRIG_ROLE_HEAD].position[1];
    align(trackers, wearer, places);
    if (!wearer->knows_grip && has_hands(trackers))
        measure_grip(places, wearer);
    stand(trackers, places, wearer, bones);
    for (vrrig_role role = VRRIG_ROLE_HIPS; role < VRRIG_ROLE_COUNT; role++) {
        if (!(trackers[role].flags & VRRIG_TRACKED_ROTATION))
            continue;
        wearer->mounts[role] = vrrigi_mount_measure(places[role], trackers[role].flags, bones[role]);
        const v3 offset = wearer->mounts[role].offset;
        const float gap =
            v3_distance(offset, v3_nearest_on_segment(offset, V3_ZERO, bone_extent(&wearer->player, role)));
        if (!(gap <= FARTHEST_STRAP))
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the %s tracker is %.0f cm from that part of the body",
                               vrrig_role_name(role), 100 * gap * wearer->unit);
    }
    return VRRIG_OK;
}
