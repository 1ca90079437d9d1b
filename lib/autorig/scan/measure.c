#include "autorig/scan/measure.h"

#define KILOGRAMS_A_CUBIC_METRE 1000

// Of the leg's length: how far skin may slide past a tape.
#define SLIDE 0.12f

// A convex outline's length is pi times its mean width (Cauchy), and a taut tape is the convex outline.
#define WIDTHS 24

static const struct {
    vrrig_measure measure;
    vrrig_bone limb;  // the hips stand for the trunk
    float share;      // of the way along it
    uint32_t regions; // of the trunk that it goes round
} placings[VRRIGI_TAPE_COUNT] = {
    {VRRIG_MEASURE_CHEST, VRRIG_BONE_HIPS, 0.72f, VRRIGI_TRUNK | VRRIGI_COLLAR},
    {VRRIG_MEASURE_WAIST, VRRIG_BONE_HIPS, 0.35f, VRRIGI_TRUNK | VRRIGI_THIGH},
    {VRRIG_MEASURE_HIPS, VRRIG_BONE_HIPS, 0, VRRIGI_TRUNK | VRRIGI_THIGH},
    {VRRIG_MEASURE_THIGH, VRRIG_BONE_LEFT_UPPER_LEG, 0.4f, 0},
    {VRRIG_MEASURE_THIGH, VRRIG_BONE_RIGHT_UPPER_LEG, 0.4f, 0},
    {VRRIG_MEASURE_UPPER_ARM, VRRIG_BONE_LEFT_UPPER_ARM, 0.6f, 0},
    {VRRIG_MEASURE_UPPER_ARM, VRRIG_BONE_RIGHT_UPPER_ARM, 0.6f, 0},
};

const char *vrrig_measure_name(vrrig_measure measure)
{
    static const char *const names[VRRIG_MEASURE_COUNT] = {
        "height", "weight", "chest", "waist", "hips", "thigh", "upper-arm", "arm-length", "leg-length", "shoulders"};
    return measure < VRRIG_MEASURE_COUNT ? names[measure] : NULL;
}

void vrrigi_build_set_bones(vrrigi_build *build, const vrrig_skeleton *skeleton, const v3 *joints)
{
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        build->bones[bone] = skeleton->humanoid[bone] == VRRIG_NONE ? V3_ZERO : joints[skeleton->humanoid[bone]];
}

static v3 between_sides(const v3 *bones, vrrig_bone left)
{
    return v3_lerp(bones[left], bones[vrrigi_bone_on(VRRIGI_RIGHT, left)], 0.5f);
}

static float mean_limb_length(const v3 *bones, vrrig_bone left)
{
    float sum = 0;
    for (int side = 0; side < 2; side++) {
        const v3 *limb = bones + vrrigi_bone_on(side, left);
        sum += v3_distance(limb[0], limb[1]) + v3_distance(limb[1], limb[2]);
    }
    return sum / 2;
}

typedef struct tape_plane {
    v3 centre, normal;
} tape_plane;

static tape_plane find_plane(const v3 *bones, size_t tape)
{
    const vrrig_bone limb = placings[tape].limb;
    const v3 from = limb == VRRIG_BONE_HIPS ? between_sides(bones, VRRIG_BONE_LEFT_UPPER_LEG) : bones[limb];
    const v3 to = limb == VRRIG_BONE_HIPS ? between_sides(bones, VRRIG_BONE_LEFT_UPPER_ARM) : bones[limb + 1];
    return (tape_plane){v3_lerp(from, to, placings[tape].share), v3_unit_or(v3_sub(to, from), V3_Y)};
}

static bool is_under_tape(size_t tape, vrrig_bone owner)
{
    const vrrig_bone limb = placings[tape].limb;
    return limb == VRRIG_BONE_HIPS ? placings[tape].regions & vrrigi_bone_region(owner) : owner == limb;
}

// Only counts while `ends` is NULL.
static uint32_t list_edges(const vrrigi_surface *skin, const uint8_t *owners, const v3 *bones, size_t tape,
                           uint32_t *ends)
{
    const tape_plane plane = find_plane(bones, tape);
    const float slide = SLIDE * mean_limb_length(bones, VRRIG_BONE_LEFT_UPPER_LEG);
    size_t count = 0;
    for (uint32_t v = 0; v < skin->vertex_count; v++) {
        const float here = v3_dot(v3_sub(skin->positions[v], plane.centre), plane.normal);
        if (!is_under_tape(tape, owners[v]))
            continue;
        for (uint32_t k = skin->neighbours.starts[v]; k < skin->neighbours.starts[v + 1]; k++) {
            const uint32_t other = skin->neighbours.members[k];
            const float there = v3_dot(v3_sub(skin->positions[other], plane.centre), plane.normal);
            if (f_min(here, there) > slide || f_max(here, there) < -slide ||
                (other < v && is_under_tape(tape, owners[other])))
                continue;
            if (ends) {
                ends[2 * count] = v;
                ends[2 * count + 1] = other;
            }
            count++;
        }
    }
    return (uint32_t)count;
}

vrrig_result vrrigi_tapes_lay(vrrigi_job *job, vrrigi_arena *arena, const vrrigi_surface *skin, const uint8_t *owners,
                              const vrrig_mesh *solid, const vrrigi_build *build, v3 up, vrrigi_tapes *out)
{
    *out = (vrrigi_tapes){.up = up, .metres = skin->size, .vertex_count = skin->vertex_count, .solid = solid};
    VRRIGI_SET(out->owners, vrrigi_allocate(job, arena, skin->vertex_count, 1));
    memcpy(out->owners, owners, skin->vertex_count);
    for (size_t tape = 0; tape < VRRIGI_TAPE_COUNT; tape++) {
        out->edge_counts[tape] = list_edges(skin, owners, build->bones, tape, NULL);
        VRRIGI_SET(out->ends[tape], vrrigi_allocate(job, arena, out->edge_counts[tape], 2 * sizeof(uint32_t)));
        list_edges(skin, owners, build->bones, tape, out->ends[tape]);
    }
    return VRRIG_OK;
}

static float read_girth(const vrrigi_tapes *tapes, const vrrigi_build *build, size_t tape)
{
    const tape_plane plane = find_plane(build->bones, tape);
    v3 ways[WIDTHS];
    float low[WIDTHS] = {0}, high[WIDTHS] = {0}, sum = 0;
    for (int i = 0; i < WIDTHS; i++)
        ways[i] = quat_rotate(quat_about(plane.normal, VRRIGI_PI * (float)i / WIDTHS), v3_perpendicular(plane.normal));
    for (size_t e = 0; e < tapes->edge_counts[tape]; e++) {
        const v3 a = v3_sub(build->skin[tapes->ends[tape][2 * e]], plane.centre);
        const v3 b = v3_sub(build->skin[tapes->ends[tape][2 * e + 1]], plane.centre);
        const float above_a = v3_dot(a, plane.normal), above_b = v3_dot(b, plane.normal);
        if ((above_a > 0) == (above_b > 0))
            continue;
        const v3 crossing = v3_lerp(a, b, above_a / (above_a - above_b));
        for (int i = 0; i < WIDTHS; i++) {
            low[i] = f_min(low[i], v3_dot(crossing, ways[i]));
            high[i] = f_max(high[i], v3_dot(crossing, ways[i]));
        }
    }
    for (int i = 0; i < WIDTHS; i++)
        sum += high[i] - low[i];
    return VRRIGI_PI * sum / WIDTHS;
}

// How far the skin reaches along a direction, leaving out the arms, which may be raised.
static float reach_along(const vrrigi_tapes *tapes, const v3 *skin, v3 way)
{
    float farthest = -1e9f;
    for (uint32_t v = 0; v < tapes->vertex_count; v++)
        if (v3_dot(skin[v], way) > farthest && vrrigi_bone_left(tapes->owners[v]) < VRRIG_BONE_LEFT_UPPER_ARM)
            farthest = v3_dot(skin[v], way);
    return farthest;
}

float vrrigi_tapes_floor(const vrrigi_tapes *tapes, const v3 *skin)
{
    return -reach_along(tapes, skin, v3_negate(tapes->up));
}

static float volume(const vrrig_mesh *mesh, const v3 *positions, v3 inside)
{
    double sum = 0;
    for (const uint32_t *t = mesh->indices; t < mesh->indices + (size_t)3 * mesh->triangle_count; t += 3) {
        const v3 a = positions[t[0]];
        sum += v3_dot(v3_sub(a, inside), v3_cross(v3_sub(positions[t[1]], a), v3_sub(positions[t[2]], a)));
    }
    return (float)(sum / 6);
}

void vrrigi_tapes_read(const vrrigi_tapes *tapes, const vrrigi_build *build, float *out)
{
    const v3 *bones = build->bones;
    memset(out, 0, VRRIG_MEASURE_COUNT * sizeof *out);
    out[VRRIG_MEASURE_HEIGHT] = reach_along(tapes, build->skin, tapes->up) - vrrigi_tapes_floor(tapes, build->skin);
    out[VRRIG_MEASURE_WEIGHT] = volume(tapes->solid, build->solid, between_sides(bones, VRRIG_BONE_LEFT_UPPER_LEG));
    for (size_t tape = 0; tape < VRRIGI_TAPE_COUNT; tape++)
        out[placings[tape].measure] +=
            read_girth(tapes, build, tape) / (placings[tape].limb == VRRIG_BONE_HIPS ? 1 : 2);
    out[VRRIG_MEASURE_ARM_LENGTH] = mean_limb_length(bones, VRRIG_BONE_LEFT_UPPER_ARM);
    out[VRRIG_MEASURE_LEG_LENGTH] = mean_limb_length(bones, VRRIG_BONE_LEFT_UPPER_LEG);
    out[VRRIG_MEASURE_SHOULDERS] = v3_distance(bones[VRRIG_BONE_LEFT_UPPER_ARM], bones[VRRIG_BONE_RIGHT_UPPER_ARM]);
    for (vrrig_measure m = 0; m < VRRIG_MEASURE_COUNT; m++)
        out[m] = f_max(out[m], 1e-6f) * tapes->metres;
    out[VRRIG_MEASURE_WEIGHT] *= f_square(tapes->metres) * KILOGRAMS_A_CUBIC_METRE;
}
