// Principal components of a few examples with many numbers each.
#pragma once

#include "core/job.h"
#include "core/math.h"

// Example e is the mean plus the sum over k of scores[k * example_count + e] times component k. Over the examples,
// each component's scores have a mean of 0 and a variance of 1, and are uncorrelated with any other's.
typedef struct vrrigi_components {
    uint32_t count;
    float *scores;
} vrrigi_components;

// `offsets` has each example's `point_count` points in turn, less their means; the first `mass_count` points weigh
// as given, and the others not at all. Finds at most `most`. Reports progress from 0 to 1. The job holds the array.
VRRIGI_CHECKED vrrig_result vrrigi_components_find(vrrigi_job *job, const v3 *offsets, uint32_t example_count,
                                                   uint32_t point_count, const float *masses, uint32_t mass_count,
                                                   uint32_t most, vrrigi_components *out);
