// The examples that a model is built from when the caller has none: generated mannequins.
#pragma once

#include <vrrig/body.h>

#include "core/job.h"

// Fills in the examples of `desc`, which the job holds. Reports progress from 0 to 1.
VRRIGI_CHECKED vrrig_result vrrigi_family_create(vrrigi_job *job, vrrig_body_desc *desc);
