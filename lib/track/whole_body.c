#include "track/whole_body.h"

#include "ik/tree.h"

#define ITERATIONS 4
#define MOST_NODES (VRRIGI_TRUNK_SEGMENTS + 1 + 2 + 3 * VRRIGI_LIMB_COUNT)
#define LARGEST_PULL 0.03f // on the trunk, by a hand or a foot that is out of reach
#define NO_BONE VRRIG_BONE_COUNT

// The spine and the collarbones keep near to the estimate; elbows and knees are hinges.
static const vrrigi_limit spine_limit = {{{0, 1, 0}}, {{0, 1, 0}}, RADIANS(20), RADIANS(-20), RADIANS(20)};
static const vrrigi_limit collar_limit = {{{1, 0, 0}}, {{1, 0, 0}}, RADIANS(20), RADIANS(-10), RADIANS(10)};
static const vrrigi_limit hinge_limits[VRRIGI_LIMB_COUNT] = {{{{0, -1, 0}}, {{0, -1, 0}}, 0, 0, RADIANS(170)},
                                                             {{{0, 1, 0}}, {{0, 1, 0}}, 0, 0, RADIANS(170)},
                                                             {{{1, 0, 0}}, {{1, 0, 0}}, 0, 0, RADIANS(170)},
                                                             {{{1, 0, 0}}, {{1, 0, 0}}, 0, 0, RADIANS(170)}};

typedef struct body_tree {
    const vrrigi_body *avatar;
    const vrrigi_goals *goals;
    const vrrigi_limb_memory *limbs;
    const vrrigi_body_pose *pose;
    vrrigi_ik_node nodes[MOST_NODES];
    vrrig_bone bones[MOST_NODES];
    v3 pivots[MOST_NODES]; // in the T-pose
    int32_t count;
} body_tree;

// A node that has a limit but is no hinge measures it from the estimate.
static int32_t add(body_tree *t, int32_t parent, vrrig_bone bone, v3 pivot, const vrrigi_limit *limit, bool is_hinge)
{
    const int32_t index = t->count++;
    vrrigi_ik_node *node = &t->nodes[index], *above = parent == VRRIG_NONE ? NULL : &t->nodes[parent];
    const quat carrier = above ? above->rotation : QUAT_IDENTITY,
               rotation = bone == NO_BONE ? carrier : t->pose->rotation[bone];
    const quat local = quat_mul(quat_inverse(carrier), rotation);
    *node = (vrrigi_ik_node){.mount = is_hinge ? QUAT_IDENTITY : local,
                             .arm = above ? v3_sub(pivot, t->pivots[parent]) : t->pose->position[VRRIG_BONE_HEAD],
                             .limit = limit,
                             .parent = parent,
                             .first_child = VRRIG_NONE,
                             .next_child = above ? above->first_child : VRRIG_NONE,
                             .turn = is_hinge ? local : QUAT_IDENTITY,
                             .rotation = rotation};
    (void)vrrigi_ik_node_hang(&(vrrigi_ik_tree){t->nodes, t->nodes + t->count}, node);
    if (above)
        above->first_child = index;
    t->bones[index] = bone;
    t->pivots[index] = pivot;
    return index;
}

static void add_target(body_tree *t, int32_t parent, v3 pivot, v3 goal, float largest_pull)
{
    vrrigi_ik_node *node = &t->nodes[add(t, parent, NO_BONE, pivot, NULL, false)];
    const v3 miss = v3_sub(goal, node->position);
    node->has_position = true;
    node->target_position = v3_add_scaled(node->position, v3_unit(miss), f_min(v3_length(miss), largest_pull));
}

static void add_limb(body_tree *t, int32_t parent, int limb)
{
    const vrrigi_limb_parts *parts = &vrrigi_limbs[limb];
    const v3 *rest = t->avatar->bone + parts->bone;
    const float length = 1 + t->limbs[limb].stretch;
    const v3 pivots[3] = {rest[0], v3_lerp(rest[0], rest[1], length), v3_lerp(rest[0], rest[2], length)};
    const bool is_hinge = t->goals->turned[parts->upper] == 0 && t->goals->turned[parts->lower] == 0;
    const int32_t upper = add(t, parent, parts->bone, pivots[0], NULL, false);
    const int32_t lower = add(t, upper, parts->bone + 1, pivots[1], is_hinge ? &hinge_limits[limb] : NULL, is_hinge);
    add_target(t, lower, pivots[2], v3_add(t->goals->at[parts->end].position, t->limbs[limb].shove),
               LARGEST_PULL * t->goals->placed[parts->end]);
}

// The trunk's segments turn about their upper ends. Returns the node of the hips.
static int32_t add_body(body_tree *t, const vrrigi_trunk *trunk)
{
    const v3 *rest = t->avatar->bone;
    int32_t segment = VRRIG_NONE;
    for (int i = trunk->count - 1; i >= 0; i--) {
        segment = add(t, segment, trunk->bones[i], rest[trunk->bones[i + 1]], &spine_limit, false);
        const vrrig_role strap = i == 0 ? VRRIG_ROLE_HIPS : VRRIG_ROLE_CHEST;
        t->nodes[segment].has_rotation = (i == 0 || i == trunk->chest) && t->goals->turned[strap] > 0;
        t->nodes[segment].target_rotation = t->nodes[segment].rotation;
        for (int side = 0; side < 2 && i == trunk->top; side++) {
            const vrrig_bone collar = vrrigi_bone_on(side, VRRIG_BONE_LEFT_SHOULDER);
            add_limb(t,
                     trunk->has_clavicle[side] ? add(t, segment, collar, rest[collar], &collar_limit, false) : segment,
                     side);
        }
    }
    add_limb(t, segment, VRRIGI_LEFT_LEG);
    add_limb(t, segment, VRRIGI_RIGHT_LEG);
    add_target(t, segment, t->avatar->point[VRRIG_ROLE_HIPS], t->goals->at[VRRIG_ROLE_HIPS].position, INFINITY);
    return segment;
}

void vrrigi_whole_body_solve(const vrrigi_trunk *trunk, const vrrigi_body *avatar, const vrrigi_goals *goals,
                             const vrrigi_limb_memory limbs[VRRIGI_LIMB_COUNT], vrrigi_body_pose *pose)
{
    body_tree t;
    t.avatar = avatar;
    t.goals = goals;
    t.limbs = limbs;
    t.pose = pose;
    t.count = 0;
    const int32_t hips = add_body(&t, trunk);
    for (int i = 0; i < ITERATIONS; i++)
        vrrigi_fabrik_iterate(&(vrrigi_ik_tree){t.nodes, t.nodes + t.count});
    for (int32_t i = 0; i < t.count; i++)
        if (t.bones[i] != NO_BONE)
            pose->rotation[t.bones[i]] = t.nodes[i].rotation;
    pose->position[VRRIG_BONE_HIPS] =
        v3_add(t.nodes[hips].position,
               quat_rotate(t.nodes[hips].rotation, v3_sub(avatar->bone[VRRIG_BONE_HIPS], t.pivots[hips])));
}
