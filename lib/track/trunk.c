// Each segment's rotation is an uncertain guess, and each goal a measurement with an uncertainty of its own. A pass
// linearises the trunk and takes the measurements one by one, as a Kalman filter does, which gives the weighted
// least-squares correction without a matrix to invert.
#include "track/trunk.h"

enum {
    CLAVICLES = VRRIGI_TRUNK_SEGMENTS, // the left one's index among the parts
    PARTS = CLAVICLES + 2,
    STRIDE = 8,
    UNKNOWNS = 3 * STRIDE, // a small turn of each part, axis by axis
    MOST_ROWS = 38,
    PASSES = 3
};

// Standard deviations: radians for a part, metres for a goal.
#define ESTIMATED_TURN 0.12f
#define TRACKED_TURN 0.01f
#define NECK_TURN 0.2f
#define CLAVICLE_TURN 0.08f
#define STRAPPED_CLAVICLE_TURN 0.3f // when a tracker shows where the shoulder is
#define NEIGHBOUR_CORRELATION 0.6f
#define ESTIMATED_POINT 0.02f
#define TRACKED_POINT 0.003f
#define OVERREACH 0.002f
#define STAYING_POINT 0.004f

#define TAUT 0.998f        // of a limb's length
#define LARGEST_PULL 0.05f // in a pass, towards a hand or a foot that is out of reach
#define FOLDED_SPAN 0.29f  // of an arm's length, with the elbow bent about 147 degrees
#define LOWEST_PELVIS 0.09f

typedef struct fit {
    const vrrigi_trunk *trunk;
    const vrrigi_body *avatar;
    const vrrigi_goals *goals;
    quat rotation[PARTS];
    v3 ends[VRRIGI_TRUNK_SEGMENTS + 1]; // of the segments, from the pelvis to the head
    v3 clavicles[2], roots[VRRIGI_LIMB_COUNT];

    float covariance[STRIDE][STRIDE]; // between parts, the same about every axis
    float turn[UNKNOWNS];
    float learnt[MOST_ROWS][UNKNOWNS]; // each row has taken its outer product from the covariance
    int rows;
} fit;

// How far a point moves as each part turns: by the turn crossed with the part's lever.
typedef struct levers {
    float x[STRIDE], y[STRIDE], z[STRIDE];
} levers;

void vrrigi_trunk_init(vrrigi_trunk *trunk, const vrrigi_t_pose *avatar)
{
    *trunk = (vrrigi_trunk){0};
    for (vrrig_bone bone = VRRIG_BONE_HIPS; bone < VRRIG_BONE_HEAD; bone++) {
        if (avatar->joint[bone] == VRRIG_NONE)
            continue;
        if (bone <= VRRIG_BONE_CHEST)
            trunk->chest = trunk->count;
        if (bone <= VRRIG_BONE_UPPER_CHEST)
            trunk->top = trunk->count;
        trunk->bones[trunk->count++] = bone;
    }
    trunk->bones[trunk->count] = VRRIG_BONE_HEAD;

    const v3 *at = avatar->position;
    const float pelvis = at[VRRIG_BONE_LEFT_UPPER_LEG].y, shoulders = at[VRRIG_BONE_LEFT_UPPER_ARM].y;
    for (int i = 1; i < trunk->count; i++) {
        const float middle = (at[trunk->bones[i]].y + at[trunk->bones[i + 1]].y) / 2;
        trunk->heights[i] = (middle - pelvis) / f_max(shoulders - pelvis, 1e-3f * avatar->leg_length);
    }
    for (int side = 0; side < 2; side++)
        trunk->has_clavicle[side] = avatar->joint[vrrigi_bone_on(side, VRRIG_BONE_LEFT_SHOULDER)] != VRRIG_NONE;
}

// The estimate's three segments lie at these heights; an avatar's are read off between them.
static quat spine_at(const vrrigi_goals *goals, float height)
{
    const float hips = 0.17f, spine = 0.49f, chest = 0.8f;
    if (height < spine)
        return quat_nlerp(goals->at[VRRIG_ROLE_HIPS].rotation, goals->spine, f_ramp(height, hips, spine));
    return quat_nlerp(goals->spine, goals->at[VRRIG_ROLE_CHEST].rotation, f_ramp(height, spine, chest));
}

// A collarbone rises with an arm that is above level, and comes forward with one that reaches ahead.
static quat follow_arm(const fit *f, int side, float motion)
{
    const vrrigi_limb_parts *arm = &vrrigi_limbs[side];
    const quat top = f->rotation[f->trunk->top];
    const v3 along = quat_unrotate(top, quat_rotate(f->goals->at[arm->upper].rotation, arm->along));
    const float rise = 0.7f * f_square(f_ramp(along.y, -0.2f, 1)), reach = 0.3f * along.z * f_ramp(along.y, -0.8f, 0);
    const float half = 0.5f * motion * vrrigi_side_sign(side);
    return quat_mul(top, quat_unit(quat_make(0, -half * reach, half * rise, 1)));
}

static void guess_rotations(fit *f, float shoulder_motion)
{
    const vrrigi_trunk *trunk = f->trunk;
    const vrrigi_goals *goals = f->goals;
    const quat chest = goals->at[VRRIG_ROLE_CHEST].rotation;
    f->rotation[0] = goals->at[VRRIG_ROLE_HIPS].rotation;
    for (int i = 1; i < trunk->count; i++)
        f->rotation[i] = i < trunk->top ? spine_at(goals, trunk->heights[i]) : i == trunk->top ? chest : goals->neck;
    f->rotation[trunk->chest] = quat_nlerp(f->rotation[trunk->chest], chest, goals->turned[VRRIG_ROLE_CHEST]);
    for (int side = 0; side < 2; side++)
        f->rotation[CLAVICLES + side] = follow_arm(f, side, trunk->has_clavicle[side] ? shoulder_motion : 0);
}

// Between two standard deviations, evenly in their inverse: a goal's pull then grows evenly as it fades in.
static float doubt(float estimated, float tracked, float trust)
{
    return 1 / f_lerp(1 / estimated, 1 / tracked, trust * trust);
}

static void set_covariance(fit *f)
{
    const vrrigi_trunk *trunk = f->trunk;
    float spread[VRRIGI_TRUNK_SEGMENTS];
    for (int i = 0; i < trunk->count; i++) {
        const float trust = i == 0              ? f->goals->turned[VRRIG_ROLE_HIPS]
                            : i == trunk->chest ? f->goals->turned[VRRIG_ROLE_CHEST]
                                                : 0;
        spread[i] = doubt(i > trunk->top ? NECK_TURN : ESTIMATED_TURN, TRACKED_TURN, trust);
        float correlation = 1;
        for (int j = i; j >= 0; j--, correlation *= NEIGHBOUR_CORRELATION)
            f->covariance[i][j] = f->covariance[j][i] = correlation * spread[i] * spread[j];
    }
    for (int part = CLAVICLES; part < PARTS; part++) {
        for (int other = 0; other <= part; other++)
            f->covariance[part][other] = f->covariance[other][part] = f->covariance[trunk->top][other];
        const float strapped = f->goals->placed[vrrigi_limbs[part - CLAVICLES].upper];
        if (trunk->has_clavicle[part - CLAVICLES])
            f->covariance[part][part] += f_square(f_lerp(CLAVICLE_TURN, STRAPPED_CLAVICLE_TURN, strapped));
    }
}

// Where a point of the T-pose is, if it is fixed to a segment.
static v3 on_segment(const fit *f, int segment, v3 point)
{
    const v3 from_end = v3_sub(point, f->avatar->bone[f->trunk->bones[segment + 1]]);
    return v3_add(f->ends[segment + 1], quat_rotate(f->rotation[segment], from_end));
}

static void place_parts(fit *f)
{
    const vrrigi_trunk *trunk = f->trunk;
    const vrrigi_body *avatar = f->avatar;
    f->ends[trunk->count] = f->goals->at[VRRIG_ROLE_HEAD].position;
    for (int i = trunk->count - 1; i >= 0; i--)
        f->ends[i] = on_segment(f, i, i > 0 ? avatar->bone[trunk->bones[i]] : avatar->point[VRRIG_ROLE_HIPS]);
    for (int side = 0; side < 2; side++) {
        const v3 *clavicle = &avatar->bone[vrrigi_bone_on(side, VRRIG_BONE_LEFT_SHOULDER)];
        f->clavicles[side] = on_segment(f, trunk->top, clavicle[0]);
        f->roots[side] =
            v3_add(f->clavicles[side], quat_rotate(f->rotation[CLAVICLES + side], v3_sub(clavicle[1], clavicle[0])));
        f->roots[VRRIGI_LEFT_LEG + side] = on_segment(f, 0, avatar->point[VRRIG_ROLE_LEFT_UPPER_LEG + side]);
    }
}

static void set_lever(levers *l, int part, v3 lever)
{
    l->x[part] = lever.x;
    l->y[part] = lever.y;
    l->z[part] = lever.z;
}

static levers segment_levers(const fit *f, int segment, v3 point)
{
    levers l = {{0}, {0}, {0}};
    for (int i = segment; i < f->trunk->count; i++)
        set_lever(&l, i, v3_sub(i == segment ? point : f->ends[i], f->ends[i + 1]));
    return l;
}

static levers root_levers(const fit *f, int limb)
{
    if (is_leg(limb))
        return segment_levers(f, 0, f->roots[limb]);
    levers l = segment_levers(f, f->trunk->top, f->clavicles[limb]);
    set_lever(&l, CLAVICLES + limb, v3_sub(f->roots[limb], f->clavicles[limb]));
    return l;
}

// Sums in four lanes, which compilers vectorise.
static float dot(const float *a, const float *b)
{
    float lanes[4] = {0};
    for (int i = 0; i < UNKNOWNS; i += 4)
        for (int lane = 0; lane < 4; lane++)
            lanes[lane] += a[i + lane] * b[i + lane];
    return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
}

// Asks that a point move by `wanted` along a unit direction. If `at_least`, moving further is as good.
static void measure(fit *f, const levers *l, v3 direction, float wanted, float variance, bool at_least)
{
    float slope[UNKNOWNS], gain[UNKNOWNS] = {0};
    for (int part = 0; part < STRIDE; part++) {
        slope[part] = l->y[part] * direction.z - l->z[part] * direction.y;
        slope[STRIDE + part] = l->z[part] * direction.x - l->x[part] * direction.z;
        slope[2 * STRIDE + part] = l->x[part] * direction.y - l->y[part] * direction.x;
    }
    const float miss = wanted - dot(slope, f->turn);
    if (at_least && miss <= 1e-6f)
        return;
    if (at_least)
        variance /= f_ramp(miss, 0, 0.005f); // so that it sets in without a step

    for (int axis = 0; axis < UNKNOWNS; axis += STRIDE)
        for (int other = 0; other < PARTS; other++)
            for (int part = 0; part < STRIDE; part++)
                gain[axis + part] += f->covariance[other][part] * slope[axis + other];
    for (int row = 0; row < f->rows; row++) {
        const float overlap = dot(f->learnt[row], slope);
        for (int i = 0; i < UNKNOWNS; i++)
            gain[i] -= overlap * f->learnt[row][i];
    }
    const float weight = 1 / (f_max(dot(gain, slope), 0) + variance), root = sqrtf(weight);
    for (int i = 0; i < UNKNOWNS; i++) {
        f->turn[i] += gain[i] * weight * miss;
        f->learnt[f->rows][i] = gain[i] * root;
    }
    f->rows++;
}

// A spine can hardly change its length, and would buckle if it were pushed to: along it, a miss is its own doubt.
static void pull_point(fit *f, levers l, v3 point, vrrig_role role, float estimated)
{
    const v3 miss = v3_sub(f->goals->at[role].position, point);
    const v3 up = v3_unit_or(v3_sub(f->ends[f->trunk->count], f->ends[0]), V3_Y);
    const v3 side = v3_perpendicular(up), ahead = v3_cross(side, up);
    const float variance = f_square(doubt(estimated, TRACKED_POINT, f->goals->placed[role])) + 0.02f * v3_length2(miss);
    measure(f, &l, side, v3_dot(miss, side), variance, false);
    measure(f, &l, ahead, v3_dot(miss, ahead), variance, false);
    measure(f, &l, up, v3_dot(miss, up), variance + 0.5f * f_square(v3_dot(miss, up)), false);
}

// The first pass hears the estimate too; the later ones only mend what the trackers still miss.
static void pull_points(fit *f, bool with_estimates)
{
    const float *placed = f->goals->placed, estimated = with_estimates ? ESTIMATED_POINT : 1;
    if (with_estimates || placed[VRRIG_ROLE_HIPS] > 0)
        pull_point(f, segment_levers(f, 0, f->ends[0]), f->ends[0], VRRIG_ROLE_HIPS, estimated);
    if (placed[VRRIG_ROLE_CHEST] > 0) {
        const v3 chest = on_segment(f, f->trunk->chest, f->avatar->point[VRRIG_ROLE_CHEST]);
        pull_point(f, segment_levers(f, f->trunk->chest, chest), chest, VRRIG_ROLE_CHEST, 1);
    }
    for (int limb = 0; limb < VRRIGI_LIMB_COUNT; limb++) {
        const vrrig_role role = vrrigi_limbs[limb].upper;
        // Thigh trackers place the pelvis only while its own does not.
        if (is_leg(limb) ? placed[role] > 0 && placed[VRRIG_ROLE_HIPS] < 1 : with_estimates || placed[role] > 0)
            pull_point(f, root_levers(f, limb), f->roots[limb], role, is_leg(limb) ? 1 : estimated * 1.5f);
    }
}

// Draws a limb's root towards a tracked hand or foot that it cannot reach. The further that is, the less it counts.
static void pull_limb(fit *f, int limb)
{
    const vrrig_role end = vrrigi_limbs[limb].end;
    if (f->goals->placed[end] <= 0)
        return;
    const v3 reach = v3_sub(f->goals->at[end].position, f->roots[limb]);
    const float taut = TAUT * (f->avatar->upper[limb] + f->avatar->lower[limb]);
    const float excess = f_min(v3_length(reach) - taut, LARGEST_PULL);
    const float deviation = (is_leg(limb) ? 3.0f : 1) * OVERREACH + 0.15f * f_max(excess, 0);
    const levers l = root_levers(f, limb);
    measure(f, &l, v3_unit(reach), excess, f_square(deviation) / f->goals->placed[end], true);
}

// A spine straightens before both heels rise.
static void lower_pelvis(fit *f)
{
    float excess = LARGEST_PULL, loose = 1;
    for (int leg = VRRIGI_LEFT_LEG; leg <= VRRIGI_RIGHT_LEG; leg++) {
        const float distance = v3_distance(f->goals->at[vrrigi_limbs[leg].end].position, f->roots[leg]);
        excess = f_min(excess, distance - TAUT * (f->avatar->upper[leg] + f->avatar->lower[leg]));
        loose *= 1 - f->goals->placed[vrrigi_limbs[leg].end];
    }
    if (excess <= 0 || loose <= 0)
        return;
    const levers l = segment_levers(f, 0, f->ends[0]);
    measure(f, &l, v3_negate(V3_Y), excess, f_square(STAYING_POINT + 0.3f * excess) / loose, true);
}

// The trunk hangs from the head, so an arm that pulls on it would swing the pelvis forwards and off the floor.
static void keep_pelvis(fit *f)
{
    bool is_pulled = false;
    for (int arm = VRRIGI_LEFT_ARM; arm <= VRRIGI_RIGHT_ARM; arm++)
        is_pulled |= v3_distance(f->goals->at[vrrigi_limbs[arm].end].position, f->roots[arm]) >
                     TAUT * (f->avatar->upper[arm] + f->avatar->lower[arm]);
    const float loose = 1 - f->goals->placed[VRRIG_ROLE_HIPS];
    if (!is_pulled || loose <= 0)
        return;
    const levers l = segment_levers(f, 0, f->ends[0]);
    measure(f, &l, V3_X, 0, f_square(STAYING_POINT) / loose, false);
    measure(f, &l, V3_Y, 0, f_square(STAYING_POINT) / loose, false);
    measure(f, &l, V3_Z, 0, f_square(STAYING_POINT) / loose, false);
}

// Moves a shoulder away from a hand that would fold the elbow past its range, where the elbow would also whirl.
static void push_shoulder(fit *f, int arm)
{
    const vrrig_role hand = vrrigi_limbs[arm].end;
    const v3 away = v3_sub(f->roots[arm], f->goals->at[hand].position);
    const float distance = v3_length(away), folded = FOLDED_SPAN * (f->avatar->upper[arm] + f->avatar->lower[arm]);
    const float trust = 1 - f->goals->placed[vrrigi_limbs[arm].upper];
    if (distance >= folded || trust <= 0)
        return;
    // It lets go of a hand on the shoulder itself, from which no way is away.
    const levers l = root_levers(f, arm);
    measure(f, &l, v3_unit(away), f_min(folded - distance, distance), f_square(0.03f) / trust, true);
}

static void turn_parts(fit *f)
{
    for (int part = 0; part < PARTS; part++) {
        if (part >= f->trunk->count && part < CLAVICLES)
            continue;
        const quat turn = quat_make(f->turn[part], f->turn[STRIDE + part], f->turn[2 * STRIDE + part], 2);
        f->rotation[part] = quat_unit(quat_mul(turn, f->rotation[part]));
    }
}

static void correct(fit *f, bool with_estimates)
{
    memset(f->turn, 0, sizeof f->turn);
    f->rows = 0;
    pull_points(f, with_estimates);
    if (!with_estimates) {
        pull_limb(f, VRRIGI_LEFT_LEG);
        pull_limb(f, VRRIGI_RIGHT_LEG);
        lower_pelvis(f);
        keep_pelvis(f);
        pull_limb(f, VRRIGI_LEFT_ARM);
        pull_limb(f, VRRIGI_RIGHT_ARM);
    }
    for (int arm = VRRIGI_LEFT_ARM; arm <= VRRIGI_RIGHT_ARM; arm++)
        push_shoulder(f, arm);
    const levers pelvis = segment_levers(f, 0, f->ends[0]);
    measure(f, &pelvis, V3_Y, f_min(LOWEST_PELVIS - f->ends[0].y, 2 * LARGEST_PULL), f_square(ESTIMATED_POINT), true);
    if (f->rows > 0) {
        turn_parts(f);
        place_parts(f);
    }
}

static quat limit_clavicle(const fit *f, int side)
{
    const quat top = f->rotation[f->trunk->top], local = quat_mul(quat_inverse(top), f->rotation[CLAVICLES + side]);
    return quat_mul(top, vrrigi_restrain(local, vrrigi_limbs[side].along, RADIANS(55), RADIANS(55)));
}

void vrrigi_trunk_solve(const vrrigi_trunk *trunk, const vrrigi_body *avatar, const vrrigi_goals *goals,
                        const vrrig_solver_desc *desc, bool corrects, vrrigi_body_pose *pose)
{
    fit f;
    f.trunk = trunk;
    f.avatar = avatar;
    f.goals = goals;
    memset(f.covariance, 0, sizeof f.covariance);
    guess_rotations(&f, desc->shoulder_motion);
    set_covariance(&f);
    place_parts(&f);
    for (int pass = 0; pass < PASSES && corrects; pass++)
        correct(&f, pass == 0);

    for (int i = 0; i < trunk->count; i++)
        pose->rotation[trunk->bones[i]] = f.rotation[i];
    pose->rotation[VRRIG_BONE_HEAD] = goals->at[VRRIG_ROLE_HEAD].rotation;
    for (int side = 0; side < 2; side++)
        pose->rotation[vrrigi_bone_on(side, VRRIG_BONE_LEFT_SHOULDER)] = limit_clavicle(&f, side);
    const v3 miss = v3_sub(goals->at[VRRIG_ROLE_HIPS].position, f.ends[0]);
    pose->position[VRRIG_BONE_HIPS] = v3_add_scaled(on_segment(&f, 0, avatar->bone[VRRIG_BONE_HIPS]), miss,
                                                    desc->hips_priority * goals->placed[VRRIG_ROLE_HIPS]);
}
