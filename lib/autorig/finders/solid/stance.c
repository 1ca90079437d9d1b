#include "autorig/finders/solid/stance.h"

typedef struct mirror {
    v3 normal, point;
    float symmetry;
} mirror;

// Three mirrors at right angles.
typedef struct basis {
    mirror mirrors[3];
    float symmetry; // of the best
} basis;

static float symmetry_in(const vrrigi_shape *shape, v3 normal, v3 point)
{
    uint32_t matched = 0, tried = 0;
    for (uint32_t i = 0; i < shape->sample_count; i += 3, tried++) {
        const v3 sample = shape->samples[i];
        const v3 image = v3_add_scaled(sample, normal, -2 * v3_dot(v3_sub(sample, point), normal));
        matched += vrrigi_distance_at(&shape->field, image) > -0.1f * shape->field.cell;
    }
    return (float)matched / (float)u32_max(tried, 1);
}

// The middle of the box is exact for a symmetric mesh; a prop moves the centroid less.
static mirror find_mirror(const vrrigi_shape *shape, v3 normal)
{
    mirror best = {normal, v3_reject(shape->centroid, normal), 0};
    best.symmetry = symmetry_in(shape, normal, best.point);
    for (int step = -4; step <= 4 && best.symmetry < 0.995f; step++) {
        const v3 point = v3_add_scaled(shape->centroid, normal, (float)step * shape->field.cell / 2);
        const float symmetry = symmetry_in(shape, normal, point);
        if (symmetry > best.symmetry + 0.005f)
            best = (mirror){normal, point, symmetry};
    }
    return best;
}

static basis make_basis(const vrrigi_shape *shape, v3 first, v3 second)
{
    basis made = {{find_mirror(shape, first), find_mirror(shape, second), find_mirror(shape, v3_cross(first, second))},
                  0};
    for (int i = 0; i < 3; i++)
        made.symmetry = f_max(made.symmetry, made.mirrors[i].symmetry);
    return made;
}

// The direction, at right angles to an axis, in which the solid spreads most.
static v3 widest_about(const vrrigi_shape *shape, v3 axis)
{
    const v3 u = v3_perpendicular(axis), v = v3_cross(axis, u);
    float difference = 0, product = 0;
    for (uint32_t i = 0; i < shape->sample_count; i++) {
        const v3 offset = v3_sub(shape->samples[i], shape->centroid);
        difference += f_square(v3_dot(offset, u)) - f_square(v3_dot(offset, v));
        product += 2 * v3_dot(offset, u) * v3_dot(offset, v);
    }
    return quat_rotate(quat_about(axis, atan2f(product, difference) / 2), u);
}

// The solid's principal axes, by Jacobi's method: each turn settles the two axes about the third.
static basis principal_basis(const vrrigi_shape *shape)
{
    v3 axis = V3_Y, widest = widest_about(shape, axis);
    for (int turn = 0; turn < 12; turn++) {
        axis = turn % 2 ? v3_unit(v3_cross(axis, widest)) : widest;
        widest = widest_about(shape, axis);
    }
    return make_basis(shape, axis, widest);
}

// The mesh's own axes, unless it is clearly more symmetric when turned, as a scan may be. A turn about one of them is
// tried first, since that one is then likely to be the true up.
static basis choose_basis(const vrrigi_shape *shape, v3 up, v3 forward)
{
    const bool has_up = v3_length2(up) > 0, has_forward = v3_length2(forward) > 0;
    if (has_up && has_forward)
        return make_basis(shape, up, forward);
    const v3 first = has_up ? up : has_forward ? forward : V3_Y;
    const basis plain = make_basis(shape, first, v3_perpendicular(first));
    basis best = plain;
    float to_beat = f_max(plain.symmetry + 0.03f, 0.9f);
    for (int i = 0; i < (has_up || has_forward ? 1 : 4) && plain.symmetry < 0.97f; i++) {
        const v3 axis = plain.mirrors[i % 3].normal;
        const basis turned = i < 3 ? make_basis(shape, axis, widest_about(shape, axis)) : principal_basis(shape);
        if (turned.symmetry > to_beat) {
            best = turned;
            to_beat = turned.symmetry + 0.005f;
        }
    }
    return best;
}

// Most tools have +Y up and face +Z; most others have +Z up and face -Y.
static float unconventionality(v3 up, v3 forward)
{
    const float for_up = up.y > 0.9f ? 0 : up.z > 0.9f ? 0.01f : 0.03f;
    return for_up + 0.002f * (1 - (up.z > 0.9f ? -forward.y : forward.z));
}

static uint32_t insert(vrrigi_shape_stance *stances, uint32_t count, const vrrigi_shape_stance *stance)
{
    uint32_t at = count;
    for (; at > 0 && stances[at - 1].handicap > stance->handicap; at--)
        stances[at] = stances[at - 1];
    stances[at] = *stance;
    return count + 1;
}

// The stances so far, and what the caller knows.
typedef struct listing {
    vrrigi_shape_stance *stances;
    uint32_t count;
    v3 up, forward;
    bool both_ways;
} listing;

// Adds the ways to stand with one of a basis's mirrors between left and right.
static void add_stances(listing *list, const basis *axes, int lateral)
{
    const mirror *sides = &axes->mirrors[lateral];
    for (int i = 0; i < 8; i++) {
        const v3 y = v3_scale(axes->mirrors[(lateral + 1 + i / 4) % 3].normal, i & 2 ? -1.0f : 1.0f);
        const v3 z = v3_scale(axes->mirrors[(lateral + 2 - i / 4) % 3].normal, i & 1 ? -1.0f : 1.0f);
        if (v3_dot(y, list->up) < v3_length2(list->up) / 2 || v3_dot(z, list->forward) < v3_length2(list->forward) / 2)
            continue;
        const float lead = unconventionality(y, v3_negate(z)) - unconventionality(y, z);
        if (!list->both_ways && v3_length2(list->forward) == 0 && (lead < 0 || (lead == 0 && i & 1)))
            continue;
        const float skew = axes->symmetry - sides->symmetry, handicap = 0.3f * skew + unconventionality(y, z);
        const vrrigi_shape_stance stance = {
            quat_from_axes(v3_cross(y, z), y, z),         sides->point, sides->symmetry, skew, handicap,
            v3_largest(v3_max(y, v3_negate(y))) < 0.9999f};
        list->count = insert(list->stances, list->count, &stance);
    }
}

uint32_t vrrigi_stances_list(const vrrigi_shape *shape, v3 up, v3 forward, bool both_ways,
                             vrrigi_shape_stance out[VRRIGI_MAX_STANCES])
{
    listing list = {out, 0, v3_unit(up), v3_unit(v3_reject(forward, v3_unit(up))), both_ways};
    const basis axes = choose_basis(shape, list.up, list.forward);
    for (int lateral = 0; lateral < 3; lateral++)
        add_stances(&list, &axes, lateral);
    return list.count;
}
