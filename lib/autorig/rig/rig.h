// What every way to a rig shares: the skeleton finder, and the handle that all of them end in.
#pragma once

#include "autorig/finders/finder.h"

// Checks a caller's options, lays them over the defaults, and gives the job their progress callback.
VRRIGI_CHECKED vrrig_result vrrigi_rig_options_read(vrrigi_job *job, const vrrig_rig_desc *given,
                                                    const vrrig_mesh *mesh, vrrig_rig_desc *desc,
                                                    vrrig_bind_desc *bind);

// Finds the skeleton alone, as vrrig_rig_create() would. `given` is a caller's options or NULL; its progress is unused.
VRRIGI_CHECKED vrrig_result vrrigi_rig_find_skeleton(vrrigi_job *job, const vrrig_mesh *mesh,
                                                     const vrrigi_surface *surface, const vrrig_rig_desc *given,
                                                     vrrigi_findings *out);

// Gives each forearm of a rig with weights `count` twist joints, which may be 0.
VRRIGI_CHECKED vrrig_result vrrigi_rig_add_twist(vrrigi_job *job, const vrrig_mesh *mesh, uint32_t count,
                                                 vrrigi_findings *found);

// The job holds the new rig.
VRRIGI_CHECKED vrrig_result vrrigi_rig_create(vrrigi_job *job, const vrrigi_findings *found, vrrig_rig **out);
