#include "weights/influence/bones.h"

#include "skeleton/joint_name.h"
#include "weights/influence/aim.h"

#define NO_LENGTH 1e-4f
#define FARTHEST 100.0f // where a joint that is still farther from the mesh is taken to be
#define INSIDE 0.4f     // a winding number

// The cosine within which a child continues a bone: along a known axis, and along a guess.
#define ON_AIM 0.95f
#define ON_GUESS 0.6f

// A twist joint lies within this part of its bone's length from that bone.
#define TWIST_OFFSET 0.05f
#define MAX_TWISTS 16

// So many joints inside the mesh make a body, and more than so many children a crowd.
#define MIN_BODY_JOINTS 3
#define CROWD 8
#define CROWDED_LENGTH 0.03f

// A bone without an end runs this part of the way to where it would leave the mesh.
#define FREE_SHARE 0.85f
#define MAX_STRIDES 100

// A fork reaches this part of the way to what branches off it: far to a humanoid's limbs and face, which leaves the
// hips and the chest their flesh, and less far to an ear or a shoulder blade, which rides on the skin.
#define LIMB_SHARE 0.85f
#define BRANCH_SHARE 0.15f

typedef struct inference {
    vrrigi_job *job;
    const vrrig_skeleton *skeleton;
    const vrrigi_winding *winding;
    vrrigi_bones *bones;
    vrrigi_groups children;
    v3 *aims;
    bool has_axes, is_complete;
    uint8_t *leads;         // whether a joint below this one deforms
    uint8_t *placed;        // whether the joint has its main segment
    uint32_t *inside_below; // how many joints below it deform and lie in the mesh
    uint32_t count;
    vrrigi_segment *segments;
    uint32_t *owners;
} inference;

static v3 position_of(const inference *in, uint32_t joint)
{
    return in->bones->shapes[joint].position;
}

static bool is_inside(const inference *in, v3 point)
{
    return vrrigi_winding_at(in->winding, point) > INSIDE;
}

static vrrig_result add_segment(inference *in, uint32_t owner, v3 start, v3 end)
{
    VRRIGI_RESERVE(in->job, in->segments, in->count + 1);
    VRRIGI_RESERVE(in->job, in->owners, in->count + 1);
    in->segments[in->count] = (vrrigi_segment){start, end};
    in->owners[in->count++] = owner;
    in->placed[owner] = true;
    return VRRIG_OK;
}

static void assign_roles(const inference *in)
{
    const vrrig_skeleton *skeleton = in->skeleton;
    vrrigi_bone_shape *shapes = in->bones->shapes;
    for (int32_t bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        if (skeleton->humanoid[bone] != VRRIG_NONE) {
            shapes[skeleton->humanoid[bone]].role = bone;
            shapes[skeleton->humanoid[bone]].is_mapped = true;
        }
    const int32_t head = skeleton->humanoid[VRRIG_BONE_HEAD], hips = skeleton->humanoid[VRRIG_BONE_HIPS];
    in->bones->head = in->bones->root = VRRIG_NONE;
    for (int32_t joint = hips; joint != VRRIG_NONE; joint = skeleton->parents[joint])
        in->bones->root = skeleton->deforms[joint] ? joint : in->bones->root;
    if (head != VRRIG_NONE && hips != VRRIG_NONE && skeleton->deforms[head]) {
        in->bones->head = head;
        in->bones->up = v3_unit_or(v3_sub(shapes[head].position, shapes[hips].position), V3_Y);
    }
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const int32_t parent = skeleton->parents[j];
        if (!shapes[j].is_mapped)
            shapes[j].role = parent == VRRIG_NONE ? VRRIG_NONE : shapes[parent].role;
    }
}

// The direction in which the chain arrives at a joint; a root looks to its first child.
static v3 guess_aim(const inference *in, uint32_t joint)
{
    if ((int32_t)joint == in->bones->head)
        return in->bones->up;
    const int32_t parent = in->skeleton->parents[joint];
    if (parent != VRRIG_NONE) {
        const v3 offset = v3_sub(position_of(in, joint), position_of(in, (uint32_t)parent));
        if (in->bones->shapes[joint].role == VRRIG_BONE_HIPS && in->bones->head != VRRIG_NONE)
            return in->bones->up;
        return v3_length(offset) > NO_LENGTH ? v3_unit(offset) : in->aims[parent];
    }
    if (in->bones->head != VRRIG_NONE)
        return in->bones->up;
    const uint32_t first = in->children.starts[joint];
    if (first == in->children.starts[joint + 1])
        return V3_ZERO;
    return v3_unit(v3_sub(position_of(in, in->children.members[first]), position_of(in, joint)));
}

static bool matters(const inference *in, uint32_t joint)
{
    return in->skeleton->deforms[joint] || in->leads[joint];
}

// The child at which a joint's own bone ends, or VRRIG_NONE. Of those in line, the farthest: others are twist joints.
static int32_t find_main_child(const inference *in, uint32_t joint)
{
    const bool is_head = (int32_t)joint == in->bones->head;
    const uint32_t first = in->children.starts[joint], end = in->children.starts[joint + 1];
    int32_t best = VRRIG_NONE, only = VRRIG_NONE;
    float best_score = in->has_axes || is_head ? ON_AIM : ON_GUESS;
    uint32_t candidates = 0;
    for (uint32_t k = first; k < end; k++) {
        const uint32_t child = in->children.members[k];
        const v3 offset = v3_sub(position_of(in, child), position_of(in, joint));
        const float length = v3_length(offset);
        const bool is_helper = !matters(in, child) && in->leads[joint] && !is_head;
        if (length < NO_LENGTH || is_helper)
            continue;
        const float score = v3_dot(v3_unit(offset), in->aims[joint]) + 0.03f * length / (length + 0.1f);
        if (score > best_score) {
            best_score = score;
            best = (int32_t)child;
        }
        only = (int32_t)child;
        candidates++;
    }
    const bool trusts_only = !is_head && (!in->has_axes || in->bones->shapes[joint].is_mapped);
    return best == VRRIG_NONE && candidates == 1 && trusts_only ? only : best;
}

// How far a ray from inside runs before it is outside every piece; 0 from outside. It goes in strides, since it may
// leave through a hole.
static float measure_room(const inference *in, v3 origin, v3 direction)
{
    const float skin = 2e-3f, stride = 0.02f;
    float room = 0;
    for (int i = 0; i < MAX_STRIDES; i++) {
        const v3 from = v3_add_scaled(origin, direction, room + skin);
        vrrigi_hit hit;
        if (!is_inside(in, from))
            break;
        room += skin +
                (vrrigi_tree_raycast(in->winding->tree, from, direction, stride, NULL, &hit) ? hit.distance : stride);
    }
    return room;
}

// A bone that runs into a joint of another chain ends there, as a shin does at a foot that hangs from a control.
static float distance_to_joint_ahead(const inference *in, uint32_t joint, float room)
{
    const v3 origin = position_of(in, joint);
    for (uint32_t other = 0; other < in->skeleton->joint_count; other++) {
        const v3 offset = v3_sub(position_of(in, other), origin);
        const float ahead = v3_dot(offset, in->aims[joint]);
        if (in->skeleton->deforms[other] && ahead > NO_LENGTH && ahead < room && ahead > ON_AIM * v3_length(offset))
            room = ahead;
    }
    return room;
}

// One leaf among many, such as a lip on a head, has no direction worth trusting.
static bool is_in_crowd(const inference *in, uint32_t joint)
{
    const int32_t parent = in->skeleton->parents[joint];
    return parent != VRRIG_NONE && in->children.starts[parent + 1] - in->children.starts[parent] > CROWD;
}

static float free_length(const inference *in, uint32_t joint)
{
    const vrrigi_bone_shape *shape = &in->bones->shapes[joint];
    if (shape->is_face || v3_length2(in->aims[joint]) == 0)
        return 0;
    const float room = FREE_SHARE * measure_room(in, shape->position, in->aims[joint]);
    if ((int32_t)joint == in->bones->head)
        return room;
    const float length = distance_to_joint_ahead(in, joint, room);
    return is_in_crowd(in, joint) ? f_min(length, CROWDED_LENGTH) : length;
}

// An end joint may stick far out of the mesh, or lie in the skin, where rays to it would graze.
static v3 find_end(const inference *in, uint32_t joint, int32_t child)
{
    const v3 start = position_of(in, joint);
    if (child == VRRIG_NONE)
        return v3_add_scaled(start, in->aims[joint], free_length(in, joint));
    const v3 end = position_of(in, (uint32_t)child), direction = v3_unit(v3_sub(end, start));
    if (matters(in, (uint32_t)child) || !is_inside(in, start))
        return end;
    return v3_add_scaled(start, direction,
                         f_min(FREE_SHARE * measure_room(in, start, direction), v3_distance(start, end)));
}

typedef struct share {
    uint32_t joint;
    float along;
} share;

// Lists a joint and the twist joints on its bone, in their order along it. Where one sits at the very start, as on an
// upper arm, the joint itself holds the far end.
static uint32_t find_twists(const inference *in, uint32_t joint, int32_t main_child, share *shares)
{
    const v3 start = position_of(in, joint), end = position_of(in, (uint32_t)main_child);
    uint32_t count = 0;
    float own = 0;
    for (uint32_t k = in->children.starts[joint]; k < in->children.starts[joint + 1] && count < MAX_TWISTS; k++) {
        const uint32_t child = in->children.members[k];
        const v3 at = position_of(in, child);
        if ((int32_t)child == main_child || !in->skeleton->deforms[child] || in->leads[child] ||
            in->bones->shapes[child].is_mapped ||
            v3_distance(at, v3_nearest_on_segment(at, start, end)) > TWIST_OFFSET * v3_distance(start, end))
            continue;
        shares[count++] = (share){child, f_clamp(v3_along(at, start, end), 0, 1)};
        own = shares[count - 1].along < 0.1f ? 1 : own;
    }
    shares[count++] = (share){joint, own};
    for (uint32_t i = 1; i < count; i++)
        for (uint32_t k = i; k && shares[k].along < shares[k - 1].along; k--) {
            const share later = shares[k - 1];
            shares[k - 1] = shares[k];
            shares[k] = later;
        }
    return count;
}

static vrrig_result add_main_segment(inference *in, uint32_t joint, int32_t child)
{
    const v3 start = position_of(in, joint), end = find_end(in, joint, child);
    share shares[MAX_TWISTS + 1] = {{joint, 0}};
    const uint32_t count = child == VRRIG_NONE ? 1 : find_twists(in, joint, child, shares);
    for (uint32_t i = 0; i < count; i++) {
        const float from = i ? (shares[i - 1].along + shares[i].along) / 2 : 0;
        const float to = i + 1 < count ? (shares[i].along + shares[i + 1].along) / 2 : 1;
        in->bones->shapes[shares[i].joint].direction = v3_unit_or(v3_sub(end, start), in->aims[joint]);
        VRRIGI_TRY(add_segment(in, shares[i].joint, v3_lerp(start, end, from), v3_lerp(start, end, to)));
    }
    return VRRIG_OK;
}

// A root on the floor, or any such handle outside the mesh from which a body inside it hangs, should move no skin.
static bool is_handle(const inference *in, uint32_t joint)
{
    const vrrigi_bone_shape *shape = &in->bones->shapes[joint];
    return shape->parent == VRRIG_NONE && !shape->is_mapped && in->inside_below[joint] >= MIN_BODY_JOINTS &&
           !is_inside(in, shape->position);
}

// An IK target sits on the hand or foot that it drives, and many files list it in the skin. Only beside a complete
// humanoid is it safe to pass over: in other rigs such a joint may be the foot.
static bool is_control(const inference *in, uint32_t joint)
{
    return in->is_complete && in->bones->shapes[joint].role == VRRIG_NONE &&
           vrrigi_joint_name_read(in->skeleton->names[joint]).is_helper;
}

// The joint that moves the flesh between a fork and a limb. Some rigs hang thighs on the spine and clavicles on the
// neck, but the flesh there still belongs to the hips and the chest.
static int32_t branch_owner(const inference *in, uint32_t child)
{
    const vrrigi_bone_shape *shapes = in->bones->shapes;
    const int32_t parent = shapes[child].parent, role = shapes[child].is_mapped ? shapes[child].role : VRRIG_NONE;
    if (parent == VRRIG_NONE)
        return VRRIG_NONE;
    const bool is_thigh = role == VRRIG_BONE_LEFT_UPPER_LEG || role == VRRIG_BONE_RIGHT_UPPER_LEG;
    const bool is_clavicle = role == VRRIG_BONE_LEFT_SHOULDER || role == VRRIG_BONE_RIGHT_SHOULDER;
    if ((is_thigh && shapes[parent].role == VRRIG_BONE_SPINE) ||
        (is_clavicle && shapes[parent].role == VRRIG_BONE_NECK))
        return shapes[parent].parent != VRRIG_NONE ? shapes[parent].parent : parent;
    return parent;
}

static vrrig_result add_branch(inference *in, uint32_t child)
{
    const int32_t owner = branch_owner(in, child);
    if (owner == VRRIG_NONE || !matters(in, child))
        return VRRIG_OK;
    const uint32_t parent = (uint32_t)in->skeleton->parents[child];
    const v3 start = position_of(in, in->skeleton->deforms[parent] ? (uint32_t)owner : parent);
    const v3 end = position_of(in, child);
    const vrrigi_bone_shape *shape = &in->bones->shapes[child];
    const float reach = shape->is_mapped || shape->is_face ? LIMB_SHARE : BRANCH_SHARE;
    if (v3_distance(start, end) < NO_LENGTH)
        return VRRIG_OK;
    return add_segment(in, (uint32_t)owner, start, v3_lerp(start, end, in->skeleton->deforms[parent] ? reach : 1));
}

static vrrig_result add_segments(inference *in)
{
    const vrrig_skeleton *skeleton = in->skeleton;
    vrrigi_bone_shape *shapes = in->bones->shapes;
    int32_t *main_children;
    VRRIGI_SCRATCH(in->job, main_children, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const int32_t parent = skeleton->parents[j];
        shapes[j].parent = parent == VRRIG_NONE || in->placed[parent] ? parent : shapes[parent].parent;
        if (!in->has_axes)
            in->aims[j] = guess_aim(in, j);
        main_children[j] = VRRIG_NONE;
        if (in->placed[j])
            continue;

        const bool ends_head = parent != VRRIG_NONE && main_children[parent] == (int32_t)j;
        shapes[j].is_face = in->bones->head != VRRIG_NONE && shapes[j].parent != VRRIG_NONE && !ends_head &&
                            (shapes[j].parent == in->bones->head || shapes[shapes[j].parent].is_face) &&
                            (shapes[j].is_mapped || is_in_crowd(in, j) || shapes[shapes[j].parent].is_face);
        if (skeleton->deforms[j] && !is_control(in, j) && !is_handle(in, j)) {
            main_children[j] = find_main_child(in, j);
            VRRIGI_TRY(add_main_segment(in, j, main_children[j]));
        }
        if (parent != VRRIG_NONE && !ends_head)
            VRRIGI_TRY(add_branch(in, j));
    }
    return VRRIG_OK;
}

static vrrig_result sort_segments(const inference *in)
{
    vrrigi_bones *bones = in->bones;
    vrrigi_groups by_owner;
    VRRIGI_TRY(vrrigi_groups_build(in->job, in->owners, in->count, bones->joint_count, &by_owner));
    VRRIGI_SCRATCH(in->job, bones->segments, in->count);
    VRRIGI_SCRATCH(in->job, bones->owners, in->count);
    bones->segment_count = in->count;
    for (uint32_t i = 0; i < in->count; i++) {
        bones->segments[i] = in->segments[by_owner.members[i]];
        bones->owners[i] = in->owners[by_owner.members[i]];
    }
    for (uint32_t j = 0; j < bones->joint_count; j++) {
        bones->shapes[j].first = by_owner.starts[j];
        bones->shapes[j].count = by_owner.starts[j + 1] - by_owner.starts[j];
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_bones_infer(vrrigi_job *job, const vrrigi_surface *surface, const vrrigi_winding *winding,
                                const vrrig_skeleton *skeleton, vrrigi_bones *out)
{
    const uint32_t count = skeleton->joint_count;
    inference in = {.job = job, .skeleton = skeleton, .winding = winding, .bones = out};
    *out = (vrrigi_bones){.joint_count = count};
    VRRIGI_SCRATCH(job, out->shapes, count);
    VRRIGI_SCRATCH(job, in.aims, count);
    VRRIGI_SCRATCH(job, in.leads, count);
    VRRIGI_SCRATCH(job, in.placed, count);
    VRRIGI_SCRATCH(job, in.inside_below, count);
    VRRIGI_TRY(vrrigi_groups_build(job, (const uint32_t *)skeleton->parents, count, count, &in.children));
    for (uint32_t j = count; j-- > 0;) {
        const v3 position = surface_from_model(surface, skeleton->positions[j]);
        for (int axis = 0; axis < 3; axis++)
            out->shapes[j].position.raw[axis] = f_clamp(position.raw[axis], -FARTHEST, FARTHEST);
        const int32_t parent = skeleton->parents[j];
        if (parent == VRRIG_NONE || !matters(&in, j))
            continue;
        in.leads[parent] = true;
        in.inside_below[parent] += in.inside_below[j] + (skeleton->deforms[j] && is_inside(&in, position_of(&in, j)));
    }
    in.has_axes = vrrigi_aims_from_axes(skeleton, in.aims);
    assign_roles(&in);
    in.is_complete = out->head != VRRIG_NONE && vrrig_skeleton_check_humanoid(skeleton, NULL) == VRRIG_OK;
    VRRIGI_TRY(add_segments(&in));
    if (!in.count)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "none of the skeleton's %u joints deforms", count);
    return sort_segments(&in);
}

v3 vrrigi_bone_nearest(const vrrigi_bones *bones, uint32_t joint, v3 point)
{
    const vrrigi_segment *segments = bones->segments + bones->shapes[joint].first;
    v3 nearest = v3_nearest_on_segment(point, segments[0].start, segments[0].end);
    for (uint32_t i = 1; i < bones->shapes[joint].count; i++) {
        const v3 candidate = v3_nearest_on_segment(point, segments[i].start, segments[i].end);
        if (v3_distance2(candidate, point) < v3_distance2(nearest, point))
            nearest = candidate;
    }
    return nearest;
}
