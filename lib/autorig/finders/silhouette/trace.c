// One silhouette cannot show every limb: some hide each other, and some point at the viewer. So whatever the curves
// leave unexplained is cut out, seen from its own best side, and grafted on, until nothing much is left.
#include "autorig/finders/silhouette/stages.h"

#include "autorig/finders/silhouette/view.h"
#include "geometry/chordal_axis.h"
#include "geometry/sets.h"

#define MOST_ROUNDS 12
#define SKIN 0.3f // of the shortest limb: an excess up to this is not part of a piece, so rims join no limbs together
#define LEAST_SLOPE 0.4f // a limb gains at least this much excess for each cell of its length
#define POINTED 1.3f     // a limb stands out by this many radii of its contact; a box's corner does by 1.1
#define MOST_NODES 4000  // no more pieces are traced beyond this, which bounds the work on a bush or a sponge
#define LOOSE_TRUST 0.4f // of a piece that touches nothing, whose link is a guess
#define LOOP_TRUST 0.4f  // of the place where a loop was cut

static vrrigi_curve_node lift(const vrrigi_flat_view *view, const vrrigi_chordal_node *flat)
{
    vrrigi_curve_node node = {.view = quat_rotate(view->turn, V3_Z),
                              .width = f_max(flat->radius, 0.5f),
                              .thickness = 0.5f,
                              .trust = flat->kind == VRRIGI_CHORDAL_CUT ? LOOP_TRUST : 1,
                              .is_cut = flat->kind == VRRIGI_CHORDAL_CUT};
    v3 point = flat->position;
    const vrrigi_pixel *pixel = &view->pixels[(uint32_t)(point.y + 0.5f) * view->width + (uint32_t)(point.x + 0.5f)];
    if (pixel->shown) {
        point.z = pixel->core;
        node.thickness += f_min(f_min(pixel->core - pixel->front, pixel->back - pixel->core), 2.5f * node.width);
    }
    node.position = view_to_solid(view, point);
    return node;
}

// The way from a node to the furthest place below it.
typedef struct climb {
    float excess, peak, length;
    int32_t next;
} climb;

// A limb leads away from the body. The axis of a rim or a ridge runs along it, and is marked as removed.
static vrrig_result keep_outward_curves(vrrigi_traced_shape *shape, uint32_t first)
{
    vrrigi_curve_node *nodes = shape->curves.nodes;
    climb *climbs;
    VRRIGI_SCRATCH(shape->job, climbs, shape->curves.count);
    for (uint32_t i = first; i < shape->curves.count; i++) {
        const uint32_t cell = vrrigi_solid_cell_near(&shape->solid, nodes[i].position);
        const float excess = cell == VRRIGI_NO_INDEX ? 0 : shape->parts.excess[cell];
        climbs[i] = (climb){excess, excess, 0, VRRIG_NONE};
    }
    for (uint32_t i = shape->curves.count - 1; i > first; i--) {
        climb *above = &climbs[nodes[i].parent];
        if (climbs[i].peak > above->peak)
            *above = (climb){above->excess, climbs[i].peak,
                             climbs[i].length + v3_length(curves_step(&shape->curves, i)), (int32_t)i};
    }
    for (uint32_t i = first; i < shape->curves.count; i++) {
        const climb *above = &climbs[nodes[i].parent];
        const float rise = climbs[i].peak - above->excess;
        const bool is_limb =
            rise >= LEAST_SLOPE * climbs[i].length && (i == first || rise >= 0.5f * shape->shortest_limb);
        nodes[i].removed = nodes[nodes[i].parent].removed || !(is_limb || above->next == (int32_t)i);
    }
    return VRRIG_OK;
}

static vrrig_result trace_piece(vrrigi_traced_shape *shape, const vrrigi_piece *piece, int32_t parent, float trust)
{
    vrrigi_job *job = shape->job;
    const uint64_t mark = vrrigi_scratch_mark(job);
    vrrigi_flat_view view;
    vrrigi_outline outline;
    vrrigi_triangulation triangles;
    vrrigi_chordal_axis axis;
    VRRIGI_TRY(vrrigi_flat_view_create(job, &shape->solid, piece, &view));
    VRRIGI_TRY(vrrigi_flat_view_outline(job, &view, &outline));
    VRRIGI_TRY(vrrigi_triangulate(job, &outline, &triangles));
    const v3 anchor = piece->anchor ? view_from_solid(&view, *piece->anchor) : V3_ZERO;
    VRRIGI_TRY(vrrigi_chordal_axis_find(job, outline.points, &triangles, piece->anchor ? &anchor : NULL, &axis));
    VRRIGI_TRY(vrrigi_chordal_axis_prune(job, &axis, shape->shortest_limb));

    const int32_t first = (int32_t)shape->curves.count;
    for (uint32_t i = 0; i < axis.count; i++) {
        vrrigi_curve_node node = lift(&view, &axis.nodes[i]);
        node.parent = i == 0 ? parent : first + axis.nodes[i].parent;
        node.trust = f_min(node.trust, trust);
        VRRIGI_TRY(vrrigi_curves_add(job, &shape->curves, node));
    }
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

static bool touches_explained(const vrrigi_traced_shape *shape, uint32_t cell)
{
    return shape->parts.excess[cell] <= SKIN * shape->shortest_limb + 1;
}

// The middle of the thickest contact between a piece and the explained cells.
static v3 find_contact(const vrrigi_traced_shape *shape, const vrrigi_piece *piece)
{
    const vrrigi_solid *solid = &shape->solid;
    float deepest = 0, total = 0;
    v3 around = solid->centres[piece->cells[0]], sum = V3_ZERO;
    for (uint32_t i = 0; i < piece->count; i++)
        if (touches_explained(shape, piece->cells[i]) && solid_depth(solid, piece->cells[i]) > deepest) {
            deepest = solid_depth(solid, piece->cells[i]);
            around = solid->centres[piece->cells[i]];
        }
    for (uint32_t i = 0; i < piece->count; i++) {
        const uint32_t cell = piece->cells[i];
        if (touches_explained(shape, cell) && v3_distance(solid->centres[cell], around) < 4 * deepest) {
            sum = v3_add_scaled(sum, solid->centres[cell], f_square(solid_depth(solid, cell)));
            total += f_square(solid_depth(solid, cell));
        }
    }
    return total > 0 ? v3_scale(sum, 1 / total) : around;
}

// The cell of a loose piece that lies nearest to one of the first `count` nodes, and that node.
static v3 find_gap(const vrrigi_traced_shape *shape, const vrrigi_piece *piece, uint32_t count, uint32_t *node)
{
    v3 best = V3_ZERO;
    float least = INFINITY;
    for (uint32_t i = 0; i < piece->count; i += 1 + piece->count / 256)
        for (uint32_t k = 0; k < count; k++) {
            const vrrigi_curve_node *other = &shape->curves.nodes[k];
            const v3 point = shape->solid.centres[piece->cells[i]];
            const float gap = other->removed ? INFINITY
                                             : v3_distance(point, other->position) - node_radius(other) -
                                                   0.5f * solid_depth(&shape->solid, piece->cells[i]);
            if (gap < least) {
                least = gap;
                best = point;
                *node = k;
            }
        }
    return best;
}

static bool may_be_limb(const vrrigi_traced_shape *shape, const vrrigi_piece *piece)
{
    v3 low = shape->solid.centres[piece->cells[0]], high = low;
    float reach = 0;
    uint32_t contact = 0;
    for (uint32_t i = 0; i < piece->count; i++) {
        low = v3_min(low, shape->solid.centres[piece->cells[i]]);
        high = v3_max(high, shape->solid.centres[piece->cells[i]]);
        reach = f_max(reach, shape->parts.excess[piece->cells[i]]);
        contact += touches_explained(shape, piece->cells[i]);
    }
    const float shortest = shape->shortest_limb;
    if (isinf(reach))
        return v3_largest(v3_sub(high, low)) >= shortest;
    return reach >= 0.6f * shortest &&
           reach >= f_min(POINTED * sqrtf((float)contact / VRRIGI_PI) + SKIN * shortest, 3 * shortest);
}

static vrrig_result graft_piece(vrrigi_traced_shape *shape, vrrigi_piece piece)
{
    const bool is_loose = shape->parts.owners[piece.cells[0]] == VRRIGI_NO_INDEX;
    uint32_t parent = 0;
    const v3 anchor = is_loose ? find_gap(shape, &piece, shape->curves.count, &parent) : find_contact(shape, &piece);
    if (!is_loose)
        parent = vrrigi_parts_owner_at(&shape->solid, &shape->curves, &shape->parts, anchor);
    piece.anchor = &anchor;
    const uint32_t first = shape->curves.count;
    VRRIGI_TRY(trace_piece(shape, &piece, (int32_t)parent, is_loose ? LOOSE_TRUST : 1));
    return is_loose ? VRRIG_OK : keep_outward_curves(shape, first);
}

// Groups the unexplained cells into connected pieces. Each explained cell gets the tag VRRIGI_NO_INDEX.
static vrrig_result find_pieces(vrrigi_traced_shape *shape, uint32_t *tags, vrrigi_groups *pieces, uint32_t *count)
{
    const vrrigi_solid *solid = &shape->solid;
    const float *excess = shape->parts.excess, skin = SKIN * shape->shortest_limb;
    sets_init(tags, solid->count);
    for (uint32_t cell = 0; cell < solid->count; cell++)
        for (int face = 0; face < SOLID_NEIGHBOURS && excess[cell] > skin; face += 2) {
            const uint32_t other = solid_neighbour(solid, cell, face);
            if (other != VRRIGI_NO_INDEX && excess[other] > skin)
                sets_join(tags, cell, other);
        }
    *count = 0;
    for (uint32_t cell = 0; cell < solid->count; cell++)
        tags[cell] = excess[cell] <= skin ? VRRIGI_NO_INDEX : tags[cell] == cell ? (*count)++ : tags[tags[cell]];
    return vrrigi_groups_build(shape->job, tags, solid->count, *count, pieces);
}

static vrrigi_piece piece_of(const vrrigi_groups *pieces, const uint32_t *tags, uint32_t tag)
{
    return (vrrigi_piece){&pieces->members[pieces->starts[tag]], pieces->starts[tag + 1] - pieces->starts[tag], tags,
                          tag, NULL};
}

// With no curves yet, nothing is explained: the first round traces the largest piece of the solid.
static vrrig_result trace_round(vrrigi_traced_shape *shape, bool *found)
{
    const uint64_t mark = vrrigi_scratch_mark(shape->job);
    const uint32_t known = shape->curves.count;
    uint32_t *tags, count;
    vrrigi_groups pieces;
    VRRIGI_SCRATCH(shape->job, tags, shape->solid.count);
    VRRIGI_TRY(vrrigi_parts_find(shape->job, &shape->solid, &shape->curves, &shape->parts));
    VRRIGI_TRY(find_pieces(shape, tags, &pieces, &count));
    vrrigi_piece largest = {0};
    for (uint32_t tag = 0; tag < count && shape->curves.count < MOST_NODES; tag++) {
        const vrrigi_piece piece = piece_of(&pieces, tags, tag);
        largest = piece.count > largest.count ? piece : largest;
        if (known > 0 && may_be_limb(shape, &piece))
            VRRIGI_TRY(graft_piece(shape, piece));
    }
    if (known == 0)
        VRRIGI_TRY(trace_piece(shape, &largest, VRRIG_NONE, 1));
    vrrigi_scratch_rewind(shape->job, mark);
    *found = false;
    for (uint32_t i = known; i < shape->curves.count; i++)
        *found |= !shape->curves.nodes[i].removed;
    return vrrigi_curves_resample(shape->job, &shape->curves);
}

vrrig_result vrrigi_shape_trace(vrrigi_traced_shape *shape)
{
    VRRIGI_RESERVE(shape->job, shape->curves.nodes, 256); // ahead of the marks that the rounds rewind to
    bool found = true;
    for (int round = 0; round < MOST_ROUNDS && found; round++) {
        VRRIGI_TRY(vrrigi_progress(shape->job, "tracing silhouettes", (float)round / (float)(round + 2)));
        VRRIGI_TRY(trace_round(shape, &found));
    }
    return VRRIG_OK;
}
