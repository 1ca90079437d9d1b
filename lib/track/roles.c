// Each role has a zone on a body of the player's height, and trackers are matched to zones at the least total distance.
// Places are in the player's own axes (left, up, forward), and in eye heights.
#include <vrrig/roles.h>

#include "clip/recording.h"
#include "humanoid/t_pose.h"

#define FIRST_STRAP VRRIG_ROLE_HIPS
#define STRAP_COUNT (VRRIG_ROLE_COUNT - FIRST_STRAP)

#define LOWEST_EYES 0.7f // metres
#define EYES_FORWARD 0.05f
#define ARM_RADIUS 0.05f
#define FARTHEST_FROM_ZONE 0.09f

// Another matching whose cost is within this of the best one's is as good.
#define LEAST_MARGIN 1.5e-4f

typedef struct player {
    quat facing;
    v3 origin; // on the floor under the trunk
    float eye_height;
    v3 grips[2];
} player;

typedef struct matching {
    uint32_t count;
    float costs[STRAP_COUNT][STRAP_COUNT]; // by tracker and strap; infinite where not allowed
} matching;

static v3 place_of(const player *p, const vrrig_tracker *tracker)
{
    return v3_scale(quat_unrotate(p->facing, v3_sub(v3_load(tracker->position), p->origin)), 1 / p->eye_height);
}

static bool has_position(const vrrig_tracker *tracker)
{
    return vrrigi_tracker_clean(tracker).flags & VRRIG_TRACKED_POSITION;
}

static vrrig_result find_player(const vrrig_tracker *known, player *p, vrrig_error *error)
{
    const vrrig_tracker head = vrrigi_tracker_clean(&known[VRRIG_ROLE_HEAD]);
    const vrrig_tracker *hands = &known[VRRIG_ROLE_LEFT_HAND];
    if (head.flags != VRRIG_TRACKED_BOTH)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the headset is not tracked");
    p->eye_height = head.position[1];
    if (p->eye_height < LOWEST_EYES)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE,
                           "the headset is only %.2f m above the floor; stand up, or set the floor's height",
                           (double)p->eye_height);

    // The line between the hands shows the facing better than the head, which may be looking at a mirror.
    v3 left = v3_reject(quat_rotate(quat_load(head.rotation), v3_negate(V3_X)), V3_Y);
    if (has_position(&hands[0]) && has_position(&hands[1])) {
        const v3 across = v3_reject(v3_sub(v3_load(hands[0].position), v3_load(hands[1].position)), V3_Y);
        if (v3_length(across) < 0.25f * p->eye_height)
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the hands are close together; hold the arms out");
        if (v3_dot(across, left) < 0)
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the controllers are in the wrong hands");
        left = across;
    }
    p->facing = quat_about(V3_Y, v3_angle_about(V3_X, left, V3_Y));
    p->origin = v3_add_scaled(v3_reject(v3_load(head.position), V3_Y), quat_rotate(p->facing, V3_Z),
                              -EYES_FORWARD * p->eye_height);
    for (int side = 0; side < 2; side++)
        p->grips[side] =
            has_position(&hands[side]) ? place_of(p, &hands[side]) : v3_make(0.48f * vrrigi_side_sign(side), 0.86f, 0);
    return VRRIG_OK;
}

static float distance_to_box(v3 place, v3 low, v3 high)
{
    return v3_distance(place, v3_min(v3_max(place, low), high));
}

// To the part of the arm between two shares of the way from shoulder to grip.
static float distance_to_arm(v3 place, v3 grip, float from, float to)
{
    const v3 shoulder = v3_make(0.11f, 0.87f, 0);
    const v3 nearest = v3_lerp(shoulder, grip, f_clamp(v3_along(place, shoulder, grip), from, to));
    const v3 away = v3_sub(place, nearest), across = v3_reject(away, v3_unit(v3_sub(grip, shoulder)));
    return sqrtf(v3_distance2(away, across) + f_square(f_max(v3_length(across) - ARM_RADIUS, 0)));
}

static float distance_to_zone(const player *p, vrrig_role role, v3 place)
{
    const vrrig_bone bone = (vrrig_bone)vrrig_role_bone(role);
    v3 grip = p->grips[VRRIGI_LEFT];
    if (vrrigi_bone_side(bone) == VRRIGI_RIGHT) {
        grip = v3_mul(p->grips[VRRIGI_RIGHT], v3_make(-1, 1, 1));
        place.x = -place.x;
    }
    switch (vrrigi_bone_left(bone)) {
    case VRRIG_BONE_LEFT_FOOT:
        return distance_to_box(place, v3_make(0.04f, 0, -0.08f), v3_make(0.2f, 0.1f, 0.14f));
    case VRRIG_BONE_LEFT_LOWER_LEG:
        return distance_to_box(place, v3_make(0.04f, 0.16f, -0.08f), v3_make(0.17f, 0.27f, 0.08f));
    case VRRIG_BONE_LEFT_UPPER_LEG:
        return distance_to_box(place, v3_make(0.04f, 0.33f, -0.08f), v3_make(0.14f, 0.46f, 0.08f));
    case VRRIG_BONE_HIPS:
        return distance_to_box(place, v3_make(-0.11f, 0.53f, -0.11f), v3_make(0.11f, 0.65f, 0.12f));
    case VRRIG_BONE_LEFT_UPPER_ARM:
        return distance_to_arm(place, grip, 0.15f, 0.44f);
    case VRRIG_BONE_LEFT_LOWER_ARM:
        return distance_to_arm(place, grip, 0.53f, 0.9f);
    default:
        return distance_to_box(place, v3_make(-0.05f, 0.72f, -0.11f), v3_make(0.05f, 0.86f, 0.12f));
    }
}

static uint32_t count_bits(uint32_t bits)
{
    uint32_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

// The cheapest matching, by dynamic programming over the sets of straps that the first so many trackers have taken.
static float match(const matching *m, uint32_t *straps)
{
    float total[1 << STRAP_COUNT], best = INFINITY;
    uint8_t last[1 << STRAP_COUNT] = {0};
    uint32_t best_set = 0;
    total[0] = 0;
    for (uint32_t set = 1; set < 1 << STRAP_COUNT; set++) {
        const uint32_t used = count_bits(set);
        total[set] = INFINITY;
        for (uint32_t strap = 0; strap < STRAP_COUNT && used <= m->count; strap++) {
            const float cost = set >> strap & 1 ? total[set ^ 1u << strap] + m->costs[used - 1][strap] : INFINITY;
            if (cost < total[set]) {
                total[set] = cost;
                last[set] = (uint8_t)strap;
            }
        }
        if (used == m->count && total[set] < best) {
            best = total[set];
            best_set = set;
        }
    }
    for (uint32_t i = m->count; i-- > 0; best_set ^= 1u << last[best_set])
        straps[i] = last[best_set];
    return best;
}

static vrrig_result measure(const player *p, const vrrig_tracker *known, const vrrig_tracker *trackers, matching *m,
                            vrrig_error *error)
{
    for (uint32_t i = 0; i < m->count; i++) {
        if (!has_position(&trackers[i]))
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "tracker %u is not tracked", i);
        float nearest = INFINITY;
        for (uint32_t strap = 0; strap < STRAP_COUNT; strap++) {
            const float distance = distance_to_zone(p, FIRST_STRAP + strap, place_of(p, &trackers[i]));
            const bool is_taken = vrrigi_tracker_clean(&known[FIRST_STRAP + strap]).flags != 0;
            m->costs[i][strap] = is_taken ? INFINITY : f_square(distance);
            nearest = f_min(distance, nearest);
        }
        if (nearest > FARTHEST_FROM_ZONE)
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE,
                               "tracker %u is not on the body: it is %.2f m from where any tracker is worn", i,
                               (double)(nearest * p->eye_height));
    }
    return VRRIG_OK;
}

// Each tracker must be near its zone, and every matching that gives it another role must be clearly worse.
static vrrig_result check_matching(matching *m, const uint32_t *straps, float best, vrrig_error *error)
{
    for (uint32_t i = 0; i < m->count; i++)
        if (m->costs[i][straps[i]] > f_square(FARTHEST_FROM_ZONE))
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "tracker %u is worn where another one already is", i);
    for (uint32_t i = 0; i < m->count; i++) {
        uint32_t others[STRAP_COUNT];
        const float cost = m->costs[i][straps[i]];
        m->costs[i][straps[i]] = INFINITY;
        if (match(m, others) < best + LEAST_MARGIN)
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE,
                               "tracker %u could be %s or %s; move it, or stand with the feet further apart", i,
                               vrrig_role_name(FIRST_STRAP + straps[i]), vrrig_role_name(FIRST_STRAP + others[i]));
        m->costs[i][straps[i]] = cost;
    }
    return VRRIG_OK;
}

vrrig_result vrrig_roles_assign(const vrrig_tracker *known, const vrrig_tracker *trackers, uint32_t count,
                                vrrig_role *out, vrrig_error *error)
{
    if (count == 0)
        return VRRIG_OK;
    VRRIGI_REQUIRE(error, known);
    VRRIGI_REQUIRE(error, trackers);
    VRRIGI_REQUIRE(error, out);
    uint32_t free_roles = 0;
    for (vrrig_role role = FIRST_STRAP; role < VRRIG_ROLE_COUNT; role++)
        free_roles += vrrigi_tracker_clean(&known[role]).flags == 0;
    if (count > free_roles)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "there are %u trackers for %u roles", count, free_roles);

    player p;
    matching m = {.count = count};
    uint32_t straps[STRAP_COUNT];
    VRRIGI_TRY(find_player(known, &p, error));
    VRRIGI_TRY(measure(&p, known, trackers, &m, error));
    const float best = match(&m, straps);
    VRRIGI_TRY(check_matching(&m, straps, best, error));
    for (uint32_t i = 0; i < count; i++)
        out[i] = FIRST_STRAP + straps[i];
    return VRRIG_OK;
}
