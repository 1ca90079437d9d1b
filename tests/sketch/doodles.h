// Strokes to draw, and what every shape must satisfy.
#pragma once

#include "support/test.h"

#define MOST_POINTS 600

typedef struct stroke {
    uint32_t count;
    float points[MOST_POINTS][2];
} stroke;

stroke ellipse(float half_width, float half_height);

// Along X, with the centres of its ends at plus and minus `reach`.
stroke capsule(float reach, float radius);

// A blob, a star, a worm, a polygon or a loop that crosses itself, about a metre across. Like a hand's, it starts
// anywhere, goes either way, trembles, and may stop short or overshoot.
stroke doodle(vrrigi_random *random);

// Good for as long as the stroke is.
vrrig_outline_desc outline_of(const stroke *s);

// A sketch that is released when the test ends.
vrrig_sketch *new_sketch(void);

// Where a joint is, as posed.
v3 joint_place(const vrrig_sketch *sketch, uint32_t shape, uint32_t joint);

// Turns one joint further, and moves the whole shape.
void pose_shape(vrrig_sketch *sketch, uint32_t shape, uint32_t joint, quat turn, v3 shift);

typedef struct survey {
    float volume;
    int32_t genus;
    float sharpest_fold; // between two triangles' normals, in radians
    float thin_share;    // of the triangles, that have an angle under 15 degrees
    uint32_t stray_joints;
} survey;

// Fails unless the shape is one closed, oriented manifold with one tree of uniquely named joints and valid weights.
survey check_shape(const vrrig_sketch *sketch, uint32_t shape);

// The mean L1 distance between a shape's weights and those of a global solve.
float distance_from_global(const vrrig_sketch *sketch, uint32_t shape);
