// Which moment of the sender's to show: as late as the network needs, and never with a jump.
#pragma once

#include <stdbool.h>

// In seconds. A packet's lag is the receiver's time on its arrival less the sender's time in it.
typedef struct vrrigi_playhead {
    double least_lag;
    double heard;           // the receiver's time of the last packet
    float jitter, interval; // the recent worst over the least lag, and the sender's time between packets
    double lag, moved;      // in use, and the receiver's time at which it was last changed
    bool is_playing;
} vrrigi_playhead;

void vrrigi_playhead_start(vrrigi_playhead *head, double sent, double now);

// `gap` is the sender's time since the newest packet before it.
void vrrigi_playhead_hear(vrrigi_playhead *head, double sent, double gap, double now);

// Gives the sender's time to show. `delay` is 0 to have one chosen.
double vrrigi_playhead_move(vrrigi_playhead *head, float delay, double now);
