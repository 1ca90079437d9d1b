#include "track/walking.h"

#include "core/smoothing.h"
#include "ik/two_bone.h"
#include "track/solver.h"

// The shares of the pelvis's turn and of its swing that reach the chest. The shoulders swing against the hips.
#define CHEST_TURN 0.4f
#define CHEST_SWING (-0.3f)
#define ARM_SWING 0.45f       // of the opposite foot's, for a hand that has no tracker
#define DROOPING_SECONDS 4.0f // of which the first half is spent waiting for the tracker
#define RAISING_SECONDS 0.4f
#define LOWEST_WRIST 0.2f
#define KNEES_OUT 0.06f

#define TAUT 0.994f // of a leg's length; nearer to straight, the limb's softness would let the foot slip
#define SWING_SOFTNESS 0.03f
#define DEEPEST_SINK 0.45f
#define RISING_FREQUENCY 8.0f
#define FASTEST_OVERSHOOT 0.25f // metres a second
#define SEATED_PELVIS 0.7f
#define BEARING_HEIGHT 0.1f, 0.03f // of an animated foot over the ground

static vrrigi_place shown_ankle(const vrrigi_motion *motion, int side)
{
    const vrrig_bone foot = vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT);
    return motion->started ? (vrrigi_place){motion->pose.rotation[foot], motion->pose.position[foot]}
                           : motion->goals.at[VRRIG_ROLE_LEFT_FOOT + side];
}

static vrrigi_walker describe_walker(const vrrig_solver *solver)
{
    const vrrigi_motion *motion = &solver->motion;
    const vrrigi_goals *goals = &motion->goals;
    const vrrigi_place *at = goals->at;
    const vrrigi_ground *ground = &motion->ground;
    vrrigi_walker walker = {&solver->wearer.avatar,
                            solver->wearer.floor,
                            motion->travel,
                            at[VRRIG_ROLE_HEAD].position,
                            vrrigi_solver_view(solver).position,
                            at[VRRIG_ROLE_HIPS],
                            {at[VRRIG_ROLE_LEFT_FOOT], at[VRRIG_ROLE_RIGHT_FOOT]},
                            {shown_ankle(motion, VRRIGI_LEFT), shown_ankle(motion, VRRIGI_RIGHT)},
                            {ground->found[0], ground->found[1]},
                            vrrigi_ground_is_probed(ground),
                            {ground->on_edge[0], ground->on_edge[1]}};
    // A player who really sits, with tracked feet, needs no pose for it.
    if (walker.travel.support == VRRIG_SUPPORT_SEAT && goals->placed[VRRIG_ROLE_LEFT_FOOT] > 0 &&
        goals->player[VRRIG_ROLE_HIPS].position.y < SEATED_PELVIS)
        walker.travel = (vrrigi_travel){.support = VRRIG_SUPPORT_GROUND};
    return walker;
}

// Turns the trunk's goals, which hang from the head.
static void carry_trunk(vrrigi_goals *goals, const vrrigi_gait *gait, float share)
{
    const vrrigi_carriage *c = &gait->carriage;
    const quat lean = quat_about(yaw_left(gait->heading), share * c->lean);
    const quat hips = quat_mul(quat_mul(lean, quat_about(yaw_ahead(gait->heading), share * c->roll)),
                               quat_about(V3_Y, share * (c->turn + c->yaw)));
    const quat chest = quat_mul(lean, quat_about(V3_Y, share * (CHEST_TURN * c->turn + CHEST_SWING * c->yaw)));
    vrrigi_place *at = goals->at;
    const v3 head = at[VRRIG_ROLE_HEAD].position;
    const v3 pelvis = v3_add(head, quat_rotate(lean, v3_sub(at[VRRIG_ROLE_HIPS].position, head)));
    at[VRRIG_ROLE_HIPS] =
        (vrrigi_place){quat_mul(hips, at[VRRIG_ROLE_HIPS].rotation), v3_add_scaled(pelvis, c->sway, share)};
    static const vrrig_role on_chest[] = {VRRIG_ROLE_CHEST, VRRIG_ROLE_LEFT_UPPER_ARM, VRRIG_ROLE_RIGHT_UPPER_ARM};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(on_chest); i++)
        at[on_chest[i]].position = v3_add(head, quat_rotate(chest, v3_sub(at[on_chest[i]].position, head)));
    at[VRRIG_ROLE_CHEST].rotation = quat_mul(chest, at[VRRIG_ROLE_CHEST].rotation);
    goals->spine = quat_mul(quat_nlerp(hips, chest, 0.5f), goals->spine);
    goals->neck = quat_mul(quat_nlerp(chest, QUAT_IDENTITY, 0.5f), goals->neck);
}

// The estimate expects a hand to hold a controller. One that stays untracked in a game is a desktop player's, and
// hangs.
static void hang_free_arms(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time)
{
    vrrigi_motion *motion = &solver->motion;
    vrrigi_goals *goals = &motion->goals;
    const vrrigi_body *avatar = &solver->wearer.avatar;
    for (int arm = VRRIGI_LEFT_ARM; arm <= VRRIGI_RIGHT_ARM; arm++) {
        const vrrigi_limb_parts *parts = &vrrigi_limbs[arm];
        const bool is_free = frame->locomotion.support != VRRIG_SUPPORT_UNKNOWN &&
                             !motion->senses.now.flags[parts->end] && !motion->senses.now.flags[parts->lower];
        float *hanging = &motion->hanging[arm];
        *hanging = vrrigi_approach(*hanging, is_free,
                                   !motion->started ? 1 : delta_time / (is_free ? DROOPING_SECONDS : RAISING_SECONDS));
        const float share = f_smoothstep(*hanging, 0.5f, 1), sign = vrrigi_side_sign(arm);
        if (share == 0)
            continue;
        const quat facing = quat_about(V3_Y, quat_twist(goals->at[VRRIG_ROLE_CHEST].rotation, V3_Y));
        const v3 down = v3_scale(v3_make(0.17f * sign, -0.94f, 0.1f), avatar->upper[arm] + avatar->lower[arm]);
        vrrigi_place hand = {quat_mul(facing, quat_about(V3_Z, -sign * RADIANS(82))),
                             v3_add(goals->at[parts->upper].position, quat_rotate(facing, down))};
        hand.position.y = f_max(hand.position.y, LOWEST_WRIST);
        goals->at[parts->end] = place_lerp(goals->at[parts->end], hand, share);
        goals->bulge[arm] =
            v3_lerp(v3_unit(goals->bulge[arm]), quat_rotate(facing, v3_make(0.3f * sign, 0, -1)), share);
    }
}

static void swing_free_arms(vrrigi_goals *goals, const vrrigi_gait *gait, float share)
{
    const v3 ahead = yaw_ahead(gait->heading);
    const float split = v3_dot(v3_sub(gait->feet[1].ankle.position, gait->feet[0].ankle.position), ahead) / 2;
    for (int side = 0; side < 2; side++) {
        const vrrig_role hand = vrrigi_limbs[side].end;
        const float swing = share * (1 - goals->placed[hand]) * vrrigi_side_sign(side) * ARM_SWING * split;
        goals->at[hand].position = v3_add_scaled(goals->at[hand].position, ahead, swing);
    }
}

// Takes a leg from its trackers and its estimate. `hinge` is the knee's.
static void lead_leg(vrrigi_goals *goals, int side, vrrigi_place ankle, v3 hinge, float place_share, float share)
{
    const vrrigi_limb_parts *leg = &vrrigi_limbs[VRRIGI_LEFT_LEG + side];
    goals->at[leg->end] = place_lerp(goals->at[leg->end], ankle, place_share);
    const v3 axis = v3_unit(v3_sub(goals->at[leg->end].position, goals->at[VRRIG_ROLE_HIPS].position));
    const v3 bulge = v3_add_scaled(v3_cross(axis, hinge), hinge, vrrigi_side_sign(side) * KNEES_OUT);
    goals->bulge[VRRIGI_LEFT_LEG + side] = v3_lerp(v3_unit(goals->bulge[VRRIGI_LEFT_LEG + side]), bulge, share);
    const vrrig_role roles[] = {leg->upper, leg->lower, leg->end};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(roles); i++) {
        goals->placed[roles[i]] *= 1 - share;
        goals->turned[roles[i]] *= 1 - share;
    }
}

static void lower_trunk(vrrigi_goals *goals, float depth)
{
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
        const bool is_hand = role == VRRIG_ROLE_LEFT_HAND || role == VRRIG_ROLE_RIGHT_HAND;
        if (role != VRRIG_ROLE_LEFT_FOOT && role != VRRIG_ROLE_RIGHT_FOOT)
            goals->at[role].position.y -= depth * (is_hand ? 1 - goals->placed[role] : 1);
    }
}

void vrrigi_walking_lead(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time)
{
    vrrigi_motion *motion = &solver->motion;
    vrrigi_goals *goals = &motion->goals;
    vrrigi_gait *gait = &motion->gait;
    vrrigi_goals_ground(goals, motion->ground.eased);
    const vrrigi_walker walker = describe_walker(solver);
    vrrigi_gait_step(gait, &walker, delta_time);

    const float *legs = &frame->weights[VRRIG_REGION_LEFT_LEG];
    const float share = f_smoothstep(gait->weight, 0, 1), feet_share = gait->active ? 1 : share;
    const float trunk_share = share * f_min(legs[0], legs[1]);
    for (int side = 0; side < 2; side++) {
        const vrrigi_gait_foot *foot = &gait->feet[side];
        const float own = feet_share * (motion->grounds_animation[side] ? legs[side] : 1);
        motion->gait_has_foot[side] = gait->active && legs[side] > 0.5f;
        motion->terrain[side] = motion->ground.eased[side];
        motion->sink.loads[side] = feet_share * legs[side] * foot->load;
        if (feet_share == 0)
            continue;
        motion->terrain[side] =
            (vrrigi_terrain){f_lerp(motion->terrain[side].height, foot->terrain.height, own),
                             v3_unit(v3_lerp(motion->terrain[side].normal, foot->terrain.normal, own))};
        lead_leg(goals, side, foot->ankle, yaw_left(gait->heading), feet_share, share);
    }
    if (trunk_share > 0)
        carry_trunk(goals, gait, trunk_share);
    hang_free_arms(solver, frame, delta_time);
    if (trunk_share > 0)
        swing_free_arms(goals, gait, trunk_share);

    const float lowest = f_min(motion->ground.eased[0].height, motion->ground.eased[1].height);
    const float to_ground = walker.sees_ahead ? f_max(-lowest, 0) : 0;
    const float walking = trunk_share * (gait->carriage.drop + gait->cushion);
    vrrigi_spring_pull(vrrigi_spring_make(RISING_FREQUENCY, delta_time), &motion->sink.depth, &motion->sink.velocity,
                       (1 - trunk_share) * to_ground);
    if (walking + motion->sink.depth > 1e-6f)
        lower_trunk(goals, walking + motion->sink.depth);
}

// The animation's feet keep their places under its hips and their heights over its floor.
static void ground_animation(vrrig_solver *solver, const vrrig_frame_desc *frame, float *firmness)
{
    vrrigi_motion *motion = &solver->motion;
    const vrrigi_body_pose *pose = &motion->pose;
    vrrigi_body_pose animated;
    vrrigi_t_pose_read(&solver->avatar, solver->skeleton, frame->animation, &animated);
    const quat turn = quat_about(V3_Y, quat_twist(pose->rotation[VRRIG_BONE_HIPS], V3_Y) -
                                           quat_twist(animated.rotation[VRRIG_BONE_HIPS], V3_Y));
    const float scale = vrrigi_solver_scale(solver);
    for (int side = 0; side < 2; side++) {
        if (!motion->grounds_animation[side])
            continue;
        const vrrig_bone foot = vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT);
        const float share = 1 - frame->weights[VRRIG_REGION_LEFT_LEG + side];
        const v3 out = quat_rotate(turn, v3_sub(animated.position[foot], animated.position[VRRIG_BONE_HIPS]));
        vrrigi_place ankle = {quat_mul(turn, animated.rotation[foot]),
                              v3_add_scaled(pose->position[VRRIG_BONE_HIPS], out, scale)};
        ankle.position.y = solver->wearer.floor + scale * animated.position[foot].y;
        const float lift = vrrigi_sole_lift(&solver->wearer.avatar, side, ankle);
        vrrigi_foot_ground(&ankle, motion->terrain[side]);
        const v3 hinge = quat_rotate(quat_mul(turn, animated.rotation[foot - 2]), V3_X);
        lead_leg(&motion->goals, side, ankle, hinge, share, share);
        motion->sink.loads[side] += share * f_smoothstep(lift, BEARING_HEIGHT);
        firmness[side] = f_lerp(firmness[side], 1, share);
    }
}

// How far a hip must come down for its leg to reach.
static float lack_of_reach(const vrrig_solver *solver, int side)
{
    const int leg = VRRIGI_LEFT_LEG + side;
    const vrrigi_motion *motion = &solver->motion;
    const v3 reach =
        v3_sub(motion->pose.position[vrrigi_limbs[leg].bone], motion->goals.at[vrrigi_limbs[leg].end].position);
    const float full = TAUT * (solver->wearer.avatar.upper[leg] + solver->wearer.avatar.lower[leg]);
    return reach.y - sqrtf(f_max(full * full - v3_length2(v3_level(reach)), f_square(0.5f * full)));
}

static void sink_by(vrrig_solver *solver, float depth, float delta_time)
{
    vrrigi_motion *motion = &solver->motion;
    if (depth <= 0)
        return;
    motion->sink.depth += depth;
    if (delta_time > 0)
        motion->sink.velocity = f_min(motion->sink.velocity + depth / delta_time, FASTEST_OVERSHOOT);
    lower_trunk(&motion->goals, depth);
    motion->pose.position[VRRIG_BONE_HIPS].y -= depth;
    vrrigi_output_place_trunk(solver);
}

// A swinging foot falls a little short, rather than snap its knee straight.
static void soften_swing(vrrig_solver *solver, int side)
{
    vrrigi_motion *motion = &solver->motion;
    const int leg = VRRIGI_LEFT_LEG + side;
    const v3 hip = motion->pose.position[vrrigi_limbs[leg].bone];
    v3 *ankle = &motion->goals.at[vrrigi_limbs[leg].end].position;
    const float full = TAUT * (solver->wearer.avatar.upper[leg] + solver->wearer.avatar.lower[leg]),
                distance = v3_distance(hip, *ankle);
    const float softness = SWING_SOFTNESS * (1 - motion->sink.loads[side]);
    if (softness > 0)
        *ankle = v3_lerp(hip, *ankle, vrrigi_soft_reach(distance, full, softness) / f_max(distance, 1e-3f));
}

void vrrigi_walking_settle(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time)
{
    vrrigi_motion *motion = &solver->motion;
    vrrigi_goals *goals = &motion->goals;
    vrrigi_sinking *sink = &motion->sink;
    const float walking = motion->gait.active ? 1 : f_smoothstep(motion->gait.weight, 0, 1);
    float firmness[2] = {walking, walking}, lack = 0;
    if (motion->grounds_animation[VRRIGI_LEFT] || motion->grounds_animation[VRRIGI_RIGHT])
        ground_animation(solver, frame, firmness);
    vrrigi_pins_hold_feet(solver, frame, delta_time, firmness);

    // From here on such a foot counts as tracked, so that the limbs put it exactly there.
    for (int side = 0; side < 2; side++) {
        const vrrig_role foot = VRRIG_ROLE_LEFT_FOOT + side;
        goals->placed[foot] = f_lerp(goals->placed[foot], 1, firmness[side]);
        goals->turned[foot] = f_lerp(goals->turned[foot], 1, firmness[side]);
        if (sink->loads[side] > 0)
            lack = f_max(lack, sink->loads[side] * (lack_of_reach(solver, side) + sink->depth) - sink->depth);
    }
    sink_by(solver, f_min(lack, DEEPEST_SINK - sink->depth), delta_time);
    for (int side = 0; side < 2; side++)
        if (motion->gait_has_foot[side])
            soften_swing(solver, side);
}
