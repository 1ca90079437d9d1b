// Clothes and hair are often exported each with its own copy of the body's skeleton, which nothing would then move.
#include "geometry/groups.h"
#include "geometry/sets.h"
#include "io/gltf/animation.h"
#include "io/gltf/document.h"
#include "io/gltf/vrm_humanoid.h"

// A copy lies within this part of the skeleton's size from its original.
#define SAME_PLACE 0.02f

typedef enum kinship {
    OTHER,
    BODY, // a joint of the main skins, or one above such a joint
    COPY
} kinship;

typedef struct merger {
    vrrigi_job *job;
    vrrigi_gltf_scene scene;
    const vrrig_skeleton *old;
    uint8_t *kinships;
    int32_t *originals; // of each copy; VRRIG_NONE for one that only served other copies
    int32_t *places;    // of each joint in the new skeleton; for a copy, its original's
    uint32_t copy_count;
} merger;

// Joints that share a skin are one family. The body's has the most joints; of equals, one that is animated or mapped.
static vrrig_result find_body(merger *m, bool *out_has_others)
{
    const vrrigi_gltf_scene *scene = &m->scene;
    const uint32_t count = m->old->joint_count;
    uint32_t *families, *scores, best = 0, family_count = 0;
    uint8_t *animated;
    VRRIGI_SCRATCH(m->job, families, count);
    VRRIGI_SCRATCH(m->job, scores, count);
    VRRIGI_SCRATCH(m->job, animated, scene->node_count);
    sets_init(families, count);
    for (const vrrigi_skin *s = scene->skins; s < scene->skins + vrrigi_gltf_count(scene->gltf, "skins"); s++)
        for (uint32_t i = 1; i < s->joint_count; i++)
            sets_join(families, (uint32_t)scene->nodes[s->nodes[0]].joint, (uint32_t)scene->nodes[s->nodes[i]].joint);
    for (int32_t a = 0; a < (int32_t)vrrigi_gltf_count(scene->gltf, "animations"); a++)
        vrrigi_animation_mark(vrrigi_gltf_item(scene->gltf, "animations", a), scene->node_count, animated);
    for (uint32_t j = 0; j < count; j++) {
        const uint32_t family = sets_find(families, j);
        const bool is_hips = (int32_t)j == m->old->humanoid[VRRIG_BONE_HIPS];
        family_count += m->old->deforms[j] && family == j;
        if (m->old->deforms[j])
            scores[family] += 1 + (animated[scene->armature.nodes[j]] ? 2 : 0) +
                              (is_hips ? (vrrigi_gltf_is_vrm(scene->gltf) ? 3 * count : 1) : 0);
        best = scores[family] > scores[best] ? family : best;
    }
    for (uint32_t j = count; j-- > 0;) {
        m->kinships[j] = sets_find(families, j) == best ? BODY : m->kinships[j];
        if (m->kinships[j] == BODY && m->old->parents[j] >= 0)
            m->kinships[m->old->parents[j]] = BODY;
    }
    *out_has_others = family_count > 1;
    return VRRIG_OK;
}

// Without what exporters add to tell copies apart: "mixamorig1:Head", "Head.001" and "Head_057" are all "Head".
static vrrig_result number_stem(vrrigi_job *job, const char *name, vrrigi_numbering *stems, uint32_t *out)
{
    for (const char *at = name; *at; at++)
        name = *at == ':' || *at == '|' ? at + 1 : name;
    size_t length = strlen(name);
    for (size_t end = length; end > 1 && strchr("0123456789._", name[end - 1]); end--)
        length = name[end - 1] == '.' || name[end - 1] == '_' ? end - 1 : length;
    char *stem;
    VRRIGI_SCRATCH(job, stem, length + 1);
    memcpy(stem, name, length);
    stem[length] = '\0';
    return vrrigi_number_name(job, stems, stem, out);
}

// Moving a joint into the scene or out of it would change which meshes are seen.
static bool is_shown(const merger *m, uint32_t joint)
{
    return m->scene.nodes[m->scene.armature.nodes[joint]].shown;
}

// A twin that only starts where the body's joint does, beside it or below it, is a strand of its own.
static bool is_twin(const merger *m, uint32_t joint, uint32_t body_joint)
{
    const int32_t parent = m->old->parents[joint];
    const bool is_adjacent = parent >= 0 && (parent == m->old->parents[body_joint] || parent == (int32_t)body_joint);
    return m->kinships[body_joint] == BODY && is_shown(m, joint) && is_shown(m, body_joint) &&
           (!is_adjacent || (int32_t)body_joint == m->old->humanoid[VRRIG_BONE_HIPS]);
}

static vrrig_result find_copies(merger *m)
{
    const vrrig_skeleton *old = m->old;
    vrrigi_numbering stems = {0};
    vrrigi_groups namesakes;
    uint32_t *stem_of;
    float size = 0;
    VRRIGI_SCRATCH(m->job, stem_of, old->joint_count);
    for (uint32_t j = 0; j < old->joint_count; j++) {
        VRRIGI_TRY(number_stem(m->job, old->names[j], &stems, &stem_of[j]));
        size = f_max(size, m->kinships[j] == BODY ? v3_distance(old->positions[j], old->positions[0]) : 0);
    }
    VRRIGI_TRY(vrrigi_groups_build(m->job, stem_of, old->joint_count, stems.count, &namesakes));
    for (uint32_t j = 0; j < old->joint_count; j++) {
        m->originals[j] = VRRIG_NONE;
        if (m->kinships[j] == BODY || !old->deforms[j])
            continue;
        const uint32_t *start = &namesakes.starts[stem_of[j]];
        float nearest = SAME_PLACE * size;
        VRRIGI_TRY(vrrigi_gltf_spend(m->scene.gltf, start[1] - start[0], "skins"));
        for (uint32_t k = start[0]; k < start[1]; k++) {
            const uint32_t other = namesakes.members[k];
            const float distance = v3_distance(old->positions[j], old->positions[other]);
            if (distance <= nearest && is_twin(m, j, other)) {
                nearest = distance;
                m->originals[j] = (int32_t)other;
                m->kinships[j] = COPY;
            }
        }
        m->copy_count += m->kinships[j] == COPY;
    }
    return VRRIG_OK;
}

// The ends of copies, and the nodes above them, go too unless they lead to a joint that stays.
static vrrig_result find_leavings(const merger *m)
{
    const vrrig_skeleton *old = m->old;
    bool *is_needed, *touches_copy;
    VRRIGI_SCRATCH(m->job, is_needed, old->joint_count);
    VRRIGI_SCRATCH(m->job, touches_copy, old->joint_count);
    for (uint32_t j = old->joint_count; j-- > 0;) {
        const int32_t parent = old->parents[j];
        is_needed[j] = m->kinships[j] != COPY && (is_needed[j] || old->deforms[j]);
        touches_copy[j] |= m->kinships[j] == COPY;
        if (parent >= 0) {
            is_needed[parent] |= is_needed[j];
            touches_copy[parent] |= touches_copy[j];
        }
    }
    for (uint32_t j = 0; j < old->joint_count; j++) {
        const int32_t parent = old->parents[j];
        if (!is_needed[j] && (touches_copy[j] || (parent >= 0 && m->kinships[parent] == COPY)))
            m->kinships[j] = COPY;
    }
    return VRRIG_OK;
}

// The body comes first, since what hung on a copy now hangs on the body.
static uint32_t order_joints(const merger *m, int32_t *sources)
{
    const vrrig_skeleton *old = m->old;
    uint32_t count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t j = 0; j < old->joint_count; j++) {
            if (m->kinships[j] != (pass == 0 ? BODY : OTHER))
                continue;
            m->places[j] = (int32_t)count;
            sources[count++] = (int32_t)j;
        }
    }
    for (uint32_t j = 0; j < old->joint_count; j++)
        if (m->kinships[j] == COPY)
            m->places[j] = m->originals[j] >= 0 ? m->places[m->originals[j]] : VRRIG_NONE;
    return count;
}

static vrrig_result make_skeleton(const merger *m, const int32_t *sources, uint32_t count, vrrig_skeleton **out)
{
    const vrrig_skeleton *old = m->old;
    int32_t *parents, humanoid[VRRIG_BONE_COUNT];
    vrrig_transform *rest;
    const char **names;
    uint8_t *deforms;
    VRRIGI_SCRATCH(m->job, parents, count);
    VRRIGI_SCRATCH(m->job, rest, count);
    VRRIGI_SCRATCH(m->job, names, count);
    VRRIGI_SCRATCH(m->job, deforms, count);
    for (uint32_t j = 0; j < count; j++) {
        const int32_t source = sources[j], above = old->parents[source];
        parents[j] = above >= 0 ? m->places[above] : VRRIG_NONE;
        const m4 parent_bind = parents[j] >= 0 ? old->bind[sources[parents[j]]] : m4_identity();
        const bool is_moved = above >= 0 && m->kinships[above] == COPY;
        rest[j] = is_moved ? m4_to_transform(m4_mul(m4_inverse(parent_bind), old->bind[source])) : old->rest[source];
        names[j] = old->names[source];
        deforms[j] = old->deforms[source];
    }
    for (uint32_t j = 0; j < old->joint_count; j++)
        if (m->originals[j] >= 0)
            deforms[m->places[j]] = 1;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        humanoid[bone] = old->humanoid[bone] >= 0 ? m->places[old->humanoid[bone]] : VRRIG_NONE;
    const vrrig_skeleton_desc desc = {
        sizeof desc, count, parents, rest, names, deforms, vrrigi_gltf_is_vrm(m->scene.gltf) ? humanoid : NULL};
    return vrrigi_skeleton_create(m->job, &desc, out);
}

static vrrig_result move_weights(const merger *m, const vrrig_weights *old, uint32_t joint_count, vrrig_weights **out)
{
    VRRIGI_TRY(vrrigi_weights_allocate(m->job, old->vertex_count, joint_count, old->influences, out));
    for (uint32_t v = 0; v < old->vertex_count; v++) {
        vrrigi_influence own[VRRIG_MAX_INFLUENCES];
        const uint32_t count = vrrigi_weights_get(old, v, own);
        for (uint32_t i = 0; i < count; i++)
            own[i].joint = (uint32_t)m->places[own[i].joint];
        vrrigi_weights_set(*out, v, own, count);
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_document_merge_armatures(vrrigi_job *job, vrrigi_document *old, vrrigi_document **out)
{
    vrrigi_gltf gltf = vrrigi_document_view(job, old);
    merger m = {.job = job, .old = old->armature.skeleton};
    bool has_others;
    *out = old;
    if (!m.old || vrrigi_gltf_count(&gltf, "skins") < 2)
        return VRRIG_OK;
    VRRIGI_TRY(vrrigi_gltf_scene_read(&gltf, old->armature, &m.scene));
    VRRIGI_SCRATCH(job, m.kinships, m.old->joint_count);
    VRRIGI_SCRATCH(job, m.originals, m.old->joint_count);
    VRRIGI_SCRATCH(job, m.places, m.old->joint_count);
    VRRIGI_TRY(find_body(&m, &has_others));
    if (has_others)
        VRRIGI_TRY(find_copies(&m));
    if (m.copy_count == 0)
        return VRRIG_OK;

    int32_t *sources;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights = NULL;
    VRRIGI_TRY(find_leavings(&m));
    VRRIGI_SCRATCH(job, sources, m.old->joint_count);
    VRRIGI_TRY(make_skeleton(&m, sources, order_joints(&m, sources), &skeleton));
    if (old->weights)
        VRRIGI_TRY(move_weights(&m, old->weights, skeleton->joint_count, &weights));
    vrrigi_warn(job, "parts had their own copies of %u of the body's joints, and now follow the body's", m.copy_count);
    return vrrigi_document_set_rig(job, old, skeleton, weights, sources, out);
}
