#pragma once

#include <vrrig/spring.h>

#include "skeleton/skeleton.h"

struct vrrig_springs {
    vrrigi_handle handle;
    const vrrig_skeleton *skeleton;
    vrrig_springs_desc desc; // with arrays of its own
};

// The job holds the new springs. `desc` is this version's, with every field set.
VRRIGI_CHECKED vrrig_result vrrigi_springs_create(vrrigi_job *job, const vrrig_skeleton *skeleton,
                                                  const vrrig_springs_desc *desc, vrrig_springs **out);

// What is wrong with a capsule, to follow its name in a message; NULL if nothing is.
const char *vrrigi_capsule_fault(const vrrig_capsule *capsule, const vrrig_skeleton *skeleton);
