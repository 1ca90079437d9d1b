// Symmetry is used limb by limb, and only where the solid is seen to have it.
#include "autorig/finders/figure/figure.h"

#define IMAGE_DEPTH 0.6f    // of the joint's own, at least
#define FARTHEST_TWIN 0.05f // from the joint's image; farther ones are posed differently

bool vrrigi_mark_has_image(const vrrigi_figure *figure, int side, vrrig_bone left)
{
    const vrrigi_mark *mark = &figure->marks[vrrigi_bone_on(side, left)];
    const float depth = vrrigi_view_depth(&figure->views[side], mark->position);
    const float there = vrrigi_view_depth(&figure->views[!side], mark->position);
    return figure->symmetric && mark->present && !mark->pinned && there >= IMAGE_DEPTH * (depth - figure->cell);
}

static float twin_distance(const vrrigi_figure *figure, vrrig_bone left)
{
    return v3_distance(figure->marks[left].position, figure->marks[vrrigi_bone_on(VRRIGI_RIGHT, left)].position);
}

void vrrigi_symmetrise(vrrigi_figure *figure, vrrig_bone first, uint32_t count)
{
    for (vrrig_bone bone = first; bone < first + count; bone++)
        if (!vrrigi_mark_has_image(figure, VRRIGI_LEFT, bone) || !vrrigi_mark_has_image(figure, VRRIGI_RIGHT, bone) ||
            twin_distance(figure, bone) > FARTHEST_TWIN)
            return;
    for (vrrig_bone bone = first; bone < first + count; bone++) {
        vrrigi_mark *left = &figure->marks[bone], *right = vrrigi_figure_mark(figure, VRRIGI_RIGHT, bone);
        left->position = right->position = v3_lerp(left->position, right->position, 0.5f);
        left->end = right->end = v3_lerp(left->end, right->end, 0.5f);
    }
}

// A side's joint as the left view shows it.
static v3 unmirrored(const vrrigi_figure *figure, int side, vrrig_bone left)
{
    const v3 position = figure->marks[vrrigi_bone_on(side, left)].position;
    return v3_make(side == VRRIGI_LEFT ? position.x : -position.x, position.y, position.z);
}

v3 vrrigi_between_twins(const vrrigi_figure *figure, vrrig_bone left)
{
    return vrrigi_on_midline(
        figure, v3_lerp(unmirrored(figure, VRRIGI_LEFT, left), unmirrored(figure, VRRIGI_RIGHT, left), 0.5f));
}
