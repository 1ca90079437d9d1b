// Meshes, skeletons and weights as pieces of a stored format. The job holds what is read.
#pragma once

#include "core/stored.h"
#include "skin/weights.h"

// Positions and triangles only.
void vrrigi_put_mesh(vrrigi_writer *writer, const vrrig_mesh *mesh);
VRRIGI_CHECKED vrrig_result vrrigi_get_mesh(vrrigi_job *job, vrrigi_reader *reader, vrrig_mesh **out);

void vrrigi_put_skeleton(vrrigi_writer *writer, const vrrig_skeleton *skeleton);
VRRIGI_CHECKED vrrig_result vrrigi_get_skeleton(vrrigi_job *job, vrrigi_reader *reader, vrrig_skeleton **out);

// The counts are not stored with the weights: they are those of the mesh and the skeleton.
void vrrigi_put_weights(vrrigi_writer *writer, const vrrig_weights *weights);
VRRIGI_CHECKED vrrig_result vrrigi_get_weights(vrrigi_job *job, vrrigi_reader *reader, uint32_t vertex_count,
                                               uint32_t joint_count, vrrig_weights **out);
