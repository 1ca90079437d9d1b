// Scoring the rigger against a character's own rig.
#include <vrrig/workflow.h>

#include "core/random.h"
#include "io/model/model.h"
#include "skeleton/humanoid.h"
#include "skin/weights.h"
#include "workflow/draft.h"
#include "workflow/rig.h"

// Of the size, for a good rig.
#define MEAN_LIMIT 0.03f
#define WORST_LIMIT 0.07f

#define POSE_COUNT 8
#define WIDEST_TURN RADIANS(43) // about each axis, either way: a standard deviation of 25 degrees
#define LIMB_COUNT 12

static vrrig_bone limb_bone(uint32_t index)
{
    return vrrigi_bone_on((int)(index / 6),
                          (index % 6 < 3 ? VRRIG_BONE_LEFT_UPPER_ARM : VRRIG_BONE_LEFT_UPPER_LEG) + index % 3);
}

static v3 bone_position(const vrrig_skeleton *skeleton, vrrig_bone bone)
{
    return skeleton->positions[skeleton->humanoid[bone]];
}

static void compare_limbs(const vrrig_skeleton *own, const vrrig_skeleton *found, float size, vrrig_rig_errors *errors)
{
    for (uint32_t i = 0; i < LIMB_COUNT; i++) {
        const float miss = v3_distance(bone_position(own, limb_bone(i)), bone_position(found, limb_bone(i))) / size;
        errors->limbs += miss / LIMB_COUNT;
        errors->worst = f_max(errors->worst, miss);
    }
    errors->good = errors->limbs <= MEAN_LIMIT && errors->worst <= WORST_LIMIT;
}

// To the nearest joint, since rigs differ in which of a finger's joints they have.
static float compare_fingers(const vrrig_skeleton *own, const vrrig_skeleton *found)
{
    float sum = 0, count = 0;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        if (vrrigi_bone_left(bone) < VRRIG_BONE_LEFT_THUMB_METACARPAL || own->humanoid[bone] == VRRIG_NONE)
            continue;
        float nearest = INFINITY;
        for (uint32_t j = 0; j < found->joint_count; j++)
            nearest = f_min(nearest, v3_distance(bone_position(own, bone), found->positions[j]));
        sum += nearest;
        count++;
    }
    return sum / f_max(count, 1);
}

// Takes a point at rest to its posed place.
typedef struct motion {
    quat turn;
    v3 shift;
} motion;

// The turns are about the model's axes at rest, so that they mean the same to any skeleton.
static void pose_limbs(const vrrig_skeleton *skeleton, const quat *turns, motion *out)
{
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const motion parent =
            skeleton->parents[j] == VRRIG_NONE ? (motion){QUAT_IDENTITY, V3_ZERO} : out[skeleton->parents[j]];
        quat turn = parent.turn;
        for (uint32_t i = 0; i < LIMB_COUNT; i++)
            turn = skeleton->humanoid[limb_bone(i)] == (int32_t)j ? quat_mul(turn, turns[i]) : turn;
        const v3 pivot = skeleton->positions[j];
        out[j] =
            (motion){turn, v3_sub(v3_add(quat_rotate(parent.turn, pivot), parent.shift), quat_rotate(turn, pivot))};
    }
}

static v3 skin_vertex(const vrrig_mesh *mesh, const vrrig_weights *weights, const motion *motions, uint32_t vertex)
{
    v3 place = V3_ZERO;
    for (size_t i = (size_t)vertex * weights->influences; i < (size_t)(vertex + 1) * weights->influences; i++) {
        const motion *m = &motions[weights->joints[i]];
        place =
            v3_add_scaled(place, v3_add(quat_rotate(m->turn, mesh->positions[vertex]), m->shift), weights->weights[i]);
    }
    return place;
}

static vrrig_result compare_skins(vrrigi_job *job, const vrrig_model *model, const vrrig_rig *rig, float *out)
{
    const vrrig_mesh *mesh = vrrig_model_mesh(model);
    motion *own, *found;
    float *gaps;
    VRRIGI_SCRATCH(job, own, vrrig_model_skeleton(model)->joint_count);
    VRRIGI_SCRATCH(job, found, vrrig_rig_skeleton(rig)->joint_count);
    VRRIGI_SCRATCH(job, gaps, mesh->vertex_count);
    vrrigi_random random = {1};
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        quat turns[LIMB_COUNT];
        for (uint32_t i = 0; i < LIMB_COUNT; i++) {
            v3 turn;
            for (int axis = 0; axis < 3; axis++)
                turn.raw[axis] = random_between(&random, -WIDEST_TURN, WIDEST_TURN);
            turns[i] = quat_exp(turn);
        }
        pose_limbs(vrrig_model_skeleton(model), turns, own);
        pose_limbs(vrrig_rig_skeleton(rig), turns, found);
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            gaps[v] += v3_distance(skin_vertex(mesh, vrrig_model_weights(model), own, v),
                                   skin_vertex(mesh, vrrig_rig_weights(rig), found, v));
    }
    double sum = 0, whole = 0;
    for (const uint32_t *t = mesh->indices; t < mesh->indices + (size_t)3 * mesh->triangle_count; t += 3) {
        const v3 corner = mesh->positions[t[0]];
        const double area =
            v3_length(v3_cross(v3_sub(mesh->positions[t[1]], corner), v3_sub(mesh->positions[t[2]], corner)));
        sum += area * (gaps[t[0]] + gaps[t[1]] + gaps[t[2]]) / (3 * POSE_COUNT);
        whole += area;
    }
    *out = whole > 0 ? (float)(sum / whole) : 0;
    return VRRIG_OK;
}

static vrrig_result evaluate(vrrigi_job *job, const vrrig_model *model, const vrrig_rig_desc *desc,
                             vrrig_rig_errors *out, uint32_t size, vrrig_rig **out_rig)
{
    VRRIGI_REQUIRE(job->error, out);
    if (!vrrig_model_mesh(model) || !vrrig_model_weights(model))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                           "the model has no rig to compare with; give a rigged one");
    vrrig_model *snapshot; // the callback may edit or destroy the model
    VRRIGI_TRY(vrrigi_draft_begin(job, model, &snapshot));
    model = snapshot;
    const vrrig_skeleton *own = vrrig_model_skeleton(model);
    vrrig_rig *rig;
    VRRIGI_TRY(vrrig_skeleton_check_humanoid(own, job->error));
    VRRIGI_TRY(vrrigi_model_find_rig(job, model, desc, &rig));
    VRRIGI_TRY(vrrig_skeleton_check_humanoid(vrrig_rig_skeleton(rig), job->error));

    const float longest = v3_largest(v3_sub(vrrig_model_mesh(model)->high, vrrig_model_mesh(model)->low));
    vrrig_rig_errors errors = {.fingers = compare_fingers(own, vrrig_rig_skeleton(rig)) / longest};
    compare_limbs(own, vrrig_rig_skeleton(rig), longest, &errors);
    if (vrrig_rig_weights(rig))
        VRRIGI_TRY(compare_skins(job, model, rig, &errors.posed));
    errors.posed /= longest;
    VRRIGI_TRY(vrrigi_progress(job, "comparing", 1));
    memset(out, 0, size);
    memcpy(out, &errors, u32_min(size, sizeof errors));
    if (out_rig)
        *out_rig = vrrigi_retain(rig);
    return VRRIG_OK;
}

vrrig_result vrrig_model_evaluate_rig(const vrrig_model *model, const vrrig_rig_desc *desc, vrrig_rig_errors *out,
                                      uint32_t size, vrrig_rig **out_rig, vrrig_error *error)
{
    vrrigi_job job;
    return VRRIGI_RUN_ON_MODEL(&job, model, error, evaluate(&job, model, desc, out, size, out_rig));
}
