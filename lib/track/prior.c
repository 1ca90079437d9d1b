// The network was trained on steps of TICK. It runs every frame all the same, on the trackers and on its own memory as
// they were TICK ago, so its answer neither lags nor depends on the frame rate.
#include "track/prior.h"

#include "track/spring.h"

#define TICK 0.05f
#define HEADING_SECONDS 0.25f
#define TRAIL_SECONDS 0.6f
#define LONGEST_REACH 0.85f

// Frames a TICK apart form separate chains of memory, which could settle on different gaits. Reading the memory a
// little earlier and later as well ties the chains together.
#define BLUR (TICK / 3)
#define LONGEST_STEP (TICK - BLUR)
#define SHORTEST_GAP 0.004f // between kept moments, so that the ring always spans two ticks

// The answer's smoothing, in radians a second. It is slow for a while after the trackers have changed.
#define CALM_FREQUENCY 45.0f
#define UPSET_FREQUENCY 10.0f
#define UPSET_SECONDS 0.4f
#define LEAD 0.7f // the share of the smoothing's lag that is made up for

// Where the answer's parts start.
enum {
    POINTS = 0,
    ROTATIONS = 33,
    HINGES = 81,
    SPANS = 93, // of the limbs; these only guide the training
    FOOT_VELOCITIES = 97,
    CONTACTS = 103
};

typedef vrrigi_prior_moment moment;

// The two kept moments around a time.
typedef struct bracket {
    const moment *older, *newer;
    float share; // of the newer
} bracket;

static bracket look_back(const vrrigi_prior *prior, double time)
{
    const moment *newer = &prior->history[prior->newest];
    for (uint32_t age = 1; age < prior->count && newer->time > time; age++) {
        const moment *older = &prior->history[(prior->newest - age) % VRRIGI_PRIOR_HISTORY];
        if (older->time <= time)
            return (bracket){older, newer, (float)((time - older->time) / (newer->time - older->time))};
        newer = older;
    }
    return (bracket){newer, newer, 0};
}

static float *put(float *to, v3 value)
{
    v3_store(to, value);
    return to + 3;
}

static float *put_role(float *to, const moment *now, bracket past, vrrig_role role, quat unturn)
{
    enum {
        POSITION = 0,
        AXES = 3,
        VELOCITY = 12,
        SPIN = 15,
        FLAGS = 18,
        COUNT = 20
    };
    const uint32_t flags = now->flags[role], steady = flags & past.older->flags[role] & past.newer->flags[role];
    const vrrigi_place at = now->at[role];
    memset(to, 0, COUNT * sizeof *to);
    if (flags & VRRIG_TRACKED_POSITION) {
        const v3 head = now->at[VRRIG_ROLE_HEAD].position;
        put(to + POSITION,
            role == VRRIG_ROLE_HEAD ? v3_make(0, head.y, 0) : quat_rotate(unturn, v3_sub(at.position, head)));
        to[FLAGS] = 1;
    }
    if (flags & VRRIG_TRACKED_ROTATION) {
        const mat3s axes = glms_quat_mat3(quat_mul(unturn, at.rotation));
        memcpy(to + AXES, axes.raw, sizeof axes.raw);
        to[FLAGS + 1] = 1;
    }
    if (!steady)
        return to + COUNT;

    const vrrigi_place was = place_lerp(past.older->at[role], past.newer->at[role], past.share);
    const quat step = quat_mul(at.rotation, quat_inverse(was.rotation));
    if (steady & VRRIG_TRACKED_POSITION)
        put(to + VELOCITY, quat_rotate(unturn, v3_scale(v3_sub(at.position, was.position), 1 / TICK)));
    if (steady & VRRIG_TRACKED_ROTATION)
        put(to + SPIN, quat_rotate(unturn, v3_scale(quat_vector(step), copysignf(2 / TICK, step.w))));
    return to + COUNT;
}

static void put_proportions(float *to, const vrrigi_body *player)
{
    const v3 *point = player->point, head = point[VRRIG_ROLE_HEAD];
    const v3 shoulders = v3_sub(point[VRRIG_ROLE_CHEST], head), pelvis = v3_sub(point[VRRIG_ROLE_HIPS], head);
    const float *upper = player->upper, *lower = player->lower;
    const float values[] = {
        point[VRRIG_ROLE_LEFT_UPPER_ARM].x - point[VRRIG_ROLE_CHEST].x,
        point[VRRIG_ROLE_LEFT_UPPER_LEG].x - point[VRRIG_ROLE_HIPS].x,
        shoulders.y,
        shoulders.z,
        pelvis.y,
        pelvis.z,
        point[VRRIG_ROLE_LEFT_FOOT].z - head.z,
        upper[VRRIGI_LEFT_ARM],
        lower[VRRIGI_LEFT_ARM],
        upper[VRRIGI_LEFT_LEG],
        lower[VRRIGI_LEFT_LEG],
    };
    memcpy(to, values, sizeof values);
}

static v3 head_at(bracket when)
{
    return v3_lerp(when.older->at[VRRIG_ROLE_HEAD].position, when.newer->at[VRRIG_ROLE_HEAD].position, when.share);
}

static void put_inputs(float *to, const vrrigi_prior *prior, const moment *now, const vrrigi_body *player)
{
    const bracket past = look_back(prior, now->time - TICK);
    const quat unturn = quat_about(V3_Y, -now->heading);
    for (vrrig_role role = 0; role < VRRIGI_PRIOR_ROLES; role++)
        to = put_role(to, now, past, role, unturn);

    const v3 head = now->at[VRRIG_ROLE_HEAD].position, earlier = head_at(look_back(prior, now->time - 2 * TICK));
    const v3 curve = v3_add(v3_sub(head, head_at(past)), v3_sub(earlier, head_at(past)));
    to = put(to, quat_rotate(unturn, v3_scale(curve, 1 / (TICK * TICK))));
    to = put(to, quat_rotate(unturn, v3_sub(head, now->trail)));
    const float turned = f_wrap_angle(now->heading - past.older->heading);
    *to++ = (turned - past.share * f_wrap_angle(past.newer->heading - past.older->heading)) / TICK;
    put_proportions(to, player);
}

static void recall(const vrrigi_prior *prior, double time, float *memory)
{
    memset(memory, 0, VRRIGI_NETWORK_MEMORY * sizeof *memory);
    for (int tap = -1; tap <= 1; tap++) {
        const bracket past = look_back(prior, time + tap * (double)BLUR);
        const float weight = tap == 0 ? 0.6f : (1 - 0.6f) / 2;
        for (int i = 0; i < VRRIGI_NETWORK_MEMORY; i++)
            memory[i] += weight * f_lerp(past.older->memory[i], past.newer->memory[i], past.share);
    }
}

// A controller that was left on a table is further away than any that the network has seen.
static void keep_within_reach(moment *now)
{
    const v3 neck = v3_add_scaled(now->at[VRRIG_ROLE_HEAD].position, V3_Y, -0.15f);
    for (vrrig_role hand = VRRIG_ROLE_LEFT_HAND; hand <= VRRIG_ROLE_RIGHT_HAND; hand++) {
        const float distance = v3_distance(now->at[hand].position, neck);
        if (distance > LONGEST_REACH)
            now->at[hand].position = v3_lerp(neck, now->at[hand].position, LONGEST_REACH / distance);
    }
}

// The moment that lies `share` of the way from the newest one to the trackers, without its memory.
static void advance(moment *next, const moment *last, const vrrigi_sensed *sensed, float share, float delta_time)
{
    for (vrrig_role role = 0; role < VRRIGI_PRIOR_ROLES; role++) {
        const bool between = share < 1 && sensed->flags[role];
        next->at[role] = between ? place_lerp(last->at[role], sensed->at[role], share) : sensed->at[role];
        next->flags[role] = sensed->flags[role] & (between ? last->flags[role] : VRRIG_TRACKED_BOTH);
    }
    keep_within_reach(next);
    const vrrigi_place head = next->at[VRRIG_ROLE_HEAD];
    const float upright = f_square(head.rotation.y) + f_square(head.rotation.w);
    const float ahead = f_wrap_angle(quat_twist(head.rotation, V3_Y) - last->heading);
    next->heading = f_wrap_angle(last->heading + vrrigi_ease(delta_time, HEADING_SECONDS) * upright * ahead);
    next->trail = v3_lerp(last->trail, head.position, vrrigi_ease(delta_time, TRAIL_SECONDS));
    next->time = last->time + delta_time;
}

static void keep(vrrigi_prior *prior, const moment *now)
{
    const moment *before = &prior->history[(prior->newest - 1) % VRRIGI_PRIOR_HISTORY];
    if (prior->count < 2 || prior->history[prior->newest].time - before->time >= SHORTEST_GAP) {
        prior->newest = (prior->newest + 1) % VRRIGI_PRIOR_HISTORY;
        prior->count = u32_min(prior->count + 1, VRRIGI_PRIOR_HISTORY);
    }
    prior->history[prior->newest] = *now;
}

static float smoothing_frequency(const vrrigi_prior *prior)
{
    return f_lerp(UPSET_FREQUENCY, CALM_FREQUENCY, f_square(prior->calm));
}

static void think(vrrigi_prior *prior, vrrigi_layer_kernel kernel, const vrrigi_body *player, moment *now,
                  float *answer)
{
    float inputs[VRRIGI_NETWORK_INPUTS];
    put_inputs(inputs, prior, now, player);
    recall(prior, now->time - TICK, now->memory);
    vrrigi_network_step(kernel, inputs, now->memory, answer);
    keep(prior, now);
}

static void start(vrrigi_prior *prior, vrrigi_layer_kernel kernel, const vrrigi_body *player,
                  const vrrigi_sensed *sensed)
{
    const vrrigi_place head = sensed->at[VRRIG_ROLE_HEAD];
    moment now = {.heading = quat_twist(head.rotation, V3_Y), .trail = head.position, .time = -TICK};
    memcpy(now.at, sensed->at, sizeof now.at);
    memcpy(now.flags, sensed->flags, sizeof now.flags);
    keep_within_reach(&now);
    keep(prior, &now);
    now.time = 0;
    think(prior, kernel, player, &now, prior->answer);
}

static void run(vrrigi_prior *prior, vrrigi_layer_kernel kernel, const vrrigi_body *player, const vrrigi_sensed *sensed,
                float delta_time)
{
    if (memcmp(prior->history[prior->newest].flags, sensed->flags, sizeof prior->history->flags) != 0)
        prior->calm = 0;
    const int steps = (int)ceilf(delta_time / LONGEST_STEP * 0.99f);
    const float step_time = delta_time / (float)steps;
    for (int left = steps; left > 0; left--) {
        moment now;
        float answer[VRRIGI_NETWORK_OUTPUTS];
        advance(&now, &prior->history[prior->newest], sensed, 1 / (float)left, step_time);
        think(prior, kernel, player, &now, answer);
        prior->calm = vrrigi_approach(prior->calm, 1, step_time / UPSET_SECONDS);
        const vrrigi_spring spring = vrrigi_spring_make(smoothing_frequency(prior), step_time);
        for (int i = 0; i < VRRIGI_NETWORK_OUTPUTS; i++)
            vrrigi_spring_pull(spring, &prior->answer[i], &prior->answer_velocity[i], answer[i]);
    }
}

static void read_answer(const float *answer, v3 head, quat turn, vrrigi_estimate *estimate, vrrigi_gait gait[2])
{
    static const vrrig_role placed[] = {
        VRRIG_ROLE_HIPS,           VRRIG_ROLE_LEFT_UPPER_ARM,  VRRIG_ROLE_RIGHT_UPPER_ARM,
        VRRIG_ROLE_LEFT_LOWER_ARM, VRRIG_ROLE_RIGHT_LOWER_ARM, VRRIG_ROLE_LEFT_HAND,
        VRRIG_ROLE_RIGHT_HAND,     VRRIG_ROLE_LEFT_LOWER_LEG,  VRRIG_ROLE_RIGHT_LOWER_LEG,
        VRRIG_ROLE_LEFT_FOOT,      VRRIG_ROLE_RIGHT_FOOT};
    const size_t first_from_floor = 7;
    vrrigi_place *at = estimate->at;
    for (size_t i = 0; i < VRRIGI_COUNT_OF(placed); i++)
        at[placed[i]].position =
            v3_add(i < first_from_floor ? head : v3_level(head), quat_rotate(turn, v3_load(answer + POINTS + 3 * i)));

    quat *turned[] = {&at[VRRIG_ROLE_HIPS].rotation,      &estimate->spine,
                      &at[VRRIG_ROLE_CHEST].rotation,     &estimate->neck,
                      &at[VRRIG_ROLE_LEFT_HAND].rotation, &at[VRRIG_ROLE_RIGHT_HAND].rotation,
                      &at[VRRIG_ROLE_LEFT_FOOT].rotation, &at[VRRIG_ROLE_RIGHT_FOOT].rotation};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(turned); i++) {
        const float *axes = answer + ROTATIONS + 6 * i;
        const v3 x = v3_load(axes), y = v3_unit_or(v3_load(axes + 3), V3_Y);
        *turned[i] = quat_mul(turn, quat_from_xy(v3_reject(x, y), y));
    }
    for (size_t side = 0; side < 2; side++)
        gait[side] = (vrrigi_gait){quat_rotate(turn, v3_load(answer + FOOT_VELOCITIES + 3 * side)),
                                   1 / (1 + expf(-f_max(answer[CONTACTS + side], -20)))};
}

void vrrigi_prior_step(vrrigi_prior *prior, vrrigi_layer_kernel kernel, const vrrigi_body *player,
                       const vrrigi_sensed *sensed, float delta_time, vrrigi_estimate *estimate, vrrigi_gait gait[2])
{
    if (prior->count == 0)
        start(prior, kernel, player, sensed);
    else if (delta_time > 0)
        run(prior, kernel, player, sensed, delta_time);

    float answer[VRRIGI_NETWORK_OUTPUTS];
    const float lead = LEAD * 2 / CALM_FREQUENCY;
    for (int i = 0; i < VRRIGI_NETWORK_OUTPUTS; i++)
        answer[i] = prior->answer[i] + lead * prior->answer_velocity[i];

    vrrigi_place *at = estimate->at;
    const quat turn = quat_about(V3_Y, prior->history[prior->newest].heading);
    at[VRRIG_ROLE_HEAD] = sensed->at[VRRIG_ROLE_HEAD];
    read_answer(answer, at[VRRIG_ROLE_HEAD].position, turn, estimate, gait);
    at[VRRIG_ROLE_CHEST].position =
        v3_lerp(at[VRRIG_ROLE_LEFT_UPPER_ARM].position, at[VRRIG_ROLE_RIGHT_UPPER_ARM].position, 0.5f);
    for (int limb = 0; limb < VRRIGI_LIMB_COUNT; limb++) {
        const vrrig_role upper = vrrigi_limbs[limb].upper;
        if (is_leg(limb))
            at[upper].position = place_carry(at[VRRIG_ROLE_HIPS], player, VRRIG_ROLE_HIPS, player->point[upper]);
        // The network gives the T-pose's +Y for either arm, and the left elbow bends about -Y.
        const v3 axis = quat_rotate(turn, v3_load(answer + HINGES + (size_t)3 * limb));
        vrrigi_estimate_aim_limb(estimate, limb, limb == VRRIGI_LEFT_ARM ? v3_negate(axis) : axis);
    }
}
