// A parallel loop over many small items, such as vertices.
#pragma once

#include "core/job.h"
#include "core/parallel.h"

// As vrrigi_parallel_for(), but hands out the indices some hundreds at a time, and lets the caller cancel between.
VRRIGI_CHECKED vrrig_result vrrigi_parallel_each(vrrigi_job *job, uint32_t count, vrrigi_loop_fn body, void *argument);
