// The learned finder's stages after the sighting.
#pragma once

#include "autorig/finders/figure/figure.h"
#include "autorig/finders/learned/sighting.h"

// A limb that is missing takes the place of its twin's mirror image.
void vrrigi_mirror_missing_limbs(const vrrigi_figure *figure, vrrigi_sighting *sighting);

// Places the marks of the head and the limbs in a figure whose hints are pinned.
void vrrigi_place_sighted(vrrigi_figure *figure, const vrrigi_sighting *sighting);

// Whether there is no gap, and hardly a crease, between the shins. Their joints are then doubted.
bool vrrigi_doubt_fused_legs(vrrigi_figure *figure);

void vrrigi_gather_evidence(const vrrigi_figure *figure, const vrrigi_sighting *sighting,
                            float evidence[VRRIGI_EVIDENCE_COUNT]);

// Names what the user should know of the finished figure, once the layout has its confidence.
void vrrigi_name_causes(const vrrigi_figure *figure, const vrrigi_sighting *sighting, const vrrig_rig_desc *desc,
                        bool has_fused_legs, vrrigi_layout *layout);

// The bone that starts at a spot, or that ends at a tip.
static inline vrrig_bone vrrigi_spot_bone(uint32_t spot)
{
    static const vrrig_bone bones[] = {VRRIG_BONE_NECK,           VRRIG_BONE_HEAD,           VRRIG_BONE_HEAD,
                                       VRRIG_BONE_LEFT_UPPER_ARM, VRRIG_BONE_LEFT_LOWER_ARM, VRRIG_BONE_LEFT_HAND,
                                       VRRIG_BONE_LEFT_HAND,      VRRIG_BONE_LEFT_UPPER_LEG, VRRIG_BONE_LEFT_LOWER_LEG,
                                       VRRIG_BONE_LEFT_FOOT,      VRRIG_BONE_LEFT_TOES};
    return spot <= VRRIGI_SPOT_TOE_TIP ? bones[spot] : vrrigi_bone_on(VRRIGI_RIGHT, bones[vrrigi_spot_twin(spot)]);
}
