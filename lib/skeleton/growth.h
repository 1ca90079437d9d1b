// A skeleton to which joints are added. The old ones keep their indices and their humanoid roles.
#pragma once

#include "skeleton/skeleton.h"

typedef struct vrrigi_growth {
    vrrig_skeleton_desc desc; // of the arrays below, for vrrigi_skeleton_create()
    int32_t *parents;
    vrrig_transform *rest;
    const char **names;
    uint8_t *deforms;
} vrrigi_growth;

// With room for so many more joints. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_growth_begin(vrrigi_job *job, const vrrig_skeleton *skeleton, uint32_t room,
                                                vrrigi_growth *out);

// The new joint is the last, and has its parent's axes. The name is copied.
VRRIGI_CHECKED vrrig_result vrrigi_growth_add(vrrigi_job *job, vrrigi_growth *growth, const char *name, int32_t parent,
                                              v3 offset, bool deforms);
