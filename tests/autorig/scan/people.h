// Generated people, models of them, and scans. All last until the test ends.
#pragma once

#include "support/test.h"

#include "skin/weights.h"

typedef struct person {
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
} person;

// Of the least detail, with the arms half lowered.
vrrig_mannequin_desc person_shape(float height, float build);
person person_create(const vrrig_mannequin_desc *desc);

// Five people of several heights and builds, with their joints.
vrrig_body_desc examples_create(void);
vrrig_body *small_model(void);

// The stored model of version 1, which has few vertices.
vrrig_body *sample_model(void);

vrrig_mesh *mesh_keep(const vrrig_mesh_desc *desc);
vrrig_body_fit *fit_keep(const vrrig_body *body, const vrrig_mesh *scan, const vrrig_rig_desc *desc);

// The mean distance between the twelve joints of the limbs.
float limbs_error(const vrrig_skeleton *a, const vrrig_skeleton *b);
