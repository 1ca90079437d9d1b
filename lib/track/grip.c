#include "track/grip.h"

#include "humanoid/devices.h"

#define TOUCH_TILT RADIANS(30)
#define TOUCH_OFFSET v3_make(0.07f, -0.046f, 0.006f)
#define TILT_RANGE 0, RADIANS(70)
#define WILDEST_WRIST RADIANS(50) // a wrist that seems bent further counts as bent this far

// Seconds of evidence: what the first guess is worth, and the most that is remembered, in case the device is changed.
#define GUESS_SECONDS 0.3f
#define MEMORY_SECONDS 10.0f

vrrigi_grasp vrrigi_grip_tilted(float tilt)
{
    const float held = f_clamp(tilt, TILT_RANGE);
    return (vrrigi_grasp){quat_about(V3_X, -held),
                          v3_lerp(VRRIGI_GRIP_OFFSET, TOUCH_OFFSET, f_ramp(held, 0, TOUCH_TILT))};
}

vrrigi_grasp vrrigi_grip_given(const vrrig_solver_desc *desc)
{
    static const float tilts[] = {
        [VRRIG_GRIP_AUTO] = TOUCH_TILT,      [VRRIG_GRIP_HAND] = 0,           [VRRIG_GRIP_TOUCH] = TOUCH_TILT,
        [VRRIG_GRIP_INDEX] = RADIANS(35),    [VRRIG_GRIP_PICO] = RADIANS(50), [VRRIG_GRIP_WAND] = RADIANS(52),
        [VRRIG_GRIP_RAW_TOUCH] = RADIANS(51)};
    if (desc->grip == VRRIG_GRIP_CUSTOM)
        return (vrrigi_grasp){quat_unit(quat_load(desc->grip_rotation)), v3_load(desc->grip_offset)};
    vrrigi_grasp grip = vrrigi_grip_tilted(tilts[desc->grip]);
    if (desc->grip == VRRIG_GRIP_RAW_TOUCH) // OpenVR's origin is in the tracking ring
        grip.offset = v3_make(0.147f, -0.051f, 0.073f);
    return grip;
}

vrrigi_grasp vrrigi_grip_studied(const vrrigi_grip_study *study)
{
    return vrrigi_grip_tilted(TOUCH_TILT + study->surplus);
}

float vrrigi_grip_tilt_along(quat device, v3 forearm)
{
    const v3 seen = quat_unrotate(device, forearm);
    return atan2f(-seen.z, -seen.y);
}

void vrrigi_grip_study_add(vrrigi_grip_study *study, quat device, v3 forearm, float delta_time)
{
    const float miss = f_wrap_angle(vrrigi_grip_tilt_along(device, forearm) - TOUCH_TILT - study->surplus);
    const float flexion = quat_unrotate(device, v3_unit(forearm)).x, evidence = delta_time * (1 - flexion * flexion);
    study->seconds = f_min(study->seconds + evidence, MEMORY_SECONDS);
    const float step = f_clamp(miss, -WILDEST_WRIST, WILDEST_WRIST) * evidence / (study->seconds + GUESS_SECONDS);
    study->surplus = f_clamp(TOUCH_TILT + study->surplus + step, TILT_RANGE) - TOUCH_TILT;
}
