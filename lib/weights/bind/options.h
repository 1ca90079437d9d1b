#pragma once

#include <vrrig/bind.h>

#include "core/job.h"

// Lays a caller's options over the defaults, and gives the job their progress callback.
VRRIGI_CHECKED vrrig_result vrrigi_bind_options_read(vrrigi_job *job, const vrrig_bind_desc *given,
                                                     vrrig_bind_desc *out);

VRRIGI_CHECKED vrrig_result vrrigi_bind_options_check(const vrrig_bind_desc *desc, vrrig_error *error);
