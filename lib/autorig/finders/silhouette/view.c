#include "autorig/finders/silhouette/view.h"

#include "geometry/contour.h"
#include "geometry/sets.h"

// A slanted view must show this much more than one along a principal axis, which treats both sides of a body alike.
#define SLANT_HANDICAP 1.2f
#define RIVAL_SHARE 0.5f  // of the longest stretch behind a pixel, that makes another its rival
#define CORE_SHARE 0.7f   // of a stretch's greatest distance from the surface, within which its core lies
#define PINHOLE_PIXELS 12 // a hole up to this size is damage, and makes no loop
#define MARGIN 3          // pixels round the cells' centres

// Jacobi's method on the covariance, kept as a rotation.
static quat principal_axes(const v3 *points, uint32_t count)
{
    v3 mean = V3_ZERO, covariance[3] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const v3 offset = v3_sub(points[i], mean);
        mean = v3_add_scaled(mean, offset, 1 / (float)(i + 1));
        for (int row = 0; row < 3; row++)
            covariance[row] = v3_add_scaled(covariance[row], offset, offset.raw[row] * (float)i / (float)(i + 1));
    }
    const m4 spread = m4_from_columns(covariance[0], covariance[1], covariance[2], V3_ZERO);
    const v3 units[3] = {V3_X, V3_Y, V3_Z};
    quat turn = QUAT_IDENTITY;
    for (int step = 0; step < 18; step++) {
        const v3 a = quat_rotate(turn, units[(step + 1) % 3]), b = quat_rotate(turn, units[(step + 2) % 3]);
        const float aa = v3_dot(a, m4_direction(spread, a)), bb = v3_dot(b, m4_direction(spread, b));
        const float ab = v3_dot(a, m4_direction(spread, b));
        if (fabsf(ab) > 0.005f * (aa + bb))
            turn = quat_unit(quat_mul(turn, quat_about(units[step % 3], atanf(2 * ab / (aa - bb)) / 2)));
    }
    return turn;
}

static vrrig_result gather_skin(vrrigi_job *job, const vrrigi_solid *solid, const vrrigi_piece *piece, v3 **skin,
                                uint32_t *count)
{
    VRRIGI_SCRATCH(job, *skin, piece->count);
    *count = 0;
    for (uint32_t i = 0; i < piece->count; i++) {
        bool exposed = false;
        for (int face = 0; face < SOLID_NEIGHBOURS && !exposed; face++) {
            const uint32_t other = solid_neighbour(solid, piece->cells[i], face);
            exposed = other == VRRIGI_NO_INDEX || piece->tags[other] != piece->tag;
        }
        if (exposed)
            (*skin)[(*count)++] = solid->centres[piece->cells[i]];
    }
    return VRRIG_OK;
}

// Frames the skin, and gives each pixel the range of depths in which the piece may lie.
static vrrig_result project_skin(vrrigi_job *job, const v3 *skin, uint32_t count, quat turn, vrrigi_flat_view *view)
{
    v3 low = quat_unrotate(turn, skin[0]), high = low;
    for (uint32_t i = 1; i < count; i++) {
        low = v3_min(low, quat_unrotate(turn, skin[i]));
        high = v3_max(high, quat_unrotate(turn, skin[i]));
    }
    *view = (vrrigi_flat_view){.turn = turn,
                               .origin = quat_rotate(turn, v3_sub(low, v3_make(MARGIN, MARGIN, MARGIN))),
                               .width = (uint32_t)(high.x - low.x) + 2 * MARGIN + 2,
                               .height = (uint32_t)(high.y - low.y) + 2 * MARGIN + 2};
    VRRIGI_SCRATCH(job, view->pixels, (size_t)view->width * view->height);
    for (uint32_t i = 0; i < view->width * view->height; i++)
        view->pixels[i].front = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const v3 point = view_from_solid(view, skin[i]);
        const uint32_t first = (uint32_t)(point.y + 0.01f) * view->width + (uint32_t)(point.x + 0.01f);
        for (uint32_t k = 0; k < 4; k++) {
            vrrigi_pixel *pixel = &view->pixels[first + k / 2 * view->width + k % 2];
            pixel->front = f_min(pixel->front, point.z - 1);
            pixel->back = f_max(pixel->back, point.z + 1);
        }
    }
    return VRRIG_OK;
}

static bool is_filled(const vrrigi_pixel *pixel)
{
    return pixel->back >= pixel->front;
}

// Tries the three principal axes, and the ten diagonals between them.
static vrrig_result choose_side(vrrigi_job *job, const v3 *skin, uint32_t count, vrrigi_flat_view *best)
{
    static const float sides[][3] = {{0, 0, 1}, {1, 0, 0},  {0, 1, 0}, {1, 1, 0},  {1, -1, 0}, {1, 0, 1},  {1, 0, -1},
                                     {0, 1, 1}, {0, 1, -1}, {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}};
    const quat axes = principal_axes(skin, count);
    float most = 0;
    *best = (vrrigi_flat_view){0};
    for (size_t side = 0; side < VRRIGI_COUNT_OF(sides); side++) {
        vrrigi_flat_view view;
        VRRIGI_TRY(project_skin(job, skin, count, quat_mul(axes, quat_between(V3_Z, v3_load(sides[side]))), &view));
        uint32_t filled = 0;
        for (uint32_t i = 0; i < view.width * view.height; i++)
            filled += is_filled(&view.pixels[i]);
        const float area = (float)filled / (side < 3 ? 1 : SLANT_HANDICAP);
        vrrigi_scratch_free(job, area > most ? best->pixels : view.pixels);
        if (area > most) {
            most = area;
            *best = view;
        }
    }
    return VRRIG_OK;
}

// The middle of the samples that are nearly as deep inside as any: a fin or a leg in line with them does not count.
static float find_core(const float *depths, uint32_t first, uint32_t end)
{
    float deepest = 0;
    for (uint32_t i = first; i < end; i++)
        deepest = f_max(deepest, depths[i]);
    while (depths[first] < CORE_SHARE * deepest)
        first++;
    while (depths[end - 1] < CORE_SHARE * deepest)
        end--;
    return (float)(first + end - 1) / 2;
}

// Samples a pixel's range every half cell. `depths` has room for the samples.
static void probe(const vrrigi_solid *solid, const vrrigi_piece *piece, v3 start, v3 direction, float *depths,
                  vrrigi_pixel *pixel)
{
    const uint32_t count = (uint32_t)(2 * (pixel->back - pixel->front)) + 2;
    uint32_t first = 0, longest = 0, second = 0;
    for (uint32_t i = 0, length = 0; i < count; i++) {
        const uint32_t cell = solid_cell_at(solid, v3_add_scaled(start, direction, pixel->front + (float)i / 2));
        if (cell != VRRIGI_NO_INDEX && piece->tags[cell] == piece->tag && i + 1 < count) {
            depths[i] = solid_depth(solid, cell);
            length++;
            continue;
        }
        second = u32_max(second, u32_min(length, longest));
        first = length > longest ? i - length : first;
        longest = u32_max(longest, length);
        length = 0;
    }
    pixel->contested = (float)second > RIVAL_SHARE * (float)longest;
    pixel->core = longest ? pixel->front + find_core(depths, first, first + longest) / 2 : 0;
    pixel->front += (float)first / 2;
    pixel->back = pixel->front + ((float)longest - 1) / 2;
}

static vrrig_result probe_pixels(vrrigi_job *job, const vrrigi_solid *solid, const vrrigi_piece *piece,
                                 vrrigi_flat_view *view)
{
    float *depths;
    VRRIGI_SCRATCH(job, depths, 2 * ((size_t)solid->field.size[0] + solid->field.size[1] + solid->field.size[2]));
    const v3 direction = quat_rotate(view->turn, V3_Z);
    for (uint32_t y = 0; y < view->height; y++)
        for (uint32_t x = 0; x < view->width; x++)
            if (is_filled(&view->pixels[y * view->width + x]))
                probe(solid, piece, view_to_solid(view, v3_make((float)x, (float)y, 0)), direction, depths,
                      &view->pixels[y * view->width + x]);
    return VRRIG_OK;
}

static bool touch_in_depth(const vrrigi_pixel *a, const vrrigi_pixel *b)
{
    return is_filled(a) && is_filled(b) && a->front <= b->back + 1.5f && b->front <= a->back + 1.5f;
}

static float nearness(const vrrigi_flat_view *view, uint32_t pixel, const v3 *anchor)
{
    const uint32_t x = pixel % view->width, y = pixel / view->width;
    const v3 core = view_to_solid(view, v3_make((float)x, (float)y, view->pixels[pixel].core));
    return anchor ? 1 / f_square(4 + v3_distance2(core, *anchor)) : 1;
}

// Shows the sheet with the most bulk, or one that lies much nearer to the anchor. Returns the share of the filled
// pixels that it has.
static float show_main_sheet(vrrigi_flat_view *view, const v3 *anchor, bool with_contested, uint32_t *sheets,
                             float *bulks)
{
    const uint32_t count = view->width * view->height, steps[2] = {1, view->width};
    vrrigi_pixel *pixels = view->pixels;
    sets_init(sheets, count);
    for (uint32_t i = 0; i < count; i++) {
        pixels[i].shown = is_filled(&pixels[i]) && (with_contested || !pixels[i].contested);
        bulks[i] = 0;
        for (int k = 0; k < 2 && pixels[i].shown; k++)
            if (pixels[i - steps[k]].shown && touch_in_depth(&pixels[i], &pixels[i - steps[k]]))
                sets_join(sheets, i, i - steps[k]);
    }
    uint32_t best = 0, filled = 1, shown = 0;
    float most = 0;
    for (uint32_t i = 0; i < count; i++)
        bulks[sets_find(sheets, i)] += pixels[i].shown ? pixels[i].back - pixels[i].front + 1 : 0;
    for (uint32_t i = 0; i < count; i++) {
        const float merit = pixels[i].shown ? bulks[sets_find(sheets, i)] * nearness(view, i, anchor) : 0;
        best = merit > most ? sets_find(sheets, i) : best;
        most = f_max(most, merit);
    }
    for (uint32_t i = 0; i < count; i++) {
        pixels[i].shown = pixels[i].shown && sets_find(sheets, i) == best;
        filled += is_filled(&pixels[i]);
        shown += pixels[i].shown;
    }
    return (float)shown / (float)filled;
}

// A sheet can come round and pass in front of itself. Hiding the thinner side of each such step parts the two.
static void part_overlaps(vrrigi_flat_view *view)
{
    const uint32_t steps[2] = {1, view->width};
    for (uint32_t i = view->width; i < view->width * view->height; i++)
        for (int k = 0; k < 2; k++) {
            vrrigi_pixel *a = &view->pixels[i], *b = &view->pixels[i - steps[k]];
            if (a->shown && b->shown && !touch_in_depth(a, b))
                (a->back - a->front < b->back - b->front ? a : b)->shown = false;
        }
}

// Shows the holes that hardly any light comes through. Pixel 0 stands for the background.
static void close_false_holes(vrrigi_flat_view *view, uint32_t *holes, float *light)
{
    const uint32_t count = view->width * view->height, steps[4] = {1, view->width - 1, view->width, view->width + 1};
    sets_init(holes, count);
    for (uint32_t i = 0; i < count; i++) {
        light[i] = 0;
        for (int k = 0; k < 4 && !view->pixels[i].shown; k++)
            if (i >= steps[k] && !view->pixels[i - steps[k]].shown)
                sets_join(holes, i, i - steps[k]);
    }
    for (uint32_t i = 0; i < count; i++)
        light[sets_find(holes, i)] += is_filled(&view->pixels[i]) ? 0.0f : 1.0f;
    for (uint32_t i = 0; i < count; i++) {
        vrrigi_pixel *pixel = &view->pixels[i];
        if (pixel->shown || sets_find(holes, i) == 0 || light[sets_find(holes, i)] > PINHOLE_PIXELS)
            continue;
        if (!touch_in_depth(pixel, pixel - 1))
            *pixel = pixel[-1];
        pixel->shown = true;
    }
}

vrrig_result vrrigi_flat_view_create(vrrigi_job *job, const vrrigi_solid *solid, const vrrigi_piece *piece,
                                     vrrigi_flat_view *out)
{
    v3 *skin;
    uint32_t skin_count, *sets;
    float *sums;
    VRRIGI_TRY(gather_skin(job, solid, piece, &skin, &skin_count));
    VRRIGI_TRY(choose_side(job, skin, skin_count, out));
    VRRIGI_TRY(probe_pixels(job, solid, piece, out));
    VRRIGI_SCRATCH(job, sets, (size_t)out->width * out->height);
    VRRIGI_SCRATCH(job, sums, (size_t)out->width * out->height);

    // A hollow shape hides itself everywhere; then one wall must do.
    const float share = show_main_sheet(out, piece->anchor, false, sets, sums);
    if (share < 0.4f && show_main_sheet(out, piece->anchor, true, sets, sums) == 0) {
        const v3 point = view_from_solid(out, skin[0]); // so small that every ray missed it
        out->pixels[(uint32_t)point.y * out->width + (uint32_t)point.x] =
            (vrrigi_pixel){point.z, point.z, point.z, false, true};
    }
    part_overlaps(out);
    close_false_holes(out, sets, sums);
    return VRRIG_OK;
}

// Puts a point in the middle of each side that a shown pixel turns to another.
vrrig_result vrrigi_flat_view_outline(vrrigi_job *job, const vrrigi_flat_view *view, vrrigi_outline *out)
{
    bool *shown;
    vrrigi_contours contours;
    VRRIGI_SCRATCH(job, shown, (size_t)view->width * view->height);
    for (uint32_t i = 0; i < view->width * view->height; i++)
        shown[i] = view->pixels[i].shown;
    VRRIGI_TRY(vrrigi_contours_trace(job, shown, view->width, view->height, &contours));

    const uint32_t count = contours_ring_start(&contours, contours.ring_count);
    *out = (vrrigi_outline){.ring_ends = contours.ring_ends, .ring_count = contours.ring_count};
    VRRIGI_SCRATCH(job, out->points, count);
    for (uint32_t i = 0; i < count; i++) {
        const vrrigi_border b = contours.borders[i];
        const uint32_t columns = b.inside % view->width + b.outside % view->width;
        const uint32_t rows = b.inside / view->width + b.outside / view->width;
        out->points[i] = v3_make((float)columns / 2, (float)rows / 2, view->pixels[b.inside].core);
    }
    return VRRIG_OK;
}
