// Recovers the bind pose. A skin states it only relative to the mesh, and exporters disagree on where that stands: at
// the origin, at its node, or in a space of quantised coordinates. The nodes may be in any other pose.
#include "io/gltf/accessor.h"
#include "io/gltf/scene.h"

// How much a placement may scale the skeleton, against its nodes, and still be believed.
#define SCALE_AGREEMENT 1.25f

typedef struct binding {
    vrrigi_gltf_scene *scene;
    vrrigi_skin *skin;
    m4 *inverse_binds;
    m4 *in_mesh;     // their inverses: each joint in the mesh's own space
    bool any_bound;  // then only the bound joints count
    uint32_t anchor; // a joint that counts, with none above it that does
    float tolerance;
} binding;

static const vrrigi_node *node_of(const binding *b, uint32_t joint)
{
    return &b->scene->nodes[b->skin->nodes[joint]];
}

static m4 target_of(const binding *b, uint32_t joint)
{
    return node_of(b, joint)->bound ? node_of(b, joint)->bind : node_of(b, joint)->world;
}

static bool counts(const binding *b, uint32_t joint)
{
    return !b->any_bound || node_of(b, joint)->bound;
}

static bool fits(const binding *b, m4 placement)
{
    for (uint32_t j = 0; j < b->skin->joint_count; j++)
        if (counts(b, j) && !vrrigi_matrices_agree(m4_mul(placement, b->in_mesh[j]), target_of(b, j), b->tolerance))
            return false;
    return true;
}

static float misfit(const binding *b, m4 placement)
{
    float sum = 0;
    for (uint32_t j = 0; j < b->skin->joint_count; j++)
        sum += v3_distance(m4_point(placement, m4_position(b->in_mesh[j])), m4_position(target_of(b, j)));
    return sum;
}

// Returns whether every joint that counts is where the placement puts it.
static bool choose_placement(const binding *b, m4 mesh_world, m4 *out)
{
    const m4 at_anchor = m4_mul(target_of(b, b->anchor), b->inverse_binds[b->anchor]);
    const m4 candidates[] = {m4_identity(), mesh_world, at_anchor};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(candidates); i++) {
        *out = candidates[i];
        if (fits(b, *out))
            return true;
    }
    // The nodes are posed. The anchor's placement has the right size, but leans as the hips do.
    float best = INFINITY;
    for (size_t i = 0; i < 2 && !b->any_bound; i++) {
        const float scale = cbrtf(m4_determinant(candidates[i]) / m4_determinant(at_anchor));
        const bool believable = !isfinite(scale) || (scale < SCALE_AGREEMENT && scale > 1 / SCALE_AGREEMENT);
        if (believable && misfit(b, candidates[i]) < best) {
            best = misfit(b, candidates[i]);
            *out = candidates[i];
        }
    }
    return false;
}

static vrrig_result read_inverse_binds(binding *b, const json_t *reference)
{
    vrrigi_gltf *gltf = b->scene->gltf;
    uint32_t count = 0;
    float *values;
    VRRIGI_TRY(vrrigi_accessor_floats(gltf, reference, 16, &count, &values));
    if (count < b->skin->joint_count)
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "it has %u joints, but %u inverse bind matrices",
                           b->skin->joint_count, count);
    for (uint32_t j = 0; j < b->skin->joint_count; j++) {
        const m4 m = m4_load(values + 16 * (size_t)j);
        b->inverse_binds[j] = m4_from_columns(m4_column(m, 0), m4_column(m, 1), m4_column(m, 2), m4_position(m));
        b->in_mesh[j] = m4_inverse(b->inverse_binds[j]);
        float inverse[16];
        m4_store(inverse, b->in_mesh[j]);
        if (!f_all_finite(inverse, 16))
            return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA,
                               "the inverse bind matrix of joint \"%.60s\" is NaN, infinite or flat",
                               vrrigi_json_text(node_of(b, j)->json, "name"));
    }
    vrrigi_scratch_free(gltf->job, values);
    return VRRIG_OK;
}

static vrrig_result survey(binding *b, const uint32_t *depths)
{
    v3 *points;
    VRRIGI_SCRATCH(b->scene->gltf->job, points, b->skin->joint_count);
    for (uint32_t j = 0; j < b->skin->joint_count; j++) {
        b->any_bound |= node_of(b, j)->bound;
        points[j] = m4_position(target_of(b, j));
    }
    b->tolerance = vrrigi_tolerance_of(points, b->skin->joint_count);
    for (uint32_t j = 0; j < b->skin->joint_count; j++)
        if (counts(b, j) && (!counts(b, b->anchor) || depths[b->skin->nodes[j]] < depths[b->skin->nodes[b->anchor]]))
            b->anchor = j;
    return VRRIG_OK;
}

static vrrig_result bind_skin(binding *b, const json_t *json, m4 mesh_world, const uint32_t *depths)
{
    vrrigi_job *job = b->scene->gltf->job;
    vrrigi_skin *skin = b->skin;
    const json_t *reference = json_object_get(json, "inverseBindMatrices");
    VRRIGI_SCRATCH(job, b->inverse_binds, skin->joint_count);
    VRRIGI_SCRATCH(job, b->in_mesh, skin->joint_count);
    for (uint32_t j = 0; j < skin->joint_count; j++)
        b->inverse_binds[j] = b->in_mesh[j] = m4_identity();
    if (reference)
        VRRIGI_TRY(read_inverse_binds(b, reference));
    VRRIGI_TRY(survey(b, depths));

    const bool all_fit = choose_placement(b, mesh_world, &skin->placement);
    for (uint32_t j = 0; j < skin->joint_count; j++) {
        vrrigi_node *node = &b->scene->nodes[skin->nodes[j]];
        if (node->bound)
            continue;
        const m4 bind = m4_mul(skin->placement, b->in_mesh[j]);
        node->posed = reference && !vrrigi_matrices_agree(bind, node->world, b->tolerance);
        node->bind = node->posed ? bind : node->world;
        node->bound = true;
    }
    // Another skin has bound these joints in another pose, or this one states none: its vertices are skinned to rest.
    if (!all_fit && (b->any_bound || !reference)) {
        if (reference && !b->scene->armature.skeleton)
            vrrigi_warn(job, "its skins bind the same joints in different poses; the first one's is the rest pose");
        skin->palette = b->inverse_binds;
        for (uint32_t j = 0; j < skin->joint_count; j++)
            skin->palette[j] = m4_mul(node_of(b, j)->bind, b->inverse_binds[j]);
    }
    return VRRIG_OK;
}

static vrrig_result read_skin(vrrigi_gltf_scene *scene, int32_t index, const vrrigi_node *user, const uint32_t *depths)
{
    vrrigi_gltf *gltf = scene->gltf;
    vrrigi_skin *skin = &scene->skins[index];
    const json_t *json = vrrigi_gltf_item(gltf, "skins", index), *joints = json_object_get(json, "joints");
    const uint32_t count = (uint32_t)json_array_size(joints);
    if (count == 0)
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_DATA, "it has no joints");
    if (count > VRRIG_MAX_JOINTS)
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_LIMIT, "it has %u joints, and the limit is %d", count,
                           VRRIG_MAX_JOINTS);
    VRRIGI_SCRATCH(gltf->job, skin->nodes, count);
    for (uint32_t j = 0; j < count; j++)
        VRRIGI_TRY(vrrigi_gltf_reference(gltf, json_array_get(joints, j), "nodes", &skin->nodes[j]));
    if (!user && !scene->nodes[skin->nodes[0]].shown)
        return VRRIG_OK;
    skin->joint_count = count;
    binding b = {.scene = scene, .skin = skin};
    return bind_skin(&b, json, user ? user->world : m4_identity(), depths);
}

vrrig_result vrrigi_gltf_scene_bind(vrrigi_gltf_scene *scene)
{
    vrrigi_job *job = scene->gltf->job;
    const int32_t skin_count = (int32_t)vrrigi_gltf_count(scene->gltf, "skins");
    uint32_t *depths, *users; // a skin's first node, plus 1
    VRRIGI_SCRATCH(job, scene->skins, (size_t)skin_count);
    VRRIGI_SCRATCH(job, users, (size_t)skin_count);
    VRRIGI_SCRATCH(job, depths, scene->node_count);
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const vrrigi_node *node = &scene->nodes[scene->order[i]];
        depths[scene->order[i]] = node->parent < 0 ? 0 : depths[node->parent] + 1;
        if (node->shown && node->mesh >= 0 && node->skin >= 0 && users[node->skin] == 0)
            users[node->skin] = scene->order[i] + 1;
    }
    for (int32_t s = 0; s < skin_count; s++)
        VRRIGI_ABOUT(job, read_skin(scene, s, users[s] ? &scene->nodes[users[s] - 1] : NULL, depths), "skin %d", s);

    for (uint32_t i = 0; i < scene->node_count; i++) {
        vrrigi_node *node = &scene->nodes[scene->order[i]];
        if (node->bound)
            continue;
        const vrrigi_node *parent = node->parent >= 0 ? &scene->nodes[node->parent] : NULL;
        node->posed = parent && parent->posed;
        node->bind = parent ? m4_mul(parent->bind, m4_from_transform(&node->local)) : node->world;
    }
    return VRRIG_OK;
}
