#include "io/gltf/vrm_springs.h"

#include "io/gltf/vrm_humanoid.h"
#include "io/gltf/vrm_values.h"

#define MOST_SPHERES 8 // that stand in for a capsule in 0.x, which has none

typedef struct writer {
    vrrigi_gltf *gltf;
    const int32_t *nodes; // of the joints
    const vrrig_springs_desc *desc;
    json_t *extension;
    bool is_old;
    int32_t first_collider; // in the file; in 0.x each is a group
    int32_t model_node;     // one that stands for model space, once there is one
    const vrrig_spring **on_joint;
} writer;

static int32_t node_of(writer *w, int32_t joint)
{
    if (joint >= 0)
        return w->nodes[joint];
    if (w->model_node == VRRIG_NONE) {
        w->model_node = vrrigi_node_add(w->gltf, "secondary");
        vrrigi_node_move(w->gltf, w->model_node, VRRIGI_DETACHED, VRRIG_NONE);
    }
    return w->model_node;
}

static json_t *new_collider(writer *w, const vrrig_capsule *capsule)
{
    const v3 start = v3_load(capsule->start), end = v3_load(capsule->end);
    json_t *shape =
        json_pack("{sosf}", "offset", vrrigi_vrm_new_vector(start, false), "radius", (double)capsule->radius);
    if (v3_distance2(start, end) > 0)
        vrrigi_gltf_set(w->gltf, shape, "tail", vrrigi_vrm_new_vector(end, false));
    return json_pack("{sis{so}}", "node", node_of(w, capsule->joint), "shape",
                     v3_distance2(start, end) > 0 ? "capsule" : "sphere", shape);
}

static json_t *old_collider(writer *w, const vrrig_capsule *capsule, float scale)
{
    const v3 start = v3_load(capsule->start), end = v3_load(capsule->end);
    const float gaps = v3_distance2(start, end) > 0
                           ? f_min(ceilf(scale * v3_distance(start, end) / capsule->radius), MOST_SPHERES - 1)
                           : 0;
    json_t *group = json_pack("{si}", "node", node_of(w, capsule->joint));
    for (int i = 0; i <= (int)gaps; i++) {
        const v3 at = v3_mul(v3_lerp(start, end, (float)i / f_max(gaps, 1)), VRRIGI_OLD_OFFSET_SIGNS);
        vrrigi_gltf_append(
            w->gltf, group, "colliders",
            json_pack("{sosf}", "offset", vrrigi_vrm_new_vector(at, true), "radius", (double)capsule->radius));
    }
    return group;
}

static void write_feel(const writer *w, const vrrig_spring *spring, json_t *settings)
{
    const v3 gravity = v3_load(spring->gravity);
    vrrigi_gltf_set(w->gltf, settings, w->is_old ? "stiffiness" : "stiffness", json_real(spring->stiffness));
    vrrigi_gltf_set(w->gltf, settings, "dragForce", json_real(spring->drag));
    vrrigi_gltf_set(w->gltf, settings, "hitRadius", json_real(spring->radius));
    vrrigi_gltf_set(w->gltf, settings, "gravityPower", json_real(v3_length(gravity)));
    vrrigi_gltf_set(w->gltf, settings, "gravityDir",
                    vrrigi_vrm_new_vector(v3_unit_or(gravity, v3_negate(V3_Y)), w->is_old));
}

static json_t *list_colliders(const writer *w, const vrrig_spring *spring)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < spring->contact_count; i++)
        vrrigi_gltf_push(w->gltf, list,
                         json_integer(w->first_collider + (int32_t)w->desc->contacts[spring->first_contact + i]));
    return list;
}

static void write_old_group(writer *w, const vrrig_spring *root)
{
    json_t *group = json_pack("{s[i]siso}", "bones", w->nodes[root->joint], "center",
                              root->center == VRRIG_NONE ? -1 : node_of(w, root->center), "colliderGroups",
                              list_colliders(w, root));
    write_feel(w, root, group);
    vrrigi_gltf_append(w->gltf, w->extension, "boneGroups", group);
}

// The spring that goes on from another in one chain, or NULL.
static const vrrig_spring *next_in_chain(const writer *w, const vrrig_spring *spring)
{
    const vrrig_spring *next = spring->tail_joint == VRRIG_NONE ? NULL : w->on_joint[spring->tail_joint];
    return next && next->center == spring->center && next->first_contact == spring->first_contact &&
                   next->contact_count == spring->contact_count
               ? next
               : NULL;
}

static int32_t tail_node(const writer *w, const vrrig_spring *spring)
{
    if (spring->tail_joint != VRRIG_NONE)
        return w->nodes[spring->tail_joint];
    const int32_t node = vrrigi_node_add(w->gltf, NULL);
    const vrrig_transform local = transform_make(v3_load(spring->tail), QUAT_IDENTITY);
    vrrigi_node_move(w->gltf, node, VRRIGI_DETACHED, w->nodes[spring->joint]);
    vrrigi_node_write_local(w->gltf, node, &local);
    return node;
}

// Chains that follow one another often meet the same colliders, and then share a group.
static int32_t group_for(const writer *w, const vrrig_spring *spring)
{
    json_t *groups = json_object_get(w->extension, "colliderGroups"),
           *group = json_pack("{so}", "colliders", list_colliders(w, spring));
    if (!json_equal(group, json_array_get(groups, json_array_size(groups) - 1)))
        return vrrigi_gltf_append(w->gltf, w->extension, "colliderGroups", group);
    json_decref(group);
    return (int32_t)json_array_size(groups) - 1;
}

static void write_chain(writer *w, const vrrig_spring *spring)
{
    json_t *chain = json_object();
    if (spring->center != VRRIG_NONE)
        vrrigi_gltf_set(w->gltf, chain, "center", json_integer(node_of(w, spring->center)));
    if (spring->contact_count > 0)
        vrrigi_gltf_append(w->gltf, chain, "colliderGroups", json_integer(group_for(w, spring)));
    for (const vrrig_spring *next = spring; next; next = next_in_chain(w, spring)) {
        spring = next;
        json_t *joint = json_pack("{si}", "node", w->nodes[spring->joint]);
        write_feel(w, spring, joint);
        vrrigi_gltf_append(w->gltf, chain, "joints", joint);
    }
    vrrigi_gltf_append(w->gltf, chain, "joints", json_pack("{si}", "node", tail_node(w, spring)));
    vrrigi_gltf_append(w->gltf, w->extension, "springs", chain);
}

static vrrig_result write_springs(writer *w, const vrrig_skeleton *skeleton)
{
    const char *list = w->is_old ? "colliderGroups" : "colliders";
    w->first_collider = (int32_t)json_array_size(json_object_get(w->extension, list));
    for (const vrrig_capsule *c = w->desc->colliders; c < w->desc->colliders + w->desc->collider_count; c++) {
        const float scale = c->joint == VRRIG_NONE ? 1 : v3_length(m4_column(skeleton->bind[c->joint], 0));
        vrrigi_gltf_append(w->gltf, w->extension, list, w->is_old ? old_collider(w, c, scale) : new_collider(w, c));
    }
    bool *written; // for each joint: a chain above it has taken it in
    VRRIGI_SCRATCH(w->gltf->job, written, skeleton->joint_count);
    VRRIGI_SCRATCH(w->gltf->job, w->on_joint, skeleton->joint_count);
    for (uint32_t i = 0; i < w->desc->spring_count; i++)
        w->on_joint[w->desc->springs[i].joint] = &w->desc->springs[i];
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const int32_t parent = skeleton->parents[j];
        written[j] |= w->is_old && parent != VRRIG_NONE && (written[parent] || w->on_joint[parent]);
        if (w->on_joint[j] && !written[j])
            (w->is_old ? write_old_group : write_chain)(w, w->on_joint[j]);
        if (w->on_joint[j] && next_in_chain(w, w->on_joint[j]))
            written[w->on_joint[j]->tail_joint] = true;
    }
    return vrrigi_gltf_result(w->gltf);
}

vrrig_result vrrigi_document_add_springs(vrrigi_job *job, const vrrigi_document *old, const vrrig_springs *springs,
                                         bool replaces, vrrigi_document **out)
{
    vrrigi_gltf gltf;
    vrrigi_gltf_scene scene;
    VRRIGI_TRY(vrrigi_document_edit(job, old, &gltf, &scene));
    writer w = {&gltf, old->armature.nodes, &springs->desc, .is_old = vrrigi_vrm_facing(gltf.root) < 0,
                .model_node = VRRIG_NONE};
    if (replaces) {
        json_object_del(vrrigi_json_at(gltf.root, "extensions/VRM"), "secondaryAnimation");
        vrrigi_json_remove_extension(gltf.root, VRRIGI_SPRINGS);
        vrrigi_gltf_drop_extension(&gltf, VRRIGI_SPRINGS);
    }
    if (w.is_old) {
        w.extension = vrrigi_gltf_object(&gltf, vrrigi_json_at(gltf.root, "extensions/VRM"), "secondaryAnimation");
    } else if (springs->desc.spring_count + springs->desc.collider_count > 0) {
        w.extension = vrrigi_gltf_object(&gltf, vrrigi_gltf_object(&gltf, gltf.root, "extensions"), VRRIGI_SPRINGS);
        vrrigi_gltf_set(&gltf, w.extension, "specVersion", json_string("1.0"));
        vrrigi_gltf_use_extension(&gltf, VRRIGI_SPRINGS);
    }
    VRRIGI_TRY(write_springs(&w, old->armature.skeleton));
    return vrrigi_document_commit(&gltf, old->armature, out);
}
