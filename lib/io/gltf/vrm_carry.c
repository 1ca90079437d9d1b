#include "io/gltf/vrm_carry.h"

#include "io/gltf/vrm_values.h"

#define NEW_SPRINGS "extensions/VRMC_springBone/"
#define OLD_SPRINGS "extensions/VRM/secondaryAnimation/"

// A collider may also have a finer shape, for readers that know this extension.
static const char *const shapes[] = {"shape/sphere", "shape/capsule",
                                     "extensions/VRMC_springBone_extended_collider/shape/sphere",
                                     "extensions/VRMC_springBone_extended_collider/shape/capsule",
                                     "extensions/VRMC_springBone_extended_collider/shape/plane"};

typedef struct carrier {
    vrrigi_gltf *gltf;
    const m4 *changes;
    uint32_t node_count;
} carrier;

static void carry_point(const carrier *c, int32_t node, json_t *owner, const char *key, bool is_old)
{
    if (!json_is_object(owner) || node < 0 || (uint32_t)node >= c->node_count)
        return;
    const v3 signs = is_old ? VRRIGI_OLD_OFFSET_SIGNS : v3_make(1, 1, 1),
             before = vrrigi_vrm_vector(owner, key, V3_ZERO);
    const v3 after = v3_mul(m4_point(c->changes[node], v3_mul(before, signs)), signs);
    if (v3_distance2(before, after) > 0)
        vrrigi_gltf_set(c->gltf, owner, key, vrrigi_vrm_new_vector(after, is_old));
}

static void carry_collider(const carrier *c, const json_t *collider)
{
    const int32_t node = vrrigi_json_member_index(collider, "node");
    for (size_t i = 0; i < VRRIGI_COUNT_OF(shapes); i++) {
        json_t *shape = vrrigi_json_at(collider, shapes[i]);
        carry_point(c, node, shape, "offset", false);
        if (strstr(shapes[i], "capsule"))
            carry_point(c, node, shape, "tail", false);
        if (strstr(shapes[i], "plane") && json_is_object(shape) && node >= 0 && (uint32_t)node < c->node_count)
            vrrigi_gltf_set(
                c->gltf, shape, "normal",
                vrrigi_vrm_new_vector(v3_unit(m4_direction(c->changes[node], vrrigi_vrm_vector(shape, "normal", V3_Z))),
                                      false));
    }
}

void vrrigi_vrm_carry_offsets(vrrigi_gltf *gltf, const m4 *changes, uint32_t node_count, int32_t head)
{
    const carrier c = {gltf, changes, node_count};
    const json_t *colliders = vrrigi_json_at(gltf->root, NEW_SPRINGS "colliders");
    const json_t *groups = vrrigi_json_at(gltf->root, OLD_SPRINGS "colliderGroups");
    for (size_t i = 0; i < json_array_size(colliders); i++)
        carry_collider(&c, json_array_get(colliders, i));
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i), *spheres = json_object_get(group, "colliders");
        for (size_t k = 0; k < json_array_size(spheres); k++)
            carry_point(&c, vrrigi_json_member_index(group, "node"), json_array_get(spheres, k), "offset", true);
    }
    json_t *first_person = vrrigi_json_at(gltf->root, "extensions/VRM/firstPerson");
    carry_point(&c, vrrigi_json_member_index(first_person, "firstPersonBone"), first_person, "firstPersonBoneOffset",
                true);
    carry_point(&c, head, vrrigi_json_at(gltf->root, "extensions/VRMC_vrm/lookAt"), "offsetFromHeadBone", false);
}

static void scale_number(vrrigi_gltf *gltf, json_t *owner, const char *key, float fallback, float factor)
{
    if (json_is_object(owner) && vrrigi_vrm_number(owner, key, fallback) != 0)
        vrrigi_gltf_set(gltf, owner, key, json_real(factor * vrrigi_vrm_number(owner, key, fallback)));
}

static void scale_feels(vrrigi_gltf *gltf, const json_t *list, const char *stiffness, float factor)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        scale_number(gltf, json_array_get(list, i), stiffness, 1, factor);
        scale_number(gltf, json_array_get(list, i), "gravityPower", 0, factor);
        scale_number(gltf, json_array_get(list, i), "hitRadius", 0, factor);
    }
}

void vrrigi_vrm_scale_springs(vrrigi_gltf *gltf, float factor)
{
    const json_t *colliders = vrrigi_json_at(gltf->root, NEW_SPRINGS "colliders");
    const json_t *chains = vrrigi_json_at(gltf->root, NEW_SPRINGS "springs");
    const json_t *groups = vrrigi_json_at(gltf->root, OLD_SPRINGS "colliderGroups");
    for (size_t i = 0; i < json_array_size(colliders); i++)
        for (size_t k = 0; k < VRRIGI_COUNT_OF(shapes); k++)
            scale_number(gltf, vrrigi_json_at(json_array_get(colliders, i), shapes[k]), "radius", 0, factor);
    for (size_t i = 0; i < json_array_size(chains); i++)
        scale_feels(gltf, json_object_get(json_array_get(chains, i), "joints"), "stiffness", factor);
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *spheres = json_object_get(json_array_get(groups, i), "colliders");
        for (size_t k = 0; k < json_array_size(spheres); k++)
            scale_number(gltf, json_array_get(spheres, k), "radius", 0, factor);
    }
    scale_feels(gltf, vrrigi_json_at(gltf->root, OLD_SPRINGS "boneGroups"), "stiffiness", factor);
}
