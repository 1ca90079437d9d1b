#include "autorig/finders/solid/layout.h"

#define LEAST_CONFIDENCE 0.25f
#define POINTS_PER_BONE 6
#define NOTABLE_EVIDENCE 0.9f // a doubt that costs less than this leaves is not worth naming

int32_t vrrigi_layout_find(const vrrigi_layout *layout, const char *name)
{
    for (uint32_t j = 0; j < layout->count; j++)
        if (strcmp(layout->joints[j].name, name) == 0)
            return (int32_t)j;
    return VRRIG_NONE;
}

void vrrigi_layout_weigh(vrrigi_layout *layout, float evidence, const char *doubt)
{
    layout->confidence *= evidence;
    if (evidence < layout->weakest) {
        layout->weakest = evidence;
        layout->doubt = doubt;
    }
}

// The share of the solid that lies about some bone: no farther from it than twice the bone's depth. Capes, wings
// and other sheets count for little.
static float covered_share(const vrrigi_layout *layout, const vrrigi_shape *shape)
{
    enum {
        MOST = VRRIGI_MAX_LAYOUT_JOINTS * POINTS_PER_BONE
    };
    v3 points[MOST];
    float reaches2[MOST];
    uint32_t count = 0;
    for (uint32_t j = 1; j < layout->count; j++)
        for (int i = 0; i < POINTS_PER_BONE; i++, count++) {
            const v3 from = layout->joints[layout->joints[j].parent].position, to = layout->joints[j].position;
            points[count] = v3_lerp(from, to, ((float)i + 0.5f) / POINTS_PER_BONE);
            reaches2[count] = f_square(2 * vrrigi_distance_at(&shape->field, points[count]) + 0.03f);
        }
    float covered = 0, whole = 1e-9f;
    for (uint32_t s = 0; s < shape->sample_count; s += 3) {
        uint32_t i = 0;
        while (i < count && v3_distance2(shape->samples[s], points[i]) > reaches2[i])
            i++;
        const float weight = f_min(vrrigi_distance_at(&shape->field, shape->samples[s]), 0.03f);
        covered += i < count ? weight : 0;
        whole += weight;
    }
    return covered / whole;
}

// The share of the bones' length that lies in the solid.
static float inside_share(const vrrigi_layout *layout, const vrrigi_shape *shape)
{
    float inside = 0, whole = 1e-6f;
    for (uint32_t j = 1; j < layout->count; j++) {
        const v3 from = layout->joints[layout->joints[j].parent].position, to = layout->joints[j].position;
        whole += v3_distance(from, to);
        for (int i = 0; i < POINTS_PER_BONE; i++)
            if (vrrigi_distance_at(&shape->field, v3_lerp(from, to, ((float)i + 0.5f) / POINTS_PER_BONE)) > 0)
                inside += v3_distance(from, to) / POINTS_PER_BONE;
    }
    return inside / whole;
}

void vrrigi_layout_close(vrrigi_layout *layout, const vrrigi_shape *shape, const vrrig_rig_desc *desc, float cap)
{
    for (uint32_t j = 0; j < layout->count; j++) {
        vrrigi_layout_joint *joint = &layout->joints[j];
        if (joint->deforms && vrrigi_distance_at(&shape->field, joint->position) < -0.4f * shape->field.cell)
            joint->confidence = f_min(joint->confidence, 0.3f);
        joint->confidence = f_min(joint->confidence, cap);
    }
    for (uint32_t i = 0; i < desc->hint_count; i++) {
        const int32_t j = vrrigi_layout_find(layout, desc->hints[i].joint);
        if (j != VRRIG_NONE) {
            layout->joints[j].position = surface_from_model(shape->surface, v3_load(desc->hints[i].position));
            layout->joints[j].confidence = 1;
        }
    }
}

vrrig_result vrrigi_layout_judge(vrrigi_layout *layout, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                                 const char *what, vrrig_error *error)
{
    const float enough = layout->sparse ? 0.65f : 0.88f;
    vrrigi_layout_weigh(layout, f_ramp(covered_share(layout, shape), enough - 0.4f, enough),
                        "much of it lies far from any bone");
    vrrigi_layout_weigh(layout, f_ramp(inside_share(layout, shape), 0.65f, 0.97f),
                        "its bones would run through the air");
    vrrigi_layout_close(layout, shape, desc, 2 * layout->confidence);
    if (layout->confidence < LEAST_CONFIDENCE && !(desc->flags & VRRIG_RIG_FORCE))
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the shape is not %s: %s", what, layout->doubt);
    return VRRIG_OK;
}

static vrrig_result make_skeleton(vrrigi_job *job, const vrrigi_layout *layout, const vrrigi_surface *surface,
                                  vrrig_skeleton **out)
{
    int32_t parents[VRRIGI_MAX_LAYOUT_JOINTS];
    const char *names[VRRIGI_MAX_LAYOUT_JOINTS];
    uint8_t deforms[VRRIGI_MAX_LAYOUT_JOINTS];
    vrrig_transform *rest;
    VRRIGI_SCRATCH(job, rest, layout->count);
    for (uint32_t j = 0; j < layout->count; j++) {
        const vrrigi_layout_joint *joint = &layout->joints[j];
        parents[j] = joint->parent;
        names[j] = joint->name;
        deforms[j] = joint->deforms;
        if (joint->parent == VRRIG_NONE) {
            rest[j] = transform_make(surface_to_model(surface, joint->position), layout->turn);
        } else {
            const v3 bone = v3_scale(v3_sub(joint->position, layout->joints[joint->parent].position), surface->size);
            rest[j] = transform_make(quat_unrotate(layout->turn, bone), QUAT_IDENTITY);
        }
    }
    const vrrig_skeleton_desc desc = {sizeof desc, layout->count, parents, rest, names, deforms, NULL};
    return vrrigi_skeleton_create(job, &desc, out);
}

void vrrigi_layout_report(const vrrigi_layout *layout, vrrigi_findings *found)
{
    found->confidence = layout->confidence;
    found->doubt = layout->weakest < NOTABLE_EVIDENCE ? layout->doubt : NULL;
    found->remarks = layout->remarks;
    found->up = quat_rotate(layout->turn, V3_Y);
    found->forward = quat_rotate(layout->turn, V3_Z);
    memcpy(found->penalties, layout->penalties, sizeof found->penalties);
}

vrrig_result vrrigi_find_by_layout(vrrigi_job *job, vrrigi_layout_fn *lay_out, const vrrigi_surface *surface,
                                   const vrrig_rig_desc *desc, vrrigi_findings *found)
{
    vrrigi_shape *shape;
    vrrigi_layout *layout;
    VRRIGI_STAGE(job, 0, 0.5f, vrrigi_shape_create(job, surface, &shape));
    VRRIGI_STAGE(job, 0.5f, 1, lay_out(job, shape, desc, &layout));
    vrrigi_scratch_free(job, shape->field.depth);
    vrrigi_layout_report(layout, found);
    VRRIGI_SCRATCH(job, found->confidences, layout->count);
    for (uint32_t j = 0; j < layout->count; j++)
        found->confidences[j] = layout->joints[j].confidence;
    found->found_count = layout->count;
    found->piece_joints = layout->piece_joints;
    return make_skeleton(job, layout, surface, &found->skeleton);
}
