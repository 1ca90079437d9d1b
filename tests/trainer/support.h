// The parts of the library that lib/nn/trainer/native.py calls, so that the networks learn from the very features that
// they will be given. Each call returns 0, or prints why it failed.
#pragma once

#include <vrrig/vrrig.h>

#include "geometry/relief.h"
#include "geometry/surface.h"

vrrig_result trainer_relief(const vrrig_mesh_desc *mesh, const vrrigi_camera *camera, uint32_t side, float *out);

// `out` has room for (resolution + 12)^3 cells, z slowest. `grid` gets their counts, the first's centre and their
// width.
vrrig_result trainer_solid(const vrrig_mesh_desc *mesh, uint32_t resolution, uint8_t *out, float grid[7]);

// Gives the learned finder's evidence, and three floats for each of the humanoid bones. `file` is a network's, and
// `hints` has three floats for each bone too, which are NaN where there is no hint.
vrrig_result trainer_find(const vrrig_mesh_desc *mesh, const void *file, uint32_t file_size, const float *hints,
                          float *out_evidence, float *out_joints);

// Describes the flecks of a humanoid. `joints` has five floats each: the parent, the humanoid bone or -1, and the
// place. `out_flecks` gets for each its area, whether it is on the right, its pools and its features.
vrrig_result trainer_flecks(const vrrig_mesh_desc *mesh, const float *joints, uint32_t joint_count,
                            uint32_t *out_of_vertex, float *out_flecks);

// Describes `count` vertices of a rigged character, evenly by area, as the blend network sees them after the wardrobe
// network in `file`. `out_joints` gets five floats for each: the parent, whether it deforms, and the place. A sample
// has a place, the rigger's (joint, weight) pairs, the candidates' (joint, heat) pairs, and each candidate's features.
vrrig_result trainer_blends(const char *path, const void *file, uint32_t file_size, uint32_t count, float *out_joints,
                            float *out_samples);

// A job with a context of its own, which ends with it.
vrrigi_job support_begin(vrrig_error *error);
vrrig_result support_end(const vrrigi_job *job, vrrig_result result);

vrrig_result support_surface(vrrigi_job *job, const vrrig_mesh_desc *desc, vrrigi_surface *out);
