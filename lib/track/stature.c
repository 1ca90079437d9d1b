#include "track/stature.h"

#include "track/calibration.h"
#include "track/spring.h"

#define RISING_SECONDS 0.3f // at first; it grows with the time for which the estimate has held
#define SLOWEST_RISE 4.0f
#define SINKING_SECONDS 5.0f
#define CROUCH 0.06f  // a head lower by this share is crouching or sitting, and says nothing
#define UPRIGHT 0.94f // the cosine of 20 degrees
#define ANY_WAY_UP (-2.0f)
#define STANDING_PERCENTILE 0.95f

static bool shows_height(const vrrig_tracker *head, float least_upright)
{
    return head->flags == VRRIG_TRACKED_BOTH && quat_rotate(quat_load(head->rotation), V3_Y).y > least_upright &&
           head->position[1] >= VRRIGI_LOWEST_EYES && head->position[1] <= VRRIGI_HIGHEST_EYES;
}

void vrrigi_stature_update(vrrigi_stature *stature, const vrrig_tracker *head, float delta_time)
{
    const float height = head->position[1];
    if (stature->height == 0 && shows_height(head, ANY_WAY_UP))
        stature->height = height;
    if (!shows_height(head, UPRIGHT) || height < (1 - CROUCH) * stature->height)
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
