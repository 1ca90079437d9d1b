// An embedding finds five limbs in a chair or a cow as well. These checks ask whether what was found is a humanoid,
// with room for cartoons: each ramp reaches 1 well short of a person's proportions.
#include "autorig/finders/biped/body.h"

// Each runs from a shape that is surely no humanoid to one that raises no doubt.
#define FREEDOM_RANGE 1.5f, 4           // the arm that stands clear, in its radii
#define ARM_RANGE 0.1f, 0.24f           // its length, over the height of the shoulders
#define FINGERS_RANGE 0.03f, 0.2f       // the height of its tip, likewise
#define SHOULDER_GAP_RANGE 0.25f, 0.08f // from one shoulder to the other's image, likewise
#define CROWN_RANGE 1.04f, 1.16f        // the height of the crown, likewise
#define UPRIGHT_RANGE 0.55f, 0.85f      // a leg's drop over its length
#define ANKLE_RANGE 0.7f, 0.4f          // its ankle's height over its hip's
#define LIKENESS_RANGE 0.45f, 0.8f      // the shorter arm over the longer
#define NECK_RANGE 1, 0.9f              // the neck's depth over the head's

// Cartoons often lack a neck, and gowns hide legs, so neither alone refuses a shape.
#define WITHOUT_NECK 0.7f
#define WITHOUT_LEGS 0.6f

static void weigh_side(const vrrigi_biped *biped, int side, vrrigi_layout *layout)
{
    const vrrigi_mark *arm = &biped->figure.marks[vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_ARM)];
    const vrrigi_mark *leg = &biped->figure.marks[vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG)];
    const float shoulders = biped->shoulder_height;
    if (!arm[0].pinned && !arm[2].pinned)
        vrrigi_layout_weigh(layout, f_ramp(biped->arm_freedom[side], FREEDOM_RANGE),
                            "no two arms stand clear of its trunk");
    vrrigi_layout_weigh(layout, f_ramp(vrrigi_limb_length(arm) / shoulders, ARM_RANGE),
                        "what would be its arms are stubs");
    vrrigi_layout_weigh(layout, f_ramp(arm[2].end.y / shoulders, FINGERS_RANGE), "it stands on what would be its arms");
    const float drop = (leg[0].position.y - leg[2].position.y) / vrrigi_limb_length(leg);
    vrrigi_layout_weigh(layout, f_ramp(drop, UPRIGHT_RANGE), "it does not stand on two legs");
    vrrigi_layout_weigh(layout, f_ramp(leg[2].position.y / leg[0].position.y, ANKLE_RANGE),
                        "it does not stand on two legs");
}

void vrrigi_weigh_anatomy(const vrrigi_biped *biped, vrrigi_layout *layout)
{
    for (int side = 0; side < 2; side++)
        weigh_side(biped, side, layout);
    const vrrigi_mark *left = &biped->figure.marks[VRRIG_BONE_LEFT_UPPER_ARM],
                      *right = &biped->figure.marks[VRRIG_BONE_RIGHT_UPPER_ARM];
    const float shoulders = biped->shoulder_height;
    const float likeness = f_min(vrrigi_limb_length(left), vrrigi_limb_length(right)) /
                           f_max(vrrigi_limb_length(left), vrrigi_limb_length(right));
    vrrigi_layout_weigh(layout, f_ramp(likeness, LIKENESS_RANGE), "what would be its arms differ in length");
    vrrigi_layout_weigh(layout, f_ramp(v3_distance(left->position, right->position) / shoulders, SHOULDER_GAP_RANGE),
                        "what would be its shoulders do not lie side by side");
    vrrigi_layout_weigh(layout, f_ramp(biped->crown_height / shoulders, CROWN_RANGE), "it has no head above its arms");
    vrrigi_layout_weigh(layout, f_lerp(WITHOUT_NECK, 1, f_ramp(biped->neck_ratio, NECK_RANGE)), "it has no neck");
    vrrigi_layout_weigh(layout, f_lerp(WITHOUT_LEGS, 1, biped->figure.marks[VRRIG_BONE_LEFT_FOOT].confidence),
                        "it shows no two legs");
}
