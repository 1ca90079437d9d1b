// Eyes go at the centres of a pair of eyeballs where the mesh has them as loose pieces, and else where a face has them.
#include "autorig/humanoid/figure.h"

typedef struct ball {
    v3 centre; // in its side's view
    float width;
} ball;

static ball piece_ball(const vrrigi_view *view, uint32_t piece)
{
    const vrrigi_box *box = &view->shape->pieces[piece];
    return (ball){vrrigi_view_from_shape(view, v3_lerp(box->low, box->high, 0.5f)),
                  v3_largest(v3_sub(box->high, box->low))};
}

// Round from the front, and at least a cap from the side: lids, lashes and brows are neither.
static bool is_round(const vrrigi_view *view, uint32_t piece)
{
    const vrrigi_box *box = &view->shape->pieces[piece];
    const v3 size = v3_sub(vrrigi_view_from_shape(view, box->high), vrrigi_view_from_shape(view, box->low));
    const float width = fabsf(size.x), height = fabsf(size.y);
    return f_min(width, height) > 0.8f * f_max(width, height) && fabsf(size.z) > 0.25f * width;
}

// The largest round piece of an eye's size near the expected place; it has no width if there is none.
static ball find_eyeball(const vrrigi_view *view, v3 expected, float head_height)
{
    ball best = {expected, 0};
    for (uint32_t piece = 0; piece < view->shape->surface->piece_count; piece++) {
        const ball found = piece_ball(view, piece);
        if (found.width > f_max(best.width, 0.08f * head_height) && found.width < 0.35f * head_height &&
            found.centre.x > found.width / 2 && v3_distance(found.centre, expected) < 0.3f * head_height &&
            is_round(view, piece))
            best = found;
    }
    return best;
}

static v3 expected_eye(const vrrigi_figure *figure, int side)
{
    const vrrigi_view *view = &figure->views[side];
    const vrrigi_mark *head = &figure->marks[VRRIG_BONE_HEAD];
    v3 point = v3_lerp(head->position, head->end, 0.36f);
    point.x *= side == VRRIGI_LEFT ? 1.0f : -1.0f;
    point = vrrigi_deepest_along(view, point, V3_Z, 0.05f);
    point.x += 0.36f * vrrigi_clearance(view, point, V3_X, 0.3f);
    point.z += 0.76f * vrrigi_clearance(view, point, V3_Z, 0.3f);
    return point;
}

void vrrigi_place_eyes(vrrigi_figure *figure, int32_t *owners)
{
    const vrrigi_mark *head = &figure->marks[VRRIG_BONE_HEAD];
    const float head_height = 1.25f * v3_distance(head->position, head->end);
    ball balls[2];
    for (int side = 0; side < 2; side++)
        balls[side] = find_eyeball(&figure->views[side], expected_eye(figure, side), head_height);
    const float width = f_min(balls[0].width, balls[1].width);
    const bool paired = width > 0 && v3_distance(balls[0].centre, balls[1].centre) < width;

    for (int side = 0; side < 2; side++) {
        const vrrigi_view *view = &figure->views[side];
        const v3 eye = paired ? balls[side].centre : expected_eye(figure, side);
        vrrigi_mark_place(vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_EYE), eye,
                          paired ? 1 : 0.6f * head->confidence);
        for (uint32_t piece = 0; paired && piece < view->shape->surface->piece_count; piece++) {
            const ball part = piece_ball(view, piece);
            if (part.width <= balls[side].width && v3_distance(part.centre, eye) < 0.55f * width &&
                is_round(view, piece))
                owners[piece] = side;
        }
    }
}
