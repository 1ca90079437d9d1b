#include "core/history.h"

#include <string.h>

static void keep_only(vrrigi_history *history, uint32_t count)
{
    while (history->count > count)
        vrrigi_release(history->states[--history->count]);
}

static void release_states(void *history)
{
    keep_only(history, 0);
}

vrrig_result vrrigi_history_attach(vrrigi_job *job, void *owner, vrrigi_history *history)
{
    return vrrigi_defer(job, &((vrrigi_handle *)owner)->arena, release_states, history);
}

void vrrigi_history_push(vrrigi_history *history, const void *state)
{
    keep_only(history, history->now + 1);
    if (history->count == VRRIGI_COUNT_OF(history->states)) {
        vrrigi_release(history->states[0]);
        memmove((void *)history->states, (const void *)(history->states + 1), --history->count * sizeof(void *));
    }
    history->now = history->count++;
    history->states[history->now] = vrrigi_retain(state);
}

bool vrrigi_history_undo(vrrigi_history *history)
{
    const bool can = history->now > 0;
    history->now -= can;
    return can;
}

bool vrrigi_history_redo(vrrigi_history *history)
{
    const bool can = vrrigi_history_redo_count(history) > 0;
    history->now += can;
    return can;
}
