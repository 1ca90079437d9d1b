#include "io/gltf/vrm_springs.h"

#include "io/gltf/vrm_values.h"

#define OLD_TAIL_LENGTH 0.07f // VRM 0.x gives the last joint of a chain a tail so long

// As other readers take them where a file is silent.
#define USUAL_STIFFNESS 1
#define USUAL_DRAG 0.4f

typedef struct reader {
    const vrrigi_gltf_scene *scene;
    vrrigi_job *job;
    const json_t *groups; // of colliders
    uint32_t *old_firsts; // in a 0.x file, each group's first collider
    uint32_t collider_count, contact_count;
    vrrig_capsule *colliders;
    uint32_t *contacts;
    vrrig_spring *springs; // one for each joint
    bool *swings;
    int32_t *joints_over; // for each node, the nearest joint at or above it, or VRRIG_NONE
} reader;

static const vrrigi_node *node_at(const reader *r, const json_t *index)
{
    const int32_t node = vrrigi_json_index(index);
    return node >= 0 && (uint32_t)node < r->scene->node_count ? &r->scene->nodes[node] : NULL;
}

static int32_t joint_over(const reader *r, const vrrigi_node *node)
{
    return r->joints_over[node - r->scene->nodes];
}

// One with no node keeps its place in the list, and a radius below 0 keeps it out of every contact.
static vrrig_result add_collider(reader *r, const vrrigi_node *node, v3 start, v3 end, float radius)
{
    if (r->collider_count == VRRIG_MAX_COLLIDERS)
        return VRRIGI_FAIL(r->job->error, VRRIG_ERROR_LIMIT, "there are more than %d colliders", VRRIG_MAX_COLLIDERS);
    VRRIGI_RESERVE(r->job, r->colliders, r->collider_count + 1);
    vrrig_capsule *capsule = &r->colliders[r->collider_count++];
    *capsule =
        (vrrig_capsule){.joint = node ? joint_over(r, node) : VRRIG_NONE, .radius = node ? f_max(radius, 0) : -1};
    m4 to_joint = node && node->joint < 0 ? node->bind : m4_identity();
    if (node && node->joint < 0 && capsule->joint != VRRIG_NONE)
        to_joint = m4_mul(m4_inverse(r->scene->armature.skeleton->bind[capsule->joint]), to_joint);
    v3_store(capsule->start, m4_point(to_joint, start));
    v3_store(capsule->end, m4_point(to_joint, end));
    return VRRIG_OK;
}

static vrrig_result add_contact(reader *r, int32_t collider)
{
    if (collider < 0 || (uint32_t)collider >= r->collider_count || r->colliders[collider].radius < 0)
        return VRRIG_OK;
    if (r->contact_count == VRRIG_MAX_SPRING_CONTACTS)
        return VRRIGI_FAIL(r->job->error, VRRIG_ERROR_LIMIT, "the springs meet more than %d colliders in all",
                           VRRIG_MAX_SPRING_CONTACTS);
    VRRIGI_RESERVE(r->job, r->contacts, r->contact_count + 1);
    r->contacts[r->contact_count++] = (uint32_t)collider;
    return VRRIG_OK;
}

// Reads what the joints of a chain, or of a 0.x group, share: the center and the colliders.
static vrrig_result read_shared(reader *r, const json_t *chain, vrrig_spring *out)
{
    const vrrigi_node *center = node_at(r, json_object_get(chain, "center"));
    *out = (vrrig_spring){.center = VRRIG_NONE, .first_contact = r->contact_count};
    if (center)
        out->center = joint_over(r, center) == VRRIG_NONE ? VRRIG_CENTER_MODEL : joint_over(r, center);
    const json_t *used = json_object_get(chain, "colliderGroups");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const size_t group = (size_t)vrrigi_json_index(json_array_get(used, i));
        const json_t *members = json_object_get(json_array_get(r->groups, group), "colliders");
        VRRIGI_TRY(vrrigi_gltf_spend(r->scene->gltf, json_array_size(members) * sizeof(uint32_t), "springs"));
        for (size_t k = 0; k < json_array_size(members); k++)
            VRRIGI_TRY(add_contact(r, r->old_firsts ? (int32_t)(r->old_firsts[group] + k)
                                                    : vrrigi_json_index(json_array_get(members, k))));
    }
    out->contact_count = r->contact_count - out->first_contact;
    return VRRIG_OK;
}

static void read_feel(const json_t *settings, const char *stiffness, vrrig_spring *spring)
{
    const v3 direction = vrrigi_vrm_vector(settings, "gravityDir", v3_negate(V3_Y));
    spring->stiffness = f_max(vrrigi_vrm_number(settings, stiffness, USUAL_STIFFNESS), 0);
    spring->drag = f_clamp(vrrigi_vrm_number(settings, "dragForce", USUAL_DRAG), 0, 1);
    spring->radius = f_max(vrrigi_vrm_number(settings, "hitRadius", 0), 0);
    v3_store(spring->gravity, v3_scale(direction, vrrigi_vrm_number(settings, "gravityPower", 0)));
}

// `tail` is NULL at the end of a 0.x chain.
static void hang(const reader *r, vrrig_spring spring, const vrrigi_node *head, const vrrigi_node *tail)
{
    const vrrig_skeleton *skeleton = r->scene->armature.skeleton;
    const bool ends_at_joint = tail && tail != head && vrrigi_skeleton_is_under(skeleton, tail->joint, head->joint);
    spring.joint = (uint32_t)head->joint;
    spring.tail_joint = ends_at_joint ? tail->joint : VRRIG_NONE;
    v3_store(spring.tail, tail ? m4_point(m4_inverse(head->bind), m4_position(tail->bind))
                               : v3_scale(v3_unit(v3_load(head->local.position)), OLD_TAIL_LENGTH));
    r->springs[head->joint] = spring;
    r->swings[head->joint] = true;
}

static vrrig_result read_new(reader *r, const json_t *extension)
{
    const json_t *colliders = json_object_get(extension, "colliders"), *chains = json_object_get(extension, "springs");
    r->groups = json_object_get(extension, "colliderGroups");
    for (size_t i = 0; i < json_array_size(colliders); i++) {
        const json_t *collider = json_array_get(colliders, i), *sphere = vrrigi_json_at(collider, "shape/sphere");
        const json_t *shape = sphere ? sphere : vrrigi_json_at(collider, "shape/capsule");
        const v3 start = vrrigi_vrm_vector(shape, "offset", V3_ZERO);
        VRRIGI_TRY(add_collider(r, shape ? node_at(r, json_object_get(collider, "node")) : NULL, start,
                                sphere ? start : vrrigi_vrm_vector(shape, "tail", V3_ZERO),
                                vrrigi_vrm_number(shape, "radius", 0)));
    }
    for (size_t i = 0; i < json_array_size(chains); i++) {
        const json_t *joints = json_object_get(json_array_get(chains, i), "joints");
        vrrig_spring spring;
        const uint64_t longest_climb = r->scene->armature.skeleton->joint_count;
        VRRIGI_TRY(vrrigi_gltf_spend(r->scene->gltf, json_array_size(joints) * longest_climb, "springs"));
        VRRIGI_TRY(read_shared(r, json_array_get(chains, i), &spring));
        for (size_t k = 0; k + 1 < json_array_size(joints); k++) {
            const vrrigi_node *head = node_at(r, json_object_get(json_array_get(joints, k), "node"));
            const vrrigi_node *tail = node_at(r, json_object_get(json_array_get(joints, k + 1), "node"));
            read_feel(json_array_get(joints, k), "stiffness", &spring);
            if (head && tail && head->joint >= 0)
                hang(r, spring, head, tail);
        }
    }
    return VRRIG_OK;
}

static vrrig_result read_old_colliders(reader *r)
{
    VRRIGI_SCRATCH(r->job, r->old_firsts, json_array_size(r->groups));
    for (size_t i = 0; i < json_array_size(r->groups); i++) {
        const json_t *group = json_array_get(r->groups, i), *spheres = json_object_get(group, "colliders");
        r->old_firsts[i] = r->collider_count;
        for (size_t k = 0; k < json_array_size(spheres); k++) {
            const json_t *sphere = json_array_get(spheres, k);
            const v3 at = v3_mul(vrrigi_vrm_vector(sphere, "offset", V3_ZERO), VRRIGI_OLD_OFFSET_SIGNS);
            VRRIGI_TRY(add_collider(r, node_at(r, json_object_get(group, "node")), at, at,
                                    vrrigi_vrm_number(sphere, "radius", 0)));
        }
    }
    return VRRIG_OK;
}

// A 0.x group names roots, and all below them swing too, each towards its first child.
static vrrig_result read_old(reader *r, const json_t *secondary)
{
    const vrrigi_rigged_nodes armature = r->scene->armature;
    const json_t *chains = json_object_get(secondary, "boneGroups");
    r->groups = json_object_get(secondary, "colliderGroups");
    VRRIGI_TRY(read_old_colliders(r));
    for (size_t i = 0; i < json_array_size(chains); i++) {
        const json_t *roots = json_object_get(json_array_get(chains, i), "bones");
        vrrig_spring spring;
        VRRIGI_TRY(read_shared(r, json_array_get(chains, i), &spring));
        read_feel(json_array_get(chains, i), "stiffiness", &spring); // so spelt in the format
        for (size_t k = 0; k < json_array_size(roots); k++) {
            const vrrigi_node *root = node_at(r, json_array_get(roots, k));
            if (root && root->joint >= 0)
                hang(r, spring, root, NULL);
        }
    }
    for (uint32_t j = 0; j < armature.skeleton->joint_count; j++) {
        const int32_t parent = armature.skeleton->parents[j], from = r->swings[j] ? (int32_t)j : parent;
        const vrrigi_node *node = &r->scene->nodes[armature.nodes[j]];
        if (from != VRRIG_NONE && r->swings[from])
            hang(r, r->springs[from], node, node_at(r, json_array_get(json_object_get(node->json, "children"), 0)));
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_vrm_read_springs(const vrrigi_gltf_scene *scene, vrrig_springs **out)
{
    const vrrig_skeleton *skeleton = scene->armature.skeleton;
    const json_t *extension = vrrigi_json_at(scene->gltf->root, "extensions/" VRRIGI_SPRINGS);
    reader r = {.scene = scene, .job = scene->gltf->job};
    VRRIGI_SCRATCH(r.job, r.springs, skeleton->joint_count);
    VRRIGI_SCRATCH(r.job, r.swings, skeleton->joint_count);
    VRRIGI_SCRATCH(r.job, r.joints_over, scene->node_count);
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const vrrigi_node *node = &scene->nodes[scene->order[i]];
        r.joints_over[scene->order[i]] =
            node->joint < 0 && node->parent >= 0 ? r.joints_over[node->parent] : node->joint;
    }
    VRRIGI_TRY(extension ? read_new(&r, extension)
                         : read_old(&r, vrrigi_json_at(scene->gltf->root, VRRIGI_OLD_SPRINGS)));
    vrrig_springs_desc desc = {sizeof desc, 0, r.collider_count, r.contact_count, r.springs, r.colliders, r.contacts};
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        if (r.swings[j])
            r.springs[desc.spring_count++] = r.springs[j];
    for (uint32_t i = 0; i < r.collider_count; i++)
        r.colliders[i].radius = f_max(r.colliders[i].radius, 0);
    return vrrigi_springs_create(r.job, skeleton, &desc, out);
}
