// The network was trained on steps of one tick. It runs every frame all the same, on the trackers and on its own memory
// as they were a tick ago, so its answer neither lags nor depends on the frame rate.
#include "track/prior.h"

#include "core/smoothing.h"

// Frames a tick apart form separate chains of memory, which could settle on different gaits. Reading the memory a
// little earlier and later as well ties the chains together.
#define BLUR (VRRIGI_TICK / 3)
#define UNBLURRED 0.6f
#define LONGEST_STEP (VRRIGI_TICK - BLUR)

// The answer's smoothing, in radians a second. It is slow for a while after the trackers have changed.
#define CALM_FREQUENCY 45.0f
#define UPSET_FREQUENCY 10.0f
#define UPSET_SECONDS 0.4f
#define LEAD 0.7f // the share of the smoothing's lag that is made up for

#define SHOULDER_GIVE 0.02f

// Where the answer's parts start.
enum {
    POINTS = 0,
    ROTATIONS = 33,
    HINGES = 81,
    SPANS = 93, // of the limbs; these only guide the training
    FOOT_VELOCITIES = 97,
    CONTACTS = 103
};

static float *memory_at(const vrrigi_mind *mind, ptrdiff_t place)
{
    return mind->memories + place * mind->layers.memory_size;
}

static void recall(const vrrigi_prior *prior, const vrrigi_mind *mind, double time, float *restrict memory)
{
    memset(memory, 0, mind->layers.memory_size * sizeof *memory);
    for (int tap = -1; tap <= 1; tap++) {
        const vrrigi_bracket back = vrrigi_past_look_back(&prior->past, time + tap * (double)BLUR);
        const float *older = memory_at(mind, back.older - prior->past.moments),
                    *newer = memory_at(mind, back.newer - prior->past.moments);
        const float weight = tap == 0 ? UNBLURRED : (1 - UNBLURRED) / 2;
        for (uint32_t i = 0; i < mind->layers.memory_size; i++)
            memory[i] += weight * f_lerp(older[i], newer[i], back.share);
    }
}

static float smoothing_frequency(const vrrigi_prior *prior)
{
    return f_lerp(UPSET_FREQUENCY, CALM_FREQUENCY, f_square(prior->calm));
}

static void think(vrrigi_prior *prior, const vrrigi_mind *mind, const vrrigi_body *player, vrrigi_moment *now,
                  float *answer)
{
    float *memory = memory_at(mind, VRRIGI_PAST_LENGTH);
    float inputs[VRRIGI_PRIOR_INPUTS];
    vrrigi_past_describe(&prior->past, now, player, inputs);
    recall(prior, mind, now->time - VRRIGI_TICK, memory);
    vrrigi_prior_layers_run(&mind->layers, inputs, memory, answer);
    vrrigi_past_keep(&prior->past, now);
    memcpy(memory_at(mind, prior->past.newest), memory, mind->layers.memory_size * sizeof *memory);
}

static void start(vrrigi_prior *prior, const vrrigi_mind *mind, const vrrigi_body *player, const vrrigi_sensed *sensed)
{
    vrrigi_moment now;
    vrrigi_past_start(&prior->past, sensed, &now);
    memset(memory_at(mind, prior->past.newest), 0, mind->layers.memory_size * sizeof(float));
    think(prior, mind, player, &now, prior->answer);
}

static void run(vrrigi_prior *prior, const vrrigi_mind *mind, const vrrigi_body *player, const vrrigi_sensed *sensed,
                float delta_time)
{
    if (memcmp(vrrigi_past_newest(&prior->past)->flags, sensed->flags, sizeof prior->past.moments->flags) != 0)
        prior->calm = 0;
    const int steps = (int)ceilf(delta_time / LONGEST_STEP * 0.99f);
    const float step_time = delta_time / (float)steps;
    for (int left = steps; left > 0; left--) {
        vrrigi_moment now;
        float answer[VRRIGI_PRIOR_OUTPUTS];
        vrrigi_past_advance(&prior->past, sensed, 1 / (float)left, step_time, &now);
        think(prior, mind, player, &now, answer);
        prior->calm = vrrigi_approach(prior->calm, 1, step_time / UPSET_SECONDS);
        const vrrigi_spring spring = vrrigi_spring_make(smoothing_frequency(prior), step_time);
        for (int i = 0; i < VRRIGI_PRIOR_OUTPUTS; i++)
            vrrigi_spring_pull(spring, &prior->answer[i], &prior->answer_velocity[i], answer[i]);
    }
}

static void read_answer(const float *answer, v3 head, quat turn, vrrigi_estimate *estimate, vrrigi_tread tread[2])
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
        tread[side] = (vrrigi_tread){quat_rotate(turn, v3_load(answer + FOOT_VELOCITIES + 3 * side)),
                                     1 / (1 + expf(-f_max(answer[CONTACTS + side], -20)))};
}

vrrig_result vrrigi_mind_open(vrrigi_job *job, vrrigi_handle *owner, const vrrig_network *given, vrrigi_mind *out)
{
    VRRIGI_TRY(vrrigi_prior_layers_open(job, owner, given, &out->layers));
    VRRIGI_SET(out->memories,
               vrrigi_allocate(job, &owner->arena, VRRIGI_PAST_LENGTH + 1, out->layers.memory_size * sizeof(float)));
    return VRRIG_OK;
}

void vrrigi_mind_copy(const vrrigi_mind *to, const vrrigi_mind *from)
{
    memcpy(to->memories, from->memories, sizeof(float) * (VRRIGI_PAST_LENGTH + 1) * to->layers.memory_size);
}

// The network has never seen a hand out of reach, and would throw the hips forwards to explain one.
static vrrigi_sensed within_reach(const vrrigi_sensed *sensed, const vrrigi_body *player, quat chest)
{
    vrrigi_sensed seen = *sensed;
    const vrrigi_place neck = {chest, sensed->at[VRRIG_ROLE_HEAD].position};
    for (int arm = VRRIGI_LEFT_ARM; arm <= VRRIGI_RIGHT_ARM; arm++) {
        const v3 shoulder = place_carry(neck, player, VRRIG_ROLE_HEAD, player->point[vrrigi_limbs[arm].upper]);
        v3 *wrist = &seen.at[vrrigi_limbs[arm].end].position;
        const float longest = player->upper[arm] + player->lower[arm] + SHOULDER_GIVE,
                    distance = v3_distance(shoulder, *wrist);
        *wrist = distance > longest ? v3_lerp(shoulder, *wrist, longest / distance) : *wrist;
    }
    return seen;
}

void vrrigi_prior_step(vrrigi_prior *prior, const vrrigi_mind *mind, const vrrigi_body *player,
                       const vrrigi_sensed *sensed, float delta_time, vrrigi_estimate *estimate, vrrigi_tread tread[2])
{
    const vrrigi_place *chest = prior->past.count == 0 ? &sensed->at[VRRIG_ROLE_HEAD] : &estimate->at[VRRIG_ROLE_CHEST];
    const vrrigi_sensed seen = within_reach(sensed, player, chest->rotation);
    if (prior->past.count == 0)
        start(prior, mind, player, &seen);
    else if (delta_time > 0)
        run(prior, mind, player, &seen, delta_time);

    float answer[VRRIGI_PRIOR_OUTPUTS];
    const float lead = LEAD * 2 / CALM_FREQUENCY;
    for (int i = 0; i < VRRIGI_PRIOR_OUTPUTS; i++)
        answer[i] = prior->answer[i] + lead * prior->answer_velocity[i];

    vrrigi_place *at = estimate->at;
    const quat turn = quat_about(V3_Y, vrrigi_past_newest(&prior->past)->heading);
    at[VRRIG_ROLE_HEAD] = sensed->at[VRRIG_ROLE_HEAD];
    read_answer(answer, at[VRRIG_ROLE_HEAD].position, turn, estimate, tread);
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
