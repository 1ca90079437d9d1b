// The frame times that clips and recordings share.
#pragma once

#include "core/error.h"

VRRIGI_CHECKED vrrig_result vrrigi_times_check_count(uint32_t frame_count, vrrig_error *error);
VRRIGI_CHECKED vrrig_result vrrigi_times_check(const double *times, uint32_t frame_count, vrrig_error *error);
VRRIGI_CHECKED vrrig_result vrrigi_times_check_frame(uint32_t frame, uint32_t frame_count, vrrig_error *error);

// The last frame that is not after `time`, or the first if all are.
uint32_t vrrigi_times_find(const double *times, uint32_t frame_count, double time);
