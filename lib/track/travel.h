// How the game moves the player: as it says, or as it seems to. Solver space goes along, so that the estimators see
// only what the player really does.
#pragma once

#include "gait/walker.h"

// Follows trackers that a game carries over the stage or lifts off it, before they are sensed. `trackers` are on the
// stage. Gives the velocity of that, in metres a second.
v3 vrrigi_travel_follow(vrrig_solver *solver, const vrrig_frame_desc *frame, const vrrig_tracker *trackers,
                        float delta_time);

// Sets the motion's travel. `last_stage` is where the stage was in the last frame.
void vrrigi_travel_read(vrrig_solver *solver, const vrrig_frame_desc *frame, v3 followed, v3 last_stage,
                        float delta_time);
