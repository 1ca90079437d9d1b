// The head, neck, spine and collar bones, which lie about the body's middle plane.
#include "autorig/finders/figure/figure.h"

static v3 on_midline(const vrrigi_figure *figure, v3 point)
{
    return v3_make(figure->symmetric ? 0 : point.x, point.y, point.z);
}

// The deepest point at a height, near the line from the chest to the skull. Depth ignores hair, collars and chins.
static v3 core_at(const vrrigi_figure *figure, v3 chest, v3 skull, float height)
{
    v3 point = v3_lerp(chest, skull, f_ramp(height, chest.y, f_max(skull.y, chest.y + figure->cell)));
    point.y = height;
    return vrrigi_deepest_along(&figure->views[0], point, V3_Z, 0.05f);
}

// A side's joint as the left view shows it.
static v3 unmirrored(const vrrigi_figure *figure, int side, vrrig_bone left)
{
    const v3 position = figure->marks[vrrigi_bone_on(side, left)].position;
    return v3_make(side == VRRIGI_LEFT ? position.x : -position.x, position.y, position.z);
}

static v3 between_twins(const vrrigi_figure *figure, vrrig_bone left)
{
    return on_midline(figure,
                      v3_lerp(unmirrored(figure, VRRIGI_LEFT, left), unmirrored(figure, VRRIGI_RIGHT, left), 0.5f));
}

// The largest sphere that stands above the shoulders. The embedding's may be in a ponytail or a hat.
static v3 find_skull(const vrrigi_figure *figure, v3 chest)
{
    const vrrigi_view *view = &figure->views[0];
    const vrrigi_graph *graph = &view->shape->graph;
    v3 skull = vrrigi_view_sphere(view, figure->skull);
    float best = 0;
    for (uint32_t s = 0; s < graph->count && !figure->marks[VRRIG_BONE_HEAD].pinned; s++) {
        const v3 centre = vrrigi_view_sphere(view, s), offset = v3_sub(centre, chest);
        const float merit = graph->radii[s] - 0.5f * fabsf(offset.x) - 0.2f * f_max(-offset.z, 0);
        if (offset.y > 0.8f * graph->radii[s] && merit > best) {
            best = merit;
            skull = centre;
        }
    }
    return on_midline(figure, vrrigi_section_at(view, skull, V3_Y, 1.5f * vrrigi_view_depth(view, skull)).centre);
}

void vrrigi_place_head(vrrigi_figure *figure)
{
    const vrrigi_view *view = &figure->views[0];
    const float shoulders = figure->shoulder_height;
    const v3 chest = between_twins(figure, VRRIG_BONE_LEFT_UPPER_ARM), skull = find_skull(figure, chest);
    float crown = skull.y + vrrigi_clearance(view, skull, V3_Y, 0.6f) - figure->cell / 2;
    figure->crown_height = crown = f_max(crown, shoulders + 2 * figure->cell);

    // The throat is where the core is shallowest, compared with the most that it swells to above.
    v3 throat = core_at(figure, chest, skull, f_lerp(shoulders, crown, 0.3f));
    float head_depth = figure->cell, least = INFINITY;
    figure->neck_ratio = 1;
    for (int step = 40; step > 0; step--) {
        const v3 core = core_at(figure, chest, skull, f_lerp(shoulders, crown, (float)step / 40));
        const float depth = vrrigi_view_depth(view, core);
        head_depth = f_max(head_depth, depth);
        const float cost = depth / head_depth + 1.5f * f_square((float)step / 40 - 0.3f);
        if (step <= 24 && cost < least) {
            least = cost;
            throat = core;
            figure->neck_ratio = depth / head_depth;
        }
    }
    const float sure = f_lerp(1, 0.4f, f_ramp(figure->neck_ratio, 0.85f, 1));
    const float rise = f_min(0.2f * (crown - throat.y), 0.028f);
    const v3 head = vrrigi_mark_place(&figure->marks[VRRIG_BONE_HEAD], v3_add_scaled(throat, V3_Y, rise), sure);
    vrrigi_mark_end(&figure->marks[VRRIG_BONE_HEAD], v3_make(skull.x, crown, f_lerp(head.z, skull.z, 0.5f)));
    const v3 base = core_at(figure, chest, skull, f_lerp(shoulders, f_min(throat.y, head.y), 0.6f));
    vrrigi_mark_place(&figure->marks[VRRIG_BONE_NECK], v3_make(base.x, base.y, f_min(base.z, throat.z)), sure);
}

// The spine runs behind the middle of the trunk. Averaging with the straight line tames bellies and backpacks.
static v3 spine_at(const vrrigi_figure *figure, v3 hips, v3 neck, float share)
{
    const vrrigi_view *view = &figure->views[0];
    const v3 straight = v3_lerp(hips, neck, share), back = v3_negate(V3_Z);
    const v3 inside = vrrigi_deepest_along(view, straight, V3_Z, 0.03f);
    const v3 rear = v3_add_scaled(inside, back, vrrigi_clearance(view, inside, back, 0.3f));
    const v3 front = v3_add_scaled(inside, V3_Z, vrrigi_clearance(view, inside, V3_Z, 0.3f));
    return v3_lerp(straight, v3_lerp(rear, front, 0.42f), 0.6f);
}

void vrrigi_place_spine(vrrigi_figure *figure)
{
    const v3 neck = figure->marks[VRRIG_BONE_NECK].position;
    const v3 between = between_twins(figure, VRRIG_BONE_LEFT_UPPER_LEG);
    const float sure = f_min(1, figure->marks[VRRIG_BONE_LEFT_UPPER_LEG].confidence + 0.2f);
    const v3 hips =
        vrrigi_mark_place(&figure->marks[VRRIG_BONE_HIPS], on_midline(figure, v3_lerp(between, neck, 0.08f)), sure);
    static const float shares[] = {0.2f, 0.42f, 0.66f};
    for (uint32_t i = 0; i < VRRIGI_COUNT_OF(shares); i++)
        vrrigi_mark_place(&figure->marks[VRRIG_BONE_SPINE + i], spine_at(figure, hips, neck, shares[i]), sure);

    for (int side = 0; side < 2; side++) {
        const vrrigi_mark *arm = vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_UPPER_ARM);
        const v3 notch = v3_make(side == VRRIGI_LEFT ? neck.x : -neck.x, f_lerp(arm->position.y, neck.y, 0.3f),
                                 f_max(neck.z, arm->position.z) + 0.08f * arm->position.x);
        vrrigi_mark_place(vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_SHOULDER),
                          v3_lerp(notch, arm->position, 0.22f), arm->confidence);
    }
}
