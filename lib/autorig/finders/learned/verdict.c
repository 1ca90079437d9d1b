// How likely the rig is to be good, and what stands out about the shape.
#include "autorig/finders/learned/stages.h"

#define PERCENT 100
#define LEAST_ERROR 0.05f // percent; it keeps the logarithms finite
#define PINNED_ERROR 1    // percent, as well as a person clicks
#define NOTABLE_CONFIDENCE 0.85f
#define HIDDEN_CONFIDENCE 0.45f
#define GAP_PROBES 5

static const uint32_t limb_spots[] = {VRRIGI_SPOT_SHOULDER, VRRIGI_SPOT_ELBOW, VRRIGI_SPOT_WRIST,
                                      VRRIGI_SPOT_HIP,      VRRIGI_SPOT_KNEE,  VRRIGI_SPOT_ANKLE};

void vrrigi_gather_evidence(const vrrigi_figure *figure, const vrrigi_sighting *sighting,
                            float evidence[VRRIGI_EVIDENCE_COUNT])
{
    const uint32_t count = 2 * VRRIGI_COUNT_OF(limb_spots);
    float mean = 0, worst = 0, spread = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t spot = vrrigi_spot_on((int)(i % 2), limb_spots[i / 2]);
        const bool pinned = figure->marks[vrrigi_spot_bone(spot)].pinned;
        const float error = pinned ? PINNED_ERROR : PERCENT * sighting->spots[spot].error;
        mean += error / (float)count;
        worst = f_max(worst, error);
        spread += pinned ? 0 : PERCENT * sighting->spots[spot].spread / (float)count;
    }
    evidence[VRRIGI_EVIDENCE_ONE] = 1;
    evidence[VRRIGI_EVIDENCE_MEAN_ERROR] = logf(mean + LEAST_ERROR);
    evidence[VRRIGI_EVIDENCE_WORST_ERROR] = logf(worst + LEAST_ERROR);
    evidence[VRRIGI_EVIDENCE_SPREAD] = logf(spread + LEAST_ERROR);
}

bool vrrigi_doubt_fused_legs(vrrigi_figure *figure)
{
    const vrrigi_view *view = &figure->views[VRRIGI_LEFT];
    const vrrigi_mark *shin = &figure->marks[VRRIG_BONE_LEFT_LOWER_LEG];
    const v3 knees = vrrigi_between_twins(figure, VRRIG_BONE_LEFT_LOWER_LEG);
    const v3 ankles = vrrigi_between_twins(figure, VRRIG_BONE_LEFT_FOOT);
    for (int i = 0; i < GAP_PROBES; i++) {
        const float down = (float)i / GAP_PROBES;
        const float depth = vrrigi_view_depth(view, v3_lerp(shin[0].position, shin[1].position, down));
        if (vrrigi_view_depth(view, v3_lerp(knees, ankles, down)) < f_max(depth / 2, figure->cell))
            return false;
    }
    for (uint32_t i = 0; i < 2 * 3; i++) {
        vrrigi_mark *mark = vrrigi_figure_mark(figure, (int)(i % 2), VRRIG_BONE_LEFT_LOWER_LEG + i / 2);
        vrrigi_mark_place(mark, mark->position, f_min(mark->confidence, HIDDEN_CONFIDENCE));
    }
    return true;
}

static bool has_fingers(const vrrigi_figure *figure, int side)
{
    return figure->marks[vrrigi_bone_on(side, VRRIG_BONE_LEFT_INDEX_PROXIMAL)].present;
}

static const char *least_sure_part(const vrrigi_sighting *sighting)
{
    static const char *const clauses[] = {"its shoulders are hard to make out", "its elbows are hard to make out",
                                          "its wrists are hard to make out",    "its hips are hard to make out",
                                          "its knees are hard to make out",     "its ankles are hard to make out"};
    size_t worst = 0;
    float most = 0;
    for (size_t i = 0; i < 2 * VRRIGI_COUNT_OF(limb_spots); i++) {
        const float error = sighting->spots[vrrigi_spot_on((int)(i % 2), limb_spots[i / 2])].error;
        worst = error > most ? i / 2 : worst;
        most = f_max(most, error);
    }
    return clauses[worst];
}

// The first of those that put the rig in doubt is the layout's doubt.
static void remark(vrrigi_layout *layout, const char *clause, bool casts_doubt)
{
    if (casts_doubt && !layout->doubt)
        layout->doubt = clause;
    else
        layout->remarks.clauses[layout->remarks.count++] = clause;
}

void vrrigi_name_causes(const vrrigi_figure *figure, const vrrigi_sighting *sighting, const vrrig_rig_desc *desc,
                        bool has_fused_legs, vrrigi_layout *layout)
{
    static const char *const lacks[] = {"its left arm is missing", "its right arm is missing",
                                        "its left leg is missing", "its right leg is missing"};
    for (size_t limb = 0; limb < VRRIGI_COUNT_OF(lacks); limb++)
        if (sighting->traits[VRRIGI_TRAIT_LACKS_ARM + limb] > 0)
            remark(layout, lacks[limb], true);
    if (has_fused_legs)
        remark(layout, "its legs are fused, or hidden by cloth", true);
    if (!layout->doubt && layout->confidence < NOTABLE_CONFIDENCE)
        remark(layout, least_sure_part(sighting), true);
    layout->has_pedestal = sighting->traits[VRRIGI_TRAIT_HAS_PEDESTAL] > 0;
    if (layout->has_pedestal)
        remark(layout, "it stands on a pedestal", false);

    static const char *const fingerless[] = {NULL, "no fingers were found on its left hand",
                                             "no fingers were found on its right hand",
                                             "no fingers were found on its hands"};
    uint32_t hands = 0;
    for (int side = 0; side < 2; side++)
        hands |= (uint32_t)(!has_fingers(figure, side) && sighting->traits[VRRIGI_TRAIT_LACKS_ARM + side] <= 0) << side;
    if (hands && !(desc->flags & VRRIG_RIG_NO_FINGERS))
        remark(layout, fingerless[hands], false);
}
