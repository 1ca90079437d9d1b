// A game around the scripted player: it moves the tracking origin over a terrain, casts the probes, and watches the
// feet.
#pragma once

#include "player.h"

// The height of the ground at a point, and its normal.
typedef float (*terrain_fn)(v3 point, v3 *normal);

float flat_ground(v3 point, v3 *normal);
float slope_of_30_degrees(v3 point, v3 *normal); // rises along +Z from z = 1
float stair_of_20_steps(v3 point, v3 *normal);   // the same, by 18 cm every 28

// All are of the avatar's own joints in world space, and since the last game_watch.
typedef struct footwork {
    float seconds;
    float fastest_slide; // of the point on which a planted foot rests
    float sole_error;    // of that point from the ground
    float deepest;       // of any foot's heel or ball, under the ground
    float legs_gap;      // the least between the bones of the two legs
    float furthest_behind;
    float airborne_seconds;
    float head_drop; // the most, under the headset
} footwork;

typedef struct game {
    player *p;
    vrrig_tracker own[VRRIG_ROLE_COUNT]; // from the origin
    vrrigi_frame origin;
    terrain_fn terrain;
    float rounding;    // metres ahead and behind, over which the origin's height is averaged, as a capsule's is
    bool says_nothing; // it moves the trackers alone, and gives neither locomotion nor hits
    footwork seen;
} game;

// A big head on legs of half an adult's length.
const vrrig_skeleton *chibi_skeleton(void);

// The player stands still in the room, with three trackers or with six.
game *game_make(const vrrig_skeleton *avatar, uint32_t trackers);

// On the ground, the origin takes its height from the terrain under it.
void game_step(game *g, vrrig_support support, v3 velocity, float turn);
void game_walk(game *g, v3 velocity, float seconds);
void game_watch(game *g);
