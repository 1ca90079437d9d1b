// The pattern of a Cholesky factor, as runs of columns that have the same rows.
#pragma once

#include "geometry/sparse.h"

// Wider runs are cut, so that most of the work is done between supernodes, where it is blocked.
#define VRRIGI_MAX_SUPERNODE_WIDTH 32

// A dense block, stored by columns. Its rows rise, and begin with its own columns.
typedef struct vrrigi_supernode {
    uint32_t first, width, height;
    size_t rows, values; // where they start
} vrrigi_supernode;

// Rows and columns are numbered in the order of elimination.
typedef struct vrrigi_supernodes {
    uint32_t size, count;
    uint32_t *order, *places; // the matrix's row at each place, and each row's place
    uint32_t *owners;         // the supernode of each column
    vrrigi_supernode *nodes;
    uint32_t *rows;
    size_t value_count;
} vrrigi_supernodes;

// Reads the pattern only. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_supernodes_find(vrrigi_job *job, const vrrigi_sparse *matrix,
                                                   vrrigi_supernodes *out);
