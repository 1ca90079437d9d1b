#include "weights/secondary/outfit.h"

#include "core/abi.h"
#include "weights/learned/network.h"

#define DOT_SPACING 0.008f // of the size, along a triangle's longest edge
#define MOST_DOTS 48       // on one triangle

// The steps of Roberts's sequence, which fills a square evenly at any length.
#define DOT_STEP_U 0.7548777f
#define DOT_STEP_V 0.5698403f

vrrigi_stencil vrrigi_outfit_stencil(const vrrigi_outfit *outfit, uint32_t mesh_vertex)
{
    const uint32_t v = outfit->dense.welded[mesh_vertex];
    return outfit->proxy.stencils ? outfit->proxy.stencils[v] : (vrrigi_stencil){{v, v, v}, V3_X};
}

uint32_t vrrigi_outfit_vertex(const vrrigi_outfit *outfit, uint32_t mesh_vertex)
{
    const vrrigi_stencil stencil = vrrigi_outfit_stencil(outfit, mesh_vertex);
    return stencil.vertices[vrrigi_likeliest(stencil.shares.raw, 3)];
}

static vrrig_result find_garbs(vrrigi_job *job, const vrrig_network *network, const vrrigi_outfit *outfit)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    vrrigi_blend_layers layers;
    vrrigi_heat heat;
    vrrigi_wardrobe wardrobe;
    VRRIGI_TRY(vrrigi_blend_layers_open(job, network, &layers));
    VRRIGI_TRY(vrrigi_heat_begin(job, &outfit->scene, &heat));
    VRRIGI_TRY(vrrigi_wardrobe_find(job, &layers.wardrobe, &heat, &wardrobe));
    for (uint32_t v = 0; v < outfit->proxy.surface.vertex_count; v++)
        outfit->garbs[v] = (uint8_t)wardrobe_garb(&wardrobe, v);
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

vrrig_result vrrigi_outfit_create(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                                  const uint8_t *garbs, const vrrig_network *network, vrrigi_outfit *out)
{
    *out = (vrrigi_outfit){.skeleton = skeleton};
    VRRIGI_TRY(vrrigi_surface_create(job, mesh, &out->dense));
    VRRIGI_TRY(vrrigi_proxy_create(job, &out->dense, VRRIGI_PROXY_VERTICES, &out->proxy));
    VRRIGI_TRY(vrrigi_scene_create(job, &out->proxy.surface, skeleton, &out->scene));
    out->is_humanoid = vrrigi_form_find(&out->scene.bones, &out->form);
    if (!out->is_humanoid)
        return VRRIG_OK;
    VRRIGI_SCRATCH(job, out->garbs, out->proxy.surface.vertex_count);
    if (!garbs)
        return find_garbs(job, network, out);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        if (garbs[v] >= VRRIG_GARB_COUNT)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "vertex %u has garb %u, and there is none", v,
                               garbs[v]);
        out->garbs[vrrigi_outfit_vertex(out, v)] = garbs[v];
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_outfit_require_humanoid(const vrrigi_outfit *outfit, vrrig_error *error)
{
    return outfit->is_humanoid ? VRRIG_OK
                               : VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE,
                                             "the skeleton is no upright humanoid with a head, arms and legs; rig the "
                                             "mesh as one, or give its joints a humanoid's names");
}

static uint32_t count_dots(const vrrigi_outfit *outfit, uint32_t triangle)
{
    float longest = 0;
    for (uint32_t i = 0; i < 3; i++)
        longest = f_max(longest, v3_distance(surface_corner(&outfit->proxy.surface, triangle, i),
                                             surface_corner(&outfit->proxy.surface, triangle, (i + 1) % 3)));
    return (uint32_t)f_clamp(longest / (DOT_SPACING * outfit->form.size), 1, MOST_DOTS);
}

// The first is the triangle's middle.
static v3 dot_shares(uint32_t index)
{
    const float u = fmodf(1.0f / 3 + DOT_STEP_U * (float)index, 1), v = fmodf(1.0f / 3 + DOT_STEP_V * (float)index, 1);
    return u + v > 1 ? v3_make(1 - u, 1 - v, u + v - 1) : v3_make(u, v, 1 - u - v);
}

vrrig_result vrrigi_outfit_dots(vrrigi_job *job, const vrrigi_outfit *outfit, const vrrig_weights *weights,
                                vrrigi_dots *out)
{
    const vrrigi_surface *surface = &outfit->proxy.surface;
    uint32_t *joints, room = 0;
    VRRIGI_SCRATCH(job, joints, surface->vertex_count);
    for (uint32_t v = 0; v < weights->vertex_count; v++)
        joints[vrrigi_outfit_vertex(outfit, v)] = vrrigi_mix_load(weights, v).items[0].joint;
    for (uint32_t t = 0; t < surface->triangle_count; t++)
        room += count_dots(outfit, t);
    *out = (vrrigi_dots){0};
    VRRIGI_SCRATCH(job, out->items, room);
    for (uint32_t t = 0; t < surface->triangle_count; t++) {
        const uint32_t count = count_dots(outfit, t), *corners = surface->indices + (size_t)3 * t;
        const float area = v3_length(surface_area_normal(surface, t)) / f_square(outfit->form.size) / (float)count;
        for (uint32_t i = 0; i < count && area > 0; i++) {
            const v3 shares = dot_shares(i);
            const uint32_t nearest = corners[vrrigi_likeliest(shares.raw, 3)];
            v3 point = V3_ZERO;
            for (uint32_t corner = 0; corner < 3; corner++)
                point = v3_add_scaled(point, surface->positions[corners[corner]], shares.raw[corner]);
            out->items[out->count++] =
                (vrrigi_dot){vrrigi_form_point(&outfit->form, point), area, outfit->garbs[nearest], joints[nearest]};
        }
    }
    return VRRIG_OK;
}

static vrrig_result write_garbs(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                                const vrrig_network *network, uint8_t *out, uint32_t capacity)
{
    vrrigi_outfit outfit;
    VRRIGI_REQUIRE(job->error, mesh);
    VRRIGI_REQUIRE(job->error, skeleton);
    VRRIGI_REQUIRE_ROOM(job->error, out, capacity, mesh->vertex_count, "garbs");
    VRRIGI_TRY(vrrigi_outfit_create(job, mesh, skeleton, NULL, network, &outfit));
    VRRIGI_TRY(vrrigi_outfit_require_humanoid(&outfit, job->error));
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        out[v] = outfit.garbs[vrrigi_outfit_vertex(&outfit, v)];
    return VRRIG_OK;
}

vrrig_result vrrig_mesh_find_garbs(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                                   const vrrig_network *network, uint8_t *out, uint32_t capacity, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, write_garbs(&job, mesh, skeleton, network, out, capacity));
}
