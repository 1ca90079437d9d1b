// The joint names that engines and animation libraries expect of a humanoid.
#include "autorig/edit/editor.h"

#include "skeleton/humanoid.h"
#include "skeleton/twist_joints.h"

#include <stdio.h>

#define NAME_SIZE 64

// Without their sides, in the order of vrrig_bone.
static const struct {
    const char *mixamo, *unreal;
} stems[VRRIG_BONE_RIGHT_EYE] = {
    {"Hips", "pelvis"},
    {"Spine", "spine_01"},
    {"Spine1", "spine_02"},
    {"Spine2", "spine_03"},
    {"Neck", "neck_01"},
    {"Head", "head"},
    {"Jaw", "jaw"},
    {"Eye", "eye"},
    {"UpLeg", "thigh"},
    {"Leg", "calf"},
    {"Foot", "foot"},
    {"ToeBase", "ball"},
    {"Shoulder", "clavicle"},
    {"Arm", "upperarm"},
    {"ForeArm", "lowerarm"},
    {"Hand", "hand"},
    {"HandThumb1", "thumb_01"},
    {"HandThumb2", "thumb_02"},
    {"HandThumb3", "thumb_03"},
    {"HandIndex1", "index_01"},
    {"HandIndex2", "index_02"},
    {"HandIndex3", "index_03"},
    {"HandMiddle1", "middle_01"},
    {"HandMiddle2", "middle_02"},
    {"HandMiddle3", "middle_03"},
    {"HandRing1", "ring_01"},
    {"HandRing2", "ring_02"},
    {"HandRing3", "ring_03"},
    {"HandPinky1", "pinky_01"},
    {"HandPinky2", "pinky_02"},
    {"HandPinky3", "pinky_03"},
};

static const char *by_side(vrrig_bone bone, const char *left, const char *right)
{
    return bone < VRRIG_BONE_LEFT_EYE ? "" : bone < VRRIG_BONE_RIGHT_EYE ? left : right;
}

// Unity names the thumb's bones like a finger's, one step further out than VRM 1.0 does.
static const char *unity_stem(vrrig_bone left)
{
    if (left == VRRIG_BONE_LEFT_THUMB_METACARPAL || left == VRRIG_BONE_LEFT_THUMB_PROXIMAL)
        return left == VRRIG_BONE_LEFT_THUMB_METACARPAL ? "ThumbProximal" : "ThumbIntermediate";
    return vrrig_bone_name(left) + strlen(by_side(left, "left", ""));
}

static const char *stem_of(uint32_t convention, vrrig_bone bone)
{
    const vrrig_bone left = vrrigi_bone_left(bone);
    switch (convention) {
    case VRRIG_NAMES_VRM:
        return vrrig_bone_name(bone);
    case VRRIG_NAMES_UNITY:
        return unity_stem(left);
    case VRRIG_NAMES_UNREAL:
        return stems[left].unreal;
    default:
        return stems[left].mixamo;
    }
}

typedef struct namer {
    vrrigi_draft *draft;
    uint32_t convention;
    bool *named;
} namer;

static vrrig_result give_name(namer *n, int32_t joint, vrrig_bone bone, const char *stem, const char *tail)
{
    char *name;
    VRRIGI_SCRATCH(n->draft->job, name, NAME_SIZE);
    const bool side_leads = n->convention != VRRIG_NAMES_VRM && n->convention != VRRIG_NAMES_UNREAL;
    (void)snprintf(name, NAME_SIZE, "%s%s%s%s%s", n->convention == VRRIG_NAMES_MIXAMO ? "mixamorig:" : "",
                   side_leads ? by_side(bone, "Left", "Right") : "", stem, tail,
                   n->convention == VRRIG_NAMES_UNREAL ? by_side(bone, "_l", "_r") : "");
    if (n->convention == VRRIG_NAMES_UNITY && name[0] >= 'a')
        name[0] = (char)(name[0] - 'a' + 'A');
    n->draft->joints[joint].name = name;
    n->named[joint] = true;
    return VRRIG_OK;
}

// Unreal counts a forearm's twist joints from the wrist; the others count from the elbow.
static vrrig_result name_twist_joints(namer *n, const vrrigi_twist_bone *twist)
{
    const bool is_unreal = n->convention == VRRIG_NAMES_UNREAL;
    const bool from_end = is_unreal && vrrigi_bone_left(twist->bone) == VRRIG_BONE_LEFT_LOWER_ARM;
    for (uint32_t i = 0; i < twist->count; i++) {
        uint32_t before = 0;
        for (uint32_t k = 0; k < twist->count; k++)
            before += twist->along[k] < twist->along[i] || (twist->along[k] == twist->along[i] && k < i);
        char tail[NAME_SIZE / 2] = "Twist";
        if (is_unreal)
            (void)snprintf(tail, sizeof tail, "_twist_%02u", from_end ? twist->count - before : before + 1);
        else if (twist->count > 1)
            (void)snprintf(tail, sizeof tail, "Twist%u", before + 1);
        VRRIGI_TRY(give_name(n, twist->joints[i], twist->bone, stem_of(n->convention, twist->bone), tail));
    }
    return VRRIG_OK;
}

// The only child of a bone's joint that has no role, no weight and no children; VRRIG_NONE if there are more or none.
static int32_t end_node(const vrrigi_draft *draft, int32_t joint)
{
    int32_t end = VRRIG_NONE, count = 0;
    for (int32_t j = joint + 1; j < (int32_t)draft->count; j++) {
        const vrrigi_draft_joint *child = &draft->joints[j];
        if (child->parent == joint && !child->deforms && child->role == VRRIG_NONE) {
            end = j;
            count++;
        } else if (end != VRRIG_NONE && child->parent == end) {
            count++;
        }
    }
    return count == 1 ? end : VRRIG_NONE;
}

static vrrig_result name_end_node(namer *n, vrrig_bone bone)
{
    static const char *const finger_tips[] = {"HandThumb4", "HandIndex4", "HandMiddle4", "HandRing4", "HandPinky4"};
    const vrrig_bone left = vrrigi_bone_left(bone);
    const bool is_finger = left >= VRRIG_BONE_LEFT_THUMB_DISTAL && (left - VRRIG_BONE_LEFT_THUMB_DISTAL) % 3 == 0;
    const int32_t end = end_node(n->draft, n->draft->before->humanoid[bone]);
    if (end == VRRIG_NONE || !(is_finger || left == VRRIG_BONE_HEAD || left == VRRIG_BONE_LEFT_TOES))
        return VRRIG_OK;
    if (n->convention != VRRIG_NAMES_MIXAMO && n->convention != VRRIG_NAMES_BVH)
        return give_name(n, end, bone, stem_of(n->convention, bone),
                         n->convention == VRRIG_NAMES_UNREAL ? "_end" : "End");
    if (is_finger)
        return give_name(n, end, bone, finger_tips[(left - VRRIG_BONE_LEFT_THUMB_DISTAL) / 3], "");
    return give_name(n, end, bone, left == VRRIG_BONE_HEAD ? "HeadTop" : "Toe", "_End");
}

// Renumbers the other joints that have the name which `joint` was given.
static vrrig_result make_way(vrrigi_draft *draft, uint32_t joint)
{
    const char *taken = draft->joints[joint].name;
    for (uint32_t j = 0; j < draft->count; j++) {
        if (j == joint || strcmp(draft->joints[j].name, taken) != 0)
            continue;
        char *name;
        VRRIGI_SCRATCH(draft->job, name, NAME_SIZE);
        for (uint32_t number = 1; number == 1 || vrrigi_draft_find(draft, name) != VRRIG_NONE; number++)
            (void)snprintf(name, NAME_SIZE, "%s.%03u", taken, number);
        draft->joints[j].name = name;
    }
    return VRRIG_OK;
}

static vrrig_result set_names(vrrigi_draft *draft, const vrrigi_edit *edit)
{
    if (edit->flags > VRRIG_NAMES_BVH)
        return VRRIGI_FAIL(draft->job->error, VRRIG_ERROR_ARGUMENT, "%u is no VRRIG_NAMES_* convention", edit->flags);
    VRRIGI_TRY(vrrig_skeleton_check_humanoid(draft->before, draft->job->error));
    namer n = {.draft = draft, .convention = edit->flags};
    VRRIGI_SCRATCH(draft->job, n.named, draft->count);
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        if (draft->before->humanoid[bone] == VRRIG_NONE)
            continue;
        VRRIGI_TRY(give_name(&n, draft->before->humanoid[bone], bone, stem_of(n.convention, bone), ""));
        VRRIGI_TRY(name_end_node(&n, bone));
    }
    vrrigi_twist_bone twists[VRRIGI_TWIST_BONE_COUNT];
    vrrigi_twist_joints_find(draft->before, twists);
    for (int k = 0; k < VRRIGI_TWIST_BONE_COUNT; k++)
        VRRIGI_TRY(name_twist_joints(&n, &twists[k]));
    for (uint32_t j = 0; j < draft->count; j++)
        if (n.named[j])
            VRRIGI_TRY(make_way(draft, j));
    return VRRIG_OK;
}

vrrig_result vrrig_editor_set_names(vrrig_editor *editor, vrrig_names names, vrrig_error *error)
{
    return vrrigi_editor_apply(editor, set_names, (vrrigi_edit){.flags = names}, error);
}
