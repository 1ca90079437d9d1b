// Where bones heat the surface.
#pragma once

#include "weights/heat/housing.h"

// What a vertex sees of the skeleton.
typedef struct vrrigi_sight {
    uint32_t joint;  // the nearest that its piece may take, seen or not; VRRIGI_NO_INDEX if there is none
    float distance;  // to that joint's bone
    float clearance; // to the nearest bone of all
    float pull;      // towards the bones that it sees, for a stiffness of 1; 0 if it sees none
} vrrigi_sight;

// Gives a sight for each vertex, and writes the joints that it sees to the field.
VRRIGI_CHECKED vrrig_result vrrigi_sources_find(vrrigi_job *job, const vrrigi_scene *scene, const vrrigi_home *homes,
                                                vrrigi_sight **out, vrrigi_mix *field);
