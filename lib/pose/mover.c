#include "pose/mover.h"

#include "humanoid/anatomy.h"
#include "pose/doll.h"

#define CHAIN_SWING RADIANS(100)
#define CHAIN_TWIST RADIANS(45)

// Shares of a chain's length: an end has not moved, and an end is near enough.
#define UNMOVED 1e-5f
#define ARRIVED 1e-3f

#define REACH_ROUNDS 32
#define BISECTIONS 10

static vrrig_result default_limits(vrrigi_job *job, const vrrigi_puppet *puppet, vrrig_ik_desc *desc)
{
    const vrrig_skeleton *skeleton = puppet->skeleton;
    vrrig_ik_limit *limits;
    uint8_t *has_one;
    VRRIGI_SCRATCH(job, limits, skeleton->joint_count);
    VRRIGI_SCRATCH(job, has_one, skeleton->joint_count);
    for (const vrrigi_chain *chain = puppet->chains; chain < puppet->chains + puppet->chain_count; chain++) {
        for (int32_t child = chain->end; !chain->is_limb && child != chain->root; child = skeleton->parents[child]) {
            const uint32_t joint = (uint32_t)skeleton->parents[child];
            if (has_one[joint]++)
                continue;
            vrrig_ik_limit *limit = &limits[desc->limit_count++];
            *limit = (vrrig_ik_limit){joint, .swing = CHAIN_SWING, .min_twist = -CHAIN_TWIST, .max_twist = CHAIN_TWIST};
            v3_store(limit->axis, v3_load(skeleton->rest[child].position));
        }
    }
    desc->limits = limits;
    return VRRIG_OK;
}

vrrig_result vrrigi_mover_init(vrrigi_job *job, vrrigi_handle *owner, vrrigi_mover *mover, const vrrigi_puppet *puppet,
                               const vrrig_poser_desc *desc)
{
    vrrig_ik_desc options;
    vrrig_ik_desc_init(&options, sizeof options);
    options.tolerance = ARRIVED / 10;
    if (desc && (desc->limits || desc->limit_count)) {
        options.limits = desc->limits;
        options.limit_count = desc->limit_count;
    } else if (desc) {
        VRRIGI_TRY(default_limits(job, puppet, &options));
    }
    *mover = (vrrigi_mover){.puppet = puppet, .is_limited = desc != NULL};
    VRRIGI_TRY(vrrigi_hold(job, owner, puppet));
    VRRIGI_TRY(vrrig_ik_create(job->context, puppet->skeleton, &options, &mover->ik, job->error));
    VRRIGI_TRY(vrrigi_defer(job, &owner->arena, vrrigi_release, mover->ik));
    VRRIGI_TRY(vrrig_twister_create(job->context, puppet->skeleton, &mover->twister, job->error));
    VRRIGI_TRY(vrrigi_defer(job, &owner->arena, vrrigi_release, mover->twister));
    VRRIGI_SET(mover->anchors, vrrigi_allocate(job, &owner->arena, puppet->chain_count, sizeof *mover->anchors));
    VRRIGI_SET(mover->held, vrrigi_allocate(job, &owner->arena, puppet->chain_count, sizeof *mover->held));
    return VRRIG_OK;
}

static vrrigi_doll doll_of(const vrrigi_mover *mover, const vrrig_transform *pose)
{
    vrrigi_doll doll = {.t = &mover->puppet->t, .skeleton = mover->puppet->skeleton, .is_limited = mover->is_limited};
    vrrigi_doll_read(&doll, pose);
    return doll;
}

static void carry(const vrrigi_mover *mover, quat turn, v3 shift, vrrig_transform *pose)
{
    const vrrigi_puppet *puppet = mover->puppet;
    if (puppet->is_humanoid) {
        vrrigi_doll doll = doll_of(mover, pose);
        vrrigi_doll_carry(&doll, turn, shift);
        vrrigi_doll_write(&doll, pose);
        return;
    }
    const vrrigi_frame above = vrrigi_joint_frame(puppet, pose, puppet->skeleton->parents[puppet->root]);
    const vrrigi_frame root = frame_mul(above, frame_load(&pose[puppet->root]));
    v3_store(pose[puppet->root].position, frame_local_point(above, v3_add(root.position, shift)));
    quat_store(pose[puppet->root].rotation,
               quat_unit(quat_mul(quat_inverse(above.rotation), quat_mul(turn, root.rotation))));
}

// The puppet has checked all that the solver could refuse.
static void solve_chain(const vrrigi_mover *mover, const vrrigi_chain *chain, v3 target, const quat *rotation,
                        const v3 *pole, vrrig_transform *pose)
{
    vrrig_ik_goal goal = {.joint = (uint32_t)chain->end, .root = (uint32_t)chain->root, .position_weight = 1};
    v3_store(goal.position, target);
    quat_store(goal.rotation, rotation ? *rotation : QUAT_IDENTITY);
    goal.rotation_weight = rotation ? 1 : 0;
    v3_store(goal.pole, pole ? *pole : V3_ZERO);
    goal.pole_weight = pole ? 1 : 0;
    vrrig_ik_solve(mover->ik, &goal, 1, pose, mover->puppet->skeleton->joint_count, NULL, NULL);
}

static void reach(const vrrigi_mover *mover, int32_t index, v3 target, const quat *rotation, vrrig_transform *pose)
{
    const vrrigi_puppet *puppet = mover->puppet;
    if (!puppet->chains[index].is_limb) {
        solve_chain(mover, &puppet->chains[index], target, rotation, NULL, pose);
        return;
    }
    const quat axes = puppet->t.axes[vrrigi_limbs[index].bone + 2];
    const quat canonical = quat_mul(rotation ? *rotation : axes, quat_inverse(axes));
    vrrigi_doll doll = doll_of(mover, pose);
    vrrigi_doll_reach(&doll, index, target, rotation ? &canonical : NULL);
    vrrigi_doll_write(&doll, pose);
}

// Projects the root into the ball that each held chain can reach from, in turn.
static void pull_root(const vrrigi_mover *mover, vrrig_transform *pose)
{
    const vrrigi_puppet *puppet = mover->puppet;
    v3 centres[VRRIGI_LIMB_COUNT + VRRIG_MAX_POSER_CHAINS], shift = V3_ZERO;
    float radii[VRRIGI_LIMB_COUNT + VRRIG_MAX_POSER_CHAINS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < puppet->chain_count; i++) {
        const vrrigi_chain *chain = &puppet->chains[i];
        if (!mover->held[i] ||
            !(chain->is_limb || vrrigi_skeleton_is_under(puppet->skeleton, chain->root, puppet->root)))
            continue;
        centres[count] = v3_sub(mover->anchors[i].position, vrrigi_joint_frame(puppet, pose, chain->root).position);
        radii[count++] = chain->length * (1 + UNMOVED);
    }
    for (uint32_t step = 0; step < REACH_ROUNDS * count; step++) {
        const float distance = v3_distance(shift, centres[step % count]);
        if (distance > radii[step % count])
            shift = v3_lerp(centres[step % count], shift, radii[step % count] / distance);
    }
    if (v3_length2(shift) > 0)
        carry(mover, QUAT_IDENTITY, shift, pose);
}

// Gives whether all arrived.
static bool hold_ends(const vrrigi_mover *mover, vrrig_transform *pose)
{
    const vrrigi_puppet *puppet = mover->puppet;
    bool arrived = true;
    for (uint32_t i = 0; i < puppet->chain_count; i++) {
        const vrrigi_chain *chain = &puppet->chains[i];
        const vrrigi_frame *anchor = &mover->anchors[i];
        if (!mover->held[i])
            continue;
        const vrrigi_frame end = vrrigi_joint_frame(puppet, pose, chain->end);
        if (v3_distance(end.position, anchor->position) <= UNMOVED * chain->length &&
            quat_angle(quat_mul(quat_inverse(end.rotation), anchor->rotation)) <= UNMOVED)
            continue;
        reach(mover, (int32_t)i, anchor->position, &anchor->rotation, pose);
        const v3 reached = vrrigi_joint_frame(puppet, pose, chain->end).position;
        arrived &= v3_distance(reached, anchor->position) <= ARRIVED * chain->length;
    }
    return arrived;
}

void vrrigi_mover_settle(vrrigi_mover *mover, vrrig_transform *pose)
{
    pull_root(mover, pose);
    hold_ends(mover, pose);
}

typedef struct drag {
    const vrrig_transform *start;
    const vrrigi_grip *grip;
    vrrigi_frame from, to;
    bool sets_rotation;
} drag;

static void bend_or_aim(const vrrigi_mover *mover, const drag *d, v3 position, quat turn, vrrig_transform *pose)
{
    const vrrigi_grip *grip = d->grip;
    const vrrigi_chain *chain = grip->kind == VRRIG_HANDLE_BEND ? &mover->puppet->chains[grip->chain] : NULL;
    if (chain && !chain->is_limb) {
        const vrrigi_frame *end = &mover->anchors[grip->chain];
        solve_chain(mover, chain, end->position, &end->rotation, &position, pose);
        return;
    }
    vrrigi_doll doll = doll_of(mover, pose);
    if (chain)
        vrrigi_doll_swivel(&doll, grip->chain, d->from.position, position);
    else
        vrrigi_doll_aim(&doll, grip->bone, d->from.position, position, turn);
    vrrigi_doll_write(&doll, pose);
}

// Makes a share of the move, and gives whether the held ends could stay.
static bool try_drag(const vrrigi_mover *mover, const drag *d, float share, vrrig_transform *pose)
{
    const v3 position = v3_lerp(d->from.position, d->to.position, share);
    const quat rotation = quat_slerp(d->from.rotation, d->to.rotation, share);
    const quat turn = quat_mul(rotation, quat_inverse(d->from.rotation));
    memcpy(pose, d->start, mover->puppet->skeleton->joint_count * sizeof *pose);
    if (d->grip->kind == VRRIG_HANDLE_ROOT) {
        carry(mover, turn, v3_sub(position, d->from.position), pose);
        pull_root(mover, pose);
    } else if (d->grip->kind == VRRIG_HANDLE_END) {
        reach(mover, d->grip->chain, position, d->sets_rotation ? &rotation : NULL, pose);
    } else {
        bend_or_aim(mover, d, position, turn, pose);
    }
    return hold_ends(mover, pose);
}

void vrrigi_mover_drag(vrrigi_mover *mover, const vrrig_transform *start, const uint8_t *pinned,
                       const vrrigi_grip *grip, v3 position, const quat *rotation, vrrig_transform *pose)
{
    const vrrigi_puppet *puppet = mover->puppet;
    for (uint32_t i = 0; i < puppet->chain_count; i++) {
        mover->anchors[i] = vrrigi_joint_frame(puppet, start, puppet->chains[i].end);
        mover->held[i] = pinned[i] && (int32_t)i != grip->chain;
    }
    const vrrigi_frame from = vrrigi_grip_frame(puppet, grip, start);
    const drag d = {start,
                    grip,
                    from,
                    {rotation ? *rotation : from.rotation, position, 1},
                    rotation || (grip->kind == VRRIG_HANDLE_END && pinned[grip->chain])};
    if (!try_drag(mover, &d, 1, pose)) {
        float good = 0, bad = 1;
        for (int i = 0; i < BISECTIONS; i++) {
            const float share = (good + bad) / 2;
            *(try_drag(mover, &d, share, pose) ? &good : &bad) = share;
        }
        try_drag(mover, &d, good, pose);
    }
    vrrigi_mover_drive_twist(mover, pose);
}

void vrrigi_mover_drive_twist(vrrigi_mover *mover, vrrig_transform *pose)
{
    vrrig_twister_reset(mover->twister);
    vrrig_twister_apply(mover->twister, pose, mover->puppet->skeleton->joint_count, NULL);
}
