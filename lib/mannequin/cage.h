// A closed polygon mesh whose vertices carry their weights, so that subdivision smooths skin and weights alike.
#pragma once

#include "mannequin/physique.h"

typedef struct vrrigi_cage_vertex {
    v3 reference;                     // on the reference body, where the sculpt is drawn
    v3 position;                      // on the shaped body
    float weights[VRRIGI_HALF_BONES]; // a left bone stands for the one on the vertex's own side
    float material;                   // a vrrig_mannequin_material, which is the same all over a shell; 0 on the body
} vrrigi_cage_vertex;

typedef struct vrrigi_cage {
    uint32_t vertex_count, face_count;
    vrrigi_cage_vertex *vertices;
    uint32_t *first;   // where each face starts in `corners`, and where the last one ends
    uint32_t *corners; // counter-clockwise from outside
} vrrigi_cage;

// Models a shape's control cage in scratch memory. Its faces are the same for every shape.
VRRIGI_CHECKED vrrig_result vrrigi_cage_model(vrrigi_job *job, const vrrigi_physique *physique, vrrigi_cage *cage);

// Adds the shells of clothes, hair and eyes.
VRRIGI_CHECKED vrrig_result vrrigi_cage_dress(vrrigi_job *job, const vrrigi_physique *physique, vrrigi_cage *cage);

// The material of a dressed cage's vertex. What fits tightly is no shell, but painted on the body.
vrrig_mannequin_material vrrigi_cage_material(const vrrigi_cage_vertex *vertex);

// One step of Catmull and Clark's subdivision. The old vertices keep their indices.
VRRIGI_CHECKED vrrig_result vrrigi_cage_subdivide(vrrigi_job *job, vrrigi_cage *cage);

// Presses the face, the hair and the muscles into the surface, as finely as its vertices allow.
void vrrigi_cage_sculpt(vrrigi_cage *cage, const vrrigi_physique *physique);
