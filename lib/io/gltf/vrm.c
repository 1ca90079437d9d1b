#include "io/gltf/vrm.h"

#include "io/gltf/animation.h"
#include "io/gltf/vrm_humanoid.h"
#include "io/gltf/vrm_stance.h"
#include "io/gltf/vrm_view.h"
#include "skeleton/twist_joints.h"

#include <vrrig/motion.h>

#define CONSTRAINT "VRMC_node_constraint"

// A roll constraint turns about one of its node's own axes, which must be this near to the bone.
#define ROLL_AXIS_COSINE 0.999f

// Which of a joint's axes lies nearest to a direction, and how near.
static int nearest_axis(m4 bind, v3 direction, float *out_cosine)
{
    int nearest = 0;
    *out_cosine = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float cosine = fabsf(v3_dot(v3_unit(m4_column(bind, axis)), direction));
        if (cosine > *out_cosine) {
            *out_cosine = cosine;
            nearest = axis;
        }
    }
    return nearest;
}

// A forearm twist joint that has no constraint yet.
typedef struct roll {
    int32_t joint, hand;
    v3 direction; // of the forearm
    float share;
} roll;

#define MAX_ROLLS (2 * VRRIGI_TWIST_JOINTS_PER_BONE)

// An upper arm's twist joints turn against their source, which a roll constraint cannot say.
static uint32_t find_rolls(const vrrigi_gltf *gltf, vrrigi_rigged_nodes armature, roll out[MAX_ROLLS])
{
    const vrrig_skeleton *skeleton = armature.skeleton;
    vrrigi_twist_bone bones[VRRIGI_TWIST_BONE_COUNT];
    vrrigi_twist_joints_find(skeleton, bones);
    uint32_t count = 0;
    for (const vrrigi_twist_bone *bone = bones; bone < bones + VRRIGI_TWIST_BONE_COUNT; bone++) {
        const bool is_forearm = bone->bone == VRRIG_BONE_LEFT_LOWER_ARM || bone->bone == VRRIG_BONE_RIGHT_LOWER_ARM;
        for (uint32_t i = 0; i < bone->count && is_forearm; i++) {
            const int32_t joint = bone->joints[i];
            // A twist joint above the hand would add its roll to the hand's.
            if (vrrigi_json_at(vrrigi_gltf_item(gltf, "nodes", armature.nodes[joint]), "extensions/" CONSTRAINT) ||
                vrrigi_skeleton_is_under(skeleton, bone->end, joint))
                continue;
            float share = bone->along[i];
            for (uint32_t k = 0; k < i; k++)
                share -= skeleton->parents[joint] == bone->joints[k] ? bone->along[k] : 0;
            const v3 direction = v3_unit(v3_sub(skeleton->positions[bone->end], skeleton->positions[bone->start]));
            out[count++] = (roll){joint, bone->end, direction, f_clamp(share, 0, 1)};
        }
    }
    return count;
}

static void add_constraint(vrrigi_gltf *gltf, vrrigi_rigged_nodes armature, const roll *r)
{
    float cosine;
    const char axis[2] = {"XYZ"[nearest_axis(armature.skeleton->bind[r->joint], r->direction, &cosine)]};
    json_t *node = vrrigi_gltf_item(gltf, "nodes", armature.nodes[r->joint]);
    vrrigi_gltf_set(gltf, vrrigi_gltf_object(gltf, node, "extensions"), CONSTRAINT,
                    json_pack("{sss{s{sisssf}}}", "specVersion", "1.0", "constraint", "roll", "source",
                              armature.nodes[r->hand], "rollAxis", axis, "weight", (double)r->share));
    vrrigi_gltf_use_extension(gltf, CONSTRAINT);
}

// Turns a joint's axes so that one lies along the forearm, and returns whether that was needed.
static bool align_axes(const roll *r, m4 *bind)
{
    float cosine;
    const v3 axis = m4_column(*bind, nearest_axis(*bind, r->direction, &cosine));
    if (cosine >= ROLL_AXIS_COSINE)
        return false;
    const quat turn = quat_between(axis, v3_dot(axis, r->direction) < 0 ? v3_negate(r->direction) : r->direction);
    for (int column = 0; column < 3; column++)
        v3_store(bind->raw[column], quat_rotate(turn, m4_column(*bind, column)));
    return true;
}

static vrrig_result align_twist_joints(vrrigi_job *job, const roll *rolls, uint32_t roll_count,
                                       vrrigi_document **document)
{
    const vrrig_skeleton *skeleton = (*document)->armature.skeleton;
    m4 *binds;
    bool *turned, any = false;
    vrrig_transform *rest;
    VRRIGI_SCRATCH(job, binds, skeleton->joint_count);
    VRRIGI_SCRATCH(job, turned, skeleton->joint_count);
    VRRIGI_SCRATCH(job, rest, skeleton->joint_count);
    memcpy(binds, skeleton->bind, skeleton->joint_count * sizeof *binds);
    for (const roll *r = rolls; r < rolls + roll_count; r++)
        any |= turned[r->joint] = align_axes(r, &binds[r->joint]);
    if (!any)
        return VRRIG_OK;
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const int32_t parent = skeleton->parents[j];
        const bool affected = parent >= 0 && (turned[j] || turned[parent]);
        rest[j] = affected ? m4_to_transform(m4_mul(m4_inverse(binds[parent]), binds[j])) : skeleton->rest[j];
    }
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(skeleton);
    vrrig_skeleton *aligned;
    desc.rest = rest;
    VRRIGI_TRY(vrrigi_skeleton_create(job, &desc, &aligned));
    return vrrigi_document_set_rig(job, *document, aligned, (*document)->weights, NULL, document);
}

// The licence's own defaults apply, which allow others nothing: granting more is for the author.
static void add_extension(vrrigi_gltf *gltf, const char *title, const char *author)
{
    json_t *vrm = vrrigi_gltf_object(gltf, vrrigi_gltf_object(gltf, gltf->root, "extensions"), "VRMC_vrm");
    vrrigi_gltf_set(gltf, vrm, "specVersion", json_string("1.0"));
    json_t *meta = vrrigi_gltf_object(gltf, vrm, "meta");
    vrrigi_gltf_set(gltf, meta, "name", vrrigi_gltf_name(gltf, title && *title ? title : "Avatar"));
    vrrigi_gltf_append(gltf, meta, "authors", vrrigi_gltf_name(gltf, author && *author ? author : "Unknown"));
    vrrigi_gltf_set(gltf, meta, "licenseUrl", json_string("https://vrm.dev/licenses/1.0/"));
    vrrigi_gltf_object(gltf, vrrigi_gltf_object(gltf, vrm, "humanoid"), "humanBones");
    vrrigi_gltf_use_extension(gltf, "VRMC_vrm");
}

// VRM's T-pose is that of the nodes, so the vertices and the bind pose can stay as they are.
static vrrig_result pose_nodes(const vrrigi_gltf_scene *scene)
{
    const vrrig_skeleton *skeleton = scene->armature.skeleton;
    vrrig_transform *pose;
    VRRIGI_SCRATCH(scene->gltf->job, pose, skeleton->joint_count);
    VRRIGI_TRY(vrrig_skeleton_get_t_pose(skeleton, pose, skeleton->joint_count, scene->gltf->job->error));
    return vrrigi_gltf_scene_pose(scene, pose);
}

static vrrig_result make_avatar(const vrrigi_gltf_scene *scene, const char *title, const char *author)
{
    add_extension(scene->gltf, title, author);
    vrrigi_vrm_write_humanoid(scene->gltf, scene->armature);
    return vrrigi_vrm_write_gaze(scene->gltf, scene->armature.skeleton);
}

vrrig_result vrrigi_vrm_finish(vrrigi_job *job, vrrigi_document *document, const char *title, const char *author,
                               vrrigi_gltf *out)
{
    const float facing = vrrigi_vrm_facing(document->root);
    if (facing < 0) {
        VRRIGI_TRY(vrrigi_vrm_normalise_old(job, &document));
        *out = vrrigi_document_view(job, document);
        return VRRIG_OK;
    }
    // An author's own T-pose stays for as long as no edit has touched it.
    bool keeps_pose = false;
    if (facing > 0 && !document->provenance.is_reposed)
        VRRIGI_TRY(vrrigi_vrm_check_t_pose(job, document, &keeps_pose));
    if (facing > 0 && !keeps_pose)
        VRRIGI_TRY(vrrigi_vrm_stand(job, false, &document));

    roll rolls[MAX_ROLLS];
    *out = vrrigi_document_view(job, document);
    const uint32_t roll_count = find_rolls(out, document->armature, rolls);
    vrrigi_gltf_scene scene;
    VRRIGI_TRY(align_twist_joints(job, rolls, roll_count, &document));
    VRRIGI_TRY(vrrigi_document_edit(job, document, out, &scene));
    if (!keeps_pose || document->provenance.is_reposed)
        VRRIGI_TRY(pose_nodes(&scene));
    if (facing == 0)
        VRRIGI_TRY(make_avatar(&scene, title, author));
    for (uint32_t i = 0; i < roll_count; i++)
        add_constraint(out, document->armature, &rolls[i]);
    return vrrigi_gltf_result(out);
}
