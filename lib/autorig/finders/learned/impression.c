#include "autorig/finders/learned/impression.h"

#define SIDE_COUNT 6
#define SURE_LOG_CHANCE (-0.1f)   // of one turn from the first three sides, which makes the opposite ones needless
#define LEAST_LOG_CHANCE (-12.0f) // one side that is sure and wrong does not outvote the rest

// A turn of the cube has its up along one of six directions, and its forward along one of the four that are left.
static uint32_t number_turn(const v3 *axes, v3 up, v3 forward)
{
    uint32_t axis = 0;
    for (uint32_t other = 1; other < 3; other++)
        axis = fabsf(v3_dot(axes[other], up)) > fabsf(v3_dot(axes[axis], up)) ? other : axis;
    const float next = v3_dot(axes[(axis + 1) % 3], forward), last = v3_dot(axes[(axis + 2) % 3], forward);
    const uint32_t heading = fabsf(next) > fabsf(last) ? next < 0 : 2u + (last < 0);
    return 8 * axis + 4u * (v3_dot(axes[axis], up) < 0) + heading;
}

static void read_turn(const v3 *axes, uint32_t turn, v3 *up, v3 *forward)
{
    *up = v3_scale(axes[turn / 8], turn & 4 ? -1.0f : 1.0f);
    *forward = v3_scale(axes[(turn / 8 + 1 + turn / 2 % 2) % 3], turn & 1 ? -1.0f : 1.0f);
}

static float highest_of(const float *scores, uint32_t count)
{
    float highest = scores[0];
    for (uint32_t i = 1; i < count; i++)
        highest = f_max(highest, scores[i]);
    return highest;
}

// The logarithm of the sum of the exponentials, which turns scores into logarithms of chances.
static float log_sum(const float *scores, uint32_t count)
{
    const float highest = highest_of(scores, count);
    float sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += expf(scores[i] - highest);
    return highest + logf(sum);
}

static vrrig_result add_glance(vrrigi_job *job, const vrrigi_networks *networks, const vrrigi_surface *surface,
                               uint32_t side, vrrigi_impression *sum)
{
    const v3 up = sum->axes[(side + 1) % 3], back = v3_scale(sum->axes[(side + 2) % 3], side / 3 ? -1.0f : 1.0f);
    const v3 axes[3] = {v3_cross(up, back), up, back};
    const vrrigi_camera camera =
        vrrigi_camera_frame(surface->positions, surface->vertex_count, axes, VRRIGI_WHOLE_MARGIN);
    vrrigi_image relief;
    const float *scores;
    vrrigi_triangles triangles;
    VRRIGI_TRY(vrrigi_surface_thin(job, surface, &triangles));
    VRRIGI_TRY(vrrigi_relief_draw(job, triangles, &camera, VRRIGI_GLANCE_SIDE, &relief));
    VRRIGI_TRY(vrrigi_glance(job, networks, relief, &scores));
    const float *kinds = scores + VRRIGI_TURN_COUNT;
    const float all_turns = log_sum(scores, VRRIGI_TURN_COUNT), all_kinds = log_sum(kinds, VRRIGI_KIND_COUNT);
    for (uint32_t turn = 0; turn < VRRIGI_TURN_COUNT; turn++) {
        v3 y, z;
        read_turn(axes, turn, &y, &z);
        sum->turns[number_turn(sum->axes, y, z)] += f_max(scores[turn] - all_turns, LEAST_LOG_CHANCE);
    }
    for (uint32_t kind = 0; kind < VRRIGI_KIND_COUNT; kind++)
        sum->kinds[kind] += expf(kinds[kind] - all_kinds);
    return VRRIG_OK;
}

vrrig_result vrrigi_impression_take(vrrigi_job *job, const vrrigi_networks *networks, const vrrigi_surface *surface,
                                    quat axes, vrrigi_impression *out)
{
    *out = (vrrigi_impression){.axes = {quat_rotate(axes, V3_X), quat_rotate(axes, V3_Y), quat_rotate(axes, V3_Z)}};
    const uint64_t mark = vrrigi_scratch_mark(job);
    uint32_t sides = 0;
    while (sides < SIDE_COUNT && !(sides == 3 && highest_of(out->turns, VRRIGI_TURN_COUNT) > 3 * SURE_LOG_CHANCE)) {
        VRRIGI_TRY(add_glance(job, networks, surface, sides++, out));
        vrrigi_scratch_rewind(job, mark);
    }
    for (uint32_t turn = 0; turn < VRRIGI_TURN_COUNT; turn++)
        out->turns[turn] /= (float)sides;
    for (uint32_t kind = 0; kind < VRRIGI_KIND_COUNT; kind++)
        out->kinds[kind] /= (float)sides;
    return VRRIG_OK;
}

vrrig_template vrrigi_impression_template(const vrrigi_impression *impression)
{
    const float *kinds = impression->kinds, other = kinds[VRRIGI_KIND_CREATURE] + kinds[VRRIGI_KIND_THING];
    if (other > f_max(kinds[VRRIGI_KIND_HUMANOID], kinds[VRRIGI_KIND_QUADRUPED]))
        return VRRIG_TEMPLATE_NONE;
    return kinds[VRRIGI_KIND_QUADRUPED] > kinds[VRRIGI_KIND_HUMANOID] ? VRRIG_TEMPLATE_QUADRUPED
                                                                      : VRRIG_TEMPLATE_HUMANOID;
}

float vrrigi_impression_of_turn(const vrrigi_impression *impression, quat turn)
{
    return impression->turns[number_turn(impression->axes, quat_rotate(turn, V3_Y), quat_rotate(turn, V3_Z))];
}
