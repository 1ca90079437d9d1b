// An embedding finds five limbs in a chair or a cow as well. These checks ask whether what was found is a humanoid,
// with room for cartoons: each ramp reaches 1 well short of a person's proportions.
#include "autorig/finders/figure/figure.h"

static void weigh_side(const vrrigi_figure *figure, int side, vrrigi_layout *layout)
{
    const vrrigi_mark *arm = &figure->marks[vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_ARM)];
    const vrrigi_mark *leg = &figure->marks[vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG)];
    const float shoulders = figure->shoulder_height;
    if (!arm[0].pinned && !arm[2].pinned)
        vrrigi_layout_weigh(layout, f_ramp(figure->arm_freedom[side], 1.5f, 4), "no two arms stand clear of its trunk");
    vrrigi_layout_weigh(layout, f_ramp(vrrigi_limb_length(arm) / shoulders, 0.1f, 0.24f),
                        "what would be its arms are stubs");
    vrrigi_layout_weigh(layout, f_ramp(arm[2].end.y / shoulders, 0.03f, 0.2f), "it stands on what would be its arms");
    const float drop = (leg[0].position.y - leg[2].position.y) / vrrigi_limb_length(leg);
    vrrigi_layout_weigh(layout, f_ramp(drop, 0.55f, 0.85f), "it does not stand on two legs");
    vrrigi_layout_weigh(layout, f_ramp(leg[2].position.y / leg[0].position.y, 0.7f, 0.4f),
                        "it does not stand on two legs");
}

void vrrigi_weigh_anatomy(const vrrigi_figure *figure, vrrigi_layout *layout)
{
    for (int side = 0; side < 2; side++)
        weigh_side(figure, side, layout);
    const vrrigi_mark *left = &figure->marks[VRRIG_BONE_LEFT_UPPER_ARM],
                      *right = &figure->marks[VRRIG_BONE_RIGHT_UPPER_ARM];
    const float shoulders = figure->shoulder_height;
    const float likeness = f_min(vrrigi_limb_length(left), vrrigi_limb_length(right)) /
                           f_max(vrrigi_limb_length(left), vrrigi_limb_length(right));
    vrrigi_layout_weigh(layout, f_ramp(likeness, 0.45f, 0.8f), "what would be its arms differ in length");
    vrrigi_layout_weigh(layout, f_ramp(v3_distance(left->position, right->position) / shoulders, 0.25f, 0.08f),
                        "what would be its shoulders do not lie side by side");
    vrrigi_layout_weigh(layout, f_ramp(figure->crown_height / shoulders, 1.04f, 1.16f),
                        "it has no head above its arms");
    vrrigi_layout_weigh(layout, f_lerp(0.7f, 1, f_ramp(figure->neck_ratio, 1, 0.9f)), "it has no neck");
    vrrigi_layout_weigh(layout, f_lerp(0.6f, 1, figure->marks[VRRIG_BONE_LEFT_FOOT].confidence),
                        "it shows no two legs");
}
