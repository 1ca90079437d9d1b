#include "game.h"

#define TREAD 0.28f
#define RISER 0.18f
#define HEEL_PER_BALL 0.35f
#define TOUCHING 0.01f

float flat_ground(v3 point, v3 *normal)
{
    (void)point;
    *normal = V3_Y;
    return 0;
}

float slope_of_30_degrees(v3 point, v3 *normal)
{
    *normal = point.z > 1 ? v3_make(0, cosf(RADIANS(30)), -sinf(RADIANS(30))) : V3_Y;
    return f_max(point.z - 1, 0) * tanf(RADIANS(30));
}

float stair_of_20_steps(v3 point, v3 *normal)
{
    *normal = V3_Y;
    return RISER * f_clamp(ceilf((point.z - 1) / TREAD), 0, 20);
}

const vrrig_skeleton *chibi_skeleton(void)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    vrrig_transform *rest = rest_pose_of(plain);
    float lost = 0;
    for (int side = 0; side < 2; side++)
        for (vrrig_bone bone = VRRIG_BONE_LEFT_LOWER_LEG; bone <= VRRIG_BONE_LEFT_FOOT; bone++) {
            float *down = &rest[vrrigi_bone_on(side, bone)].position[1];
            lost -= *down * 0.65f / 2;
            *down *= 0.35f;
        }
    rest[VRRIG_BONE_HIPS].position[1] -= lost;
    v3_store(rest[VRRIG_BONE_HEAD].scale, v3_make(2.2f, 2.2f, 2.2f));
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(plain);
    vrrig_skeleton *chibi;
    desc.rest = rest;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &chibi));
    return chibi;
}

game *game_make(const vrrig_skeleton *avatar, uint32_t trackers)
{
    game *g = TEST_ARRAY(game, 1);
    g->p = player_make(avatar, VRRIG_ESTIMATOR_LEARNED);
    player_t_pose(g->p, trackers, V3_ZERO, 0);
    player_stand(g->p, V3_ZERO, 0);
    memcpy(g->own, g->p->trackers, sizeof g->own);
    g->origin = FRAME_IDENTITY;
    g->terrain = flat_ground;
    return g;
}

void game_watch(game *g)
{
    player_watch(g->p);
    g->seen = (footwork){.legs_gap = INFINITY};
}

// The sole under the ball, or the back of the heel.
static v3 sole_point(const player *p, const vrrigi_body_pose *pose, int side, bool at_ball)
{
    const vrrig_bone foot = vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT);
    const v3 *rest = p->avatar.position + foot;
    const v3 down =
        at_ball ? v3_make(0, -rest[1].y, 0) : v3_make(0, -rest[0].y, -HEEL_PER_BALL * (rest[1].z - rest[0].z));
    return v3_add_scaled(pose->position[foot + at_ball], quat_rotate(pose->rotation[foot + at_ball], down),
                         p->status.root.scale[0]);
}

static float segments_gap(const v3 *a, const v3 *b)
{
    float gap = INFINITY;
    for (int i = 0; i <= 8; i++) {
        const v3 point = v3_lerp(a[0], a[1], (float)i / 8);
        gap = f_min(gap, v3_distance(point, v3_nearest_on_segment(point, b[0], b[1])));
    }
    return gap;
}

// Returns whether it touches the ground.
static bool watch_foot(game *g, int side, v3 way)
{
    const player *p = g->p;
    const vrrig_bone foot = vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT);
    footwork *seen = &g->seen;
    v3 normal;
    float over = INFINITY;
    for (int at_ball = 0; at_ball < 2; at_ball++) {
        const v3 point = sole_point(p, &p->now, side, at_ball);
        over = f_min(over, point.y - g->terrain(point, &normal));
    }
    seen->deepest = f_max(seen->deepest, -over);
    seen->furthest_behind =
        f_max(seen->furthest_behind, v3_dot(v3_sub(p->now.position[VRRIG_BONE_HIPS], p->now.position[foot]), way));
    if (p->status.feet[side].flags == VRRIG_FOOT_PLANTED) {
        const v3 up = normal,
                 moved = v3_sub(sole_point(p, &p->now, side, false), sole_point(p, &p->before, side, false));
        const float heel = v3_length(v3_reject(moved, up));
        const float ball = v3_length(v3_reject(v3_sub(p->now.position[foot + 1], p->before.position[foot + 1]), up));
        seen->fastest_slide = f_max(seen->fastest_slide, f_min(heel, ball) / p->frame.delta_time);
        seen->sole_error = f_max(seen->sole_error, fabsf(over));
    }
    return over < TOUCHING && p->status.feet[side].flags & VRRIG_FOOT_PLANTED;
}

static void watch(game *g, v3 way)
{
    const player *p = g->p;
    footwork *seen = &g->seen;
    const bool left = watch_foot(g, VRRIGI_LEFT, way), right = watch_foot(g, VRRIGI_RIGHT, way);
    seen->airborne_seconds += left || right ? 0 : p->frame.delta_time;
    seen->seconds += p->frame.delta_time;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            seen->legs_gap = f_min(seen->legs_gap, segments_gap(&p->now.position[VRRIG_BONE_LEFT_UPPER_LEG + i],
                                                                &p->now.position[VRRIG_BONE_RIGHT_UPPER_LEG + j]));
    const v3 to_eyes =
        quat_rotate(p->now.rotation[VRRIG_BONE_HEAD], v3_sub(p->avatar.eyes, p->avatar.position[VRRIG_BONE_HEAD]));
    const float eyes = p->now.position[VRRIG_BONE_HEAD].y + p->status.root.scale[0] * to_eyes.y;
    seen->head_drop = f_max(seen->head_drop, p->trackers[VRRIG_ROLE_HEAD].position[1] - eyes);
}

void game_step(game *g, vrrig_support support, v3 velocity, float turn)
{
    player *p = g->p;
    vrrig_frame_desc *frame = &p->frame;
    const v3 head = v3_level(v3_load(g->own[VRRIG_ROLE_HEAD].position)), was = frame_point(g->origin, head);
    v3 now = v3_add_scaled(was, velocity, frame->delta_time), normal;
    for (int i = 0; i < 64 && support == VRRIG_SUPPORT_GROUND; i++) {
        const v3 beside = v3_add_scaled(now, V3_Z, g->rounding * ((float)i / 31.5f - 1));
        now.y = f_lerp(now.y, g->terrain(beside, &normal), 1 / (float)(i + 1));
        if (g->rounding == 0)
            break;
    }
    g->origin.rotation = quat_unit(quat_mul(quat_about(V3_Y, turn * frame->delta_time), g->origin.rotation));
    g->origin.position = v3_sub(now, quat_rotate(g->origin.rotation, head));
    memcpy(p->trackers, g->own, sizeof g->own);
    player_carry(p, g->origin);

    if (!g->says_nothing) {
        frame->stage = transform_make(g->origin.position, g->origin.rotation);
        frame->locomotion = (vrrig_locomotion){.support = support, .turn = turn};
        v3_store(frame->locomotion.velocity, v3_scale(v3_sub(now, was), 1 / frame->delta_time));
        for (int probe = 0; probe < VRRIG_PROBE_COUNT; probe++) {
            const vrrig_probe *ray = &p->status.probes[probe];
            v3 point = v3_load(ray->origin);
            point.y = g->terrain(point, &normal);
            const float distance = ray->origin[1] - point.y;
            v3_store(frame->hits[probe].point, point);
            v3_store(frame->hits[probe].normal, distance > 0 && distance < ray->length ? normal : V3_ZERO);
        }
    }
    player_step(p);
    watch(g, v3_unit(v3_level(velocity)));
}

void game_walk(game *g, v3 velocity, float seconds)
{
    for (long left = lroundf(seconds / g->p->frame.delta_time); left > 0; left--)
        game_step(g, VRRIG_SUPPORT_GROUND, velocity, 0);
}
