#include "autorig/finders/learned/measure.h"

#define ACROSS_LIMB 0.12f
#define ROUND_RANGE                                                                                                    \
    2.2f, 1.5f           // a section's reach over its radius: from one that runs into another part to a limb's own
#define CENTRING_RANGE 2 // in expected errors; a middle that is farther off is a sleeve's or a skirt's

#define WRIST_RANGE 0.4f        // of the hand's length, either way
#define WRIST_STEPS 6           // over that
#define FLATTEST_HAND 3         // its reach over its radius; a flatter section has run into something else
#define WRIST_SWELL 0.15f       // of the way from the neck's girth to the palm's
#define PALM_RANGE 1.03f, 1.15f // the palm's girth over the neck's: from a stick to a plain hand

v3 vrrigi_way_to_middle(const vrrigi_view *view, v3 point, v3 along, float error)
{
    const v3 normal = v3_unit_or(along, V3_Y), side = v3_perpendicular(normal);
    const float range = CENTRING_RANGE * error;
    v3 inside = point;
    if (vrrigi_view_depth(view, inside) < view->shape->field.cell / 2)
        inside =
            vrrigi_deepest_along(view, vrrigi_deepest_along(view, inside, side, range), v3_cross(normal, side), range);
    const vrrigi_section rough = vrrigi_section_at(view, inside, normal, ACROSS_LIMB);
    const vrrigi_section section = vrrigi_section_at(view, rough.centre, normal, ACROSS_LIMB);
    if (section.radius == 0)
        return V3_ZERO;
    const v3 way = v3_sub(section.centre, point);
    return v3_scale(way,
                    f_ramp(section.reach / section.radius, ROUND_RANGE) * f_ramp(v3_length(way), 2 * range, range));
}

v3 vrrigi_way_to_wrist(const vrrigi_view *view, v3 elbow, v3 wrist, v3 tip)
{
    const v3 along = v3_unit_or(v3_sub(tip, elbow), V3_X);
    const float step = WRIST_RANGE * v3_distance(wrist, tip) / WRIST_STEPS;
    float girths[2 * WRIST_STEPS + 1], palm = 0;
    int neck = 0;
    for (int i = 0; i <= 2 * WRIST_STEPS; i++) {
        const v3 point = v3_add_scaled(wrist, along, step * (float)(i - WRIST_STEPS));
        const vrrigi_section section = vrrigi_section_at(view, point, along, ACROSS_LIMB);
        if (section.radius == 0 || section.reach > FLATTEST_HAND * section.radius)
            return V3_ZERO;
        girths[i] = section.width + 2 * section.radius;
        neck = girths[i] < girths[neck] ? i : neck;
    }
    for (int i = neck; i <= 2 * WRIST_STEPS; i++)
        palm = f_max(palm, girths[i]);
    const float trust = f_ramp(palm / girths[neck], PALM_RANGE), swell = f_lerp(girths[neck], palm, WRIST_SWELL);
    if (trust == 0)
        return V3_ZERO;
    int before = neck;
    while (girths[before + 1] < swell)
        before++;
    const float steps = (float)(before - WRIST_STEPS) + f_ramp(swell, girths[before], girths[before + 1]);
    return v3_scale(along, trust * step * steps);
}
