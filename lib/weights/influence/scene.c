#include "weights/influence/scene.h"

vrrig_result vrrigi_scene_create(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_skeleton *skeleton,
                                 vrrigi_scene *out)
{
    out->surface = surface;
    VRRIGI_TRY(vrrigi_tree_create(job, surface, NULL, &out->tree));
    VRRIGI_TRY(vrrigi_winding_create(job, &out->tree, &out->winding));
    return vrrigi_bones_infer(job, surface, &out->winding, skeleton, &out->bones);
}

vrrig_result vrrigi_binding_create(vrrigi_job *job, const vrrigi_surface *surface, vrrigi_binding *out)
{
    VRRIGI_SCRATCH(job, out->field, surface->vertex_count);
    VRRIGI_SCRATCH(job, out->sources, surface->piece_count);
    memset(out->sources, VRRIGI_PIECE_SEEN, surface->piece_count);
    return VRRIG_OK;
}

uint32_t vrrigi_nearest_joint(const vrrigi_bones *bones, v3 point)
{
    uint32_t nearest = 0;
    float best = INFINITY;
    for (uint32_t s = 0; s < bones->segment_count; s++) {
        const vrrigi_segment *segment = &bones->segments[s];
        const float distance2 = v3_distance2(point, v3_nearest_on_segment(point, segment->start, segment->end));
        if (distance2 < best) {
            best = distance2;
            nearest = s;
        }
    }
    return bones->owners[nearest];
}
