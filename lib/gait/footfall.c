#include "gait/footfall.h"

#include "core/smoothing.h"

#define TOE_IN 0.5f // from the legs' heading; a foot that is turned further pivots
#define TOE_OUT 1.3f
#define FLAT 0.02f        // radians; a foot rests between its heel's roll and its ball's
#define HIGHEST_HEEL 1.0f // radians
#define HEEL_SECONDS 0.04f
#define HEEL_SLACK 0.005f    // that the body sinks before a heel does so
#define HEEL_PER_BALL 0.35f  // their distances from the ankle
#define STAIR_CLEARANCE 0.4f // the share of a step's rise or fall by which the foot goes higher
#define HIGHEST_CLEARANCE 0.05f
#define CLIMBING 0.6f // the share of a swing in which a foot rises to a higher spot
#define DESCENDING 0.7f
#define LATE_START 0.1f // on the level, of a swing that goes up
#define EARLY_END 0.1f
#define GENTLE_SLOPE RADIANS(15)
#define TWO_RISERS 0.3f
#define STAIR_HURDLE 0.6f // a stride's rise past this is taken evenly, or a runner's foot would pass its hip
#define SLOPE_HURDLE 0.4f
#define HIGHEST_CREST 0.3f // over both ends of a step; steeper planes are two stones, and no ridge
#define PASSING_GAP 1.3f   // between the feet, over half the hips' width

static v3 ankle_to_ball(const vrrigi_walker *walker, int side)
{
    const v3 *foot = &walker->avatar->bone[vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT)];
    return v3_sub(foot[1], foot[0]);
}

static float ankle_height(const vrrigi_walker *walker, int side)
{
    return walker->avatar->point[VRRIG_ROLE_LEFT_FOOT + side].y - walker->floor;
}

// From the ankle: the ball, or the back of the heel.
static v3 resting_point(const vrrigi_walker *walker, int side, float pitch)
{
    const v3 ball = ankle_to_ball(walker, side);
    return pitch >= 0 ? ball : v3_make(0, -ankle_height(walker, side), -HEEL_PER_BALL * ball.z);
}

// A pitched foot turns about its ball or its heel, which stays where it was while the foot lay flat.
static vrrigi_place roll_on(const vrrigi_walker *walker, int side, vrrigi_footprint spot, v3 normal, float pitch)
{
    const float height = ankle_height(walker, side);
    const v3 pivot = resting_point(walker, side, pitch);
    const quat flat = quat_mul(quat_between(V3_Y, normal), quat_about(V3_Y, spot.yaw)), tip = quat_about(V3_X, pitch);
    const v3 ankle = v3_add_scaled(v3_sub(pivot, quat_rotate(tip, pivot)), V3_Y, height);
    return (vrrigi_place){quat_mul(flat, tip),
                          v3_add_scaled(v3_add(spot.position, quat_rotate(flat, ankle)), V3_Y, walker->floor)};
}

float vrrigi_lack_of_gap(const vrrigi_walker *walker, const vrrigi_errand *errand, int side, v3 point, v3 other)
{
    const v3 *point_of = walker->avatar->point;
    const float gap = PASSING_GAP * (point_of[VRRIG_ROLE_LEFT_UPPER_LEG].x - point_of[VRRIG_ROLE_HIPS].x);
    return f_clamp(gap - vrrigi_side_sign(side) * v3_dot(v3_sub(point, other), yaw_left(errand->heading)), 0, 2 * gap);
}

void vrrigi_footfall_start(vrrigi_footfall *foot, const vrrigi_walker *walker, int side)
{
    const vrrigi_terrain *terrain = &walker->terrain[side];
    const vrrigi_place ankle = walker->shown[side];
    const v3 sole = v3_add_scaled(ankle.position, terrain->normal, -ankle_height(walker, side));
    *foot = (vrrigi_footfall){
        .spot = {v3_add_scaled(v3_level(sole), V3_Y, terrain->height), quat_twist(ankle.rotation, V3_Y)},
        .normal = terrain->normal,
        .planted = true,
        .ground = terrain->height};
    foot->ankle = roll_on(walker, side, foot->spot, foot->normal, 0);
}

void vrrigi_footfall_lift(vrrigi_footfall *foot, const vrrigi_walker *walker, int side, float phase)
{
    foot->lifted_phase = phase;
    foot->progress = 0;
    foot->planted = false;
    foot->last_spot = foot->spot;
    foot->last_normal = foot->normal;
    foot->lifted_ankle = roll_on(walker, side, foot->spot, foot->normal, foot->pitch).position;
    foot->lifted_pitch = foot->pitch;
    foot->nudge = foot->heel = 0;
}

void vrrigi_footfall_pivot(vrrigi_footfall *foot, const vrrigi_walker *walker, float heading, int side)
{
    const float sign = vrrigi_side_sign(side), out = sign * f_wrap_angle(foot->spot.yaw - heading);
    const float excess = sign * (out - f_clamp(out, -TOE_IN, TOE_OUT));
    if (excess == 0)
        return;
    const v3 rest = v3_level(quat_rotate(quat_about(V3_Y, foot->spot.yaw), resting_point(walker, side, foot->pitch)));
    foot->spot.position = v3_add(foot->spot.position, v3_sub(rest, quat_rotate(quat_about(V3_Y, -excess), rest)));
    foot->spot.yaw -= excess;
}

// A heel rises further where the leg would else not reach, as on the way down a stair. One ahead of the hip gains
// nothing.
void vrrigi_footfall_stand(vrrigi_footfall *foot, const vrrigi_walker *walker, const vrrigi_errand *errand, int side,
                           float delta_time)
{
    const float rolled = vrrigi_curve(errand->style->stance_pitch, foot->progress);
    const float pitch = rolled - f_clamp(rolled, -FLAT, FLAT);
    const v3 hip = v3_add_scaled(place_carry(walker->pelvis, walker->avatar, VRRIG_ROLE_HIPS,
                                             walker->avatar->point[VRRIG_ROLE_LEFT_UPPER_LEG + side]),
                                 V3_Y, -errand->drop - HEEL_SLACK);
    const v3 leg = v3_sub(hip, roll_on(walker, side, foot->spot, foot->normal, pitch).position);
    const float excess = f_max(v3_length(leg) - vrrigi_walker_leg(walker), 0);
    const float helps = pitch < 0 ? 0 : f_smoothstep(v3_dot(leg, yaw_ahead(foot->spot.yaw)), -0.1f, 0.1f);
    const float heel = f_min(helps * excess / f_max(ankle_to_ball(walker, side).z, 0.05f), HIGHEST_HEEL);
    foot->heel = f_lerp(foot->heel, heel, vrrigi_ease(delta_time, HEEL_SECONDS));
    foot->pitch = f_min(pitch + foot->heel, HIGHEST_HEEL);
    foot->ankle = roll_on(walker, side, foot->spot, foot->normal, foot->pitch);
    foot->ground = foot->spot.position.y;
}

static float height_on_plane(v3 through, v3 normal, v3 point)
{
    return point.y - v3_dot(v3_sub(point, through), normal) / normal.y;
}

// Where the ground under a step bends over, it is the lower of the planes at the two ends.
static float crest_under(const vrrigi_footfall *foot, v3 point)
{
    const v3 from = foot->last_spot.position, to = v3_add(foot->spot.position, foot->lag);
    return f_min(f_min(height_on_plane(from, foot->last_normal, point), height_on_plane(to, foot->normal, point)),
                 f_max(from.y, to.y) + HIGHEST_CREST);
}

void vrrigi_footfall_swing(vrrigi_footfall *foot, const vrrigi_walker *walker, const vrrigi_errand *errand, int side,
                           v3 other)
{
    const vrrigi_style *style = errand->style;
    const float t = foot->progress, arch = 4 * t * (1 - t);
    const v3 landing =
        v3_add(roll_on(walker, side, foot->spot, foot->normal, style->stance_pitch[0]).position, foot->lag);

    // A foot goes up before it goes forwards, and forwards before it goes down, to clear the edges between.
    const float rise = foot->spot.position.y + foot->lag.y - foot->last_spot.position.y;
    const float level = f_ramp(foot->normal.y, cosf(GENTLE_SLOPE), 1);
    const float stepped = f_ramp(fabsf(rise), 0, TWO_RISERS) * level;
    const float across = rise > 0 ? f_smoothstep(t, LATE_START, 1) : f_smoothstep(t, 0, 1 - EARLY_END);
    const float way = f_lerp(t + style->duty * vrrigi_curve(style->swing_surge, t), across, stepped);
    const float over_edges = rise > 0 ? f_smoothstep(t, 0, CLIMBING) : f_smoothstep(t, 1 - DESCENDING, 1);
    const float hurdle = f_lerp(SLOPE_HURDLE, STAIR_HURDLE, level);
    const float climbed = f_lerp(way, over_edges, hurdle / f_max(fabsf(rise), hurdle));
    v3 ankle = v3_lerp(foot->lifted_ankle, landing, way);
    ankle.y = f_lerp(foot->lifted_ankle.y, landing.y - rise, t) + rise * climbed + vrrigi_curve(style->swing_lift, t) +
              arch * arch * f_min(STAIR_CLEARANCE * fabsf(rise), HIGHEST_CLEARANCE);

    // It goes round the other foot.
    const float apart = fabsf(v3_dot(v3_sub(ankle, other), yaw_ahead(errand->heading))) / vrrigi_walker_leg(walker);
    const float detour = f_smoothstep(apart, 0.8f, 0.2f) * f_smoothstep(arch, 0, 0.7f);
    ankle = v3_add_scaled(ankle, yaw_left(errand->heading),
                          vrrigi_side_sign(side) * detour * vrrigi_lack_of_gap(walker, errand, side, ankle, other));

    // And neither its heel nor its ball goes under the ground.
    foot->pitch = vrrigi_curve(style->swing_pitch, t) * (1 - errand->steepness * arch) +
                  (foot->lifted_pitch - style->swing_pitch[0]) * f_square(1 - t);
    foot->ground = foot->last_spot.position.y + rise * (rise > 0 ? f_min(way, climbed) : f_max(way, climbed));
    foot->ground = f_max(foot->ground, crest_under(foot, ankle));
    const float turned = f_wrap_angle(foot->spot.yaw - foot->last_spot.yaw) * f_smoothstep(t, 0, 1);
    const vrrigi_footprint under = {v3_make(0, foot->ground, 0), foot->last_spot.yaw + turned};
    const v3 normal = v3_unit(v3_lerp(foot->last_normal, foot->normal, f_smoothstep(t, 0, 1)));
    foot->ankle = roll_on(walker, side, under, normal, foot->pitch);
    foot->ankle.position = v3_make(ankle.x, f_max(ankle.y, foot->ankle.position.y), ankle.z);
}

float vrrigi_footfall_load(const vrrigi_footfall *foot)
{
    return foot->planted ? 1 : f_smoothstep(foot->progress, 0.2f, 0) + f_smoothstep(foot->progress, 0.65f, 1);
}
