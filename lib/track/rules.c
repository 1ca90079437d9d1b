#include "track/rules.h"

#include "core/smoothing.h"
#include "ik/two_bone.h"
#include "track/balance.h"

#define LOWEST_PELVIS 0.11f
#define SEAT_TO_FEET 0.42f

// One frame's work.
typedef struct pass {
    vrrigi_rules *rules;
    const vrrigi_body *player;
    const vrrigi_sensed *sensed;
    vrrigi_estimate *estimate;
    vrrigi_place *at; // the estimate's
    float delta_time;
    float drop;  // of the head, from standing
    float lying; // from 0 to 1
} pass;

static v3 facing(float yaw)
{
    return v3_make(sinf(yaw), 0, cosf(yaw));
}

static float trust(const pass *p, vrrig_role role)
{
    return f_smoothstep(p->rules->fades[role].placed, 0, 1);
}

// Puts the tracker, if there is one, in place of the guess.
static void settle(const pass *p, vrrig_role role, vrrigi_place guess)
{
    p->at[role] =
        vrrigi_fade_step(&p->rules->fades[role], p->sensed->at[role], p->sensed->flags[role], guess, p->delta_time);
}

static float damp(const pass *p, vrrigi_damped *damped, float target, float frequency)
{
    if (!p->rules->started)
        damped->value = target;
    vrrigi_spring_pull(vrrigi_spring_make(frequency, p->delta_time), &damped->value, &damped->velocity, target);
    return damped->value;
}

static float damp_yaw(const pass *p, vrrigi_damped *damped, v3 direction, float frequency)
{
    damped->value = f_wrap_angle(damped->value);
    return damp(p, damped, damped->value + f_wrap_angle(v3_yaw(direction) - damped->value), frequency);
}

// The way that a bone faces, whichever way it is tipped; shorter as it turns upside down.
static v3 heading_of(quat q)
{
    return v3_make(2 * q.y * q.w, 0, q.w * q.w - q.y * q.y);
}

// The last frame's pose is read before this frame's is made, so the first frame starts from standing.
static void stand_under_head(const pass *p)
{
    const vrrigi_place head = p->sensed->at[VRRIG_ROLE_HEAD];
    const vrrigi_place level = {quat_about(V3_Y, quat_twist(head.rotation, V3_Y)), head.position};
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++)
        p->at[role] =
            (vrrigi_place){level.rotation, place_carry(level, p->player, VRRIG_ROLE_HEAD, p->player->point[role])};
    p->rules->lagging_head = head.position;
}

static void find_hands(const pass *p)
{
    const quat chest = p->at[VRRIG_ROLE_CHEST].rotation;
    for (int side = 0; side < 2; side++) {
        const float sign = vrrigi_side_sign(side), length = p->player->upper[side] + p->player->lower[side];
        const v3 hanging = quat_rotate(chest, v3_scale(v3_make(0.2f * sign, -0.88f, 0.25f), length));
        const v3 shoulder = place_carry(p->at[VRRIG_ROLE_CHEST], p->player, VRRIG_ROLE_CHEST,
                                        p->player->point[vrrigi_limbs[side].upper]);
        vrrigi_place hand = {quat_mul(chest, quat_about(V3_Z, -sign * RADIANS(80))), v3_add(shoulder, hanging)};
        hand.position.y = f_max(hand.position.y, 0.05f);
        settle(p, vrrigi_limbs[side].end, hand);
    }
}

// The chest faces between the head's way, square to the line of the hands, and towards hands that are held out.
static void find_yaws(const pass *p)
{
    const vrrigi_place *at = p->at;
    const v3 head = heading_of(at[VRRIG_ROLE_HEAD].rotation);
    const v3 left = at[VRRIG_ROLE_LEFT_HAND].position, right = at[VRRIG_ROLE_RIGHT_HAND].position;
    const v3 square = v3_cross(v3_sub(left, right), V3_Y);
    const v3 held = v3_level(v3_sub(v3_lerp(left, right, 0.5f), at[VRRIG_ROLE_HEAD].position));
    const float hands = trust(p, VRRIG_ROLE_LEFT_HAND) * trust(p, VRRIG_ROLE_RIGHT_HAND);
    const float uncrossed = f_ramp(v3_dot(square, head), -0.2f, 0.1f), in_front = f_ramp(v3_dot(held, head), 0, 0.2f);
    v3 way = v3_add_scaled(head, square, hands * uncrossed * 3.5f);
    way = v3_add_scaled(way, held, hands * in_front * 2.0f);
    const float chest = damp_yaw(p, &p->rules->chest_yaw, way, 25.0f);

    way = v3_add_scaled(facing(chest), head, 0.2f);
    for (vrrig_role foot = VRRIG_ROLE_LEFT_FOOT; foot <= VRRIG_ROLE_RIGHT_FOOT; foot++)
        way = v3_add_scaled(way, heading_of(at[foot].rotation), 0.6f * p->rules->fades[foot].turned);
    const v3 travel = v3_level(p->rules->head_velocity);
    way = v3_add_scaled(way, travel, 1.0f * f_ramp(v3_dot(v3_unit(travel), facing(chest)), 0.3f, 0.8f));
    damp_yaw(p, &p->rules->hips_yaw, way, 14.0f);
}

// A head that goes down and back from the feet is sitting down; down and forwards, looking at the floor, is bending.
static float find_lean(const pass *p, v3 ahead)
{
    vrrigi_rules *rules = p->rules;
    const vrrigi_place head = p->at[VRRIG_ROLE_HEAD];
    const v3 feet = v3_lerp(p->at[VRRIG_ROLE_LEFT_FOOT].position, p->at[VRRIG_ROLE_RIGHT_FOOT].position, 0.5f);
    const float behind = v3_dot(v3_sub(feet, v3_add_scaled(head.position, rules->head_velocity, 0.4f)), ahead);
    const float pitch = v3_angle_about(V3_Y, quat_rotate(head.rotation, V3_Y), v3_cross(V3_Y, ahead));
    const float sitting = f_ramp(p->drop, 0.08f, 0.25f) * f_ramp(behind, -0.02f, 0.06f) *
                          f_ramp(v3_length(v3_level(rules->head_velocity)), 1.1f, 0.8f);
    const float seated = damp(p, &rules->seated, sitting, 20);
    const float stoop = damp(p, &rules->stoop, f_lerp(0.15f, 1.0f, f_smoothstep(pitch, 0.1f, 0.7f)), 12);

    // The lean that lowers the head by that share of its drop, eased in: at first the angle would grow without bound.
    const float trunk = v3_distance(p->player->point[VRRIG_ROLE_HEAD], p->player->point[VRRIG_ROLE_HIPS]);
    const float lowered = stoop * (1 - 0.9f * seated) * p->drop * p->drop / (p->drop + 0.1f);
    const float lean = acosf(1 - f_min(lowered / trunk, 1.3f));
    return lean + 0.05f * sinf(pitch);
}

// The way from the pelvis to the head.
static v3 find_up(const pass *p, v3 ahead)
{
    const vrrigi_place *at = p->at, head = at[VRRIG_ROLE_HEAD];
    const float lean = find_lean(p, ahead);
    const v3 crown = quat_rotate(head.rotation, V3_Y), left = v3_cross(V3_Y, ahead);
    v3 up = v3_add_scaled(v3_scale(V3_Y, cosf(lean)), ahead, sinf(lean));
    up = v3_add_scaled(up, left, 0.2f * v3_dot(crown, left));

    // The pelvis keeps nearer to the feet than the head does.
    const v3 feet = v3_lerp(at[VRRIG_ROLE_LEFT_FOOT].position, at[VRRIG_ROLE_RIGHT_FOOT].position, 0.5f);
    const v3 off_feet = v3_level(v3_sub(head.position, feet));
    const float tracked = trust(p, VRRIG_ROLE_LEFT_FOOT) * trust(p, VRRIG_ROLE_RIGHT_FOOT);
    const float still = f_ramp(v3_length(p->rules->head_velocity), 1, 0.2f);
    up = v3_add_scaled(up, off_feet, f_lerp(0.4f * still, 0.6f, tracked) * f_ramp(p->drop, 0.4f, 0));

    const v3 flat = v3_unit_or(v3_add_scaled(v3_level(crown), ahead, 0.3f), ahead);
    return v3_unit_or(v3_lerp(v3_unit(up), flat, p->lying), V3_Y);
}

static void find_trunk(const pass *p)
{
    const vrrigi_body *player = p->player;
    const vrrigi_place head = p->at[VRRIG_ROLE_HEAD];
    const v3 rest = v3_sub(player->point[VRRIG_ROLE_HEAD], player->point[VRRIG_ROLE_HIPS]);
    v3 up = find_up(p, facing(p->rules->hips_yaw.value));
    const float steepest = f_max(head.position.y - LOWEST_PELVIS, 0) / v3_length(rest);
    if (up.y > steepest)
        up = v3_unit(
            v3_add_scaled(v3_scale(v3_unit(v3_level(up)), sqrtf(1 - f_min(steepest * steepest, 1))), V3_Y, steepest));

    const quat tilt = quat_between(V3_Y, up), hips_yaw = quat_about(V3_Y, p->rules->hips_yaw.value);
    const quat whole = quat_mul(tilt, hips_yaw);
    const quat hips = quat_nlerp(hips_yaw, whole, f_lerp(0.55f, 1, p->lying));
    settle(p, VRRIG_ROLE_HIPS, (vrrigi_place){hips, v3_sub(head.position, quat_rotate(whole, rest))});

    const vrrigi_place pelvis = p->at[VRRIG_ROLE_HIPS];
    const quat upright = quat_about(V3_Y, p->rules->chest_yaw.value);
    const quat leaning =
        quat_mul(quat_between(quat_rotate(upright, rest), v3_sub(head.position, pelvis.position)), upright);
    const quat held = quat_nlerp(leaning, pelvis.rotation, 0.3f * p->rules->fades[VRRIG_ROLE_HIPS].turned);
    const vrrigi_place hung = {quat_nlerp(held, head.rotation, 0.12f), head.position};
    settle(p, VRRIG_ROLE_CHEST,
           (vrrigi_place){hung.rotation, place_carry(hung, player, VRRIG_ROLE_HEAD, player->point[VRRIG_ROLE_CHEST])});
    p->estimate->spine = quat_nlerp(pelvis.rotation, p->at[VRRIG_ROLE_CHEST].rotation, 0.6f);
    p->estimate->neck = quat_nlerp(p->at[VRRIG_ROLE_CHEST].rotation, head.rotation, 0.3f);
}

static vrrigi_stride plan_stride(const pass *p, v3 mass)
{
    vrrigi_rules *rules = p->rules;
    const vrrigi_place *at = p->at;
    const v3 ahead = facing(rules->hips_yaw.value), pelvis = at[VRRIG_ROLE_HIPS].position;
    const v3 under = v3_level(v3_lerp(pelvis, at[VRRIG_ROLE_HEAD].position, 0.4f));
    const float on_floor = f_ramp(pelvis.y, 0.4f, 0.15f);
    const v3 out = v3_scale(ahead, rules->seated.value * SEAT_TO_FEET * (1 + 0.5f * on_floor) - 0.03f);
    if (!rules->started)
        rules->lagging_home = under;
    vrrigi_spring_pull_v3(vrrigi_spring_make(20.0f, p->delta_time), &rules->lagging_home, &rules->home_velocity, under);

    const float walking = f_ramp(v3_dot(rules->home_velocity, ahead), 0.1f, 0.5f);
    const float half_width = 0.13f - 0.06f * walking + 0.2f * f_min(p->drop, 0.3f);
    const v3 home = v3_add(under, out);
    return (vrrigi_stride){home, v3_lerp(mass, home, f_max(rules->seated.value, p->lying)), rules->home_velocity,
                           rules->hips_yaw.value, half_width};
}

static void find_feet(const pass *p)
{
    const vrrigi_stride stride = plan_stride(p, vrrigi_centre_of_mass(p->at));
    vrrigi_place ankles[2];
    vrrigi_footsteps_step(&p->rules->steps, &stride, p->delta_time, ankles);
    const vrrigi_place pelvis = p->at[VRRIG_ROLE_HIPS];
    for (int side = 0; side < 2; side++) {
        const vrrig_role foot = VRRIG_ROLE_LEFT_FOOT + side;
        v3 stretched = place_carry(pelvis, p->player, VRRIG_ROLE_HIPS, p->player->point[foot]);
        stretched.y = VRRIGI_ANKLE_HEIGHT;
        // In a jump the feet leave the floor with the head.
        ankles[side].position.y += f_max(p->at[VRRIG_ROLE_HEAD].position.y - VRRIGI_HEAD_HEIGHT - 0.05f, 0);
        settle(p, foot, place_lerp(ankles[side], (vrrigi_place){pelvis.rotation, stretched}, p->lying));
    }
}

// Strong's pole: from the middle of the arm, back along the hand and out past its little finger, so that the wrist
// stays near straight. It is added to the way that a relaxed elbow points.
static v3 elbow_pole(const pass *p, int side, v3 reach)
{
    const float sign = vrrigi_side_sign(side);
    const quat chest = p->at[VRRIG_ROLE_CHEST].rotation, hand = p->at[vrrigi_limbs[side].end].rotation;
    float certainty;
    const v3 relaxed = quat_rotate(chest, vrrigi_relaxed_elbow(side, quat_unrotate(chest, v3_unit(reach)), &certainty));
    const v3 by_wrist = quat_rotate(hand, v3_make(-1.1f * sign, 0, -0.25f));
    return v3_add_scaled(v3_scale(relaxed, f_max(certainty, 0.3f)), by_wrist,
                         p->rules->fades[vrrigi_limbs[side].end].turned);
}

// A knee bends about the axis between the hips' and the foot's.
static v3 knee_pole(const pass *p, int side, v3 reach)
{
    const v3 hips = quat_rotate(p->at[VRRIG_ROLE_HIPS].rotation, V3_X);
    return v3_cross(reach, v3_lerp(hips, quat_rotate(p->at[VRRIG_ROLE_LEFT_FOOT + side].rotation, V3_X), 0.6f));
}

static void find_limb(const pass *p, int limb)
{
    const vrrigi_limb_parts *parts = &vrrigi_limbs[limb];
    const vrrig_role carrier = is_leg(limb) ? VRRIG_ROLE_HIPS : VRRIG_ROLE_CHEST;
    const v3 root = place_carry(p->at[carrier], p->player, carrier, p->player->point[parts->upper]);
    const v3 reach = v3_sub(p->at[parts->end].position, root);
    const v3 pole = is_leg(limb) ? knee_pole(p, limb % 2, reach) : elbow_pole(p, limb, reach);
    const vrrigi_limb solved = vrrigi_limb_solve(p->player->upper[limb], p->player->lower[limb], reach, pole, 0.02f);
    p->at[parts->upper].position = root;
    p->at[parts->lower].position = v3_add(root, solved.middle);
    vrrigi_estimate_aim_limb(p->estimate, limb, solved.hinge);
}

void vrrigi_rules_step(vrrigi_rules *rules, const vrrigi_body *player, const vrrigi_sensed *sensed, float delta_time,
                       vrrigi_estimate *estimate)
{
    const vrrigi_place head = sensed->at[VRRIG_ROLE_HEAD];
    const pass p = {rules,
                    player,
                    sensed,
                    estimate,
                    estimate->at,
                    delta_time,
                    f_max(VRRIGI_HEAD_HEIGHT - head.position.y, 0),
                    f_smoothstep(head.position.y, 0.62f, 0.3f)};
    if (!rules->started)
        stand_under_head(&p);
    p.at[VRRIG_ROLE_HEAD] = head;
    vrrigi_spring_pull_v3(vrrigi_spring_make(15, delta_time), &rules->lagging_head, &rules->head_velocity,
                          head.position);
    find_hands(&p);
    find_yaws(&p);
    find_trunk(&p);
    for (int limb = VRRIGI_LEFT_ARM; limb <= VRRIGI_RIGHT_ARM; limb++)
        find_limb(&p, limb);
    find_feet(&p);
    for (int limb = VRRIGI_LEFT_LEG; limb <= VRRIGI_RIGHT_LEG; limb++)
        find_limb(&p, limb);
    rules->started = true;
}
