#include "autorig/finders/figure/figure.h"

#include <stdio.h>

void vrrigi_pin_hints(vrrigi_figure *figure, const vrrig_rig_desc *desc)
{
    for (uint32_t i = 0; i < desc->hint_count; i++) {
        const int32_t bone = vrrig_bone_find(desc->hints[i].joint);
        if (bone == VRRIG_NONE)
            continue;
        const vrrigi_view *view = &figure->views[vrrigi_bone_side((vrrig_bone)bone)];
        const v3 position = surface_from_model(view->shape->surface, v3_load(desc->hints[i].position));
        vrrigi_mark_place(&figure->marks[bone], vrrigi_view_from_shape(view, position), 1);
        figure->marks[bone].pinned = true;
    }
}

static vrrig_result add_end(vrrigi_job *job, vrrigi_layout *layout, v3 position)
{
    const vrrigi_layout_joint *last = &layout->joints[layout->count - 1];
    const size_t size = strlen(last->name) + sizeof "End";
    char *name;
    VRRIGI_SCRATCH(job, name, size);
    (void)snprintf(name, size, "%sEnd", last->name);
    layout->joints[layout->count] =
        (vrrigi_layout_joint){name, (int32_t)layout->count - 1, position, last->confidence, false};
    layout->count++;
    return VRRIG_OK;
}

// Eyes take no part in binding: an eyeball is given to its joint whole, afterwards.
static vrrig_result write_joints(vrrigi_job *job, const vrrigi_figure *figure, vrrigi_layout *layout)
{
    int32_t joint_of[VRRIG_BONE_COUNT];
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const vrrigi_mark *mark = &figure->marks[bone];
        const vrrigi_view *view = &figure->views[vrrigi_bone_side(bone)];
        const int32_t parent = bone == VRRIG_BONE_HIPS ? VRRIG_NONE : joint_of[vrrigi_bone_parent(bone)];
        joint_of[bone] = mark->present ? (int32_t)layout->count : parent;
        if (!mark->present)
            continue;
        const bool deforms = bone != VRRIG_BONE_LEFT_EYE && bone != VRRIG_BONE_RIGHT_EYE;
        layout->joints[layout->count++] = (vrrigi_layout_joint){
            vrrig_bone_name(bone), parent, vrrigi_view_to_shape(view, mark->position), mark->confidence, deforms};
        if (mark->has_end)
            VRRIGI_TRY(add_end(job, layout, vrrigi_view_to_shape(view, mark->end)));
    }
    for (uint32_t piece = 0; layout->piece_joints && piece < figure->views[0].shape->surface->piece_count; piece++)
        if (layout->piece_joints[piece] != VRRIG_NONE)
            layout->piece_joints[piece] = joint_of[layout->piece_joints[piece]];
    const v3 *axes = figure->views[VRRIGI_LEFT].axes;
    layout->turn = quat_from_axes(axes[0], axes[1], axes[2]);
    layout->middle = figure->views[VRRIGI_LEFT].origin;
    return VRRIG_OK;
}

static vrrig_result place_details(vrrigi_job *job, vrrigi_figure *figure, const vrrig_rig_desc *desc,
                                  vrrigi_layout *layout)
{
    for (int side = 0; side < 2 && !(desc->flags & VRRIG_RIG_NO_FINGERS); side++)
        VRRIGI_TRY(vrrigi_place_fingers(job, figure, side, desc->finger_count));
    for (vrrig_bone bone = VRRIG_BONE_LEFT_THUMB_METACARPAL; bone <= VRRIG_BONE_LEFT_LITTLE_PROXIMAL; bone += 3)
        vrrigi_symmetrise(figure, bone, 3);
    if (desc->flags & VRRIG_RIG_NO_EYES)
        return VRRIG_OK;
    VRRIGI_TRY(vrrigi_place_eyes(job, figure, &layout->piece_joints));
    vrrigi_symmetrise(figure, VRRIG_BONE_LEFT_EYE, 1);
    return VRRIG_OK;
}

vrrig_result vrrigi_figure_finish(vrrigi_job *job, vrrigi_figure *figure, const vrrig_rig_desc *desc,
                                  vrrigi_layout *layout)
{
    VRRIGI_TRY(place_details(job, figure, desc, layout));
    return write_joints(job, figure, layout);
}
