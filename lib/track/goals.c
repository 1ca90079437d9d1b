#include "track/goals.h"

// How far from the limb's axis an elbow or a knee must be to count for as much as the hinge does.
#define ESTIMATED_HINGE_LEVER 0.08f
#define TRACKED_HINGE_LEVER 0.02f

typedef struct merge {
    vrrigi_goals *goals;
    vrrigi_fade *fades;
    const vrrigi_sensed *sensed;
    vrrigi_estimate *estimate;
    float delta_time;
} merge;

static vrrigi_place merge_role(const merge *m, vrrig_role role)
{
    vrrigi_fade *fade = &m->fades[role];
    m->goals->player[role] =
        vrrigi_fade_step(fade, m->sensed->at[role], m->sensed->flags[role], m->estimate->at[role], m->delta_time);
    m->goals->placed[role] = f_smoothstep(fade->placed, 0, 1);
    m->goals->turned[role] = f_smoothstep(fade->turned, 0, 1);
    return m->goals->player[role];
}

// Whatever is known of a bone moves the estimate of the joint at its tip, and of all beyond it.
static void merge_limb(const merge *m, int limb, const vrrigi_body *player)
{
    const vrrigi_limb_parts *parts = &vrrigi_limbs[limb];
    vrrigi_place *at = m->estimate->at;
    const vrrigi_place upper = merge_role(m, parts->upper);
    const float upper_trust = m->goals->turned[parts->upper];
    if (upper_trust > 0) {
        const quat correction = quat_mul(upper.rotation, quat_inverse(at[parts->upper].rotation));
        const quat turn = quat_nlerp(QUAT_IDENTITY, correction, upper_trust);
        const v3 lower_bone = quat_rotate(turn, v3_sub(at[parts->end].position, at[parts->lower].position));
        const v3 middle = place_carry(upper, player, parts->upper, player->point[parts->lower]);
        at[parts->lower].position = v3_lerp(at[parts->lower].position, middle, upper_trust);
        at[parts->lower].rotation = quat_mul(turn, at[parts->lower].rotation);
        at[parts->end].position = v3_add(at[parts->lower].position, lower_bone);
    }
    const vrrigi_place lower = merge_role(m, parts->lower);
    const v3 end = place_carry(lower, player, parts->lower, player->point[parts->end]);
    at[parts->end].position = v3_lerp(at[parts->end].position, end, m->goals->turned[parts->lower]);
    merge_role(m, parts->end);
}

// The middle joint shows the limb's plane when it is bent, and the hinge when it is straight.
static v3 find_bulge(const vrrigi_goals *goals, int limb)
{
    const vrrigi_limb_parts *parts = &vrrigi_limbs[limb];
    const vrrigi_place root = goals->player[parts->upper];
    const v3 axis = v3_unit(v3_sub(goals->player[parts->end].position, root.position));
    const v3 out = v3_cross(axis, quat_rotate(root.rotation, parts->hinge));
    const v3 middle = v3_reject(v3_sub(goals->player[parts->lower].position, root.position), axis);
    const float trust = f_max(goals->turned[parts->upper], goals->placed[parts->lower]);
    const float lever = f_lerp(ESTIMATED_HINGE_LEVER, TRACKED_HINGE_LEVER, trust);
    return v3_add_scaled(middle, out, lever + f_max(-v3_dot(middle, out), 0));
}

static void limit_neck(vrrigi_goals *goals)
{
    quat *chest = &goals->at[VRRIG_ROLE_CHEST].rotation;
    const quat head = goals->at[VRRIG_ROLE_HEAD].rotation;
    const quat bend = vrrigi_restrain(quat_mul(quat_inverse(*chest), head), V3_Y, RADIANS(85), RADIANS(85));
    *chest = quat_nlerp(quat_mul(head, quat_inverse(bend)), *chest, goals->turned[VRRIG_ROLE_CHEST]);
}

// Hips whose tracker has just been lost are still fading from where it was.
static void limit_waist(vrrigi_goals *goals)
{
    quat *hips = &goals->player[VRRIG_ROLE_HIPS].rotation;
    const quat chest = goals->player[VRRIG_ROLE_CHEST].rotation;
    *hips = quat_mul(chest, vrrigi_restrain(quat_mul(quat_inverse(chest), *hips), V3_Y, RADIANS(100), RADIANS(55)));
}

// The eyes, the wrists and the soles stay. The trunk hangs from the eyes, and limbs are solved between.
static void carry_over(vrrigi_goals *goals, const vrrigi_body *player, const vrrigi_body *avatar)
{
    static const vrrig_role on_trunk[] = {VRRIG_ROLE_HIPS,           VRRIG_ROLE_CHEST,
                                          VRRIG_ROLE_LEFT_UPPER_ARM, VRRIG_ROLE_RIGHT_UPPER_ARM,
                                          VRRIG_ROLE_LEFT_UPPER_LEG, VRRIG_ROLE_RIGHT_UPPER_LEG};
    vrrigi_place *at = goals->at;
    const v3 head_gap = v3_sub(avatar->point[VRRIG_ROLE_HEAD], player->point[VRRIG_ROLE_HEAD]);
    const v3 head_shift = quat_rotate(at[VRRIG_ROLE_HEAD].rotation, head_gap);
    at[VRRIG_ROLE_HEAD].position = v3_add(at[VRRIG_ROLE_HEAD].position, head_shift);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(on_trunk); i++) {
        const vrrig_role role = on_trunk[i];
        const v3 gap = v3_sub(v3_sub(avatar->point[role], player->point[role]), head_gap);
        at[role].position =
            v3_add(v3_add(at[role].position, head_shift), quat_rotate(at[VRRIG_ROLE_CHEST].rotation, gap));
    }
    for (vrrig_role foot = VRRIG_ROLE_LEFT_FOOT; foot <= VRRIG_ROLE_RIGHT_FOOT; foot++)
        at[foot].position.y += avatar->point[foot].y - player->point[foot].y;
}

void vrrigi_goals_find(vrrigi_goals *goals, vrrigi_fade *fades, const vrrigi_wearer *wearer,
                       const vrrigi_sensed *sensed, const vrrigi_estimate *estimate, float delta_time)
{
    vrrigi_estimate refined = *estimate;
    const merge m = {goals, fades, sensed, &refined, delta_time};
    const vrrigi_body *player = &wearer->player;
    merge_role(&m, VRRIG_ROLE_HEAD);
    merge_role(&m, VRRIG_ROLE_CHEST);
    merge_role(&m, VRRIG_ROLE_HIPS);
    if (!is_turned(sensed, VRRIG_ROLE_HIPS))
        limit_waist(goals);
    const vrrigi_place hips = goals->player[VRRIG_ROLE_HIPS];
    for (int limb = 0; limb < VRRIGI_LIMB_COUNT; limb++) {
        const vrrig_role upper = vrrigi_limbs[limb].upper;
        if (is_leg(limb))
            refined.at[upper].position = place_carry(hips, player, VRRIG_ROLE_HIPS, player->point[upper]);
        merge_limb(&m, limb, player);
        goals->bulge[limb] = find_bulge(goals, limb);
    }
    goals->spine = estimate->spine;
    goals->neck = estimate->neck;
    memcpy(goals->at, goals->player, sizeof goals->at);
    limit_neck(goals);
    carry_over(goals, player, &wearer->avatar);
}

float vrrigi_sole_lift(const vrrigi_body *avatar, int side, vrrigi_place ankle)
{
    const v3 *rest = &avatar->bone[vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT)], ball = v3_sub(rest[1], rest[0]);
    return ankle.position.y - rest[0].y + f_min(quat_rotate(ankle.rotation, ball).y - ball.y, 0);
}

void vrrigi_foot_ground(vrrigi_place *ankle, vrrigi_terrain terrain)
{
    const float near_ground = f_smoothstep(ankle->position.y - VRRIGI_ANKLE_HEIGHT, 0.3f, 0.1f);
    if (terrain.normal.y < 1)
        ankle->rotation = quat_mul(quat_between(V3_Y, v3_lerp(V3_Y, terrain.normal, near_ground)), ankle->rotation);
    ankle->position.y += terrain.height;
}

void vrrigi_goals_ground(vrrigi_goals *goals, const vrrigi_terrain terrain[2])
{
    for (int side = 0; side < 2; side++)
        vrrigi_foot_ground(&goals->at[VRRIG_ROLE_LEFT_FOOT + side], terrain[side]);
}
