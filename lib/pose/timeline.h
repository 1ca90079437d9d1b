#pragma once

#include <vrrig/timeline.h>

#include "pose/poser.h"

#define VRRIGI_LAST_KEY_TIME 86400.0
#define VRRIGI_LEAST_KEY_GAP 0.000999 // a millisecond, less what rounding may take from it

typedef struct vrrigi_keyframe {
    double time;
    uint32_t slot;
    const vrrigi_still *still;
} vrrigi_keyframe;

// Every key at one step of the history, by slot and then by time. Never changes once made.
typedef struct vrrigi_reel {
    vrrigi_handle handle;
    uint32_t key_count;
    vrrigi_keyframe *keys;
} vrrigi_reel;

struct vrrig_timeline {
    vrrigi_handle handle;
    vrrig_poser *poser;
    vrrigi_mover mover;     // without limits, since a key may lie outside them
    vrrigi_history history; // of reels
};

typedef struct vrrigi_keys {
    const vrrigi_keyframe *at;
    uint32_t count;
} vrrigi_keys;

// The job holds the new timeline. The keys are in order.
VRRIGI_CHECKED vrrig_result vrrigi_timeline_create(vrrigi_job *job, vrrig_poser *poser, vrrigi_keys keys,
                                                   vrrig_timeline **out);

VRRIGI_CHECKED vrrig_result vrrigi_timeline_decode(vrrigi_job *job, const void *data, uint64_t size, vrrig_poser *poser,
                                                   vrrig_timeline **out);

VRRIGI_CHECKED vrrig_result vrrigi_timeline_find_slot(const vrrig_timeline *timeline, uint32_t slot, vrrigi_keys *out,
                                                      vrrig_error *error);

static inline const vrrigi_reel *vrrigi_timeline_reel(const vrrig_timeline *timeline)
{
    return vrrigi_history_now(&timeline->history);
}
