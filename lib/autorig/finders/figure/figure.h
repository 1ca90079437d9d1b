// A humanoid's joints while they are being placed. Each side is kept as its own view shows it, with the limbs at +X,
// so one piece of code serves both sides and symmetry is a matter of averaging.
#pragma once

#include "autorig/finders/solid/layout.h"
#include "autorig/finders/solid/section.h"
#include "skeleton/humanoid.h"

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

    uint32_t chest, pelvis, skull, hands[2], feet[2]; // the spheres that the embedding chose
    float shoulder_height, crown_height;
    float arm_freedom[2]; // the length of each arm that stands clear of the body, in its own radii
    float neck_ratio;     // the neck's depth over the head's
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

// Of the two bones that follow a shoulder or a hip; never 0.
static inline float vrrigi_limb_length(const vrrigi_mark *limb)
{
    return v3_distance(limb[0].position, limb[1].position) + v3_distance(limb[1].position, limb[2].position) + 1e-6f;
}

// Averages a run of left bones with their twins, if the solid is symmetric at all of them and no hint is among them.
void vrrigi_symmetrise(vrrigi_figure *figure, vrrig_bone first, uint32_t count);

// An arm that is much the longer has run on into something that it holds. It takes the other's place if that fits,
// and is doubted if not.
void vrrigi_reconcile_arms(vrrigi_figure *figure);

// The stages, in their order.
void vrrigi_place_arm(vrrigi_figure *figure, int side);
void vrrigi_place_head(vrrigi_figure *figure);
void vrrigi_place_legs(vrrigi_figure *figure);
void vrrigi_place_spine(vrrigi_figure *figure);
VRRIGI_CHECKED vrrig_result vrrigi_place_fingers(vrrigi_job *job, vrrigi_figure *figure, int side);

// Where there are eyeballs, `out_owners` gets an eye's bone or VRRIG_NONE for each of the surface's pieces.
VRRIGI_CHECKED vrrig_result vrrigi_place_eyes(vrrigi_job *job, vrrigi_figure *figure, int32_t **out_owners);

// Lowers the layout's confidence for whatever about the placed body is unlike a humanoid's.
void vrrigi_weigh_anatomy(const vrrigi_figure *figure, vrrigi_layout *layout);

// How far the feet reach forward of the shins: negative if the figure has been set up back to front.
float vrrigi_toe_lead(const vrrigi_figure *figure);
