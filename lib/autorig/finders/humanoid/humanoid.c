#include "autorig/finders/humanoid/humanoid.h"

#include "autorig/finders/biped/biped.h"
#include "autorig/finders/embed/penalty.h"
#include "autorig/finders/learned/learned.h"
#include "humanoid/t_pose.h"

#define ROOT_CLEARANCE 1e-3f // of the size: a root lies outside the mesh, or it would be a bone and heat the legs

// Whoever sets the penalties' weights means them to be used.
static bool wants_embedding(const vrrig_rig_desc *desc)
{
    bool has_own_weights = false;
    for (int i = 0; i < VRRIG_PENALTY_COUNT; i++)
        has_own_weights |= desc->penalty_weights[i] != vrrigi_default_penalty_weights[i];
    return desc->finder == VRRIG_FINDER_AUTO ? has_own_weights : desc->finder == VRRIG_FINDER_EMBEDDING;
}

static vrrig_result lay_out(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc, vrrigi_layout **out)
{
    if (wants_embedding(desc))
        return vrrigi_biped_layout(job, shape, desc, out);
    VRRIGI_TRY(vrrigi_learned_layout(job, shape, desc, out));
    return vrrigi_biped_penalise(job, shape, *out);
}

static bool is_hinted(const vrrig_rig_desc *desc, const char *joint)
{
    for (uint32_t i = 0; i < desc->hint_count; i++)
        if (strcmp(desc->hints[i].joint, joint) == 0)
            return true;
    return false;
}

// A first layout shows where the plane between left and right is.
static vrrig_result mirror_hints(vrrigi_job *job, const vrrigi_shape *shape, vrrig_rig_desc *desc)
{
    vrrigi_layout *first;
    vrrig_hint *hints;
    VRRIGI_TRY(lay_out(job, shape, desc, &first));
    VRRIGI_SCRATCH(job, hints, (size_t)2 * desc->hint_count);
    const v3 left = quat_rotate(first->turn, V3_X), middle = surface_to_model(shape->surface, first->middle);
    uint32_t count = 0;
    for (uint32_t i = 0; i < desc->hint_count; i++) {
        hints[count++] = desc->hints[i];
        const int32_t bone = vrrig_bone_find(desc->hints[i].joint);
        if (bone < VRRIG_BONE_LEFT_EYE)
            continue;
        const char *twin =
            vrrig_bone_name(vrrigi_bone_on(!vrrigi_bone_side((vrrig_bone)bone), vrrigi_bone_left((vrrig_bone)bone)));
        if (is_hinted(desc, twin))
            continue;
        const v3 position = v3_load(desc->hints[i].position);
        hints[count].joint = twin;
        v3_store(hints[count++].position, v3_add_scaled(position, left, -2 * v3_dot(v3_sub(position, middle), left)));
    }
    desc->hints = hints;
    desc->hint_count = count;
    return VRRIG_OK;
}

vrrig_result vrrigi_humanoid_layout(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                                    vrrigi_layout **out)
{
    vrrig_rig_desc both_sides = *desc;
    const float halfway = desc->flags & VRRIG_RIG_MIRROR_HINTS && desc->hint_count > 0 ? 0.5f : 0;
    if (halfway > 0)
        VRRIGI_STAGE(job, 0, halfway, mirror_hints(job, shape, &both_sides));
    VRRIGI_STAGE(job, halfway, 1, lay_out(job, shape, &both_sides, out));
    return VRRIG_OK;
}

// A pedestal must stay put when the hips move, so it gets a joint above them, on the floor.
static void add_root(vrrigi_layout *layout, const vrrigi_surface *surface)
{
    const v3 up = quat_rotate(layout->turn, V3_Y), hips = layout->joints[0].position;
    float floor = 0;
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        floor = f_min(floor, v3_dot(v3_sub(surface->positions[v], hips), up));
    for (uint32_t j = layout->count++; j > 0; j--) {
        layout->joints[j] = layout->joints[j - 1];
        layout->joints[j].parent++;
    }
    layout->joints[0] = (vrrigi_layout_joint){"root", VRRIG_NONE, v3_add_scaled(hips, up, floor - ROOT_CLEARANCE),
                                              layout->confidence, true};
    for (uint32_t piece = 0; layout->piece_joints && piece < surface->piece_count; piece++)
        layout->piece_joints[piece] += layout->piece_joints[piece] != VRRIG_NONE;
}

static vrrig_result lay_out_with_root(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                                      vrrigi_layout **out)
{
    VRRIGI_TRY(vrrigi_humanoid_layout(job, shape, desc, out));
    if ((*out)->has_pedestal)
        add_root(*out, shape->surface);
    return VRRIG_OK;
}

// The figure keeps every joint that it may move within what a solver accepts, so only hints can fail this.
vrrig_result vrrigi_humanoid_finder(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_rig_desc *desc,
                                    vrrigi_findings *found)
{
    vrrigi_t_pose *t_pose;
    VRRIGI_TRY(vrrigi_find_by_layout(job, lay_out_with_root, surface, desc, found));
    VRRIGI_SCRATCH(job, t_pose, 1);
    if (vrrigi_t_pose_init(t_pose, found->skeleton, job->error) == VRRIG_OK &&
        vrrigi_t_pose_check_upright(t_pose, job->error) == VRRIG_OK)
        return VRRIG_OK;
    vrrigi_error_prefix(job->error,
                        "move or remove some hints, since no motion could drive the skeleton that they give");
    return VRRIG_ERROR_UNSUITABLE;
}
