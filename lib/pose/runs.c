#include "pose/runs.h"

// A branch shorter than this share of the longest is a twig.
#define TWIG 0.15f

typedef struct growth {
    float reach; // along the longest way down from the joint
    uint32_t children, boughs;
    int32_t longest; // the child on that way
} growth;

static float bone_length(const vrrig_skeleton *skeleton, int32_t joint)
{
    return v3_distance(skeleton->positions[joint], skeleton->positions[skeleton->parents[joint]]);
}

// Gives the least reach of a bough.
static float measure(const vrrig_skeleton *skeleton, growth *tree)
{
    float longest = 0;
    for (int32_t joint = (int32_t)skeleton->joint_count - 1; joint >= 0; joint--) {
        longest = f_max(longest, tree[joint].reach);
        if (skeleton->parents[joint] == VRRIG_NONE)
            continue;
        growth *parent = &tree[skeleton->parents[joint]];
        const float reach = tree[joint].reach + bone_length(skeleton, joint);
        if (parent->children++ == 0 || reach >= parent->reach) {
            parent->reach = reach;
            parent->longest = joint;
        }
    }
    return TWIG * longest;
}

static bool is_bough(const vrrig_skeleton *skeleton, const growth *tree, int32_t joint, float least)
{
    return skeleton->parents[joint] != VRRIG_NONE && tree[joint].reach + bone_length(skeleton, joint) >= least;
}

vrrig_result vrrigi_runs_find(vrrigi_job *job, const vrrig_skeleton *skeleton, vrrig_chain runs[VRRIG_MAX_POSER_CHAINS],
                              uint32_t *out_count)
{
    const int32_t joint_count = (int32_t)skeleton->joint_count;
    growth *tree;
    VRRIGI_SCRATCH(job, tree, skeleton->joint_count);
    const float least = measure(skeleton, tree);
    for (int32_t joint = 0; joint < joint_count; joint++)
        if (is_bough(skeleton, tree, joint, least))
            tree[skeleton->parents[joint]].boughs++;

    *out_count = 0;
    for (int32_t top = 0; top < joint_count && *out_count < VRRIG_MAX_POSER_CHAINS; top++) {
        const int32_t parent = skeleton->parents[top];
        if (parent != VRRIG_NONE && !(tree[parent].boughs > 1 && is_bough(skeleton, tree, top, least)))
            continue;
        int32_t end = top;
        while (tree[end].boughs == 1 || (tree[end].boughs == 0 && tree[end].children == 1))
            end = tree[end].longest;
        const bool only_leads_to_the_body = parent == VRRIG_NONE && tree[end].boughs > 1;
        if (!only_leads_to_the_body && v3_distance2(skeleton->positions[top], skeleton->positions[end]) > 0)
            runs[(*out_count)++] = (vrrig_chain){(uint32_t)top, (uint32_t)end};
    }
    return VRRIG_OK;
}
