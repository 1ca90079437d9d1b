#include "autorig/scan/posture.h"

#include "geometry/each.h"

void vrrigi_posture_frames(const vrrig_body *body, const vrrigi_posture *posture, vrrigi_bone_frames *out)
{
    *out = (vrrigi_bone_frames){.turns = {posture->turns[0]}, .posed = {posture->hips}, .scale = posture->scale};
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        if (!body_has(body, bone))
            continue;
        const int32_t above = vrrigi_bone_above(body->skeleton, bone);
        out->unposed[bone] = vrrigi_body_point(body, posture->shape, body_bone_point(body, bone));
        if (above != VRRIG_NONE) {
            out->turns[bone] = quat_mul(out->turns[above], posture->turns[bone]);
            out->posed[bone] = frames_carry(out, (vrrig_bone)above, out->unposed[bone]);
        }
    }
}

uint32_t vrrigi_body_holders(const vrrig_body *body, uint32_t point, vrrigi_influence *out)
{
    const uint32_t vertex_count = body->mesh->vertex_count;
    out[0] = (vrrigi_influence){point - vertex_count, 1};
    const uint32_t count = point < vertex_count ? vrrigi_weights_get(body->weights, point, out) : 1;
    for (uint32_t i = 0; i < count; i++)
        out[i].joint = body->bones[out[i].joint];
    return count;
}

typedef struct posing {
    const vrrig_body *body;
    const float *shape;
    vrrigi_bone_frames frames;
    uint32_t first;
    v3 *out;
} posing;

static void place_point(void *argument, uint32_t index, uint32_t worker)
{
    (void)worker;
    const posing *p = argument;
    vrrigi_influence holders[VRRIG_MAX_INFLUENCES];
    const uint32_t count = vrrigi_body_holders(p->body, p->first + index, holders);
    const v3 unposed = vrrigi_body_point(p->body, p->shape, p->first + index);
    v3 sum = V3_ZERO;
    for (uint32_t i = 0; i < count; i++)
        sum = v3_add_scaled(sum, frames_carry(&p->frames, holders[i].joint, unposed), holders[i].weight);
    p->out[index] = sum;
}

vrrig_result vrrigi_posture_place(vrrigi_job *job, const vrrig_body *body, const vrrigi_posture *posture,
                                  uint32_t first, uint32_t count, v3 *out)
{
    posing p = {body, posture->shape, .first = first, .out = out};
    vrrigi_posture_frames(body, posture, &p.frames);
    return vrrigi_parallel_each(job, count, place_point, &p);
}
