// Bone heat (Baran and Popovic 2007), in steps that the auto method shares.
#pragma once

#include "geometry/laplacian.h"
#include "weights/heat/sources.h"

typedef struct vrrigi_heat {
    const vrrigi_scene *scene;
    vrrigi_home *homes;
    vrrigi_sight *sights;
    uint8_t *anchored;       // for each piece: whether it houses a bone and sees one; the others are loose
    vrrigi_sparse laplacian; // made by the caller, between the first step and the second
    vrrigi_binding binding;
} vrrigi_heat;

// Finds what each vertex sees. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_heat_begin(vrrigi_job *job, const vrrigi_scene *scene, vrrigi_heat *out);

// As vrrigi_diffuse() on the binding, but a free vertex that nothing reaches takes its nearest bone.
VRRIGI_CHECKED vrrig_result vrrigi_heat_solve(vrrigi_job *job, const vrrigi_heat *heat, const float *pulls);

// Binds the anchored pieces.
VRRIGI_CHECKED vrrig_result vrrigi_heat_diffuse(vrrigi_job *job, const vrrigi_heat *heat, float stiffness);

// Binds the rest, from the anchored surface near them and from bones that no piece houses. A caller that cannot tell
// hair has it guessed.
VRRIGI_CHECKED vrrig_result vrrigi_heat_attach_loose(vrrigi_job *job, const vrrigi_heat *heat, float stiffness,
                                                     bool guesses_hair);

VRRIGI_CHECKED vrrig_result vrrigi_heat_bind(vrrigi_job *job, const vrrigi_scene *scene, float stiffness,
                                             vrrigi_binding *out);

static inline bool heat_is_anchored(const vrrigi_heat *heat, uint32_t vertex)
{
    return heat->anchored[heat->scene->surface->pieces[vertex]];
}
