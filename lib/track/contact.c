#include "track/contact.h"

#include "spring/springs.h"

// Capsules melt into one another over this part of their radius, as the flesh between them does. That also keeps the
// way out from jumping between two of them.
#define MELT 0.06f
#define PUSHES 3

static bool is_touched(int32_t bone)
{
    return (bone >= VRRIG_BONE_HIPS && bone <= VRRIG_BONE_HEAD) || bone == VRRIG_BONE_LEFT_UPPER_LEG ||
           bone == VRRIG_BONE_RIGHT_UPPER_LEG;
}

// The body bone that a joint is or hangs from.
static int32_t bone_above(const vrrig_skeleton *skeleton, int32_t joint)
{
    for (; joint != VRRIG_NONE; joint = skeleton->parents[joint])
        for (int i = 0; i < VRRIGI_BODY_BONE_COUNT; i++)
            if (skeleton->humanoid[vrrigi_body_bones[i]] == joint)
                return vrrigi_body_bones[i];
    return VRRIG_NONE;
}

vrrig_result vrrigi_contact_set(vrrigi_contact *contact, const vrrig_skeleton *skeleton, const vrrigi_t_pose *avatar,
                                const vrrig_capsule *capsules, uint32_t count, vrrig_error *error)
{
    if (count > VRRIG_MAX_SOLVER_CAPSULES)
        return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT, "there are %u capsules, and a solver takes %d", count,
                           VRRIG_MAX_SOLVER_CAPSULES);
    if (count > 0)
        VRRIGI_REQUIRE(error, capsules);
    for (uint32_t i = 0; i < count; i++)
        if (vrrigi_capsule_fault(&capsules[i], skeleton))
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "capsule %u %s", i,
                               vrrigi_capsule_fault(&capsules[i], skeleton));
    contact->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const vrrig_capsule *c = &capsules[i];
        const int32_t bone = bone_above(skeleton, c->joint);
        if (!is_touched(bone) || c->radius == 0)
            continue;
        const quat unturn = quat_inverse(vrrigi_t_pose_rest_turn(avatar, skeleton, (vrrig_bone)bone));
        const v3 joint = skeleton->positions[avatar->joint[bone]];
        const m4 bind = skeleton->bind[c->joint];
        contact->bolsters[contact->count++] =
            (vrrigi_bolster){(vrrig_bone)bone, quat_rotate(unturn, v3_sub(m4_point(bind, v3_load(c->start)), joint)),
                             quat_rotate(unturn, v3_sub(m4_point(bind, v3_load(c->end)), joint)), .radius = c->radius};
    }
    return VRRIG_OK;
}

void vrrigi_contact_place(vrrigi_contact *contact, const vrrigi_body_pose *pose, float scale)
{
    for (vrrigi_bolster *b = contact->bolsters; b < contact->bolsters + contact->count; b++) {
        const vrrigi_frame frame = {pose->rotation[b->bone], pose->position[b->bone], scale};
        b->placed[0] = frame_point(frame, b->start);
        b->placed[1] = frame_point(frame, b->end);
        b->girth = f_clamp(b->radius * scale, 1e-3f, VRRIGI_HEAD_HEIGHT);
    }
}

// A smooth minimum of the capsules' distances, and the way in which it grows.
static float distance_from(const vrrigi_contact *contact, v3 point, v3 *outward)
{
    float distance = INFINITY;
    *outward = V3_ZERO;
    for (const vrrigi_bolster *b = contact->bolsters; b < contact->bolsters + contact->count; b++) {
        const v3 offset = v3_sub(point, v3_nearest_on_segment(point, b->placed[0], b->placed[1]));
        const float length = v3_length(offset), own = length - b->girth, melt = 4 * MELT * b->girth;
        const float overlap = f_max(1 - fabsf(own - distance) / melt, 0);
        const float share = own < distance ? 1 - overlap / 2 : overlap / 2;
        distance = f_min(own, distance) - overlap * overlap * melt / 4;
        *outward = v3_lerp(*outward, v3_scale(offset, 1 / (length + 1e-6f)), share);
    }
    return distance;
}

v3 vrrigi_contact_way_out(const vrrigi_contact *contact, v3 centre, float radius)
{
    v3 way = V3_ZERO, outward;
    for (int push = 0; push < PUSHES; push++) {
        const float depth = radius - distance_from(contact, v3_add(centre, way), &outward);
        if (!(depth > 0))
            break;
        way = v3_add_scaled(way, v3_unit(outward), depth);
    }
    return way;
}
