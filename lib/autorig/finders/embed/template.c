#include "autorig/finders/embed/template.h"

// The penalties only ever ask for longer chains, so the template is made well smaller than the shape.
#define TEMPLATE_SIZE 0.58f

int32_t vrrigi_template_add(vrrigi_template *model, const char *name, int32_t parent, v3 position, uint32_t flags)
{
    model->joints[model->joint_count] = (vrrigi_template_joint){name, parent, position, flags, VRRIG_NONE, V3_ZERO};
    return (int32_t)model->joint_count++;
}

int32_t vrrigi_template_find(const vrrigi_template *model, const char *name)
{
    for (uint32_t j = 0; j < model->joint_count; j++)
        if (strcmp(model->joints[j].name, name) == 0)
            return (int32_t)j;
    return VRRIG_NONE;
}

static void normalise(vrrigi_template *model)
{
    v3 low = model->lifelike ? model->low : model->joints[0].position, high = model->lifelike ? model->high : low;
    for (uint32_t j = 0; j < model->joint_count; j++) {
        low = v3_min(low, model->joints[j].position);
        high = v3_max(high, model->joints[j].position);
    }
    const v3 centre = v3_lerp(low, high, 0.5f);
    const float scale = TEMPLATE_SIZE / f_max(v3_largest(v3_sub(high, low)), 1e-20f);
    for (uint32_t j = 0; j < model->joint_count; j++)
        model->joints[j].position = v3_scale(v3_sub(model->joints[j].position, centre), scale);
    model->high = v3_scale(v3_sub(high, centre), scale);
    model->low = v3_negate(model->high);
}

// Twins mirror each other, and hang from one joint or from twins.
static void pair_twins(vrrigi_template *model)
{
    vrrigi_template_joint *joints = model->joints;
    for (int32_t a = 1; a < (int32_t)model->joint_count; a++) {
        const v3 mirrored = v3_mul(joints[a].position, v3_make(-1, 1, 1));
        const int32_t parent = joints[a].parent;
        for (int32_t b = 1; b < a && joints[a].mirror == VRRIG_NONE; b++) {
            const bool akin = joints[b].parent == parent || joints[b].parent == joints[parent].mirror;
            if (akin && joints[b].mirror == VRRIG_NONE && v3_distance(joints[b].position, mirrored) < 0.01f) {
                joints[a].mirror = b;
                joints[b].mirror = a;
            }
        }
    }
}

// Fills in the chain that leads up from a key's joint to the key above it.
static void trace_chain(vrrigi_template *model, vrrigi_key *key, const int32_t *key_of)
{
    for (int32_t j = (int32_t)key->joint; j > 0 && key->parent == VRRIG_NONE; j = model->joints[j].parent) {
        key->bone_count++;
        key->length += v3_length(vrrigi_template_bone(model, (uint32_t)j));
        key->parent = key_of[model->joints[j].parent];
    }
    float left = 0;
    for (uint32_t i = key->bone_count, j = key->joint; i-- > 0; j = (uint32_t)model->joints[j].parent) {
        model->chain_joints[key->first + i] = j;
        model->fractions[key->first + i] = 1 - left / f_max(key->length, 1e-20f);
        left += v3_length(vrrigi_template_bone(model, j));
    }
}

vrrig_result vrrigi_template_finish(vrrigi_template *model, vrrig_error *error)
{
    normalise(model);
    pair_twins(model);
    uint32_t children[VRRIGI_MAX_TEMPLATE_JOINTS] = {0}, bones = 0;
    int32_t key_of[VRRIGI_MAX_TEMPLATE_JOINTS];
    for (uint32_t j = 1; j < model->joint_count; j++)
        children[model->joints[j].parent]++;
    model->key_count = 0;
    for (uint32_t j = 0; j < model->joint_count; j++) {
        const vrrigi_template_joint *joint = &model->joints[j];
        key_of[j] = VRRIG_NONE;
        if (j > 0 && children[j] == 1 && !(joint->flags & VRRIGI_JOINT_PINNED))
            continue;
        if (model->key_count == VRRIGI_MAX_KEYS)
            return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT, "the template has more than %d forks, tips and hints",
                               VRRIGI_MAX_KEYS);
        const bool after_twin = joint->mirror != VRRIG_NONE && (uint32_t)joint->mirror < j;
        vrrigi_key *key = &model->keys[model->key_count];
        *key =
            (vrrigi_key){j, VRRIG_NONE, after_twin ? key_of[joint->mirror] : VRRIG_NONE, children[j] == 0, bones, 0, 0};
        trace_chain(model, key, key_of);
        if (key->mirror != VRRIG_NONE && model->keys[key->mirror].bone_count != key->bone_count)
            key->mirror = VRRIG_NONE; // a hint has split one of the two chains
        bones += key->bone_count;
        key_of[j] = (int32_t)model->key_count++;
    }
    return VRRIG_OK;
}
