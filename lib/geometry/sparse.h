// Symmetric sparse matrices.
#pragma once

#include "core/job.h"

// Row i has values[k] in columns[k], for k from starts[i] up to starts[i + 1], in any order. Both triangles are stored,
// no entry twice, and the diagonal apart.
typedef struct vrrigi_sparse {
    uint32_t size;
    uint32_t *starts, *columns;
    double *values, *diagonal;
} vrrigi_sparse;
