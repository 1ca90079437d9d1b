// From a stroke as a hand drew it to one smooth ring that does not touch itself.
#pragma once

#include <vrrig/sketch.h>

#include "core/job.h"
#include "core/math.h"

// Anticlockwise in x and y, and not closed by a repeated point.
typedef struct vrrigi_polygon {
    uint32_t count;
    v3 *points;
} vrrigi_polygon;

// The stroke lies within a unit of the origin, and its longer side is 1. The ring's points are unevenly spaced.
VRRIGI_CHECKED vrrig_result vrrigi_outline_repair(vrrigi_job *job, const vrrigi_polygon *stroke, float smoothing,
                                                  vrrigi_polygon *out, vrrig_outline_repairs *repairs);

// The finest detail that a repaired ring can have.
float vrrigi_outline_grain(float smoothing);

// Negative if the ring runs clockwise.
float vrrigi_polygon_area(const vrrigi_polygon *ring);
float vrrigi_polygon_length(const vrrigi_polygon *ring);

// Gives the ring new points, evenly spread and at most `spacing` apart.
VRRIGI_CHECKED vrrig_result vrrigi_polygon_resample(vrrigi_job *job, vrrigi_polygon *ring, float spacing);
