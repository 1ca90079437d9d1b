// Undo and redo over states that are handles and never change.
#pragma once

#include "core/job.h"

#define VRRIGI_UNDO_DEPTH 128

// All zeros is empty. The oldest state falls off when it is full.
typedef struct vrrigi_history {
    void *states[VRRIGI_UNDO_DEPTH + 1];
    uint32_t count, now;
} vrrigi_history;

// Makes `owner`, the handle that the history lies in, release the states when it goes.
VRRIGI_CHECKED vrrig_result vrrigi_history_attach(vrrigi_job *job, void *owner, vrrigi_history *history);

// Retains a state as the present one, and forgets what could be redone.
void vrrigi_history_push(vrrigi_history *history, const void *state);

// Both give false, and do nothing, at the end of the history.
bool vrrigi_history_undo(vrrigi_history *history);
bool vrrigi_history_redo(vrrigi_history *history);

static inline const void *vrrigi_history_now(const vrrigi_history *history)
{
    return history->states[history->now];
}

static inline uint32_t vrrigi_history_redo_count(const vrrigi_history *history)
{
    return history->count - 1 - history->now;
}
