#include "spring/mobile.h"

#include <stdlib.h>

// In the world.
typedef struct vrrigi_placed_capsule {
    v3 start, span;
    float inverse_length2, radius;
    float radius_at_1; // under a joint whose scale in the world is 1
    v3 middle;
    float reach; // of a ball about the middle that holds it all
} placed_capsule;

typedef enum effect {
    RESTS,
    TICKS,
    GLIMPSES
} effect;

typedef struct pass {
    effect effect;
    const vrrigi_bearing *from, *to;
    float share;         // of the way between those
    float part, seconds; // of a tick, and its whole length
} pass;

static void mark_needed(const vrrig_springs *springs, bool *needed)
{
    const vrrig_springs_desc *desc = &springs->desc;
    for (const vrrig_spring *spring = desc->springs; spring < desc->springs + desc->spring_count; spring++) {
        needed[spring->joint] = true;
        if (spring->center >= 0)
            needed[spring->center] = true;
    }
    for (uint32_t i = 0; i < desc->collider_count; i++)
        if (desc->colliders[i].joint != VRRIG_NONE)
            needed[desc->colliders[i].joint] = true;
    for (uint32_t j = springs->skeleton->joint_count; j-- > 0;)
        if (needed[j] && springs->skeleton->parents[j] != VRRIG_NONE)
            needed[springs->skeleton->parents[j]] = true;
}

typedef struct ranked {
    uint32_t depth; // how many springs move it
    vrrigi_hanger hanger;
} ranked;

static int shallowest_first(const void *first, const void *second)
{
    const ranked *a = first, *b = second;
    return a->depth != b->depth ? (a->depth > b->depth) - (a->depth < b->depth)
                                : (a->hanger.joint > b->hanger.joint) - (a->hanger.joint < b->hanger.joint);
}

// Level by level and not chain by chain, so that the processor can work on the next joint before this one is done.
static vrrig_result order_hangers(vrrigi_job *job, vrrigi_mobile *mobile)
{
    const vrrig_skeleton *skeleton = mobile->springs->skeleton;
    const vrrig_springs_desc *desc = &mobile->springs->desc;
    ranked *joints;
    bool *needed;
    VRRIGI_SCRATCH(job, joints, skeleton->joint_count);
    VRRIGI_SCRATCH(job, needed, skeleton->joint_count);
    mark_needed(mobile->springs, needed);
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        joints[j].hanger = (vrrigi_hanger){.joint = j, .spring = VRRIG_NONE};
    for (uint32_t i = 0; i < desc->spring_count; i++)
        joints[desc->springs[i].joint].hanger.spring = mobile->tails[i].length > 0 ? (int32_t)i : VRRIG_NONE;
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const int32_t parent = skeleton->parents[j];
        joints[j].depth = (parent == VRRIG_NONE ? 0 : joints[parent].depth) + (joints[j].hanger.spring != VRRIG_NONE);
    }
    for (uint32_t i = 0; i < desc->collider_count; i++) {
        const int32_t joint = desc->colliders[i].joint;
        ++*(joint == VRRIG_NONE ? &mobile->fixed_count : &joints[joint].hanger.collider_count);
    }
    for (uint32_t j = 0, end = mobile->fixed_count; j < skeleton->joint_count; j++)
        joints[j].hanger.first_collider = end += joints[j].hanger.collider_count;
    for (uint32_t i = 0, fixed = 0; i < desc->collider_count; i++) {
        const int32_t joint = desc->colliders[i].joint;
        mobile->colliders[joint == VRRIG_NONE ? fixed++ : --joints[joint].hanger.first_collider] = i;
    }
    qsort(joints, skeleton->joint_count, sizeof *joints, shallowest_first);
    for (uint32_t i = 0; i < skeleton->joint_count; i++)
        if (needed[joints[i].hanger.joint])
            mobile->hangers[mobile->hanger_count++] = joints[i].hanger;
    return VRRIG_OK;
}

vrrig_result vrrigi_mobile_create(vrrigi_job *job, vrrigi_handle *owner, const vrrig_springs *springs,
                                  vrrigi_mobile *out)
{
    const vrrig_skeleton *skeleton = springs->skeleton;
    *out = (vrrigi_mobile){.springs = springs};
    VRRIGI_SET(out->hangers, vrrigi_allocate(job, &owner->arena, skeleton->joint_count, sizeof *out->hangers));
    VRRIGI_SET(out->worlds, vrrigi_allocate(job, &owner->arena, skeleton->joint_count, sizeof *out->worlds));
    VRRIGI_SET(out->colliders,
               vrrigi_allocate(job, &owner->arena, springs->desc.collider_count, sizeof *out->colliders));
    VRRIGI_SET(out->placed, vrrigi_allocate(job, &owner->arena, springs->desc.collider_count, sizeof *out->placed));
    VRRIGI_SET(out->tails, vrrigi_allocate(job, &owner->arena, springs->desc.spring_count, sizeof *out->tails));
    for (uint32_t i = 0; i < springs->desc.spring_count; i++) {
        const vrrig_spring *spring = &springs->desc.springs[i];
        out->tails[i].length = v3_length(m4_direction(skeleton->bind[spring->joint], v3_load(spring->tail)));
        out->tails[i].rotation = quat_load(skeleton->rest[spring->joint].rotation);
    }
    for (uint32_t i = 0; i < springs->desc.collider_count; i++) {
        const vrrig_capsule *capsule = &springs->desc.colliders[i];
        const float scale = capsule->joint == VRRIG_NONE ? 1 : cbrtf(m4_determinant(skeleton->bind[capsule->joint]));
        out->placed[i].radius_at_1 = capsule->radius / fabsf(scale);
    }
    return order_hangers(job, out);
}

static void place_colliders(vrrigi_mobile *mobile, uint32_t first, uint32_t count, const vrrigi_frame *world)
{
    for (uint32_t i = first; i < first + count; i++) {
        const vrrig_capsule *capsule = &mobile->springs->desc.colliders[mobile->colliders[i]];
        placed_capsule *c = &mobile->placed[mobile->colliders[i]];
        c->start = frame_point(*world, v3_load(capsule->start));
        c->span = v3_sub(frame_point(*world, v3_load(capsule->end)), c->start);
        c->inverse_length2 = v3_length2(c->span) > 1e-30f ? 1 / v3_length2(c->span) : 0;
        c->radius = c->radius_at_1 * fabsf(world->scale);
        c->middle = v3_add_scaled(c->start, c->span, 0.5f);
        c->reach = c->radius + v3_length(c->span) / 2;
    }
}

static inline v3 at_length(v3 head, v3 tail, float length)
{
    return v3_add_scaled(head, v3_unit(v3_sub(tail, head)), length);
}

static v3 collide(const vrrigi_mobile *mobile, const vrrig_spring *spring, v3 head, v3 tail, float length, float radius)
{
    const uint32_t *contacts = mobile->springs->desc.contacts + spring->first_contact;
    for (uint32_t i = 0; i < spring->contact_count; i++) {
        const placed_capsule *c = &mobile->placed[contacts[i]];
        if (v3_distance2(tail, c->middle) >= f_square(c->reach + radius))
            continue;
        const v3 offset = v3_sub(tail, c->start);
        const v3 out = v3_add_scaled(offset, c->span, -f_clamp(v3_dot(offset, c->span) * c->inverse_length2, 0, 1));
        if (v3_length2(out) < f_square(c->radius + radius))
            tail = at_length(head, v3_add_scaled(tail, v3_unit(out), c->radius + radius - v3_length(out)), length);
    }
    return tail;
}

// A mirror is a negative scale and half a turn. An uneven scale counts as its geometric mean.
static inline void apply_scale(vrrigi_frame *frame, const float *scale)
{
    if (scale[0] == scale[1] && scale[1] == scale[2]) {
        frame->scale *= scale[0];
        return;
    }
    const float mean = cbrtf(scale[0] * scale[1] * scale[2]);
    frame->scale *= mean;
    if (mean * scale[0] < 0 || mean * scale[1] < 0)
        frame->rotation =
            quat_mul(frame->rotation, quat_make(mean * scale[0] > 0, mean * scale[1] > 0, mean * scale[2] > 0, 0));
}

// `frame` is the joint's at its rest rotation, but for its own scale. Returns its turn from there.
static inline quat swing(vrrigi_mobile *mobile, const pass *p, uint32_t index, const vrrigi_frame *frame, v3 scale)
{
    const vrrig_spring *spring = &mobile->springs->desc.springs[index];
    vrrigi_tail *tail = &mobile->tails[index];
    const vrrigi_frame *center = spring->center == VRRIG_NONE ? NULL
                                 : spring->center < 0         ? &mobile->model
                                                              : &mobile->worlds[spring->center];
    const v3 head = frame->position, rest = v3_scale(v3_mul(v3_load(spring->tail), scale), frame->scale);
    const v3 bone = quat_rotate(frame->rotation, rest);
    const float length = v3_length(rest), per_length = 1 / tail->length, time = p->part * p->seconds;
    v3 next = v3_add(head, bone);
    if (p->effect != RESTS) {
        next = v3_add_scaled(tail->now, v3_sub(tail->now, tail->before), p->part * (1 - spring->drag));
        next = v3_add_scaled(center ? frame_point(*center, next) : next, bone, time * spring->stiffness * per_length);
        next = v3_add_scaled(next, v3_load(spring->gravity), time * length * per_length);
        next =
            collide(mobile, spring, head, at_length(head, next, length), length, spring->radius * length * per_length);
    }
    if (p->effect != GLIMPSES) {
        const v3 kept = center ? frame_local_point(*center, next) : next;
        tail->before = tail->now;
        tail->now = isfinite(v3_length2(kept)) ? kept : V3_ZERO;
        tail->before = p->effect == RESTS ? tail->now : tail->before;
    }
    // The two are as long as each other. A joint that is scaled to nothing, as a hidden head is, does not turn.
    const v3 way = quat_unrotate(frame->rotation, v3_sub(next, head)), axis = v3_cross(rest, way);
    const float cosine = length * length + v3_dot(rest, way), size2 = v3_length2(axis) + cosine * cosine;
    const float inverse = 1 / sqrtf(size2);
    return isnormal(size2) ? quat_make(axis.x * inverse, axis.y * inverse, axis.z * inverse, cosine * inverse)
                           : QUAT_IDENTITY;
}

static vrrig_transform between(const vrrig_transform *from, const vrrig_transform *to, float share)
{
    vrrig_transform mixed = *to;
    if (share < 1) {
        v3_store(mixed.position, v3_lerp(v3_load(from->position), v3_load(to->position), share));
        quat_store(mixed.rotation, quat_nlerp(quat_load(from->rotation), quat_load(to->rotation), share));
        v3_store(mixed.scale, v3_lerp(v3_load(from->scale), v3_load(to->scale), share));
    }
    return mixed;
}

static vrrigi_frame frame_below(vrrigi_frame parent, vrrig_transform local)
{
    vrrigi_frame frame =
        frame_mul(parent, (vrrigi_frame){quat_unit(quat_load(local.rotation)), v3_load(local.position), 1});
    apply_scale(&frame, local.scale);
    return frame;
}

static void run(vrrigi_mobile *mobile, const pass *p)
{
    const vrrig_skeleton *skeleton = mobile->springs->skeleton;
    mobile->model = frame_below(FRAME_IDENTITY, between(&p->from->placement, &p->to->placement, p->share));
    place_colliders(mobile, 0, mobile->fixed_count, &mobile->model);
    for (const vrrigi_hanger *h = mobile->hangers; h < mobile->hangers + mobile->hanger_count; h++) {
        const int32_t above = skeleton->parents[h->joint];
        const vrrigi_frame *parent = above == VRRIG_NONE ? &mobile->model : &mobile->worlds[above];
        const vrrig_transform *local = &p->to->pose[h->joint];
        vrrigi_frame *world = &mobile->worlds[h->joint];
        if (h->spring == VRRIG_NONE) {
            *world = frame_below(*parent, between(&p->from->pose[h->joint], local, p->share));
        } else {
            const quat rest = quat_load(skeleton->rest[h->joint].rotation);
            *world = frame_mul(*parent, (vrrigi_frame){rest, v3_load(local->position), 1});
            const quat turn = swing(mobile, p, (uint32_t)h->spring, world, v3_load(local->scale));
            mobile->tails[h->spring].rotation = quat_mul(rest, turn);
            world->rotation = quat_mul(world->rotation, turn);
            apply_scale(world, local->scale);
        }
        if (h->collider_count > 0)
            place_colliders(mobile, h->first_collider, h->collider_count, world);
    }
}

void vrrigi_mobile_still(vrrigi_mobile *mobile, const vrrigi_bearing *bearing)
{
    run(mobile, &(pass){RESTS, bearing, bearing, 1, 0, 0});
}

void vrrigi_mobile_tick(vrrigi_mobile *mobile, const vrrigi_bearing *from, const vrrigi_bearing *to, float share,
                        float seconds)
{
    run(mobile, &(pass){TICKS, from, to, share, 1, seconds});
}

void vrrigi_mobile_glimpse(vrrigi_mobile *mobile, const vrrigi_bearing *bearing, float part, float seconds)
{
    run(mobile, &(pass){GLIMPSES, bearing, bearing, 1, part, seconds});
}

void vrrigi_mobile_carry(vrrigi_mobile *mobile, m4 motion)
{
    for (uint32_t i = 0; i < mobile->springs->desc.spring_count; i++)
        if (mobile->springs->desc.springs[i].center == VRRIG_NONE) {
            mobile->tails[i].now = m4_point(motion, mobile->tails[i].now);
            mobile->tails[i].before = m4_point(motion, mobile->tails[i].before);
        }
}
