// One skeleton from five parts. Each brings its joints as they are: their number, hierarchy and axes.
#include "autorig/parts/assembly.h"

#include <stdio.h>

#define NAME_ROOM 16

typedef struct joining {
    vrrigi_job *job;
    const vrrigi_assembly *assembly;
    bool keeps_names;
    uint32_t count;
    int32_t *parents, humanoid[VRRIG_BONE_COUNT];
    const char **names;
    uint8_t *deforms, *parts;
    v3 *positions; // in the working surface's space
    quat *rotations;
} joining;

static int32_t bone_of(const vrrig_skeleton *skeleton, uint32_t joint)
{
    for (int32_t bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        if (skeleton->humanoid[bone] == (int32_t)joint)
            return bone;
    return VRRIG_NONE;
}

// The first bone of a limb, or the hips.
static vrrig_bone seam_of(vrrig_part part)
{
    const vrrig_bone left = part >= VRRIG_PART_LEFT_LEG ? VRRIG_BONE_LEFT_UPPER_LEG : VRRIG_BONE_LEFT_UPPER_ARM;
    return part == VRRIG_PART_TORSO ? VRRIG_BONE_HIPS : vrrigi_bone_on(part % 2 ? VRRIGI_LEFT : VRRIGI_RIGHT, left);
}

// A finger is left out if the source shows it and the target does not; a face, unless the heads are alike.
static bool is_unwanted(const vrrigi_assembly *assembly, const vrrigi_part_source *source, uint32_t joint)
{
    const vrrig_parts_fit *fit = assembly->fit;
    const vrrig_bone bone = source->joint_bones[joint];
    const int32_t own = bone_of(source->skeleton, joint);
    if (vrrigi_bone_is_finger(bone))
        return fit->flags & VRRIG_RIG_NO_FINGERS || (source->tags.has[bone] && !fit->tags.has[bone]);
    if (own != VRRIG_NONE && vrrigi_bone_left((vrrig_bone)own) == VRRIG_BONE_LEFT_EYE && fit->flags & VRRIG_RIG_NO_EYES)
        return true;
    return bone == VRRIG_BONE_HEAD && own != VRRIG_BONE_HEAD && !assembly->has_own_face;
}

enum {
    HAS_WEIGHT = 1,
    IS_NEEDED = 2
};

// Needed are the bones, the joints with weight, those between them, and the ends that show where the last ones point.
static vrrig_result mark_joints(const joining *j, const vrrigi_part_source *source, uint8_t **out)
{
    const vrrig_skeleton *skeleton = source->skeleton;
    const vrrig_weights *weights = source->weights;
    uint8_t *marks;
    VRRIGI_SCRATCH(j->job, marks, skeleton->joint_count);
    for (size_t i = 0; i < (size_t)weights->vertex_count * weights->influences; i++)
        marks[weights->joints[i]] |= weights->weights[i] > 0 ? HAS_WEIGHT : 0;

    uint8_t *has_needed_child;
    VRRIGI_SCRATCH(j->job, has_needed_child, skeleton->joint_count);
    for (uint32_t joint = skeleton->joint_count; joint-- > 0;) {
        const int32_t parent = skeleton->parents[joint];
        const bool counts = marks[joint] || has_needed_child[joint] || bone_of(skeleton, joint) != VRRIG_NONE;
        const bool is_in_body =
            vrrigi_skeleton_is_under(skeleton, (int32_t)joint, skeleton->humanoid[source->joint_bones[joint]]);
        if (!counts || !is_in_body || is_unwanted(j->assembly, source, joint))
            continue;
        marks[joint] |= IS_NEEDED;
        if (parent != VRRIG_NONE)
            has_needed_child[parent] = 1;
    }
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        const int32_t parent = skeleton->parents[joint];
        if (parent == VRRIG_NONE || marks[joint] || marks[parent] != (HAS_WEIGHT | IS_NEEDED) ||
            has_needed_child[parent] || bone_of(skeleton, joint) != VRRIG_NONE ||
            v3_distance(source->joints[joint], source->joints[parent]) > 0.25f)
            continue;
        marks[joint] = IS_NEEDED;
        has_needed_child[parent] = 1;
    }
    *out = marks;
    return VRRIG_OK;
}

static v3 place_joint(const vrrigi_assembly *assembly, const vrrigi_donor *donor, uint32_t joint)
{
    const vrrig_bone bone = donor->source->joint_bones[joint];
    const bool is_voted = vrrigi_bone_is_landmark(bone) || assembly->fit->is_hinted[bone];
    if (is_voted && donor->source->skeleton->humanoid[bone] == (int32_t)joint && assembly->target.tags.has[bone])
        return assembly->target.tags.at[bone];
    return vrrigi_warp_joint(&donor->warp, donor->source, joint);
}

// A limb hangs where the torso's own did. A foot that a rig keeps apart from its leg is put back on it.
static int32_t find_parent(const joining *j, const vrrigi_donor *donor, uint32_t joint)
{
    const vrrig_bone bone = donor->source->joint_bones[joint];
    const vrrig_part part = vrrigi_part_of(bone);
    const bool is_bone = donor->source->skeleton->humanoid[bone] == (int32_t)joint;
    if (is_bone && bone == VRRIG_BONE_HIPS)
        return VRRIG_NONE;
    const vrrigi_donor *above = is_bone && bone == seam_of(part) ? j->assembly->donor_of[VRRIG_PART_TORSO] : donor;
    const vrrig_skeleton *skeleton = above->source->skeleton;
    const int32_t parent = skeleton->parents[is_bone ? skeleton->humanoid[bone] : (int32_t)joint];
    const vrrig_part expected = is_bone && bone == seam_of(part) ? VRRIG_PART_TORSO : part;
    if (parent != VRRIG_NONE && vrrigi_part_of(above->source->joint_bones[parent]) == expected &&
        above->heirs[parent] != VRRIG_NONE)
        return above->heirs[parent];
    int32_t next = is_bone ? vrrigi_bone_parent(bone) : (int32_t)bone;
    while (j->humanoid[next] == VRRIG_NONE && next != VRRIG_BONE_HIPS)
        next = vrrigi_bone_parent((vrrig_bone)next);
    return j->humanoid[next];
}

static int32_t add_joint(joining *j, const char *name, int32_t bone, int32_t parent, v3 position, quat rotation)
{
    const uint32_t joint = j->count++;
    j->names[joint] = bone == VRRIG_NONE || j->keeps_names ? name : vrrig_bone_name((vrrig_bone)bone);
    j->parents[joint] = parent;
    j->positions[joint] = position;
    j->rotations[joint] = rotation;
    j->deforms[joint] = 1;
    if (bone != VRRIG_NONE)
        j->humanoid[bone] = (int32_t)joint;
    return (int32_t)joint;
}

static vrrig_result add_part(joining *j, vrrig_part part)
{
    vrrigi_donor *donor = j->assembly->donor_of[part];
    const vrrigi_part_source *source = donor->source;
    const vrrig_skeleton *skeleton = source->skeleton;
    const uint32_t first = j->count;
    uint8_t *marks;
    VRRIGI_TRY(mark_joints(j, source, &marks));
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        const vrrig_bone bone = source->joint_bones[joint];
        if (vrrigi_part_of(bone) != part)
            continue;
        const int32_t parent = find_parent(j, donor, joint), own = bone_of(skeleton, joint);
        donor->heirs[joint] = parent;
        if (!(marks[joint] & IS_NEEDED))
            continue;
        const quat rotation = quat_mul(vrrigi_map_rotation(donor->warp.maps[bone]), m4_rotation(skeleton->bind[joint]));
        donor->heirs[joint] =
            add_joint(j, skeleton->names[joint], own, parent, place_joint(j->assembly, donor, joint), rotation);
        j->deforms[j->count - 1] = marks[joint] & HAS_WEIGHT || (own != VRRIG_NONE && own == (int32_t)bone);
    }
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        if (vrrigi_part_of(source->joint_bones[joint]) != part)
            continue;
        if (donor->heirs[joint] == VRRIG_NONE)
            donor->heirs[joint] = j->humanoid[VRRIG_BONE_HIPS];
        j->deforms[donor->heirs[joint]] |= marks[joint] & HAS_WEIGHT;
    }
    memset(j->parts + first, (int)part, j->count - first);
    return VRRIG_OK;
}

static void add_eyes(joining *j)
{
    const vrrig_parts_fit *fit = j->assembly->fit;
    const int32_t head = j->humanoid[VRRIG_BONE_HEAD];
    for (int side = 0; side < 2; side++) {
        const vrrig_bone eye = vrrigi_bone_on(side, VRRIG_BONE_LEFT_EYE);
        if (!fit->tags.has[eye])
            continue;
        const int32_t joint =
            add_joint(j, vrrig_bone_name(eye), (int32_t)eye, head, fit->tags.at[eye], j->rotations[head]);
        j->deforms[joint] = memchr(fit->piece_eyes, (int)eye, j->assembly->target.surface->piece_count) != NULL;
    }
}

// Two parts may bring the same name. The humanoid's bones keep theirs.
static vrrig_result make_names_differ(joining *j)
{
    for (uint32_t joint = 1; joint < j->count; joint++) {
        for (uint32_t other = 0; other < joint; other++) {
            if (strcmp(j->names[joint], j->names[other]) != 0)
                continue;
            uint32_t renamed = joint;
            for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
                renamed = j->humanoid[bone] == (int32_t)joint ? other : renamed;
            const size_t size = strlen(j->names[joint]) + NAME_ROOM;
            char *name;
            VRRIGI_SCRATCH(j->job, name, size);
            snprintf(name, size, "%s.%u", j->names[joint], renamed);
            j->names[renamed] = name;
        }
    }
    return VRRIG_OK;
}

static vrrig_result make_skeleton(const joining *j, vrrig_skeleton **out)
{
    const vrrigi_surface *surface = j->assembly->target.surface;
    vrrig_transform *rest;
    VRRIGI_SCRATCH(j->job, rest, j->count);
    for (uint32_t joint = 0; joint < j->count; joint++) {
        const int32_t parent = j->parents[joint];
        if (parent == VRRIG_NONE) {
            rest[joint] = transform_make(surface_to_model(surface, j->positions[joint]), j->rotations[joint]);
            continue;
        }
        const quat back = quat_inverse(j->rotations[parent]);
        const v3 bone = v3_scale(v3_sub(j->positions[joint], j->positions[parent]), surface->size);
        rest[joint] = transform_make(quat_rotate(back, bone), quat_mul(back, j->rotations[joint]));
    }
    const vrrig_skeleton_desc desc = {sizeof desc, j->count, j->parents, rest, j->names, j->deforms, j->humanoid};
    return vrrigi_skeleton_create(j->job, &desc, out);
}

vrrig_result vrrigi_assembly_join(vrrigi_job *job, vrrigi_assembly *assembly, bool keeps_names, vrrig_skeleton **out,
                                  uint8_t **out_parts)
{
    joining j = {job, assembly, .keeps_names = keeps_names};
    uint32_t room = 2;
    for (vrrigi_donor *donor = assembly->donors; donor < assembly->donors + assembly->donor_count; donor++) {
        const uint32_t count = donor->source->skeleton->joint_count;
        VRRIGI_SCRATCH(job, donor->heirs, count);
        memset(donor->heirs, 0xFF, count * sizeof *donor->heirs);
        room += count;
    }
    memset(j.humanoid, 0xFF, sizeof j.humanoid);
    VRRIGI_SCRATCH(job, j.parents, room);
    VRRIGI_SCRATCH(job, j.names, room);
    VRRIGI_SCRATCH(job, j.deforms, room);
    VRRIGI_SCRATCH(job, j.parts, room);
    VRRIGI_SCRATCH(job, j.positions, room);
    VRRIGI_SCRATCH(job, j.rotations, room);
    for (vrrig_part part = 0; part < VRRIG_PART_COUNT; part++)
        VRRIGI_TRY(add_part(&j, part));
    if (!assembly->has_own_face)
        add_eyes(&j);
    VRRIGI_TRY(make_names_differ(&j));
    *out_parts = j.parts;
    return make_skeleton(&j, out);
}
