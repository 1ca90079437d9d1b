// A humanoid's joints while they are being placed. Each side is kept as its own view shows it, with the limbs at +X,
// so one piece of code serves both sides and symmetry is a matter of averaging. Any finder may place the limbs and the
// head; what this folder adds needs only those marks.
#pragma once

#include "autorig/finders/solid/layout.h"
#include "autorig/finders/solid/section.h"
#include "skeleton/humanoid.h"

// Lengths are parts of the shape's longest side. A name that ends in _RANGE holds the two ends of an f_ramp().
#define VRRIGI_ACROSS_TRUNK 0.3f // no ray from inside a trunk or a head needs to go farther

typedef struct vrrigi_mark {
    v3 position;
    float confidence;
    bool present, pinned;
    bool has_end; // it ends a chain, at `end`
    v3 end;
} vrrigi_mark;

typedef struct vrrigi_figure {
    vrrigi_view views[2];
    float cell;     // the accuracy of any measurement
    bool symmetric; // the trunk is, at least
    vrrigi_mark marks[VRRIG_BONE_COUNT];
} vrrigi_figure;

static inline vrrigi_mark *vrrigi_figure_mark(vrrigi_figure *figure, int side, vrrig_bone left)
{
    return &figure->marks[vrrigi_bone_on(side, left)];
}

// Places a joint, unless the user has, and returns where it is.
static inline v3 vrrigi_mark_place(vrrigi_mark *mark, v3 position, float confidence)
{
    if (!mark->pinned) {
        mark->position = position;
        mark->confidence = confidence;
    }
    mark->present = true;
    return mark->position;
}

static inline void vrrigi_mark_end(vrrigi_mark *mark, v3 end)
{
    mark->has_end = true;
    mark->end = end;
}

static inline v3 vrrigi_on_midline(const vrrigi_figure *figure, v3 point)
{
    return v3_make(figure->symmetric ? 0 : point.x, point.y, point.z);
}

// Of the two bones that follow a shoulder or a hip; never 0.
static inline float vrrigi_limb_length(const vrrigi_mark *limb)
{
    return v3_distance(limb[0].position, limb[1].position) + v3_distance(limb[1].position, limb[2].position) + 1e-6f;
}

// Averages a run of left bones with their twins, if the solid is symmetric at all of them and no hint is among them.
void vrrigi_symmetrise(vrrigi_figure *figure, vrrig_bone first, uint32_t count);

// Whether a joint's mirror image lies about as deep in the solid as the joint does.
bool vrrigi_mark_has_image(const vrrigi_figure *figure, int side, vrrig_bone left);

// Midway between a left bone's joint and its twin, in the left view.
v3 vrrigi_between_twins(const vrrigi_figure *figure, vrrig_bone left);

// Pins the marks that the hints name by VRM's names, and passes over other hints.
void vrrigi_pin_hints(vrrigi_figure *figure, const vrrig_rig_desc *desc);

// Once the head, the limbs and the toes are placed: moves those that are not pinned until any solver accepts the pose,
// gives a straight limb a slight bend the way that it folds, and places the spine.
void vrrigi_figure_complete(vrrigi_figure *figure);

// Places hips, spine and collar bones between the limbs and the neck.
void vrrigi_place_spine(vrrigi_figure *figure);

// Needs the hand's mark with its end. `count` is as `finger_count` in vrrig_rig_desc.
VRRIGI_CHECKED vrrig_result vrrigi_place_fingers(vrrigi_job *job, vrrigi_figure *figure, int side, uint32_t count);

// Needs the head's mark with its end. Where there are eyeballs, `out_owners` gets an eye's bone or VRRIG_NONE for each
// of the surface's pieces.
VRRIGI_CHECKED vrrig_result vrrigi_place_eyes(vrrigi_job *job, vrrigi_figure *figure, int32_t **out_owners);

// Adds the fingers and eyes that the options ask for, and writes all the marks to the layout as VRM's joints.
VRRIGI_CHECKED vrrig_result vrrigi_figure_finish(vrrigi_job *job, vrrigi_figure *figure, const vrrig_rig_desc *desc,
                                                 vrrigi_layout *layout);
