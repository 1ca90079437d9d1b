// Hides a change in the curve that is being played, as when a packet comes late. The pose keeps its place and its
// speed, and the difference from the new curve dies away.
#pragma once

#include "packet/format.h"

// For each rotation, and last for the pelvis.
typedef struct vrrigi_seam {
    v3 offsets[VRRIGI_PACKET_BONES + 1], velocities[VRRIGI_PACKET_BONES + 1];
    float remaining; // seconds for which they count
    vrrigi_snapshot shown, earlier;
    float interval; // between those two; 0 if there is only one, and negative if there is none
} vrrigi_seam;

// The next pose follows from nothing, as after a teleport.
void vrrigi_seam_cut(vrrigi_seam *seam);

// `was` and `is` are on the new curve: at the moment last shown, and `elapsed` seconds later.
void vrrigi_seam_join(vrrigi_seam *seam, const vrrigi_snapshot *was, const vrrigi_snapshot *is, float elapsed);

// Takes the curve's next pose, and gives the one to show.
const vrrigi_snapshot *vrrigi_seam_show(vrrigi_seam *seam, const vrrigi_snapshot *pose, float elapsed);
