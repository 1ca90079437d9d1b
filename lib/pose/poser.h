#pragma once

#include "core/history.h"
#include "pose/mover.h"

// A pose with its pins. Histories and keys share it, so it changes only during the drag that made it.
typedef struct vrrigi_still {
    vrrigi_handle handle;
    vrrig_transform *pose;
    uint8_t *pinned; // one a chain
} vrrigi_still;

struct vrrig_poser {
    vrrigi_handle handle;
    const vrrigi_puppet *puppet;
    vrrigi_mover mover;
    vrrigi_history history; // of stills
    int32_t dragged;        // the handle whose drag is making the present still from the one before, or VRRIG_NONE
};

// The job holds the new still, which is at rest and has no pins.
VRRIGI_CHECKED vrrig_result vrrigi_still_create(vrrigi_job *job, const vrrigi_puppet *puppet, vrrigi_still **out);

// Ends any drag, and takes a still as one step to undo.
void vrrigi_poser_show(vrrig_poser *poser, const vrrigi_still *still);

static inline const vrrigi_still *vrrigi_poser_still(const vrrig_poser *poser)
{
    return vrrigi_history_now(&poser->history);
}
