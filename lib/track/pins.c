#include "track/pins.h"

#include "core/smoothing.h"
#include "track/solver.h"

#define EASING_SECONDS 0.15f
#define FARTHEST_PIN 1e3f // from the body
#define EASY_REACH 0.9f   // of an arm's length; from here on the chest turns
#define LARGEST_CHEST_TURN RADIANS(35)

// Gives the pin in solver space, with `own` for a rotation that it leaves free, and returns its weight.
static float read_pin(vrrig_solver *solver, int limb, const vrrig_pin *pin, quat own, float delta_time,
                      vrrigi_place *out)
{
    vrrigi_motion *motion = &solver->motion;
    vrrigi_pinning *hold = &motion->holds[limb];
    float weight = 0;
    if (pin->weight > 0) {
        const quat given = quat_load(pin->rotation), stage = quat_load(motion->stage.rotation);
        const v3 position = vrrigi_solver_from_world(solver, v3_load(pin->position));
        if (v3_distance(position, motion->goals.at[VRRIG_ROLE_HEAD].position) < FARTHEST_PIN) {
            hold->place =
                (vrrigi_place){quat_is_usable(given) ? quat_mul(quat_inverse(stage), quat_unit(given)) : own, position};
            weight = f_min(pin->weight, 1);
        }
    }
    hold->weight = vrrigi_approach(hold->weight, weight, motion->started ? delta_time / EASING_SECONDS : 1);
    *out = hold->place;
    return motion->goals.pinned[limb] = f_smoothstep(hold->weight, 0, 1);
}

static float arm_length(const vrrig_solver *solver, int arm)
{
    return solver->wearer.avatar.upper[arm] + solver->wearer.avatar.lower[arm];
}

// The turn about the vertical that brings a shoulder as much nearer to its hand as the arm lacks.
static float find_chest_turn(const vrrig_solver *solver, int arm)
{
    const vrrigi_place *at = solver->motion.goals.at;
    const v3 shoulder = at[vrrigi_limbs[arm].upper].position, lever = v3_sub(shoulder, at[VRRIG_ROLE_CHEST].position);
    const v3 reach = v3_sub(at[vrrigi_limbs[arm].end].position, shoulder);
    const float lack = f_max(v3_length(reach) - EASY_REACH * arm_length(solver, arm), 0);
    return lack * v3_cross(lever, v3_unit(reach)).y / f_max(2 * v3_length2(lever), 1e-4f);
}

void vrrigi_pins_hold_hands(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time)
{
    vrrigi_goals *goals = &solver->motion.goals;
    vrrigi_place *at = goals->at;
    float angle = 0;
    for (int arm = VRRIGI_LEFT_ARM; arm <= VRRIGI_RIGHT_ARM; arm++) {
        const vrrig_role hand = vrrigi_limbs[arm].end;
        const vrrigi_mount *mount = &solver->wearer.mounts[hand];
        vrrigi_place grip;
        const quat own = quat_mul(at[hand].rotation, quat_inverse(mount->to_bone));
        const float weight = read_pin(solver, arm, &frame->hand_pins[arm], own, delta_time, &grip);
        if (weight == 0)
            continue;
        at[hand] = place_lerp(at[hand], vrrigi_mount_apply(mount, grip), weight);
        goals->placed[hand] = f_lerp(goals->placed[hand], 1, weight);
        goals->turned[hand] = f_lerp(goals->turned[hand], 1, weight);
        angle += weight * find_chest_turn(solver, arm);
    }
    if (angle == 0)
        return;
    const quat turn = quat_about(V3_Y, f_clamp(angle, -LARGEST_CHEST_TURN, LARGEST_CHEST_TURN));
    const v3 chest = at[VRRIG_ROLE_CHEST].position;
    at[VRRIG_ROLE_CHEST].rotation = quat_mul(turn, at[VRRIG_ROLE_CHEST].rotation);
    goals->spine = quat_mul(quat_nlerp(QUAT_IDENTITY, turn, 0.5f), goals->spine);
    for (vrrig_role shoulder = VRRIG_ROLE_LEFT_UPPER_ARM; shoulder <= VRRIG_ROLE_RIGHT_UPPER_ARM; shoulder++)
        at[shoulder].position = v3_add(chest, quat_rotate(turn, v3_sub(at[shoulder].position, chest)));
}

void vrrigi_pins_hold_feet(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time, float firmness[2])
{
    vrrigi_motion *motion = &solver->motion;
    for (int side = 0; side < 2; side++) {
        const vrrig_role foot = VRRIG_ROLE_LEFT_FOOT + side;
        vrrigi_place *ankle = &motion->goals.at[foot], sole;
        const float weight =
            read_pin(solver, VRRIGI_LEFT_LEG + side, &frame->foot_pins[side], ankle->rotation, delta_time, &sole);
        if (weight == 0)
            continue;
        const v3 up = quat_rotate(sole.rotation, V3_Y);
        const float height = solver->wearer.avatar.point[foot].y - solver->wearer.floor;
        *ankle = place_lerp(*ankle, (vrrigi_place){sole.rotation, v3_add_scaled(sole.position, up, height)}, weight);
        motion->terrain[side].height =
            f_lerp(motion->terrain[side].height, sole.position.y - solver->wearer.floor, weight);
        motion->sink.loads[side] = f_lerp(motion->sink.loads[side], 1, weight);
        motion->gait_has_foot[side] &= weight < 0.5f;
        firmness[side] = f_lerp(firmness[side], 1, weight);
    }
}
