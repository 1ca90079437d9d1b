// A humanoid's surface with the garb of each vertex: what capsules and chains are fitted to.
#pragma once

#include "geometry/proxy.h"
#include "weights/wardrobe/wardrobe.h"

// Points into itself, so it is not copied.
typedef struct vrrigi_outfit {
    const vrrig_skeleton *skeleton;
    vrrigi_surface dense;
    vrrigi_proxy proxy;
    vrrigi_scene scene; // of the proxy, whose vertices are the outfit's
    bool is_humanoid;   // if not, what follows is not set
    vrrigi_dress_form form;
    uint8_t *garbs;
} vrrigi_outfit;

// A point of the surface, in the form's space. They lie close together however large the triangles are.
typedef struct vrrigi_dot {
    v3 place;
    float area;
    vrrig_garb garb;
    uint32_t joint; // that has most of its weight
} vrrigi_dot;

typedef struct vrrigi_dots {
    uint32_t count;
    vrrigi_dot *items;
} vrrigi_dots;

// `garbs` are the mesh's; if that is NULL they are found, with a network that may be NULL too. The job holds the
// arrays.
VRRIGI_CHECKED vrrig_result vrrigi_outfit_create(vrrigi_job *job, const vrrig_mesh *mesh,
                                                 const vrrig_skeleton *skeleton, const uint8_t *garbs,
                                                 const vrrig_network *network, vrrigi_outfit *out);

// Fails as unsuitable unless it is a humanoid's.
VRRIGI_CHECKED vrrig_result vrrigi_outfit_require_humanoid(const vrrigi_outfit *outfit, vrrig_error *error);

VRRIGI_CHECKED vrrig_result vrrigi_outfit_dots(vrrigi_job *job, const vrrigi_outfit *outfit,
                                               const vrrig_weights *weights, vrrigi_dots *out);

// Where a vertex of the mesh lies among the outfit's, and the nearest of those.
vrrigi_stencil vrrigi_outfit_stencil(const vrrigi_outfit *outfit, uint32_t mesh_vertex);
uint32_t vrrigi_outfit_vertex(const vrrigi_outfit *outfit, uint32_t mesh_vertex);

static inline v3 outfit_to_model(const vrrigi_outfit *outfit, v3 place)
{
    const vrrigi_dress_form *form = &outfit->form;
    return surface_to_model(&outfit->dense, v3_add_scaled(form->origin, quat_rotate(form->turn, place), form->size));
}

static inline v3 outfit_from_model(const vrrigi_outfit *outfit, v3 point)
{
    return vrrigi_form_point(&outfit->form, surface_from_model(&outfit->dense, point));
}

// The form's unit of length, in the model's.
static inline float outfit_size(const vrrigi_outfit *outfit)
{
    return outfit->form.size * outfit->dense.size;
}
