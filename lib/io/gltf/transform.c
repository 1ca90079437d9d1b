// Turning and scaling a whole scene at its top, which leaves its vertices and animations as they are.
#include "io/gltf/animation.h"
#include "io/gltf/document.h"
#include "io/gltf/vrm_carry.h"

typedef struct similarity {
    quat turn;
    float factor;
} similarity;

static vrrig_transform applied(similarity s, vrrig_transform t)
{
    v3_store(t.position, v3_scale(quat_rotate(s.turn, v3_load(t.position)), s.factor));
    quat_store(t.rotation, quat_mul(s.turn, quat_load(t.rotation)));
    v3_store(t.scale, v3_scale(v3_load(t.scale), s.factor));
    return t;
}

// A skinned mesh follows its joints, wherever its own node is.
static bool must_move(const vrrigi_node *node)
{
    return node->parent == VRRIG_NONE &&
           (node->joint >= 0 || (node->shown && !(node->skin >= 0 && vrrigi_node_is_leaf(node))));
}

// Roots can take the transform themselves if nothing else sets them, and no engine takes them for bones.
static vrrig_result roots_are_free(const vrrigi_gltf_scene *scene, bool *out)
{
    const vrrig_skeleton *skeleton = scene->armature.skeleton;
    uint8_t *animated;
    VRRIGI_SCRATCH(scene->gltf->job, animated, scene->node_count);
    for (uint32_t a = 0; a < vrrigi_gltf_count(scene->gltf, "animations"); a++)
        vrrigi_animation_mark(vrrigi_gltf_item(scene->gltf, "animations", (int32_t)a), scene->node_count, animated);
    *out = !skeleton || scene->nodes[scene->armature.nodes[0]].parent == VRRIG_NONE;
    for (uint32_t n = 0; n < scene->node_count; n++) {
        const int32_t joint = scene->nodes[n].joint;
        const bool is_bone =
            skeleton && joint >= 0 && (skeleton->deforms[joint] || joint == skeleton->humanoid[VRRIG_BONE_HIPS]);
        *out &= !must_move(&scene->nodes[n]) || !(animated[n] || is_bone);
    }
    return VRRIG_OK;
}

static vrrig_result move_roots(const vrrigi_gltf_scene *scene, similarity s, vrrigi_rigged_nodes *out)
{
    vrrigi_job *job = scene->gltf->job;
    for (int32_t n = 0; n < (int32_t)scene->node_count; n++) {
        const vrrig_transform local = applied(s, scene->nodes[n].local);
        if (must_move(&scene->nodes[n]))
            vrrigi_node_write_local(scene->gltf, n, &local);
    }
    *out = scene->armature;
    if (!out->skeleton)
        return VRRIG_OK;
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(out->skeleton);
    vrrig_transform *rest;
    VRRIGI_SCRATCH(job, rest, desc.joint_count);
    for (uint32_t j = 0; j < desc.joint_count; j++)
        rest[j] = desc.parents[j] < 0 ? applied(s, desc.rest[j]) : desc.rest[j];
    desc.rest = rest;
    return vrrigi_skeleton_create(job, &desc, (vrrig_skeleton **)&out->skeleton);
}

static vrrig_result prepend_joint(const vrrigi_gltf_scene *scene, int32_t node, const vrrig_transform *local,
                                  vrrigi_rigged_nodes *out)
{
    vrrigi_job *job = scene->gltf->job;
    const vrrig_skeleton *old = scene->armature.skeleton;
    const uint32_t count = old->joint_count + 1;
    int32_t *nodes, *parents, humanoid[VRRIG_BONE_COUNT];
    vrrig_transform *rest;
    const char **names;
    uint8_t *deforms;
    VRRIGI_SCRATCH(job, nodes, count);
    VRRIGI_SCRATCH(job, parents, count);
    VRRIGI_SCRATCH(job, rest, count);
    VRRIGI_SCRATCH(job, names, count);
    VRRIGI_SCRATCH(job, deforms, count);
    nodes[0] = node;
    parents[0] = VRRIG_NONE;
    rest[0] = *local;
    names[0] = vrrigi_json_text(vrrigi_gltf_item(scene->gltf, "nodes", node), "name");
    for (uint32_t j = 0; j < old->joint_count; j++) {
        nodes[j + 1] = scene->armature.nodes[j];
        parents[j + 1] = old->parents[j] + 1;
        rest[j + 1] = old->rest[j];
        names[j + 1] = old->names[j];
        deforms[j + 1] = old->deforms[j];
    }
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        humanoid[bone] = old->humanoid[bone] + (old->humanoid[bone] >= 0);
    const vrrig_skeleton_desc desc = {sizeof desc, count, parents, rest, names, deforms, humanoid};
    out->nodes = nodes;
    return vrrigi_skeleton_create(job, &desc, (vrrig_skeleton **)&out->skeleton);
}

static vrrig_result gather_roots(const vrrigi_gltf_scene *scene, similarity s, vrrigi_rigged_nodes *out)
{
    vrrigi_gltf *gltf = scene->gltf;
    int32_t top = scene->armature.skeleton ? scene->nodes[scene->armature.nodes[0]].parent : VRRIG_NONE;
    if (top < 0) {
        top = vrrigi_node_add(gltf, VRRIGI_TOP_NODE_NAME);
        vrrigi_node_move(gltf, top, VRRIGI_DETACHED, VRRIG_NONE);
    }
    for (int32_t n = 0; n < (int32_t)scene->node_count; n++)
        if (n != top && must_move(&scene->nodes[n]))
            vrrigi_node_move(gltf, n, VRRIG_NONE, top);
    const vrrig_transform local = applied(s, transform_make(V3_ZERO, QUAT_IDENTITY));
    vrrigi_node_write_local(gltf, top, &local);
    *out = scene->armature;
    return out->skeleton ? prepend_joint(scene, top, &local, out) : VRRIG_OK;
}

vrrig_result vrrigi_document_transform(vrrigi_job *job, const vrrigi_document *old, quat turn, float factor,
                                       vrrigi_document **out)
{
    const similarity s = {turn, factor};
    vrrigi_gltf gltf;
    vrrigi_gltf_scene scene;
    vrrigi_rigged_nodes armature;
    bool free_roots;
    VRRIGI_TRY(vrrigi_document_edit(job, old, &gltf, &scene));
    VRRIGI_TRY(roots_are_free(&scene, &free_roots));
    VRRIGI_TRY(free_roots ? move_roots(&scene, s, &armature) : gather_roots(&scene, s, &armature));
    gltf.provenance.is_reposed |= quat_angle(turn) > 0;
    if (factor != 1)
        vrrigi_vrm_scale_springs(&gltf, factor);
    return vrrigi_document_create(&gltf, armature, out);
}
