// A parallel loop over many small items, such as vertices.
#pragma once

#include "core/parallel.h"

// As vrrigi_parallel_for(), but hands out the indices some hundreds at a time.
void vrrigi_parallel_each(vrrig_context *context, uint32_t count, vrrigi_loop_fn body, void *argument);
