#include "track/floor.h"

#include "core/smoothing.h"

// Metres. Slouching and tiptoes explain less than the first, and a crouch or a box more than the second.
#define CLEARLY_WRONG 0.06f
#define MOST_WRONG 0.25f
#define DEVICE_RADIUS 0.02f

#define PATIENCE 5.0f // seconds
#define SETTLING_SECONDS 1.0f

// NAN if this frame says nothing. Feet tell it best, and else the head of a player who stands as when calibrated.
static float seeming_height(const vrrig_tracker *trackers, const vrrigi_sensed *sensed, const vrrigi_wearer *wearer,
                            const vrrigi_stature *stature, float eye_height)
{
    const vrrigi_place *feet = &sensed->at[VRRIG_ROLE_LEFT_FOOT];
    if (eye_height == 0 || !vrrigi_stature_is_shown(stature))
        return NAN;
    if (is_placed(sensed, VRRIG_ROLE_LEFT_FOOT) && is_placed(sensed, VRRIG_ROLE_RIGHT_FOOT))
        return (f_min(feet[0].position.y, feet[1].position.y) - VRRIGI_ANKLE_HEIGHT) * wearer->unit;
    return trackers[VRRIG_ROLE_HEAD].position[1] + wearer->lift - eye_height;
}

void vrrigi_floor_watch_step(vrrigi_floor_watch *watch, const vrrig_tracker *trackers, const vrrigi_sensed *sensed,
                             const vrrigi_wearer *wearer, const vrrigi_stature *stature, float eye_height,
                             float delta_time)
{
    float height = seeming_height(trackers, sensed, wearer, stature, eye_height), haste = 1;
    for (vrrig_role hand = VRRIG_ROLE_LEFT_HAND; hand <= VRRIG_ROLE_RIGHT_HAND; hand++) {
        const float under = trackers[hand].position[1] - DEVICE_RADIUS;
        if (trackers[hand].flags & VRRIG_TRACKED_POSITION && under < f_min(watch->height, -CLEARLY_WRONG)) {
            height = under; // no controller goes through a real floor
            haste = 2 * PATIENCE;
        }
    }
    if (!(fabsf(height) < MOST_WRONG))
        return;
    watch->height = f_lerp(watch->height, height, vrrigi_ease(haste * delta_time, SETTLING_SECONDS));
    watch->seconds = fabsf(watch->height) > CLEARLY_WRONG ? watch->seconds + haste * delta_time : 0;
}

float vrrigi_floor_error(const vrrigi_floor_watch *watch)
{
    return watch->seconds > PATIENCE ? watch->height : 0;
}
