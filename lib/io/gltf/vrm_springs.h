// Spring bones in an asset: VRMC_springBone, or VRM 0.x's secondaryAnimation.
#pragma once

#include "io/gltf/document.h"
#include "spring/springs.h"

#define VRRIGI_SPRINGS "VRMC_springBone"
#define VRRIGI_OLD_SPRINGS "extensions/VRM/secondaryAnimation"

// The scene has a skeleton. What names no node is passed over, as other readers do. The job holds the springs.
VRRIGI_CHECKED vrrig_result vrrigi_vrm_read_springs(const vrrigi_gltf_scene *scene, vrrig_springs **out);

// Adds to the document's springs, or replaces them.
VRRIGI_CHECKED vrrig_result vrrigi_document_add_springs(vrrigi_job *job, const vrrigi_document *old,
                                                        const vrrig_springs *springs, bool replaces,
                                                        vrrigi_document **out);
