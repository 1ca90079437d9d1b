// Memory that a dependency allocates for itself. Its hooks are global, and so the host's: we count it instead.
#pragma once

#include "core/job.h"

typedef struct vrrigi_charge {
    vrrig_context *context;
    uint64_t size;
} vrrigi_charge;

// Counts `size` bytes against the context's limit, until the arena is released.
VRRIGI_CHECKED vrrig_result vrrigi_charge_create(vrrigi_job *job, vrrigi_arena *arena, uint64_t size,
                                                 vrrigi_charge **out);

VRRIGI_CHECKED vrrig_result vrrigi_charge_add(vrrigi_charge *charge, uint64_t size, vrrig_error *error);

// Gives it all back early.
void vrrigi_charge_clear(vrrigi_charge *charge);
