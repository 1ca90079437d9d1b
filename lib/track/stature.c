#include "track/stature.h"

#include "core/smoothing.h"
#include "track/calibration.h"

#define RISING_SECONDS 0.3f // at first; it grows with the time for which the estimate has held
#define SLOWEST_RISE 4.0f
#define SINKING_SECONDS 5.0f
#define CROUCH 0.06f  // a head lower by this share is crouching or sitting, and says nothing
#define UPRIGHT 0.94f // the cosine of 20 degrees
#define BOUNCE_SECONDS 0.3f
#define WALKING_BOUNCE 0.25f // metres a second
#define LOW_EYES 1.25f       // a player who starts lower is more likely crouched than so short,
#define LOW_SECONDS 3.0f     // until it has lasted this long
#define ANY_WAY_UP (-2.0f)
#define STANDING_PERCENTILE 0.98f // players slouch more often than they stand on tiptoe

static bool shows_height(const vrrig_tracker *head, float least_upright)
{
    return head->flags == VRRIG_TRACKED_BOTH && quat_rotate(quat_load(head->rotation), V3_Y).y > least_upright &&
           head->position[1] >= VRRIGI_LOWEST_EYES && head->position[1] <= VRRIGI_HIGHEST_EYES;
}

bool vrrigi_stature_is_shown(const vrrigi_stature *stature)
{
    return stature->is_upright && stature->bounce < WALKING_BOUNCE;
}

static void start(vrrigi_stature *stature, const vrrig_tracker *head, float delta_time)
{
    const float height = head->position[1];
    const bool is_first = stature->last == 0 && shows_height(head, ANY_WAY_UP);
    stature->seconds = vrrigi_stature_is_shown(stature) ? stature->seconds + delta_time : 0;
    if (height >= LOW_EYES ? is_first || vrrigi_stature_is_shown(stature) : stature->seconds > LOW_SECONDS)
        *stature = (vrrigi_stature){.height = height, .is_upright = stature->is_upright};
}

void vrrigi_stature_update(vrrigi_stature *stature, const vrrig_tracker *head, float delta_time)
{
    const float height = head->flags & VRRIG_TRACKED_POSITION ? head->position[1] : stature->last;
    stature->is_upright = shows_height(head, UPRIGHT);
    if (delta_time > 0 && stature->last != 0)
        stature->bounce = f_lerp(stature->bounce, fabsf(height - stature->last) / delta_time,
                                 vrrigi_ease(delta_time, BOUNCE_SECONDS));
    if (stature->height == 0)
        start(stature, head, delta_time);
    stature->last = height;
    if (stature->height == 0 || !vrrigi_stature_is_shown(stature) || height < (1 - CROUCH) * stature->height)
        return;
    if (height < (1 + CROUCH) * stature->height)
        stature->seconds = f_min(stature->seconds + delta_time, 4 * SLOWEST_RISE);
    const float seconds =
        height > stature->height ? RISING_SECONDS + stature->seconds / 4 : SINKING_SECONDS + stature->seconds;
    stature->height = f_lerp(stature->height, height, vrrigi_ease(delta_time, seconds));
}

// Counts heights in millimetres, which needs no sort.
vrrig_result vrrigi_stature_of_recording(vrrigi_job *job, const vrrig_recording *recording, float *height)
{
    const uint32_t bins = (uint32_t)(1000 * VRRIGI_HIGHEST_EYES) + 2;
    uint32_t *counts, total = 0;
    VRRIGI_SCRATCH(job, counts, bins);
    for (int attempt = 0; attempt < 2 && total == 0; attempt++)
        for (size_t frame = 0; frame < recording->frame_count; frame++) {
            const vrrig_tracker *head = &recording->trackers[frame * VRRIG_ROLE_COUNT + VRRIG_ROLE_HEAD];
            if (shows_height(head, attempt == 0 ? UPRIGHT : ANY_WAY_UP)) {
                counts[lroundf(1000 * head->position[1])]++;
                total++;
            }
        }
    if (total == 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                           "the recording never has the headset between %g and %g m over the floor, so the player's "
                           "eye height must be given",
                           VRRIGI_LOWEST_EYES, VRRIGI_HIGHEST_EYES);
    uint32_t bin = 0;
    for (uint32_t below = counts[0]; (float)below < STANDING_PERCENTILE * (float)total; below += counts[bin])
        bin++;
    *height = (float)bin / 1000;
    return VRRIG_OK;
}
