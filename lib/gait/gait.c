#include "gait/gait.h"

#include "core/smoothing.h"

#define LONGEST_STEP (1 / 40.0f) // seconds; a longer frame is taken in parts
#define SLOWEST_TRAVEL 0.02f     // metres a second, and radians a second
#define FADE_SECONDS 0.2f
#define CREEP_SECONDS 0.7f // over which a settled foot goes the last centimetre to its place, too slowly to be seen
#define VELOCITY_SECONDS 0.04f
#define FACING_SECONDS 0.15f
#define STYLE_SECONDS 0.07f
#define STAIR_GRADE 0.6f
#define SLOPE_SECONDS 0.15f
#define LOWEST_PELVIS 0.3f // of the leg's length; a body that is lower sits or lies, and slides

// Past the first angle from its facing a body that starts to travel backs up. It keeps its way within the margin.
#define BACKING RADIANS(105)
#define BACKING_MARGIN RADIANS(12)
#define LARGEST_TURN RADIANS(95)
#define TURN_FREQUENCY 11.0f
#define PELVIS_SHARE 0.65f      // of the legs' turn; the hip joints give the rest
#define SLIGHT_TURN RADIANS(30) // that one step undoes
#define UNCROSSED_GAP 0.04f
#define TOE_OUT RADIANS(5)

#define STRIDING_SPEEDS 0.1f, 0.45f // from a shuffle to steps in a line
#define TRAVELLING_TOLERANCE 0.08f
#define LANDING_TOLERANCE 0.35f
#define SETTLED_TOLERANCE 0.012f
#define OWN_STEP_SPEED 0.3f // of a foot of the player's, which then has the legs back

#define CUSHION_FREQUENCY 11.0f
#define CUSHION_SHARE 0.8f // of the speed of a fall, that the hips keep on landing
#define HARDEST_LANDING 8.0f
#define MISFIT_FREQUENCY 26.0f

static void follow(vrrigi_eased *eased, v3 target, float frequency, float delta_time)
{
    vrrigi_spring_pull_v3(vrrigi_spring_make(frequency, delta_time), &eased->value, &eased->velocity, target);
}

static v3 centre_of(const vrrigi_walker *walker)
{
    return v3_level(v3_lerp(walker->pelvis.position, walker->head, 0.25f));
}

// The player's own motion, which is followed even while the gait rests.
static void watch(vrrigi_gait *gait, const vrrigi_walker *walker, float delta_time)
{
    const float facing = quat_twist(walker->pelvis.rotation, V3_Y);
    if (!gait->started)
        *gait =
            (vrrigi_gait){.centre = {.value = centre_of(walker)},
                          .own_ankles = {{.value = walker->ankles[0].position}, {.value = walker->ankles[1].position}},
                          .facing = facing,
                          .started = true};
    follow(&gait->centre, centre_of(walker), 10, delta_time);
    for (int side = 0; side < 2; side++)
        follow(&gait->own_ankles[side], walker->ankles[side].position, 20, delta_time);
    gait->facing =
        f_wrap_angle(gait->facing + vrrigi_ease(delta_time, FACING_SECONDS) * f_wrap_angle(facing - gait->facing));
}

// The legs turn to go forwards or backwards along the way, whichever is the smaller turn.
static float find_turn(vrrigi_gait *gait, float speed)
{
    const float way = f_wrap_angle(v3_yaw(gait->velocity) - gait->facing), striding = f_ramp(speed, STRIDING_SPEEDS);
    gait->backing = fabsf(way) > BACKING + striding * (gait->backing ? -BACKING_MARGIN : BACKING_MARGIN);
    return striding * f_clamp(gait->backing ? f_wrap_angle(way + VRRIGI_PI) : way, -LARGEST_TURN, LARGEST_TURN);
}

// The legs turn only as far as leaves each foot on its own side. The next step makes room for more.
static float limit_turn(const vrrigi_gait *gait, float turn)
{
    const v3 between = v3_level(v3_sub(gait->steps.feet[0].ankle.position, gait->steps.feet[1].ankle.position));
    const float middle = gait->turn + f_wrap_angle(v3_yaw(v3_cross(between, V3_Y)) - gait->heading);
    const float room = acosf(f_min(UNCROSSED_GAP / f_max(v3_length(between), 1e-3f), 0.5f));
    return f_clamp(turn, f_min(middle - room, gait->turn), f_max(middle + room, gait->turn));
}

static void measure_slope(vrrigi_gait *gait, float delta_time)
{
    const v3 between = v3_sub(gait->steps.feet[0].spot.position, gait->steps.feet[1].spot.position);
    const v3 way = v3_unit(gait->velocity);
    const float run = v3_dot(between, way), shortest = 0.25f;
    const float grade = f_clamp(between.y * run / (run * run + f_square(0.2f * shortest)), -1, 1);
    gait->slope = v3_lerp(gait->slope, v3_scale(way, grade),
                          vrrigi_ease(delta_time * f_ramp(fabsf(run), 0, shortest), SLOPE_SECONDS));
}

static vrrigi_pace find_pace(const vrrigi_gait *gait, const vrrigi_walker *walker)
{
    const v3 *point = walker->avatar->point;
    return (vrrigi_pace){.speed = v3_length(gait->velocity),
                         .forwards = gait->forwards,
                         .steepness = f_ramp(v3_length(gait->slope), 0, STAIR_GRADE),
                         .crouch = f_max(point[VRRIG_ROLE_HIPS].y - walker->pelvis.position.y, 0),
                         .leg = vrrigi_walker_leg(walker),
                         .hip_half_width = point[VRRIG_ROLE_LEFT_UPPER_LEG].x - point[VRRIG_ROLE_HIPS].x};
}

// A striding foot belongs in its lane, and a resting one where the player's own is, once the legs have turned back.
static vrrigi_footprint find_home(const vrrigi_gait *gait, const vrrigi_walker *walker, const vrrigi_style *style,
                                  int side)
{
    const float striding = f_ramp(v3_length(gait->velocity), STRIDING_SPEEDS), sign = vrrigi_side_sign(side);
    const v3 lane = v3_add_scaled(centre_of(walker), yaw_left(gait->heading), sign * style->half_width);
    const float turn = gait->turn - f_clamp(gait->turn, -SLIGHT_TURN, SLIGHT_TURN);
    const float own_yaw = quat_twist(walker->ankles[side].rotation, V3_Y) + turn;
    const v3 out = v3_sub(v3_level(walker->ankles[side].position), centre_of(walker));
    return (vrrigi_footprint){
        v3_lerp(v3_add(centre_of(walker), quat_rotate(quat_about(V3_Y, turn), out)), lane, striding),
        own_yaw + striding * f_wrap_angle(gait->heading + sign * TOE_OUT - own_yaw)};
}

static float find_tolerance(const vrrigi_gait *gait)
{
    const bool is_landing = gait->cushion + f_max(gait->cushioning, 0) / CUSHION_FREQUENCY > 2 * SETTLED_TOLERANCE;
    return gait->idle == 0 ? TRAVELLING_TOLERANCE : is_landing ? LANDING_TOLERANCE : SETTLED_TOLERANCE;
}

static void walk(vrrigi_gait *gait, const vrrigi_walker *walker, float delta_time)
{
    measure_slope(gait, delta_time);
    gait->forwards = f_lerp(gait->forwards, v3_dot(gait->velocity, yaw_ahead(gait->heading)),
                            vrrigi_ease(delta_time, STYLE_SECONDS));
    const vrrigi_pace pace = find_pace(gait, walker);
    const vrrigi_style style = vrrigi_style_find(&pace);
    const vrrigi_errand errand = {&style,
                                  {find_home(gait, walker, &style, 0), find_home(gait, walker, &style, 1)},
                                  gait->velocity,
                                  gait->heading,
                                  walker->travel.turn,
                                  gait->facing + PELVIS_SHARE * gait->turn,
                                  pace.steepness,
                                  vrrigi_longest_stance(&pace),
                                  style.drop,
                                  find_tolerance(gait)};
    vrrigi_steps_advance(&gait->steps, walker, &errand, delta_time);
    for (int side = 0; side < 2; side++) {
        const vrrigi_footfall *foot = &gait->steps.feet[side];
        gait->feet[side] = (vrrigi_gait_foot){
            foot->ankle, foot->spot, {foot->ground, foot->normal}, vrrigi_footfall_load(foot), foot->planted};
    }
    const float phase = gait->steps.phase;
    gait->carriage = (vrrigi_carriage){.yaw = vrrigi_wave(style.yaw, phase),
                                       .roll = vrrigi_wave(style.roll, phase),
                                       .lean = style.lean,
                                       .sway = v3_scale(yaw_left(gait->heading), vrrigi_wave(style.sway, phase)),
                                       .drop = f_max(style.drop + vrrigi_wave(style.bob, 2 * phase), 0)};
}

static void hang(vrrigi_gait *gait, const vrrigi_walker *walker, float delta_time)
{
    vrrigi_aloft *aloft = &gait->aloft;
    if (gait->support != VRRIG_SUPPORT_SEAT)
        aloft->heading = gait->heading;
    aloft->velocity = v3_lerp(aloft->velocity, walker->travel.velocity, vrrigi_ease(delta_time, 2 * VELOCITY_SECONDS));
    aloft->climbed += walker->travel.velocity.y * delta_time;
    for (int side = 0; side < 2; side++) {
        vrrigi_gait_foot *foot = &gait->feet[side];
        foot->planted = vrrigi_aloft_foot(aloft, walker, side, &foot->ankle);
        foot->spot = (vrrigi_footprint){v3_level(foot->ankle.position), aloft->heading};
        foot->terrain = (vrrigi_terrain){0, V3_Y};
        foot->load = 0;
    }
    const float fading = vrrigi_ease(delta_time, 2 * VELOCITY_SECONDS);
    vrrigi_carriage *carriage = &gait->carriage;
    carriage->yaw -= fading * carriage->yaw;
    carriage->roll -= fading * carriage->roll;
    carriage->lean -= fading * carriage->lean;
    carriage->sway = v3_scale(carriage->sway, 1 - fading);
    carriage->drop -= fading * carriage->drop;
}

static void move(vrrigi_gait *gait, const vrrigi_walker *walker, float delta_time)
{
    const bool walks = gait->support == VRRIG_SUPPORT_GROUND;
    const v3 own = gait->idle > 0 ? V3_ZERO : gait->centre.velocity;
    gait->velocity = v3_lerp(gait->velocity, v3_add(v3_level(walker->travel.velocity), own),
                             vrrigi_ease(delta_time, VELOCITY_SECONDS));
    float turn = walks ? limit_turn(gait, find_turn(gait, v3_length(gait->velocity))) : 0;
    if (gait->support == VRRIG_SUPPORT_SEAT) { // a seat keeps the legs its way, as far as the waist allows
        turn = f_clamp(f_wrap_angle(gait->aloft.heading - gait->facing), -LARGEST_TURN, LARGEST_TURN);
        gait->aloft.heading = gait->facing + turn;
    }
    vrrigi_spring_pull(vrrigi_spring_make(TURN_FREQUENCY, delta_time), &gait->turn, &gait->turn_rate, turn);
    gait->heading = gait->facing + gait->turn;
    if (walks)
        walk(gait, walker, delta_time);
    else
        hang(gait, walker, delta_time);
    gait->carriage.turn = PELVIS_SHARE * gait->turn;
}

// Starts the new support from the feet as they are shown, and keeps the difference as a misfit that dies away.
static void change_support(vrrigi_gait *gait, const vrrigi_walker *walker)
{
    const vrrigi_place *shown = walker->shown;
    if (gait->active && gait->support == VRRIG_SUPPORT_AIR && walker->travel.support == VRRIG_SUPPORT_GROUND)
        gait->cushioning += CUSHION_SHARE * f_clamp(-gait->aloft.velocity.y, 0, HARDEST_LANDING);
    if (gait->weight == 0) {
        gait->velocity = gait->centre.velocity;
        gait->forwards = gait->turn = gait->turn_rate = gait->cushion = gait->cushioning = 0;
        gait->carriage = (vrrigi_carriage){0};
    }
    const v3 between = v3_sub(shown[VRRIGI_RIGHT].position, shown[VRRIGI_LEFT].position);
    gait->aloft =
        (vrrigi_aloft){gait->facing, walker->travel.velocity, 0, v3_dot(between, yaw_ahead(gait->facing)) > 0};
    gait->support = walker->travel.support;
    gait->slope = V3_ZERO;
    gait->active = true;
    vrrigi_steps_start(&gait->steps, walker);
    move(gait, walker, 0);
    for (int side = 0; side < 2; side++) {
        const vrrigi_place *ankle = &gait->feet[side].ankle;
        gait->shift[side] = (vrrigi_eased){.value = v3_sub(shown[side].position, ankle->position)};
        gait->twist[side] =
            (vrrigi_eased){.value = quat_log(quat_mul(shown[side].rotation, quat_inverse(ankle->rotation)))};
    }
}

static bool own_feet_move(const vrrigi_gait *gait)
{
    return f_max(v3_length(gait->own_ankles[0].velocity), v3_length(gait->own_ankles[1].velocity)) > OWN_STEP_SPEED;
}

// The gait ends once it has stepped into the player's own feet, or as soon as those move. A foot that a stair's edge
// keeps from its place waits there.
static bool is_done(const vrrigi_gait *gait, const vrrigi_walker *walker)
{
    const vrrigi_footfall *feet = gait->steps.feet;
    const bool is_home =
        !gait->steps.going && gait->cushion < SETTLED_TOLERANCE && feet[0].nudge == 0 && feet[1].nudge == 0;
    const bool is_low = walker->pelvis.position.y - walker->floor < LOWEST_PELVIS * vrrigi_walker_leg(walker);
    return gait->support == VRRIG_SUPPORT_GROUND &&
           (is_low || (gait->idle > FADE_SECONDS && (is_home || own_feet_move(gait))));
}

void vrrigi_gait_step(vrrigi_gait *gait, const vrrigi_walker *walker, float delta_time)
{
    const vrrigi_travel *travel = &walker->travel;
    watch(gait, walker, delta_time);
    const bool is_moved = travel->support != VRRIG_SUPPORT_GROUND || fabsf(travel->turn) > SLOWEST_TRAVEL ||
                          v3_length(v3_level(travel->velocity)) > SLOWEST_TRAVEL;
    gait->idle = is_moved ? 0 : f_min(gait->idle + delta_time, 1);
    const bool can_walk = walker->pelvis.position.y - walker->floor > 1.1f * LOWEST_PELVIS * vrrigi_walker_leg(walker);
    if (gait->active ? travel->support != gait->support
                     : is_moved && (can_walk || travel->support != VRRIG_SUPPORT_GROUND))
        change_support(gait, walker);
    const bool creeps = !gait->active && !gait->steps.going && can_walk && !own_feet_move(gait);
    gait->weight = vrrigi_approach(gait->weight, gait->active, delta_time / (creeps ? CREEP_SECONDS : FADE_SECONDS));
    if (!gait->active && gait->weight == 0)
        return;

    const int parts = (int)f_max(ceilf(delta_time / LONGEST_STEP), 1);
    for (int part = 0; part < parts; part++) {
        vrrigi_steps_carry(&gait->steps, walker, delta_time / (float)parts);
        move(gait, walker, delta_time / (float)parts);
    }
    vrrigi_spring_pull(vrrigi_spring_make(CUSHION_FREQUENCY, delta_time), &gait->cushion, &gait->cushioning, 0);
    for (int side = 0; side < 2; side++) {
        vrrigi_place *ankle = &gait->feet[side].ankle;
        follow(&gait->shift[side], V3_ZERO, MISFIT_FREQUENCY, delta_time);
        follow(&gait->twist[side], V3_ZERO, MISFIT_FREQUENCY, delta_time);
        *ankle = (vrrigi_place){quat_mul(quat_exp(gait->twist[side].value), ankle->rotation),
                                v3_add(ankle->position, gait->shift[side].value)};
    }
    gait->active = gait->active && !is_done(gait, walker);
}
