// Meshes to rig: the mannequin, and things put together from overlapping capsules and boxes.
#pragma once

#include "mesh/mesh.h"
#include "skeleton/humanoid.h"
#include "support/test.h"

// Starts as zeros.
typedef struct prop {
    v3 *positions;
    uint32_t *indices;
    uint32_t vertex_count, triangle_count;
} prop;

typedef struct person {
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    float height;
} person;

void prop_add_mesh(prop *p, const vrrig_mesh *mesh);
void prop_add_box(prop *p, v3 low, v3 high);

// A cone with round ends.
void prop_add_limb(prop *p, v3 from, float from_radius, v3 to, float to_radius);

// The same, and its mirror image in x = 0.
void prop_add_pair(prop *p, v3 from, float from_radius, v3 to, float to_radius);

void prop_move(prop *p, quat turn, float scale, v3 shift);
vrrig_mesh *prop_mesh(const prop *p);

// A dog 1.5 long that stands on y = 0 and faces +Z: hips at z = -0.3, withers at 0.3, and legs at x = +-0.1.
prop prop_dog(bool with_tail);
prop prop_chair(void);

vrrig_mannequin_desc person_desc(void);
person person_make(const vrrig_mannequin_desc *desc);

// The defaults, but for the skeleton alone.
vrrig_rig_desc skeleton_only(vrrig_template kind);

// Must succeed. The rig lasts until the test ends.
const vrrig_rig *rig_of(const vrrig_mesh *mesh, const vrrig_rig_desc *desc);

// The joint must be there.
uint32_t joint_named(const vrrig_rig *rig, const char *name);
v3 position_of(const vrrig_rig *rig, const char *name);
