#include "track/ground.h"

#include "core/smoothing.h"
#include "track/solver.h"

#define EASING_SECONDS 0.06f
#define TRUST_SECONDS 1.0f
#define STEEPEST 0.5f          // the least upward part of a normal; a wall is no floor
#define UNEXPECTED_GRADE 0.35f // by which the ground ahead may leave the slope so far
#define LOWEST_RISER 0.015f
#define SLIGHTEST_CREASE RADIANS(20)
#define FARTHEST_HIT 0.3f // from its probe; one that is further is from before a teleport

// From the ankle. Both fit on a stair's tread, whatever the avatar's shoes.
static const float heel_and_toe[2] = {-0.06f, 0.15f};

static v3 probe_offset(const vrrigi_ground *ground, int probe)
{
    return v3_scale(yaw_ahead(ground->spots[probe / 2].yaw), heel_and_toe[probe % 2]);
}

v3 vrrigi_ground_probe(const vrrigi_ground *ground, int probe)
{
    return v3_add(ground->spots[probe / 2].position, probe_offset(ground, probe));
}

static v3 from_body(const vrrigi_motion *motion, int side)
{
    return v3_level(v3_sub(motion->ground.spots[side].position, motion->goals.at[VRRIG_ROLE_HIPS].position));
}

// The height at a spot, if the ground goes on as it has been.
static float expected_height(const vrrigi_motion *motion, int side)
{
    return motion->gait.active ? v3_dot(motion->gait.slope, from_body(motion, side)) : 0;
}

static bool is_plausible(const vrrigi_motion *motion, int side, float height)
{
    const v3 out = from_body(motion, side);
    const float expected = expected_height(motion, side);
    const float leeway = VRRIGI_HIGHEST_STEP + UNEXPECTED_GRADE * v3_length(out);
    return height > f_min(expected, 0) - leeway && height < f_max(expected, 0) + leeway;
}

static v3 read_normal(const vrrigi_motion *motion, const float *given)
{
    const v3 normal = v3_load(given);
    return isfinite(v3_length2(normal)) ? quat_unrotate(quat_load(motion->stage.rotation), v3_unit(normal)) : V3_ZERO;
}

// Gives the hit's plane, with its height under the ankle.
static bool read_hit(const vrrig_solver *solver, const vrrig_hit *hit, int probe, float delta_time, vrrigi_terrain *out)
{
    const vrrigi_motion *motion = &solver->motion;
    const v3 given = read_normal(motion, hit->normal);
    if (!(given.y > 0))
        return false;
    const v3 point = vrrigi_solver_from_world(solver, v3_load(hit->point)), normal = given.y < STEEPEST ? V3_Y : given;
    const float stray = v3_length(v3_level(v3_sub(point, vrrigi_ground_probe(&motion->ground, probe))));
    const float height =
        point.y - solver->wearer.floor + v3_dot(normal, probe_offset(&motion->ground, probe)) / normal.y;
    *out = (vrrigi_terrain){height, normal};
    return stray < FARTHEST_HIT + v3_length(motion->travel.velocity) * delta_time &&
           is_plausible(motion, probe / 2, height);
}

// A foot across an edge rests on the higher side.
static bool read_hits(vrrig_solver *solver, const vrrig_frame_desc *frame, int side, float delta_time)
{
    vrrigi_ground *ground = &solver->motion.ground;
    vrrigi_terrain ends[2];
    int count = 0;
    for (int probe = 2 * side; probe < 2 * side + 2; probe++)
        count += read_hit(solver, &frame->hits[probe], probe, delta_time, &ends[count]);
    if (count == 0)
        return false;
    const float riser = ends[count - 1].height - ends[0].height;
    ground->on_edge[side] =
        fabsf(riser) > LOWEST_RISER || v3_dot(ends[0].normal, ends[count - 1].normal) < cosf(SLIGHTEST_CREASE);
    ground->found[side] = ends[riser > 0];
    ground->hit_trust = TRUST_SECONDS;
    return true;
}

static bool read_height(vrrig_solver *solver, const vrrig_ground *given, int side)
{
    vrrigi_motion *motion = &solver->motion;
    const float height = (given->height - motion->rise) / solver->wearer.unit;
    if (!(fabsf(height) < VRRIGI_HIGHEST_STEP / solver->wearer.unit))
        return false;
    v3 normal = read_normal(motion, given->normal);
    normal.y = f_max(normal.y, STEEPEST);
    motion->ground.found[side] = (vrrigi_terrain){height, v3_unit(normal)};
    return true;
}

void vrrigi_ground_read(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time)
{
    vrrigi_motion *motion = &solver->motion;
    vrrigi_ground *ground = &motion->ground;
    const float share = motion->started ? vrrigi_ease(delta_time, EASING_SECONDS) : 1;
    const float risen = motion->travel.support == VRRIG_SUPPORT_GROUND ? motion->travel.velocity.y * delta_time : 0;
    ground->hit_trust = f_max(ground->hit_trust - delta_time, 0);
    for (int side = 0; side < 2; side++) {
        vrrigi_terrain *found = &ground->found[side], *eased = &ground->eased[side];
        found->height -= risen;
        eased->height -= risen;
        ground->on_edge[side] = false;
        const bool is_new = (motion->started && read_hits(solver, frame, side, delta_time)) ||
                            (!vrrigi_ground_is_probed(ground) && read_height(solver, &frame->ground[side], side));
        ground->trust[side] = is_new ? TRUST_SECONDS : f_max(ground->trust[side] - delta_time, 0);
        if (!is_new && (ground->trust[side] == 0 || !is_plausible(motion, side, found->height)))
            *found = (vrrigi_terrain){0, V3_Y};
        *eased = (vrrigi_terrain){f_lerp(eased->height, found->height, share),
                                  v3_unit(v3_lerp(eased->normal, found->normal, share))};
    }
}

void vrrigi_ground_plan(vrrig_solver *solver)
{
    vrrigi_motion *motion = &solver->motion;
    for (int side = 0; side < 2; side++) {
        const vrrig_bone foot = vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT);
        const float height = solver->wearer.avatar.bone[foot].y - solver->wearer.floor;
        const vrrigi_footprint own = {v3_add_scaled(motion->pose.position[foot], motion->terrain[side].normal, -height),
                                      quat_twist(motion->pose.rotation[foot], V3_Y)};
        motion->ground.spots[side] = motion->gait_has_foot[side] ? motion->gait.feet[side].spot : own;
        motion->ground.spots[side].position.y = expected_height(motion, side);
    }
}
