// Weights that a caller gave, on the working surface.
#pragma once

#include "weights/influence/mix.h"

// Checks that neither is NULL, and that the weights are for this mesh.
VRRIGI_CHECKED vrrig_result vrrigi_weights_check_mesh(const vrrig_weights *weights, const vrrig_mesh *mesh,
                                                      vrrig_error *error);

// A mix for each vertex of the surface: that of the first mesh vertex at its place. The job holds the array.
VRRIGI_CHECKED vrrig_result vrrigi_field_load(vrrigi_job *job, const vrrigi_surface *surface,
                                              const vrrig_weights *weights, vrrigi_mix **out);

// Weights that the job holds, for the caller to change before anyone else sees them.
VRRIGI_CHECKED vrrig_result vrrigi_weights_copy(vrrigi_job *job, const vrrig_weights *weights, vrrig_weights **out);
