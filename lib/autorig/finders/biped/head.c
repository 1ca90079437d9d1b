// The head and the neck.
#include "autorig/finders/biped/body.h"

#define CORE_SWAY 0.05f      // how far forward or back the neck's deepest point is looked for
#define ASIDE_COST 0.5f      // a sphere off the midline must be this much larger, for each unit, to be the skull
#define BEHIND_COST 0.2f     // the same for one behind the chest
#define ABOVE_SHOULDERS 0.8f // of its radius, at least
#define ACROSS_SKULL 1.5f    // of its depth: a longer ray is in hair
#define TALLEST_HEAD 0.6f

// The throat, in parts of the way from the shoulders to the crown.
#define THROAT_STEPS 40
#define HIGHEST_THROAT_STEP 24 // above that a waist is a hat's
#define USUAL_THROAT 0.3f
#define THROAT_PULL 1.5f        // towards that place, which decides where there is no neck
#define NECKLESS_RANGE 0.85f, 1 // the throat's depth over the head's
#define NECKLESS_CONFIDENCE 0.4f
#define HEAD_RISE 0.2f        // the skull turns this part of its height above the throat,
#define MOST_HEAD_RISE 0.028f // and no higher on a big head than on a person's
#define NECK_BASE 0.6f        // of the way from the shoulders to the throat

// The deepest point at a height, near the line from the chest to the skull. Depth ignores hair, collars and chins.
static v3 core_at(const vrrigi_biped *biped, v3 chest, v3 skull, float height)
{
    v3 point = v3_lerp(chest, skull, f_ramp(height, chest.y, f_max(skull.y, chest.y + biped->figure.cell)));
    point.y = height;
    return vrrigi_deepest_along(&biped->figure.views[0], point, V3_Z, CORE_SWAY);
}

// The largest sphere that stands above the shoulders. The embedding's may be in a ponytail or a hat.
static v3 find_skull(const vrrigi_biped *biped, v3 chest)
{
    const vrrigi_view *view = &biped->figure.views[0];
    const vrrigi_graph *graph = &view->shape->graph;
    v3 skull = vrrigi_view_sphere(view, biped->skull);
    float best = 0;
    for (uint32_t s = 0; s < graph->count && !biped->figure.marks[VRRIG_BONE_HEAD].pinned; s++) {
        const v3 centre = vrrigi_view_sphere(view, s), offset = v3_sub(centre, chest);
        const float merit = graph->radii[s] - ASIDE_COST * fabsf(offset.x) - BEHIND_COST * f_max(-offset.z, 0);
        if (offset.y > ABOVE_SHOULDERS * graph->radii[s] && merit > best) {
            best = merit;
            skull = centre;
        }
    }
    return vrrigi_on_midline(
        &biped->figure, vrrigi_section_at(view, skull, V3_Y, ACROSS_SKULL * vrrigi_view_depth(view, skull)).centre);
}

void vrrigi_place_head(vrrigi_biped *biped)
{
    const vrrigi_view *view = &biped->figure.views[0];
    const float shoulders = biped->shoulder_height;
    const v3 chest = vrrigi_between_twins(&biped->figure, VRRIG_BONE_LEFT_UPPER_ARM), skull = find_skull(biped, chest);
    float crown = skull.y + vrrigi_clearance(view, skull, V3_Y, TALLEST_HEAD) - biped->figure.cell / 2;
    biped->crown_height = crown = f_max(crown, shoulders + 2 * biped->figure.cell);

    // The throat is where the core is shallowest, compared with the most that it swells to above.
    v3 throat = core_at(biped, chest, skull, f_lerp(shoulders, crown, USUAL_THROAT));
    float head_depth = biped->figure.cell, least = INFINITY;
    biped->neck_ratio = 1;
    for (int step = THROAT_STEPS; step > 0; step--) {
        const v3 core = core_at(biped, chest, skull, f_lerp(shoulders, crown, (float)step / THROAT_STEPS));
        const float depth = vrrigi_view_depth(view, core);
        head_depth = f_max(head_depth, depth);
        const float cost = depth / head_depth + THROAT_PULL * f_square((float)step / THROAT_STEPS - USUAL_THROAT);
        if (step <= HIGHEST_THROAT_STEP && cost < least) {
            least = cost;
            throat = core;
            biped->neck_ratio = depth / head_depth;
        }
    }
    const float sure = f_lerp(1, NECKLESS_CONFIDENCE, f_ramp(biped->neck_ratio, NECKLESS_RANGE));
    const float rise = f_min(HEAD_RISE * (crown - throat.y), MOST_HEAD_RISE);
    const v3 head = vrrigi_mark_place(&biped->figure.marks[VRRIG_BONE_HEAD], v3_add_scaled(throat, V3_Y, rise), sure);
    vrrigi_mark_end(&biped->figure.marks[VRRIG_BONE_HEAD], v3_make(skull.x, crown, f_lerp(head.z, skull.z, 0.5f)));
    const v3 base = core_at(biped, chest, skull, f_lerp(shoulders, f_min(throat.y, head.y), NECK_BASE));
    vrrigi_mark_place(&biped->figure.marks[VRRIG_BONE_NECK], v3_make(base.x, base.y, f_min(base.z, throat.z)), sure);
}
