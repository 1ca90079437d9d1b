// An order of elimination that keeps a Cholesky factor sparse.
#pragma once

#include "geometry/sparse.h"

// Lists the rows in `order`, which has room for them all. Reads the pattern only.
VRRIGI_CHECKED vrrig_result vrrigi_order_rows(vrrigi_job *job, const vrrigi_sparse *matrix, uint32_t *order);
