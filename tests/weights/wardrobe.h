// Cloth and small rigs to bind, and what the tests ask of weights.
#pragma once

#include "support/props.h"
#include "weights/influence/mix.h"

// A sheet round the vertical line x = z = 0, from one height and pair of half-widths to another, between two angles
// from +Z towards +X.
typedef struct drape {
    float top, top_x, top_z;
    float bottom, bottom_x, bottom_z;
    float from, to;
} drape;

extern const drape skirt;

void prop_add_drape(prop *p, drape d);

// Open, from y = 0 to 1, with a radius of 0.1 and rings 1/16 apart.
vrrig_mesh *tube(void);

// The mannequin at its lowest detail.
person plain_person(float arm_angle);

typedef struct joint_plan {
    int32_t parent;
    float position[3];
    bool is_end; // it does not deform
} joint_plan;

// With no joint rotated.
vrrig_skeleton *skeleton_of(const joint_plan *plans, uint32_t count);
#define SKELETON_OF(plans) skeleton_of(plans, VRRIGI_COUNT_OF(plans))

vrrig_bind_desc bind_desc(vrrig_bind_method method);

// Must succeed. Checks that each vertex's weights sum to 1, on joints that deform.
const vrrig_weights *bound_with(const vrrig_mesh *mesh, const vrrig_skeleton *skeleton, vrrig_bind_desc desc);
const vrrig_weights *bound(const vrrig_mesh *mesh, const vrrig_skeleton *skeleton, vrrig_bind_method method);

float weight_on(const vrrig_weights *weights, uint32_t vertex, uint32_t joint);

// The part of a vertex that moves when the joint turns: its weight on that joint and all below it.
float weight_under(const vrrig_weights *weights, const vrrig_skeleton *skeleton, uint32_t vertex, uint32_t joint);

// The sum of the differences, from 0 to 2, of two vertices and over all on average.
float difference_at(const vrrig_weights *a, uint32_t vertex_a, const vrrig_weights *b, uint32_t vertex_b);
float mean_difference(const vrrig_weights *a, const vrrig_weights *b);

// The largest difference along an edge among the vertices from `first` on.
float largest_step(const vrrig_mesh *mesh, const vrrig_weights *weights, uint32_t first);

// The largest difference between a mannequin's vertex and its mirror image, with the sides' joints swapped.
float asymmetry(const vrrig_mesh *mesh, const vrrig_weights *weights);

uint32_t nearest_vertex(const vrrig_mesh *mesh, v3 point);
bool same_weights(const vrrig_weights *a, const vrrig_weights *b);
