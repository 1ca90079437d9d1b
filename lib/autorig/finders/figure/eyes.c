// Eyes go at the centres of a pair of eyeballs where the mesh has them as loose pieces, and else where a face has them.
#include "autorig/finders/figure/figure.h"

#define ROUND 0.8f        // a ball's height and width are at least this alike,
#define CAP 0.25f         // and it is at least this part of its width deep
#define PART_OF_EYE 0.55f // an iris or a lens has its centre within this part of the width from the ball's

// In heights of the head, from chin to crown.
#define HEAD_HEIGHT 1.25f // over the length of its bone
#define SMALLEST_EYE 0.08f
#define LARGEST_EYE 0.35f
#define FARTHEST_EYE 0.3f // from where a face has it

// Where a face has it: parts of the way up the head's bone, then out to its side, then forward to its front.
#define EYE_UP 0.36f
#define EYE_OUT 0.36f
#define EYE_FORWARD 0.76f
#define SKULL_SWAY 0.05f // how far forward or back the skull's middle is looked for
#define GUESSED_CONFIDENCE 0.6f

typedef struct ball {
    v3 centre; // in its side's view
    float width;
} ball;

// A piece that is round from the front, and at least a cap from the side; lids, lashes and brows get no width.
static ball as_ball(vrrigi_box box, int side)
{
    const v3 size = v3_sub(box.high, box.low), centre = v3_lerp(box.low, box.high, 0.5f);
    const bool round = f_min(size.x, size.y) > ROUND * f_max(size.x, size.y) && size.z > CAP * size.x;
    return (ball){v3_make(side == VRRIGI_LEFT ? centre.x : -centre.x, centre.y, centre.z),
                  round ? v3_largest(size) : 0};
}

// The largest ball of an eye's size near the expected place; it has no width if there is none.
static ball find_eyeball(const vrrigi_box *pieces, uint32_t count, int side, v3 expected, float head_height)
{
    ball best = {expected, 0};
    for (uint32_t piece = 0; piece < count; piece++) {
        const ball found = as_ball(pieces[piece], side);
        if (found.width > f_max(best.width, SMALLEST_EYE * head_height) && found.width < LARGEST_EYE * head_height &&
            found.centre.x > found.width / 2 && v3_distance(found.centre, expected) < FARTHEST_EYE * head_height)
            best = found;
    }
    return best;
}

static v3 expected_eye(const vrrigi_figure *figure, int side)
{
    const vrrigi_view *view = &figure->views[side];
    const vrrigi_mark *head = &figure->marks[VRRIG_BONE_HEAD];
    v3 point = v3_lerp(head->position, head->end, EYE_UP);
    point.x *= side == VRRIGI_LEFT ? 1.0f : -1.0f;
    point = vrrigi_deepest_along(view, point, V3_Z, SKULL_SWAY);
    point.x += EYE_OUT * vrrigi_clearance(view, point, V3_X, VRRIGI_ACROSS_TRUNK);
    point.z += EYE_FORWARD * vrrigi_clearance(view, point, V3_Z, VRRIGI_ACROSS_TRUNK);
    return point;
}

vrrig_result vrrigi_place_eyes(vrrigi_job *job, vrrigi_figure *figure, int32_t **out_owners)
{
    const uint32_t count = figure->views[VRRIGI_LEFT].shape->surface->piece_count;
    vrrigi_box *pieces;
    VRRIGI_TRY(vrrigi_view_pieces(job, &figure->views[VRRIGI_LEFT], &pieces));
    const vrrigi_mark *head = &figure->marks[VRRIG_BONE_HEAD];
    const float head_height = HEAD_HEIGHT * v3_distance(head->position, head->end);
    ball balls[2];
    for (int side = 0; side < 2; side++)
        balls[side] = find_eyeball(pieces, count, side, expected_eye(figure, side), head_height);
    const float width = f_min(balls[0].width, balls[1].width);
    const bool paired = v3_distance(balls[0].centre, balls[1].centre) < width;
    for (int side = 0; side < 2; side++)
        vrrigi_mark_place(vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_EYE),
                          paired ? balls[side].centre : expected_eye(figure, side),
                          paired ? 1 : f_min(GUESSED_CONFIDENCE, head->confidence));
    if (!paired)
        return VRRIG_OK;

    VRRIGI_SCRATCH(job, *out_owners, count);
    for (uint32_t piece = 0; piece < count; piece++) {
        const int side = pieces[piece].low.x + pieces[piece].high.x > 0 ? VRRIGI_LEFT : VRRIGI_RIGHT;
        const ball part = as_ball(pieces[piece], side), *eye = &balls[side];
        const bool within =
            part.width > 0 && part.width <= eye->width && v3_distance(part.centre, eye->centre) < PART_OF_EYE * width;
        (*out_owners)[piece] = within ? (int32_t)vrrigi_bone_on(side, VRRIG_BONE_LEFT_EYE) : VRRIG_NONE;
    }
    return VRRIG_OK;
}
