#include "ik/limit.h"

quat vrrigi_limit_clamp(const vrrigi_limit *limit, quat turn)
{
    // Measured from the middle of the range, an angle outside it goes to the nearer end whichever way round that is.
    const float middle = (limit->min_twist + limit->max_twist) / 2, half = (limit->max_twist - limit->min_twist) / 2;
    const float twist = f_wrap_angle(quat_twist(turn, limit->axis) - middle);
    v3 direction = quat_rotate(turn, limit->axis);
    const bool in_cone = v3_angle(direction, limit->centre) <= limit->swing;
    if (in_cone && fabsf(twist) <= half)
        return turn;

    if (!in_cone) {
        const v3 outwards = v3_unit_or(v3_reject(direction, limit->centre), v3_perpendicular(limit->centre));
        direction = v3_add_scaled(v3_scale(limit->centre, cosf(limit->swing)), outwards, sinf(limit->swing));
    }
    return quat_mul(quat_between(limit->axis, direction),
                    quat_about(limit->axis, middle + f_clamp(twist, -half, half)));
}

quat vrrigi_limit_middle(const vrrigi_limit *limit)
{
    return quat_mul(quat_between(limit->axis, limit->centre),
                    quat_about(limit->axis, (limit->min_twist + limit->max_twist) / 2));
}
