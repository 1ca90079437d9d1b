// Keeps what a file costs in proportion to its real bytes, whatever counts it claims and however often it repeats.
#pragma once

#include <vrrig/model.h>

#include "core/error.h"

typedef struct vrrigi_allowance {
    uint64_t real_size; // of the file, of each file that it names, and of what callers have added
    uint64_t spent;     // by one call
    bool is_trusted;
} vrrigi_allowance;

// Accounts for bytes that are about to be made, and refuses what is out of proportion. `what` is a plural noun.
VRRIGI_CHECKED static inline vrrig_result vrrigi_spend(vrrigi_allowance *allowance, uint64_t size, const char *what,
                                                       vrrig_error *failure)
{
    const uint64_t limit = VRRIG_FREE_EXPANSION + VRRIG_MAX_EXPANSION * allowance->real_size, megabyte = 1000000;
    allowance->spent += size;
    if (allowance->spent <= limit || allowance->is_trusted)
        return VRRIG_OK;
    return VRRIGI_FAIL(failure, VRRIG_ERROR_LIMIT,
                       "the %s claim far more than a file of %llu bytes can hold: the limit for it is %llu MB, "
                       "unless it is loaded as trusted",
                       what, (unsigned long long)allowance->real_size, (unsigned long long)(limit / megabyte));
}
