// The spine and the collar bones, which lie about the body's middle plane.
#include "autorig/finders/figure/figure.h"

#define SPINE_SWAY 0.03f      // how far forward or back the trunk's deepest point is looked for
#define SPINE_FROM_BACK 0.42f // of the trunk's thickness
#define MEASURED_SHARE 0.6f   // against the straight line
#define HIPS_RISE 0.08f       // of the way from the hip joints to the neck
#define SPINE_SURER 0.2f      // than the hip joints, since it lies between them and the neck
#define NOTCH_RISE 0.3f       // the collar bones meet this part of the way up from the shoulders to the neck,
#define NOTCH_FORWARD 0.08f   // and this part of a shoulder's width in front
#define COLLAR_START 0.22f    // of the way from there to the shoulder

// The spine runs behind the middle of the trunk. Averaging with the straight line tames bellies and backpacks.
static v3 spine_at(const vrrigi_figure *figure, v3 hips, v3 neck, float share)
{
    const vrrigi_view *view = &figure->views[0];
    const v3 straight = v3_lerp(hips, neck, share), back = v3_negate(V3_Z);
    const v3 inside = vrrigi_deepest_along(view, straight, V3_Z, SPINE_SWAY);
    const v3 rear = v3_add_scaled(inside, back, vrrigi_clearance(view, inside, back, VRRIGI_ACROSS_TRUNK));
    const v3 front = v3_add_scaled(inside, V3_Z, vrrigi_clearance(view, inside, V3_Z, VRRIGI_ACROSS_TRUNK));
    return v3_lerp(straight, v3_lerp(rear, front, SPINE_FROM_BACK), MEASURED_SHARE);
}

void vrrigi_place_spine(vrrigi_figure *figure)
{
    const v3 neck = figure->marks[VRRIG_BONE_NECK].position;
    const v3 between = vrrigi_between_twins(figure, VRRIG_BONE_LEFT_UPPER_LEG);
    const float sure = f_min(1, figure->marks[VRRIG_BONE_LEFT_UPPER_LEG].confidence + SPINE_SURER);
    const v3 hips = vrrigi_mark_place(&figure->marks[VRRIG_BONE_HIPS],
                                      vrrigi_on_midline(figure, v3_lerp(between, neck, HIPS_RISE)), sure);
    static const float shares[] = {0.2f, 0.42f, 0.66f}; // of the way to the neck, as in most game rigs
    for (uint32_t i = 0; i < VRRIGI_COUNT_OF(shares); i++)
        vrrigi_mark_place(&figure->marks[VRRIG_BONE_SPINE + i], spine_at(figure, hips, neck, shares[i]), sure);

    for (int side = 0; side < 2; side++) {
        const vrrigi_mark *arm = vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_UPPER_ARM);
        const v3 notch = v3_make(side == VRRIGI_LEFT ? neck.x : -neck.x, f_lerp(arm->position.y, neck.y, NOTCH_RISE),
                                 f_max(neck.z, arm->position.z) + NOTCH_FORWARD * arm->position.x);
        vrrigi_mark_place(vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_SHOULDER),
                          v3_lerp(notch, arm->position, COLLAR_START), arm->confidence);
    }
}
