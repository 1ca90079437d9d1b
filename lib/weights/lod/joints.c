// A rig with fewer joints. Leaves are folded into their parents one by one, the least missed first.
#include <vrrig/lod.h>

#include "core/heap.h"
#include "skeleton/humanoid.h"
#include "skin/weights.h"

// A joint's skin, by the moments from which its spread about any point follows.
typedef struct skin {
    double mass, square;
    double sum[3];
} skin;

typedef struct pruning {
    const vrrig_skeleton *skeleton;
    skin *skins;
    uint32_t *children; // that are left; one more for a joint that must stay
    int32_t *places;    // in the new skeleton; VRRIG_NONE for a joint that is dropped
} pruning;

static void weigh_skins(const pruning *p, const vrrig_mesh *mesh, const vrrig_weights *weights)
{
    for (size_t corner = 0; corner < 3 * (size_t)mesh->triangle_count; corner++) {
        vrrigi_influence influences[VRRIG_MAX_INFLUENCES];
        const uint32_t vertex = mesh->indices[corner], *triangle = mesh->indices + corner / 3 * 3;
        const v3 at = mesh->positions[vertex], first = mesh->positions[triangle[0]];
        const double area = v3_length(
            v3_cross(v3_sub(mesh->positions[triangle[1]], first), v3_sub(mesh->positions[triangle[2]], first)));
        for (uint32_t i = vrrigi_weights_get(weights, vertex, influences); i-- > 0;) {
            skin *s = &p->skins[influences[i].joint];
            const double weight = area * influences[i].weight;
            s->mass += weight;
            for (int axis = 0; axis < 3; axis++) {
                s->sum[axis] += weight * at.raw[axis];
                s->square += weight * at.raw[axis] * at.raw[axis];
            }
        }
    }
}

// The sum of squares by which the skin would be off, if the joint should have turned by a radian.
static double cost_of(const pruning *p, uint32_t joint)
{
    const skin *s = &p->skins[joint];
    double cost = s->square;
    for (int axis = 0; axis < 3; axis++) {
        const double pivot = p->skeleton->positions[joint].raw[axis];
        cost += pivot * (s->mass * pivot - 2 * s->sum[axis]);
    }
    return cost;
}

static void fold(const skin *from, skin *to)
{
    to->mass += from->mass;
    to->square += from->square;
    for (int axis = 0; axis < 3; axis++)
        to->sum[axis] += from->sum[axis];
}

static vrrig_result prune(vrrigi_job *job, const pruning *p, uint32_t max_joints)
{
    const vrrig_skeleton *skeleton = p->skeleton;
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++)
        p->children[skeleton->parents[joint] == VRRIG_NONE ? (int32_t)joint : skeleton->parents[joint]]++;
    static const vrrig_bone ends[] = {VRRIG_BONE_HEAD, VRRIG_BONE_LEFT_HAND, VRRIG_BONE_RIGHT_HAND,
                                      VRRIG_BONE_LEFT_FOOT, VRRIG_BONE_RIGHT_FOOT};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(ends); i++)
        if (skeleton->humanoid[ends[i]] != VRRIG_NONE)
            p->children[skeleton->humanoid[ends[i]]]++;

    vrrigi_heap leaves = {0};
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++)
        if (p->children[joint] == 0)
            VRRIGI_TRY(vrrigi_heap_push(job, &leaves, (float)cost_of(p, joint), joint));
    for (uint32_t left = skeleton->joint_count; left > max_joints && leaves.count > 0; left--) {
        const uint32_t leaf = vrrigi_heap_pop(&leaves).value, parent = (uint32_t)skeleton->parents[leaf];
        p->places[leaf] = VRRIG_NONE;
        fold(&p->skins[leaf], &p->skins[parent]);
        if (--p->children[parent] == 0)
            VRRIGI_TRY(vrrigi_heap_push(job, &leaves, (float)cost_of(p, parent), parent));
    }
    return VRRIG_OK;
}

// Leaves in `places` the new joint that carries each old one.
static vrrig_result build_skeleton(vrrigi_job *job, const pruning *p, vrrig_skeleton **out)
{
    const vrrig_skeleton *old = p->skeleton;
    int32_t *parents, humanoid[VRRIG_BONE_COUNT];
    const char **names;
    uint8_t *deforms;
    vrrig_transform *rest;
    VRRIGI_SCRATCH(job, parents, old->joint_count);
    VRRIGI_SCRATCH(job, names, old->joint_count);
    VRRIGI_SCRATCH(job, deforms, old->joint_count);
    VRRIGI_SCRATCH(job, rest, old->joint_count);
    for (int bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        humanoid[bone] = old->humanoid[bone] != VRRIG_NONE && p->places[old->humanoid[bone]] != VRRIG_NONE
                             ? old->humanoid[bone]
                             : VRRIG_NONE;

    int32_t count = 0;
    for (uint32_t joint = 0; joint < old->joint_count; joint++) {
        const int32_t parent = old->parents[joint] == VRRIG_NONE ? VRRIG_NONE : p->places[old->parents[joint]];
        if (p->places[joint] != VRRIG_NONE) {
            parents[count] = parent;
            names[count] = old->names[joint];
            rest[count] = old->rest[joint];
        }
        p->places[joint] = p->places[joint] == VRRIG_NONE ? parent : count++;
        deforms[p->places[joint]] |= old->deforms[joint];
    }
    for (int bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        humanoid[bone] = humanoid[bone] == VRRIG_NONE ? VRRIG_NONE : p->places[humanoid[bone]];

    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(old);
    desc.joint_count = (uint32_t)count;
    desc.parents = parents;
    desc.names = names;
    desc.deforms = deforms;
    desc.rest = rest;
    desc.humanoid = humanoid;
    return vrrigi_skeleton_create(job, &desc, out);
}

static vrrig_result reduce(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                           const vrrig_weights *weights, uint32_t max_joints, vrrig_skeleton **out_skeleton,
                           vrrig_weights **out_weights)
{
    VRRIGI_TRY(vrrigi_weights_check(weights, mesh, skeleton, job->error));
    VRRIGI_REQUIRE(job->error, out_skeleton);
    VRRIGI_REQUIRE(job->error, out_weights);
    pruning p = {.skeleton = skeleton};
    VRRIGI_SCRATCH(job, p.skins, skeleton->joint_count);
    VRRIGI_SCRATCH(job, p.children, skeleton->joint_count);
    VRRIGI_SCRATCH(job, p.places, skeleton->joint_count);
    weigh_skins(&p, mesh, weights);
    VRRIGI_TRY(prune(job, &p, max_joints));

    vrrig_skeleton *fewer;
    vrrig_weights *folded;
    VRRIGI_TRY(build_skeleton(job, &p, &fewer));
    VRRIGI_TRY(vrrigi_weights_allocate(job, weights->vertex_count, fewer->joint_count, weights->influences, &folded));
    for (uint32_t vertex = 0; vertex < weights->vertex_count; vertex++) {
        vrrigi_influence influences[VRRIG_MAX_INFLUENCES];
        const uint32_t count = vrrigi_weights_get(weights, vertex, influences);
        for (uint32_t i = 0; i < count; i++)
            influences[i].joint = (uint32_t)p.places[influences[i].joint];
        (void)vrrigi_weights_set(folded, vertex, influences, count);
    }
    *out_skeleton = vrrigi_retain(fewer);
    *out_weights = vrrigi_retain(folded);
    return VRRIG_OK;
}

vrrig_result vrrig_lod_reduce_joints(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                                     const vrrig_weights *weights, uint32_t max_joints, vrrig_skeleton **out_skeleton,
                                     vrrig_weights **out_weights, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, reduce(&job, mesh, skeleton, weights, max_joints, out_skeleton, out_weights));
}
