#include "track/fade.h"

#include "track/spring.h"

// Radians a second. A tracker that is lost is probably near where it was; one that is found is right.
#define LOSING_FREQUENCY 6.0f
#define FINDING_FREQUENCY 14.0f
#define TRUST_SECONDS 0.3f

// Returns false, at no cost, once the offset is gone.
static bool decay(v3 *offset, v3 *velocity, bool tracked, float delta_time)
{
    if (v3_length2(*offset) + v3_length2(*velocity) < 1e-10f) {
        *offset = *velocity = V3_ZERO;
        return false;
    }
    const vrrigi_spring spring = vrrigi_spring_make(tracked ? FINDING_FREQUENCY : LOSING_FREQUENCY, delta_time);
    vrrigi_spring_pull_v3(spring, offset, velocity, V3_ZERO);
    return true;
}

// Sets the offsets that put the new source where the old one was heading.
static void bridge(vrrigi_fade *fade, vrrigi_place source, uint32_t changed, float delta_time)
{
    const float ahead = fade->last_delta_time > 0 ? 1 + f_min(delta_time / fade->last_delta_time, 2) : 1;
    if (changed & VRRIG_TRACKED_POSITION) {
        fade->shift = v3_sub(v3_lerp(fade->before_last.position, fade->last.position, ahead), source.position);
        fade->shift_velocity = V3_ZERO;
    }
    if (changed & VRRIG_TRACKED_ROTATION) {
        const quat expected = quat_slerp(fade->before_last.rotation, fade->last.rotation, ahead);
        fade->turn = quat_log(quat_mul(expected, quat_inverse(source.rotation)));
        fade->turn_velocity = V3_ZERO;
    }
}

vrrigi_place vrrigi_fade_step(vrrigi_fade *fade, vrrigi_place tracked, uint32_t flags, vrrigi_place estimated,
                              float delta_time)
{
    const bool placed = flags & VRRIG_TRACKED_POSITION, turned = flags & VRRIG_TRACKED_ROTATION;
    vrrigi_place place = {turned ? tracked.rotation : estimated.rotation,
                          placed ? tracked.position : estimated.position};
    if (!fade->started)
        *fade = (vrrigi_fade){place, place, .placed = placed, .turned = turned, .flags = flags, .started = true};
    if (flags != fade->flags)
        bridge(fade, place, flags ^ fade->flags, delta_time);
    if (decay(&fade->shift, &fade->shift_velocity, placed, delta_time))
        place.position = v3_add(place.position, fade->shift);
    if (decay(&fade->turn, &fade->turn_velocity, turned, delta_time))
        place.rotation = quat_mul(quat_exp(fade->turn), place.rotation);

    fade->placed = vrrigi_approach(fade->placed, placed, delta_time / TRUST_SECONDS);
    fade->turned = vrrigi_approach(fade->turned, turned, delta_time / TRUST_SECONDS);
    fade->flags = flags;
    if (delta_time > 0) {
        fade->before_last = fade->last;
        fade->last_delta_time = delta_time;
    }
    fade->last = place;
    return place;
}
