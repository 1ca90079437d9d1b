// Where the chains of one garb go. Seen from above, what hangs fills some arcs round the body: two short ones for twin
// tails, a whole ring for a skirt. Each arc gets as many chains as its width needs.
#pragma once

#include "weights/secondary/outfit.h"

#define VRRIGI_DRAPE_SECTORS 48
#define VRRIGI_MOST_LINKS 6

// Lengths are in the form's space. Angles are in sectors, from the front towards the left.
typedef struct vrrigi_strand {
    uint32_t link_count;
    float link_length;
    v3 points[VRRIGI_MOST_LINKS + 1];
    float angle;
    bool joins_next;      // the cloth goes on to the next chain, or from the last to the first
    float half_width;     // of its part of the arc
    uint32_t first_joint; // for the caller to set
} vrrigi_strand;

typedef struct vrrigi_drape {
    v3 centre;
    bool falls;  // depth is the drop below the centre, and not the distance from it
    float start; // the depth at which it comes free
    uint32_t chain_count;
    vrrigi_strand chains[VRRIGI_DRAPE_SECTORS];
} vrrigi_drape;

float vrrigi_drape_depth(const vrrigi_drape *drape, v3 place);

// Given the first three fields, lays chains through the garb's dots: none if it is short.
void vrrigi_drape_lay(vrrigi_drape *drape, const vrrigi_dots *dots, vrrig_garb garb);

// A point's weights on the chains' joints. They sum to less than 1 where it is not wholly free.
vrrigi_mix vrrigi_drape_weigh(const vrrigi_drape *drape, v3 place);
