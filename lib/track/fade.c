#include "track/fade.h"

#include "core/smoothing.h"

// Radians a second. A tracker that is lost is probably near where it was; one that is found is right.
#define LOSING_FREQUENCY 7.0f
#define FINDING_FREQUENCY 14.0f
#define TRUST_SECONDS 0.3f
#define FASTEST_SHIFT 4.0f // metres a second
#define FASTEST_TURN 12.0f // radians a second

void vrrigi_course_add(vrrigi_course *course, vrrigi_place place, float delta_time)
{
    if (delta_time > 0) {
        course->before_last = course->last;
        course->seconds = delta_time;
    }
    course->last = place;
}

vrrigi_place vrrigi_course_extend(const vrrigi_course *course, float delta_time)
{
    const float ahead = course->seconds > 0 ? 1 + f_min(delta_time / course->seconds, 2) : 1;
    return (vrrigi_place){quat_unit(quat_slerp(course->before_last.rotation, course->last.rotation, ahead)),
                          v3_lerp(course->before_last.position, course->last.position, ahead)};
}

// Returns false, at no cost, once the offset is gone.
static bool decay(vrrigi_offset *offset, bool tracked, float delta_time)
{
    if (v3_length2(offset->value) + v3_length2(offset->velocity) < 1e-10f) {
        *offset = (vrrigi_offset){V3_ZERO, V3_ZERO};
        return false;
    }
    const vrrigi_spring spring = vrrigi_spring_make(tracked ? FINDING_FREQUENCY : LOSING_FREQUENCY, delta_time);
    vrrigi_spring_pull_v3(spring, &offset->value, &offset->velocity, V3_ZERO);
    return true;
}

// The frame of a switch shows how far apart the two sources are, and the next one how their speeds differ.
static void bridge(vrrigi_offset *offset, v3 gap, bool second_frame, float fastest, float delta_time)
{
    const v3 velocity = second_frame ? v3_scale(v3_sub(gap, offset->value), 1 / delta_time) : V3_ZERO;
    *offset = (vrrigi_offset){gap, v3_scale(velocity, fastest / f_max(v3_length(velocity), fastest))};
}

// Returns the parts that were put where they were heading.
static uint32_t bridge_switches(vrrigi_fade *fade, vrrigi_place source, uint32_t flags, float delta_time)
{
    const uint32_t changed = flags ^ fade->flags, second = delta_time > 0 ? fade->just_changed & ~changed : 0;
    fade->just_changed = changed | (fade->just_changed & ~second);
    if (!(changed | second))
        return 0;
    const vrrigi_place expected = vrrigi_course_extend(&fade->course, delta_time);
    if ((changed | second) & VRRIG_TRACKED_POSITION)
        bridge(&fade->shift, v3_sub(expected.position, source.position), second & VRRIG_TRACKED_POSITION, FASTEST_SHIFT,
               delta_time);
    if ((changed | second) & VRRIG_TRACKED_ROTATION)
        bridge(&fade->turn, quat_log(quat_mul(expected.rotation, quat_inverse(source.rotation))),
               second & VRRIG_TRACKED_ROTATION, FASTEST_TURN, delta_time);
    return changed | second;
}

vrrigi_place vrrigi_fade_step(vrrigi_fade *fade, vrrigi_place tracked, uint32_t flags, vrrigi_place estimated,
                              float delta_time)
{
    const bool placed = flags & VRRIG_TRACKED_POSITION, turned = flags & VRRIG_TRACKED_ROTATION;
    vrrigi_place place = {turned ? tracked.rotation : estimated.rotation,
                          placed ? tracked.position : estimated.position};
    if (!fade->started)
        *fade = (vrrigi_fade){{place, place, 0}, .placed = placed, .turned = turned, .flags = flags, .started = true};
    const uint32_t bridged = bridge_switches(fade, place, flags, delta_time);
    if ((bridged & VRRIG_TRACKED_POSITION) || decay(&fade->shift, placed, delta_time))
        place.position = v3_add(place.position, fade->shift.value);
    if ((bridged & VRRIG_TRACKED_ROTATION) || decay(&fade->turn, turned, delta_time))
        place.rotation = quat_mul(quat_exp(fade->turn.value), place.rotation);

    fade->placed = vrrigi_approach(fade->placed, placed, delta_time / TRUST_SECONDS);
    fade->turned = vrrigi_approach(fade->turned, turned, delta_time / TRUST_SECONDS);
    fade->flags = flags;
    vrrigi_course_add(&fade->course, place, delta_time);
    return place;
}
