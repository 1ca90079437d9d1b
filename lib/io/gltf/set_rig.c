// Replacing an asset's rig, while whatever can go on working does.
#include "io/gltf/animation.h"
#include "io/gltf/carry.h"
#include "io/gltf/prune.h"
#include "io/gltf/skinning.h"
#include "io/gltf/vrm_carry.h"
#include "io/gltf/vrm_humanoid.h"

// An animation whose skin would stray further than this part of the mesh's size is dropped rather than garbled.
#define FURTHEST_STRAY 0.03f

typedef struct rig_edit {
    vrrigi_gltf *gltf;
    vrrigi_gltf_scene *scene; // as it was; it knows only the old nodes
    const vrrig_skeleton *old, *skeleton;
    int32_t *sources;
    int32_t *nodes;     // of each new joint
    bool *changed;      // for each new joint: its node's transform means something else now
    int32_t *new_joint; // of each old node
    bool *dropped;      // for each old node: it was a joint, and nothing needs it any more
    float tolerance;
    vrrigi_carrier carrier;
} rig_edit;

static bool has_changed(const rig_edit *e, uint32_t joint)
{
    const int32_t source = e->sources[joint], parent = e->skeleton->parents[joint];
    if (source < 0 || e->carrier.is_foreign || (parent >= 0 && e->sources[parent] < 0))
        return true;
    bool same = (parent < 0 ? VRRIG_NONE : e->sources[parent]) == e->old->parents[source] &&
                vrrigi_matrices_agree(e->skeleton->bind[joint], e->old->bind[source], INFINITY);
    for (vrrigi_path path = 0; path < VRRIGI_PATH_COUNT; path++)
        same &= vrrigi_path_agrees(&e->skeleton->rest[joint], &e->old->rest[source], path, 0);
    return !same;
}

static vrrig_result assign_nodes(rig_edit *e)
{
    vrrigi_job *job = e->gltf->job;
    VRRIGI_SCRATCH(job, e->nodes, e->skeleton->joint_count);
    VRRIGI_SCRATCH(job, e->changed, e->skeleton->joint_count);
    VRRIGI_SCRATCH(job, e->new_joint, e->scene->node_count);
    for (uint32_t n = 0; n < e->scene->node_count; n++)
        e->new_joint[n] = VRRIG_NONE;
    for (uint32_t j = 0; j < e->skeleton->joint_count; j++) {
        const char *name = e->skeleton->names[j];
        e->changed[j] = has_changed(e, j);
        if (e->sources[j] < 0) {
            e->nodes[j] = vrrigi_node_add(e->gltf, name);
            continue;
        }
        e->nodes[j] = e->scene->armature.nodes[e->sources[j]];
        e->new_joint[e->nodes[j]] = (int32_t)j;
        if (strcmp(name, e->old->names[e->sources[j]]) != 0)
            vrrigi_gltf_set(e->gltf, e->scene->nodes[e->nodes[j]].json, "name", vrrigi_gltf_name(e->gltf, name));
    }
    return vrrigi_gltf_result(e->gltf);
}

// glTF wants one root above a skin's joints, so a skeleton with several gets a node that holds them.
static int32_t find_holder(const rig_edit *e)
{
    if (e->old && e->scene->nodes[e->scene->armature.nodes[0]].parent >= 0)
        return e->scene->nodes[e->scene->armature.nodes[0]].parent;
    uint32_t roots = 0;
    for (uint32_t j = 0; j < e->skeleton->joint_count; j++)
        roots += e->skeleton->parents[j] < 0;
    if (roots == 1)
        return VRRIG_NONE;
    const int32_t holder = vrrigi_node_add(e->gltf, VRRIGI_TOP_NODE_NAME);
    vrrigi_node_move(e->gltf, holder, VRRIGI_DETACHED, VRRIG_NONE);
    return holder;
}

static void place_joints(const rig_edit *e)
{
    const int32_t holder = find_holder(e);
    for (uint32_t j = 0; j < e->skeleton->joint_count; j++) {
        const vrrigi_node *old = e->sources[j] >= 0 ? &e->scene->nodes[e->nodes[j]] : NULL;
        const int32_t parent = e->skeleton->parents[j];
        const bool attached = old && (old->parent >= 0 || old->shown);
        vrrigi_node_move(e->gltf, e->nodes[j], attached ? old->parent : VRRIGI_DETACHED,
                         parent >= 0 ? e->nodes[parent] : holder);
        if (e->changed[j])
            vrrigi_node_write_local(e->gltf, e->nodes[j], &e->skeleton->rest[j]);
    }
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        e->gltf->provenance.is_reposed |= e->skeleton->humanoid[bone] >= 0 && e->changed[e->skeleton->humanoid[bone]];
}

static vrrig_result find_dropped(rig_edit *e)
{
    bool *needed;
    VRRIGI_SCRATCH(e->gltf->job, needed, vrrigi_gltf_count(e->gltf, "nodes"));
    VRRIGI_SCRATCH(e->gltf->job, e->dropped, e->scene->node_count);
    vrrigi_gltf_mark_needed_nodes(e->gltf, needed);
    for (uint32_t n = 0; n < e->scene->node_count; n++) {
        const vrrigi_node *node = &e->scene->nodes[n];
        e->dropped[n] = node->joint >= 0 && e->new_joint[n] < 0 && !needed[n] && !vrrigi_node_holds_something(node);
    }
    return VRRIG_OK;
}

// What hung on a joint that has moved or gone stays where it is in the world. Flags the nodes whose channels are void.
static vrrig_result place_others(const rig_edit *e, bool *released)
{
    const vrrigi_gltf_scene *scene = e->scene;
    int32_t *survivors; // the nearest node, at or above each, that stays
    VRRIGI_SCRATCH(e->gltf->job, survivors, scene->node_count);
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const int32_t n = (int32_t)scene->order[i];
        const vrrigi_node *node = &scene->nodes[n];
        const int32_t parent = node->parent >= 0 ? survivors[node->parent] : VRRIG_NONE;
        survivors[n] = e->dropped[n] ? parent : n;
        if (e->new_joint[n] >= 0) {
            released[n] = e->changed[e->new_joint[n]];
            continue;
        }
        vrrigi_node_move(e->gltf, n, node->parent, e->dropped[n] ? VRRIGI_DETACHED : parent);
        const m4 before = node->parent >= 0 ? scene->nodes[node->parent].bind : m4_identity();
        const m4 after = parent < 0                  ? m4_identity()
                         : e->new_joint[parent] >= 0 ? e->skeleton->bind[e->new_joint[parent]]
                                                     : scene->nodes[parent].bind;
        released[n] = e->dropped[n] || !vrrigi_matrices_agree(after, before, e->tolerance);
        if (released[n] && !e->dropped[n]) {
            const vrrig_transform local = m4_to_transform(m4_mul(m4_inverse(after), node->bind));
            vrrigi_node_write_local(e->gltf, n, &local);
        }
    }
    return vrrigi_gltf_result(e->gltf);
}

// What became of the animations.
typedef struct tally {
    uint32_t carried, dropped;
    const char *first_dropped;
    float stray;    // the furthest among those that were carried to foreign joints
    bool lost_keys; // of nodes that no joint continues
    uint8_t *masks; // scratch, for each old node
} tally;

static bool needs_carrying(const rig_edit *e, const json_t *animation, const bool *released, tally *t)
{
    bool any_changed = false, moves_joints = false;
    memset(t->masks, 0, e->scene->node_count);
    vrrigi_animation_mark(animation, e->scene->node_count, t->masks);
    for (uint32_t j = 0; j < e->skeleton->joint_count; j++)
        any_changed |= e->changed[j] && e->carrier.leaders[j] >= 0;
    for (uint32_t n = 0; n < e->scene->node_count; n++) {
        moves_joints |= t->masks[n] && e->scene->nodes[n].joint >= 0;
        t->lost_keys |= t->masks[n] && released[n] && e->new_joint[n] < 0;
    }
    return any_changed && moves_joints;
}

static vrrig_result carry_animation(const rig_edit *e, int32_t index, const bool *released, tally *t)
{
    vrrigi_gltf *gltf = e->gltf;
    json_t *animation = vrrigi_gltf_item(gltf, "animations", index);
    vrrig_clip *clip, *carried = NULL;
    float stray = 0;
    if (needs_carrying(e, animation, released, t)) {
        VRRIGI_TRY(vrrigi_animation_read(e->scene, index, &clip));
        const uint64_t pose_size = (uint64_t)e->skeleton->joint_count * sizeof(vrrig_transform);
        VRRIGI_TRY(vrrigi_gltf_spend(gltf, clip->frame_count * pose_size, "frames"));
        VRRIGI_TRY(vrrigi_carry_clip(gltf->job, &e->carrier, clip, &carried));
        if (e->carrier.is_foreign)
            VRRIGI_TRY(vrrigi_carry_measure(gltf->job, &e->carrier, clip, carried, &stray));
    }
    const bool was_empty = !json_object_get(animation, "channels"), is_garbled = !(stray <= FURTHEST_STRAY);
    vrrigi_animation_release(gltf, animation, e->scene->node_count, released);
    if (carried && !is_garbled) {
        const vrrigi_rigged_nodes armature = {e->skeleton, e->nodes};
        VRRIGI_TRY(vrrigi_animation_write(gltf, animation, armature, carried, e->changed));
        t->stray = f_max(t->stray, stray);
    }
    if (is_garbled || (!was_empty && !json_object_get(animation, "channels")))
        t->first_dropped = t->dropped++ ? t->first_dropped : vrrigi_json_text(animation, "name");
    else
        t->carried += carried != NULL;
    return vrrigi_gltf_result(gltf);
}

static void report(const rig_edit *e, const tally *t)
{
    vrrigi_job *job = e->gltf->job;
    if (t->dropped > 0)
        vrrigi_warn(job, "%u of its animations, such as \"%.60s\", cannot be played by the new rig, and were dropped",
                    t->dropped, t->first_dropped);
    if (t->carried > 0 && e->carrier.is_foreign)
        vrrigi_warn(job,
                    "%u of its animations were carried over to the new joints, and keep the skin within %.1f%% of "
                    "its size on average",
                    t->carried, 100 * (double)t->stray);
    else if (t->lost_keys && t->dropped < vrrigi_gltf_count(e->gltf, "animations"))
        vrrigi_warn(job,
                    "its animations were carried over, but for the keys of nodes that the new rig has no joint for");
}

static vrrig_result carry_animations(const rig_edit *e, const bool *released)
{
    vrrigi_gltf *gltf = e->gltf;
    tally t = {0};
    VRRIGI_SCRATCH(gltf->job, t.masks, e->scene->node_count);
    for (int32_t a = 0; a < (int32_t)vrrigi_gltf_count(gltf, "animations"); a++) {
        const uint64_t mark = vrrigi_scratch_mark(gltf->job);
        VRRIGI_TRY(vrrigi_progress_pause(gltf->job));
        VRRIGI_TRY(carry_animation(e, a, released, &t));
        vrrigi_scratch_rewind(gltf->job, mark);
    }
    report(e, &t);
    return VRRIG_OK;
}

static vrrig_result carry_offsets(const rig_edit *e)
{
    if (!e->old)
        return VRRIG_OK;
    m4 *changes;
    VRRIGI_SCRATCH(e->gltf->job, changes, e->scene->node_count);
    for (uint32_t n = 0; n < e->scene->node_count; n++) {
        const int32_t joint = e->new_joint[n];
        const bool moved =
            joint >= 0 && !vrrigi_matrices_agree(e->skeleton->bind[joint], e->scene->nodes[n].bind, e->tolerance);
        changes[n] = moved ? m4_mul(m4_inverse(e->skeleton->bind[joint]), e->scene->nodes[n].bind) : m4_identity();
    }
    const int32_t head = e->old->humanoid[VRRIG_BONE_HEAD];
    vrrigi_vrm_carry_offsets(e->gltf, changes, e->scene->node_count,
                             head == VRRIG_NONE ? head : e->scene->armature.nodes[head]);
    return VRRIG_OK;
}

static vrrig_result remove_dropped(const rig_edit *e)
{
    VRRIGI_TRY(vrrigi_gltf_result(e->gltf));
    const uint32_t count = vrrigi_gltf_count(e->gltf, "nodes");
    bool *kept;
    int32_t *new_indices;
    VRRIGI_SCRATCH(e->gltf->job, kept, count);
    VRRIGI_SCRATCH(e->gltf->job, new_indices, count);
    for (uint32_t n = 0; n < count; n++)
        kept[n] = n >= e->scene->node_count || !e->dropped[n];
    VRRIGI_TRY(vrrigi_gltf_prune_nodes(e->gltf, kept, new_indices));
    for (uint32_t j = 0; j < e->skeleton->joint_count; j++)
        e->nodes[j] = new_indices[e->nodes[j]];
    return VRRIG_OK;
}

vrrig_result vrrigi_document_set_rig(vrrigi_job *job, const vrrigi_document *old, const vrrig_skeleton *skeleton,
                                     const vrrig_weights *weights, const int32_t *sources, vrrigi_document **out)
{
    vrrigi_gltf gltf;
    vrrigi_gltf_scene scene;
    rig_edit e = {.gltf = &gltf, .scene = &scene, .old = old->armature.skeleton, .skeleton = skeleton};
    e.tolerance = vrrigi_tolerance_of(skeleton->positions, skeleton->joint_count);
    VRRIGI_TRY(vrrigi_carry_match(job, e.old, skeleton, sources, &e.sources));
    VRRIGI_TRY(vrrigi_document_edit(job, old, &gltf, &scene));
    gltf.provenance.allowance.real_size += (uint64_t)skeleton->joint_count * sizeof(m4);
    e.carrier = (vrrigi_carrier){old->mesh, e.old, skeleton, old->weights, weights, e.sources, false};
    if (!sources && vrrigi_gltf_count(&gltf, "animations") > 0)
        VRRIGI_TRY(vrrigi_carrier_find_leaders(job, &e.carrier));
    VRRIGI_TRY(assign_nodes(&e));

    const vrrigi_rigged_nodes armature = {skeleton, e.nodes};
    bool *skinned, *released;
    VRRIGI_TRY(vrrigi_skinning_choose(&scene, old, weights, e.sources, &skinned));
    VRRIGI_TRY(vrrigi_skinning_write(&scene, &(vrrigi_skinning){armature, weights, NULL, skinned}));

    VRRIGI_SCRATCH(job, released, scene.node_count);
    VRRIGI_TRY(find_dropped(&e));
    place_joints(&e);
    VRRIGI_TRY(place_others(&e, released));
    VRRIGI_TRY(carry_animations(&e, released));
    VRRIGI_TRY(carry_offsets(&e));
    vrrigi_vrm_write_humanoid(&gltf, armature);
    VRRIGI_TRY(remove_dropped(&e));
    return vrrigi_document_commit(&gltf, armature, out);
}
