// A timeline's keys, and their history.
#include "pose/timeline.h"

#define KEY_SPACING 0.4

static void release_stills(void *thing)
{
    const vrrigi_reel *reel = thing;
    for (uint32_t i = 0; i < reel->key_count; i++)
        vrrigi_release((void *)reel->keys[i].still);
}

static void append(vrrigi_reel *reel, const vrrigi_keyframe *key)
{
    reel->keys[reel->key_count++] = *key;
    vrrigi_retain(key->still);
}

static bool comes_before(const vrrigi_keyframe *a, const vrrigi_keyframe *b)
{
    return a->slot != b->slot ? a->slot < b->slot : a->time < b->time;
}

// Takes one step: to `keys` without `dropped` and with `added`. Either may be NULL.
static vrrig_result push_reel(vrrigi_job *job, vrrig_timeline *timeline, vrrigi_keys keys,
                              const vrrigi_keyframe *dropped, const vrrigi_keyframe *added)
{
    vrrigi_reel *reel;
    VRRIGI_NEW_HANDLE(job, reel);
    VRRIGI_OWNED(job, reel, reel->keys, keys.count + 1);
    VRRIGI_TRY(vrrigi_defer(job, &reel->handle.arena, release_stills, reel));
    for (uint32_t i = 0; i <= keys.count; i++) {
        if (added && (i == keys.count || comes_before(added, &keys.at[i]))) {
            append(reel, added);
            added = NULL;
        }
        if (i < keys.count && &keys.at[i] != dropped)
            append(reel, &keys.at[i]);
    }
    vrrigi_history_push(&timeline->history, reel);
    return VRRIG_OK;
}

vrrig_result vrrigi_timeline_create(vrrigi_job *job, vrrig_poser *poser, vrrigi_keys keys, vrrig_timeline **out)
{
    vrrig_timeline *timeline;
    VRRIGI_REQUIRE(job->error, poser);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_NEW_HANDLE(job, timeline);
    VRRIGI_TRY(vrrigi_hold(job, timeline, poser));
    VRRIGI_TRY(vrrigi_mover_init(job, &timeline->handle, &timeline->mover, poser->puppet, NULL));
    VRRIGI_TRY(vrrigi_history_attach(job, timeline, &timeline->history));
    VRRIGI_TRY(push_reel(job, timeline, keys, NULL, NULL));
    timeline->poser = poser;
    *out = timeline;
    return VRRIG_OK;
}

vrrig_result vrrig_timeline_create(vrrig_context *context, vrrig_poser *poser, vrrig_timeline **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, vrrigi_timeline_create(&job, poser, (vrrigi_keys){0}, out));
}

void vrrig_timeline_destroy(vrrig_timeline *timeline)
{
    vrrigi_release(timeline);
}

vrrig_result vrrigi_timeline_find_slot(const vrrig_timeline *timeline, uint32_t slot, vrrigi_keys *out,
                                       vrrig_error *error)
{
    VRRIGI_REQUIRE(error, timeline);
    if (slot >= VRRIG_TIMELINE_SLOTS)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no slot %u of %d", slot, VRRIG_TIMELINE_SLOTS);
    const vrrigi_reel *reel = vrrigi_timeline_reel(timeline);
    *out = (vrrigi_keys){reel->keys, 0};
    for (uint32_t i = 0; i < reel->key_count; i++) {
        out->at += reel->keys[i].slot < slot;
        out->count += reel->keys[i].slot == slot;
    }
    return VRRIG_OK;
}

static vrrig_result find_key(const vrrig_timeline *timeline, uint32_t slot, uint32_t key, const vrrigi_keyframe **out,
                             vrrig_error *error)
{
    vrrigi_keys keys;
    VRRIGI_TRY(vrrigi_timeline_find_slot(timeline, slot, &keys, error));
    if (key >= keys.count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "slot %u has no key %u of %u", slot, key, keys.count);
    *out = &keys.at[key];
    return VRRIG_OK;
}

uint32_t vrrig_timeline_key_count(const vrrig_timeline *timeline, uint32_t slot)
{
    vrrigi_keys keys;
    return vrrigi_timeline_find_slot(timeline, slot, &keys, NULL) == VRRIG_OK ? keys.count : 0;
}

double vrrig_timeline_key_time(const vrrig_timeline *timeline, uint32_t slot, uint32_t key)
{
    const vrrigi_keyframe *found;
    return find_key(timeline, slot, key, &found, NULL) == VRRIG_OK ? found->time : 0;
}

static vrrig_result edit(vrrig_timeline *timeline, const vrrigi_keyframe *dropped, const vrrigi_keyframe *added,
                         vrrig_error *error)
{
    const vrrigi_reel *reel = vrrigi_timeline_reel(timeline);
    vrrigi_job job = vrrigi_job_begin(timeline->handle.context, error);
    return vrrigi_job_end(&job, push_reel(&job, timeline, (vrrigi_keys){reel->keys, reel->key_count}, dropped, added));
}

// Puts a key at its time, in place of `dropped` unless that is NULL.
static vrrig_result place(vrrig_timeline *timeline, const vrrigi_keyframe *dropped, vrrigi_keyframe key,
                          uint32_t *out_key, vrrig_error *error)
{
    vrrigi_keys keys;
    VRRIGI_TRY(vrrigi_timeline_find_slot(timeline, key.slot, &keys, error));
    if (key.time == VRRIG_NEXT_KEY)
        key.time = keys.count > 0 ? keys.at[keys.count - 1].time + KEY_SPACING : 0;
    if (!(key.time >= 0 && key.time <= VRRIGI_LAST_KEY_TIME))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the time is %g s, not from 0 to %g", key.time,
                           VRRIGI_LAST_KEY_TIME);
    uint32_t earlier = 0;
    for (uint32_t i = 0; i < keys.count; i++) {
        if (&keys.at[i] == dropped)
            continue;
        if (fabs(keys.at[i].time - key.time) < VRRIGI_LEAST_KEY_GAP)
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "key %u is at %g s already", i, keys.at[i].time);
        earlier += keys.at[i].time < key.time;
    }
    VRRIGI_TRY(edit(timeline, dropped, &key, error));
    if (out_key)
        *out_key = earlier;
    return VRRIG_OK;
}

// The drag ends, so that the still which the key now shares stays as it is.
static vrrig_result save_pose(vrrig_timeline *timeline, const vrrigi_keyframe *dropped, uint32_t slot, double time,
                              uint32_t *out_key, vrrig_error *error)
{
    VRRIGI_TRY(
        place(timeline, dropped, (vrrigi_keyframe){time, slot, vrrigi_poser_still(timeline->poser)}, out_key, error));
    vrrig_poser_end_drag(timeline->poser);
    return VRRIG_OK;
}

vrrig_result vrrig_timeline_add(vrrig_timeline *timeline, uint32_t slot, double time, uint32_t *out_key,
                                vrrig_error *error)
{
    VRRIGI_REQUIRE(error, timeline);
    if (vrrigi_timeline_reel(timeline)->key_count == VRRIG_MAX_KEYS)
        return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT, "the timeline has reached its limit of %d keys", VRRIG_MAX_KEYS);
    return save_pose(timeline, NULL, slot, time, out_key, error);
}

vrrig_result vrrig_timeline_replace(vrrig_timeline *timeline, uint32_t slot, uint32_t key, vrrig_error *error)
{
    const vrrigi_keyframe *old;
    VRRIGI_TRY(find_key(timeline, slot, key, &old, error));
    return save_pose(timeline, old, slot, old->time, NULL, error);
}

vrrig_result vrrig_timeline_remove(vrrig_timeline *timeline, uint32_t slot, uint32_t key, vrrig_error *error)
{
    const vrrigi_keyframe *old;
    VRRIGI_TRY(find_key(timeline, slot, key, &old, error));
    return edit(timeline, old, NULL, error);
}

vrrig_result vrrig_timeline_retime(vrrig_timeline *timeline, uint32_t slot, uint32_t key, double time,
                                   uint32_t *out_key, vrrig_error *error)
{
    const vrrigi_keyframe *old;
    VRRIGI_TRY(find_key(timeline, slot, key, &old, error));
    return place(timeline, old, (vrrigi_keyframe){time, slot, old->still}, out_key, error);
}

vrrig_result vrrig_timeline_recall(vrrig_timeline *timeline, uint32_t slot, uint32_t key, vrrig_error *error)
{
    const vrrigi_keyframe *found;
    VRRIGI_TRY(find_key(timeline, slot, key, &found, error));
    vrrigi_poser_show(timeline->poser, found->still);
    return VRRIG_OK;
}

uint32_t vrrig_timeline_undo(vrrig_timeline *timeline)
{
    return timeline && vrrigi_history_undo(&timeline->history);
}

uint32_t vrrig_timeline_redo(vrrig_timeline *timeline)
{
    return timeline && vrrigi_history_redo(&timeline->history);
}

uint32_t vrrig_timeline_undo_count(const vrrig_timeline *timeline)
{
    return timeline ? timeline->history.now : 0;
}

uint32_t vrrig_timeline_redo_count(const vrrig_timeline *timeline)
{
    return timeline ? vrrigi_history_redo_count(&timeline->history) : 0;
}
