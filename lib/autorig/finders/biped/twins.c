// Symmetry is used limb by limb, and only where the solid is seen to have it.
#include "autorig/finders/figure/figure.h"

// Whether a joint's mirror image lies about as deep in the solid as the joint does.
static bool has_image(const vrrigi_figure *figure, int side, vrrig_bone left)
{
    const vrrigi_mark *mark = &figure->marks[vrrigi_bone_on(side, left)];
    const float depth = vrrigi_view_depth(&figure->views[side], mark->position);
    const float there = vrrigi_view_depth(&figure->views[!side], mark->position);
    return figure->symmetric && mark->present && !mark->pinned && there >= 0.6f * (depth - figure->cell);
}

static float twin_distance(const vrrigi_figure *figure, vrrig_bone left)
{
    return v3_distance(figure->marks[left].position, figure->marks[vrrigi_bone_on(VRRIGI_RIGHT, left)].position);
}

void vrrigi_symmetrise(vrrigi_figure *figure, vrrig_bone first, uint32_t count)
{
    for (vrrig_bone bone = first; bone < first + count; bone++)
        if (!has_image(figure, VRRIGI_LEFT, bone) || !has_image(figure, VRRIGI_RIGHT, bone) ||
            twin_distance(figure, bone) > 0.05f)
            return;
    for (vrrig_bone bone = first; bone < first + count; bone++) {
        vrrigi_mark *left = &figure->marks[bone], *right = vrrigi_figure_mark(figure, VRRIGI_RIGHT, bone);
        left->position = right->position = v3_lerp(left->position, right->position, 0.5f);
        left->end = right->end = v3_lerp(left->end, right->end, 0.5f);
    }
}

void vrrigi_reconcile_arms(vrrigi_figure *figure)
{
    vrrigi_mark *arms[2];
    float lengths[2];
    for (int side = 0; side < 2; side++) {
        arms[side] = vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_UPPER_ARM);
        lengths[side] = vrrigi_limb_length(arms[side]) + v3_distance(arms[side][2].position, arms[side][2].end);
    }
    const int shorter = lengths[VRRIGI_RIGHT] < lengths[VRRIGI_LEFT], longer = !shorter;
    if (lengths[longer] < 1.15f * lengths[shorter] || arms[longer][2].pinned)
        return;
    bool mirrored = figure->arm_freedom[shorter] > 4;
    for (uint32_t i = 0; i < 3; i++)
        mirrored &= has_image(figure, shorter, VRRIG_BONE_LEFT_UPPER_ARM + i);
    for (uint32_t i = 0; i < 3; i++) {
        const vrrigi_mark *best = &arms[mirrored ? shorter : longer][i];
        vrrigi_mark_place(&arms[longer][i], best->position, f_min(best->confidence, mirrored || i == 0 ? 0.7f : 0.4f));
        arms[longer][i].end = best->end;
    }
    if (mirrored)
        figure->arm_freedom[longer] = figure->arm_freedom[shorter];
}
