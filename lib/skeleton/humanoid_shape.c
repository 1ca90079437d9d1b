#include "skeleton/humanoid_shape.h"

#include "skeleton/humanoid.h"

typedef struct figure {
    const vrrig_skeleton *skeleton;
    const v3 *at;
    int32_t count;
} figure;

// From the top down.
typedef struct limb {
    int32_t joints[3];
} limb;

static int32_t meeting(const figure *f, int32_t a, int32_t b)
{
    return vrrigi_skeleton_common_ancestor(f->skeleton, a, b);
}

// The deforming joint with the highest score above 0, or VRRIG_NONE.
static int32_t best_of(const figure *f, const float *scores)
{
    int32_t best = VRRIG_NONE;
    for (int32_t j = 0; j < f->count; j++)
        if (f->skeleton->deforms[j] && scores[j] > (best == VRRIG_NONE ? 0 : scores[best]))
            best = j;
    return best;
}

// The lowest joint on one side of the trunk.
static int32_t find_toe(const figure *f, int32_t crown, v3 outwards, float *scores)
{
    for (int32_t j = 0; j < f->count; j++) {
        const v3 offset = v3_sub(f->at[j], f->at[crown]);
        scores[j] = v3_dot(offset, outwards) > 0 ? -offset.y : 0;
    }
    return best_of(f, scores);
}

// The joint on one side that is farthest from where it leaves the trunk, above the hips.
static int32_t find_fingertip(const figure *f, int32_t crown, int32_t hips, v3 outwards, float *scores)
{
    for (int32_t j = 0; j < f->count; j++) {
        const int32_t fork = meeting(f, j, crown);
        const v3 reach = fork > hips ? v3_sub(f->at[j], f->at[fork]) : V3_ZERO;
        scores[j] = v3_dot(reach, outwards) > 0 ? v3_length(reach) : 0;
    }
    return best_of(f, scores);
}

// A limb's two bones are the neighbours whose shorter is the longest on the way from the trunk to the tip.
static bool find_limb(const figure *f, int32_t tip, int32_t fork, limb *out)
{
    const int32_t *parents = f->skeleton->parents;
    float longest = 0;
    for (int32_t end = tip; end > fork && parents[end] > fork && parents[parents[end]] > fork; end = parents[end]) {
        const int32_t middle = parents[end], start = parents[middle];
        const float shorter = f_min(v3_distance(f->at[start], f->at[middle]), v3_distance(f->at[middle], f->at[end]));
        if (shorter > longest) {
            longest = shorter;
            *out = (limb){{start, middle, end}};
        }
    }
    return longest > 0;
}

// Twins mirror each other about the line through the crown, whichever way the figure faces.
static bool are_twins(const figure *f, const limb pair[2], int32_t crown)
{
    const float tolerance = 0.15f * v3_distance(f->at[pair[0].joints[0]], f->at[pair[0].joints[2]]);
    for (int k = 0; k < 3; k++) {
        const v3 a = f->at[pair[0].joints[k]], b = f->at[pair[1].joints[k]];
        if (fabsf(a.y - b.y) > tolerance ||
            fabsf(v3_distance(a, f->at[crown]) - v3_distance(b, f->at[crown])) > tolerance)
            return false;
    }
    return !vrrigi_skeleton_is_under(f->skeleton, pair[0].joints[2], pair[1].joints[0]);
}

static void label_pair(const limb pair[2], vrrigi_part upper, bool swapped, vrrigi_joint_name *names)
{
    for (int side = 0; side < 2; side++) {
        for (int k = 0; k < 3; k++) {
            names[pair[side].joints[k]].part = (vrrigi_part)(upper + k);
            names[pair[side].joints[k]].side = side ^ swapped;
        }
    }
}

// The head is the second joint of the neck where there are as many; what follows it only marks the crown.
static int32_t find_head(const figure *f, int32_t crown, int32_t chest)
{
    const int32_t *parents = f->skeleton->parents;
    int32_t head = crown;
    while (parents[head] > chest && parents[parents[head]] > chest)
        head = parents[head];
    return head;
}

static void label_with(const figure *f, int32_t crown, v3 left, float *scores, vrrigi_joint_name *names)
{
    limb legs[2], arms[2];
    int32_t toes[2], chest = VRRIG_NONE;
    for (int side = 0; side < 2; side++) {
        const v3 outwards = side == VRRIGI_LEFT ? left : v3_negate(left);
        toes[side] = find_toe(f, crown, outwards, scores);
        const int32_t hips = meeting(f, toes[side], crown);
        if (hips == VRRIG_NONE || !find_limb(f, toes[side], hips, &legs[side]))
            return;
        // The trunk must stand over the legs, which sets a person apart from a horse.
        if (v3_unit(v3_sub(f->at[crown], f->at[legs[side].joints[0]])).y < 0.85f)
            return;

        const int32_t fingertip = find_fingertip(f, crown, hips, outwards, scores);
        chest = meeting(f, fingertip, crown);
        if (chest == VRRIG_NONE || chest == crown || !find_limb(f, fingertip, chest, &arms[side]))
            return;
    }
    if (!are_twins(f, legs, crown) || !are_twins(f, arms, crown))
        return;

    // Toes tell the front; without them it is taken to be glTF's.
    const v3 foot = v3_sub(f->at[toes[0]], f->at[legs[0].joints[2]]);
    const bool swapped = v3_dot(foot, v3_cross(left, V3_Y)) < 0;
    label_pair(legs, VRRIGI_PART_UPPER_LEG, swapped, names);
    label_pair(arms, VRRIGI_PART_UPPER_ARM, swapped, names);
    names[find_head(f, crown, chest)].part = VRRIGI_PART_HEAD;
}

vrrig_result vrrigi_humanoid_shape_label(vrrigi_job *job, const vrrig_skeleton *skeleton, vrrigi_joint_name *names)
{
    const figure f = {skeleton, skeleton->positions, (int32_t)skeleton->joint_count};
    v3 low = f.at[0], high = low;
    for (int32_t j = 0; j < f.count; j++) {
        low = v3_min(low, f.at[j]);
        high = v3_max(high, f.at[j]);
    }
    float *scores;
    VRRIGI_SCRATCH(job, scores, skeleton->joint_count);
    for (int32_t j = 0; j < f.count; j++)
        scores[j] = f.at[j].y - low.y;
    const int32_t crown = best_of(&f, scores);
    const v3 widest = high.x - low.x >= high.z - low.z ? V3_X : V3_Z;
    if (crown != VRRIG_NONE)
        label_with(&f, crown, widest, scores, names);
    vrrigi_scratch_free(job, scores);
    return VRRIG_OK;
}
