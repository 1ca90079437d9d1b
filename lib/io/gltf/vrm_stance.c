#include "io/gltf/vrm_stance.h"

#include "io/gltf/stature.h"
#include "io/gltf/vrm_humanoid.h"

#include <vrrig/motion.h>

// A joint's axes may be this far from the model's, and count as the same.
#define AXIS_ROUNDING 0.005f

// Takes every joint's scale, and unless asked its rotation, into the vertices.
static vrrig_result bake(vrrigi_job *job, bool keeps_turns, vrrigi_document **document)
{
    const vrrig_skeleton *old = (*document)->armature.skeleton;
    vrrig_transform *rest;
    int32_t *sources;
    VRRIGI_SCRATCH(job, rest, old->joint_count);
    VRRIGI_SCRATCH(job, sources, old->joint_count);
    for (uint32_t j = 0; j < old->joint_count; j++) {
        const int32_t parent = old->parents[j];
        const quat above = parent >= 0 && keeps_turns ? m4_rotation(old->bind[parent]) : QUAT_IDENTITY;
        const quat own = keeps_turns ? m4_rotation(old->bind[j]) : QUAT_IDENTITY;
        const v3 offset = v3_sub(old->positions[j], parent >= 0 ? old->positions[parent] : V3_ZERO);
        rest[j] = transform_make(quat_unrotate(above, offset), quat_mul(quat_inverse(above), own));
        sources[j] = (int32_t)j;
    }
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(old);
    vrrig_skeleton *baked;
    desc.rest = rest;
    VRRIGI_TRY(vrrigi_skeleton_create(job, &desc, &baked));
    return vrrigi_document_set_rig(job, *document, baked, (*document)->weights, sources, document);
}

static bool has_model_axes(m4 m)
{
    return v3_distance(m4_column(m, 0), V3_X) < AXIS_ROUNDING && v3_distance(m4_column(m, 1), V3_Y) < AXIS_ROUNDING &&
           v3_distance(m4_column(m, 2), V3_Z) < AXIS_ROUNDING;
}

static bool all_have_model_axes(const vrrig_skeleton *skeleton)
{
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        if (skeleton->humanoid[bone] >= 0 && !has_model_axes(skeleton->bind[skeleton->humanoid[bone]]))
            return false;
    return true;
}

vrrig_result vrrigi_vrm_stand(vrrigi_job *job, bool is_new, vrrigi_document **document)
{
    vrrig_stature stature;
    quat turn;
    VRRIGI_TRY(vrrigi_stature_measure(job, *document, &stature, &turn));
    const bool turns = quat_angle(turn) >= VRRIGI_SLIGHT_TURN;
    const bool scales = is_new && !(*document)->provenance.is_sized && stature.likely_height != stature.height;
    if (!turns && !scales)
        return VRRIG_OK;
    if (turns)
        vrrigi_warn(job, "the avatar was turned to %s", stature.is_upright ? "face +Z" : "stand upright");
    if (scales)
        vrrigi_warn(job, "the avatar was %.4g units tall, and was scaled to %.2f m", (double)stature.height,
                    (double)stature.likely_height);
    const bool keeps_turns = !all_have_model_axes((*document)->armature.skeleton);
    VRRIGI_TRY(vrrigi_document_transform(job, *document, turns ? turn : QUAT_IDENTITY,
                                         scales ? stature.likely_height / stature.height : 1, document));
    return bake(job, keeps_turns, document);
}

// `places` has the left shoulder and hand, and then the right.
static bool arms_are_out(const v3 places[4], float facing)
{
    return v3_angle(v3_sub(places[1], places[0]), v3_scale(V3_X, facing)) < VRRIGI_SLIGHT_TURN &&
           v3_angle(v3_sub(places[3], places[2]), v3_scale(V3_X, -facing)) < VRRIGI_SLIGHT_TURN;
}

typedef struct survey {
    bool nodes_in_t_pose, rest_in_t_pose, is_normalised;
} survey;

static vrrig_result take_survey(vrrigi_job *job, const vrrigi_document *document, survey *out)
{
    static const vrrig_bone ends[4] = {VRRIG_BONE_LEFT_UPPER_ARM, VRRIG_BONE_LEFT_HAND, VRRIG_BONE_RIGHT_UPPER_ARM,
                                       VRRIG_BONE_RIGHT_HAND};
    const vrrigi_rigged_nodes armature = document->armature;
    vrrigi_gltf gltf = vrrigi_document_view(job, document);
    vrrigi_gltf_scene scene;
    VRRIGI_TRY(vrrigi_gltf_scene_read_nodes(&gltf, &scene));
    v3 posed[4], resting[4];
    for (int i = 0; i < 4; i++) {
        const int32_t joint = armature.skeleton->humanoid[ends[i]];
        posed[i] = m4_position(scene.nodes[armature.nodes[joint]].world);
        resting[i] = armature.skeleton->positions[joint];
    }
    const float facing = vrrigi_vrm_facing(gltf.root);
    *out = (survey){arms_are_out(posed, facing), arms_are_out(resting, facing), true};
    for (uint32_t j = 0; j < armature.skeleton->joint_count; j++)
        out->is_normalised &= !armature.skeleton->deforms[j] || has_model_axes(scene.nodes[armature.nodes[j]].world);
    return VRRIG_OK;
}

vrrig_result vrrigi_vrm_check_t_pose(vrrigi_job *job, const vrrigi_document *document, bool *out)
{
    survey s;
    VRRIGI_TRY(take_survey(job, document, &s));
    *out = s.nodes_in_t_pose;
    return VRRIG_OK;
}

static vrrig_result get_backward_t_pose(const vrrig_skeleton *skeleton, vrrig_transform *pose, vrrig_error *error)
{
    const quat half_turn = quat_make(0, 1, 0, 0);
    VRRIGI_TRY(vrrig_skeleton_get_t_pose(skeleton, pose, skeleton->joint_count, error));
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        if (skeleton->parents[j] != VRRIG_NONE)
            continue;
        v3_store(pose[j].position, quat_rotate(half_turn, v3_load(pose[j].position)));
        quat_store(pose[j].rotation, quat_mul(half_turn, quat_load(pose[j].rotation)));
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_vrm_normalise_old(vrrigi_job *job, vrrigi_document **document)
{
    const vrrig_skeleton *skeleton = (*document)->armature.skeleton;
    survey s;
    VRRIGI_TRY(take_survey(job, *document, &s));
    if (s.nodes_in_t_pose && s.is_normalised)
        return VRRIG_OK;
    vrrig_transform *pose;
    VRRIGI_SCRATCH(job, pose, skeleton->joint_count);
    memcpy(pose, skeleton->rest, skeleton->joint_count * sizeof *pose);
    if (!s.rest_in_t_pose) {
        VRRIGI_TRY(get_backward_t_pose(skeleton, pose, job->error));
        vrrigi_warn(job, "VRM 0.x must rest in a T-pose, so the mesh was put into one");
    }
    if (!s.is_normalised)
        vrrigi_warn(job, "VRM 0.x forbids turned and scaled joints, so they were given the model's axes");
    VRRIGI_TRY(vrrigi_document_set_rest_pose(job, *document, pose, document));
    return bake(job, false, document);
}
