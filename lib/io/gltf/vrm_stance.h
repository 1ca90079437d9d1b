// What VRM asks of an avatar's pose, size and axes.
#pragma once

#include "io/gltf/document.h"

// These replace `*document` with one that the job holds, if it must change.

// Stands the mesh upright, facing +Z. A new avatar that nobody has sized also gets a likely height.
VRRIGI_CHECKED vrrig_result vrrigi_vrm_stand(vrrigi_job *job, bool is_new, vrrigi_document **document);

// Version 0.x wants a T-pose that faces -Z, in which no joint is turned or scaled.
VRRIGI_CHECKED vrrig_result vrrigi_vrm_normalise_old(vrrigi_job *job, vrrigi_document **document);

// Whether the nodes of a humanoid VRM hold their arms out as they should.
VRRIGI_CHECKED vrrig_result vrrigi_vrm_check_t_pose(vrrigi_job *job, const vrrigi_document *document, bool *out);
