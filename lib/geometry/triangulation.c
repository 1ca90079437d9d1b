// Points go in one by one with Lawson's flips; the outline's edges are then forced in by flipping what crosses them
// (Sloan 1993), and the triangles outside are dropped.
#include "geometry/triangulation.h"

#define GRID (1 << 23)
#define MOST_POINTS (1u << 24)

enum {
    WALL = 1,  // an edge of the outline: never flipped
    BORDER = 2 // the outline runs along it an odd number of times, so inside and outside meet here
};

typedef struct grid_point {
    int32_t x, y;
} grid_point;

typedef struct edge_ends {
    uint32_t from, to;
} edge_ends;

// What lies across an edge, and must follow it when its triangle is rebuilt.
typedef struct far_side {
    int32_t twin;
    uint8_t marks;
} far_side;

typedef struct triangulator {
    vrrigi_job *job;
    uint32_t point_count, edge_count;
    grid_point *points; // the outline's, then three that surround them all
    uint32_t *stand_in; // for each point, the one that was inserted at its place
    uint32_t *leaving;  // for each inserted point, an edge that starts there
    uint32_t *corners;
    int32_t *twins;
    uint8_t *marks;
    uint32_t *suspects; // edges that may not be Delaunay
    uint32_t suspect_count;
    edge_ends *crossing;
} triangulator;

// Positive if a, b, c turn anticlockwise.
static int64_t turn(const triangulator *t, uint32_t a, uint32_t b, uint32_t c)
{
    const grid_point p = t->points[a], q = t->points[b], r = t->points[c];
    return (int64_t)(q.x - p.x) * (r.y - p.y) - (int64_t)(q.y - p.y) * (r.x - p.x);
}

static int64_t dot_from(const triangulator *t, uint32_t origin, uint32_t a, uint32_t b)
{
    const grid_point o = t->points[origin], p = t->points[a], q = t->points[b];
    return (int64_t)(p.x - o.x) * (q.x - o.x) + (int64_t)(p.y - o.y) * (q.y - o.y);
}

// Whether d is strictly inside the circle through an anticlockwise triangle. The determinant needs 108 bits, so it is
// summed as three digits in base 2^27.
static bool in_circle(const triangulator *t, const uint32_t triangle[3], uint32_t d)
{
    const int64_t base = 1 << 27;
    int64_t high = 0, middle = 0, low = 0;
    for (int k = 0; k < 3; k++) {
        const int64_t lift = dot_from(t, d, triangle[k], triangle[k]);
        const int64_t area = turn(t, d, triangle[(k + 1) % 3], triangle[(k + 2) % 3]);
        high += (lift / base) * (area / base);
        middle += (lift / base) * (area % base) + (lift % base) * (area / base);
        low += (lift % base) * (area % base);
    }
    middle += low / base;
    high += middle / base;
    return high != 0 ? high > 0 : (middle % base) * base + low % base > 0;
}

static bool on_opposite_sides(const triangulator *t, edge_ends line, uint32_t p, uint32_t q)
{
    const int64_t first = turn(t, line.from, line.to, p), second = turn(t, line.from, line.to, q);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

static edge_ends ends_of(const triangulator *t, uint32_t edge)
{
    return (edge_ends){t->corners[edge], t->corners[edge_next(edge)]};
}

static uint32_t apex(const triangulator *t, uint32_t edge)
{
    return t->corners[edge_previous(edge)];
}

static uint32_t twin(const triangulator *t, uint32_t edge)
{
    return (uint32_t)t->twins[edge];
}

// The next edge anticlockwise round the point where `edge` starts.
static uint32_t pivot(const triangulator *t, uint32_t edge)
{
    return twin(t, edge_previous(edge));
}

static far_side beyond(const triangulator *t, uint32_t edge)
{
    return (far_side){t->twins[edge], t->marks[edge]};
}

static void set_edge(triangulator *t, uint32_t edge, uint32_t from, far_side side)
{
    t->corners[edge] = from;
    t->leaving[from] = edge;
    t->twins[edge] = side.twin;
    t->marks[edge] = side.marks;
    if (side.twin != VRRIG_NONE)
        t->twins[side.twin] = (int32_t)edge;
}

static far_side facing(uint32_t edge)
{
    return (far_side){(int32_t)edge, 0};
}

// Swaps the diagonal of the two triangles that share an edge. The new diagonal is edge_previous(edge).
static void flip(triangulator *t, uint32_t edge)
{
    const uint32_t other = twin(t, edge);
    const uint32_t near_apex = apex(t, edge), far_apex = apex(t, other);
    const far_side near_last = beyond(t, edge_previous(edge)), far_last = beyond(t, edge_previous(other));
    set_edge(t, edge, far_apex, far_last);
    set_edge(t, other, near_apex, near_last);
    set_edge(t, edge_previous(edge), near_apex, facing(edge_previous(other)));
    set_edge(t, edge_previous(other), far_apex, facing(edge_previous(edge)));
    t->leaving[t->corners[edge_next(edge)]] = edge_next(edge);
    t->leaving[t->corners[edge_next(other)]] = edge_next(other);
}

static vrrig_result suspect(triangulator *t, uint32_t edge)
{
    VRRIGI_RESERVE(t->job, t->suspects, t->suspect_count + 1);
    t->suspects[t->suspect_count++] = edge;
    return VRRIG_OK;
}

static vrrig_result restore_delaunay(triangulator *t)
{
    while (t->suspect_count > 0) {
        const uint32_t edge = t->suspects[--t->suspect_count], other = twin(t, edge);
        if (t->twins[edge] == VRRIG_NONE || t->marks[edge] ||
            !in_circle(t, &t->corners[edge - edge % 3], apex(t, other)))
            continue;
        flip(t, edge);
        const uint32_t sides[4] = {edge, edge_next(edge), other, edge_next(other)};
        for (int k = 0; k < 4; k++)
            VRRIGI_TRY(suspect(t, sides[k]));
    }
    return VRRIG_OK;
}

// The first edge of the triangle that holds a point. In a Delaunay triangulation this walk cannot go in circles.
static uint32_t locate(const triangulator *t, uint32_t point, uint32_t edge)
{
    for (int passed = 0; passed < 3;) {
        const edge_ends ends = ends_of(t, edge);
        const bool outside = turn(t, ends.from, ends.to, point) < 0;
        passed = outside ? 1 : passed + 1;
        edge = edge_next(outside ? twin(t, edge) : edge);
    }
    return edge - edge % 3;
}

// A point on an edge leaves one flat triangle, which always fails the circle test and is flipped away.
static vrrig_result insert_point(triangulator *t, uint32_t point, uint32_t near)
{
    const uint32_t first = locate(t, point, t->leaving[near]);
    uint32_t corners[3];
    far_side sides[3];
    for (uint32_t k = 0; k < 3; k++) {
        corners[k] = t->corners[first + k];
        sides[k] = beyond(t, first + k);
        if (dot_from(t, point, corners[k], corners[k]) == 0) {
            t->stand_in[point] = corners[k];
            return VRRIG_OK;
        }
    }
    t->stand_in[point] = point;
    const uint32_t fan[3] = {first, t->edge_count, t->edge_count + 3};
    t->edge_count += 6;
    for (int k = 0; k < 3; k++) {
        set_edge(t, fan[k], corners[k], sides[k]);
        set_edge(t, fan[k] + 1, corners[(k + 1) % 3], facing(fan[(k + 1) % 3] + 2));
        set_edge(t, fan[k] + 2, point, facing(fan[(k + 2) % 3] + 1));
        VRRIGI_TRY(suspect(t, fan[k]));
    }
    return restore_delaunay(t);
}

// Coarse to fine along the outline: this keeps both the walks and the cascades of flips short.
static vrrig_result insert_points(triangulator *t)
{
    VRRIGI_TRY(insert_point(t, 0, t->point_count));
    for (uint32_t step = MOST_POINTS / 2; step > 0; step /= 2)
        for (uint32_t point = step; point < t->point_count; point += 2 * step)
            VRRIGI_TRY(insert_point(t, point, t->stand_in[point - step]));
    return VRRIG_OK;
}

static uint32_t find_edge(const triangulator *t, edge_ends ends)
{
    if (ends.from >= t->point_count) // the surrounding points have no full fan to turn through
        ends = (edge_ends){ends.to, ends.from};
    uint32_t edge = t->leaving[ends.from];
    while (ends_of(t, edge).to != ends.to)
        edge = pivot(t, edge);
    return edge;
}

// Flips away the edges that a line crosses, from `edge` up to the first point that lies on the line.
static vrrig_result clear_the_way(triangulator *t, edge_ends line, uint32_t edge)
{
    uint32_t count = 0;
    for (int64_t side = 1; side != 0;) {
        const edge_ends ends = ends_of(t, edge);
        if (t->marks[edge])
            return VRRIGI_FAIL(t->job->error, VRRIG_ERROR_DATA,
                               "the outline crosses itself: the edge from point %u to %u meets that from %u to %u",
                               line.from, line.to, u32_min(ends.from, ends.to), u32_max(ends.from, ends.to));
        VRRIGI_RESERVE(t->job, t->crossing, count + 1);
        t->crossing[count++] = ends;
        edge = twin(t, edge);
        side = turn(t, line.from, line.to, apex(t, edge));
        edge = side > 0 ? edge_next(edge) : edge_previous(edge);
    }
    while (count > 0) {
        uint32_t left = 0;
        for (uint32_t i = 0; i < count; i++) {
            edge_ends ends = t->crossing[i];
            edge = find_edge(t, ends);
            const edge_ends diagonal = {apex(t, edge), apex(t, twin(t, edge))};
            if (on_opposite_sides(t, diagonal, ends.from, ends.to)) {
                flip(t, edge);
                ends = diagonal;
            }
            if (on_opposite_sides(t, line, ends.from, ends.to))
                t->crossing[left++] = ends;
        }
        count = left;
    }
    return VRRIG_OK;
}

static vrrig_result insert_wall(triangulator *t, edge_ends line)
{
    uint32_t edge = t->leaving[line.from];
    while (line.from != line.to) {
        const uint32_t to = ends_of(t, edge).to;
        const int64_t side = turn(t, line.from, line.to, to);
        if (side == 0 && dot_from(t, line.from, line.to, to) > 0) {
            t->marks[edge] = t->marks[twin(t, edge)] = (uint8_t)((t->marks[edge] ^ BORDER) | WALL);
            line.from = to;
            edge = t->leaving[to];
        } else if (side < 0 && turn(t, line.from, line.to, apex(t, edge)) > 0) {
            VRRIGI_TRY(clear_the_way(t, line, edge_next(edge)));
            edge = t->leaving[line.from];
        } else {
            edge = pivot(t, edge);
        }
    }
    return VRRIG_OK;
}

static vrrig_result insert_walls(triangulator *t, const vrrigi_outline *outline)
{
    for (uint32_t ring = 0, first = 0; ring < outline->ring_count; first = outline->ring_ends[ring++])
        for (uint32_t point = first; point < outline->ring_ends[ring]; point++) {
            const uint32_t next = point + 1 < outline->ring_ends[ring] ? point + 1 : first;
            VRRIGI_TRY(insert_wall(t, (edge_ends){t->stand_in[point], t->stand_in[next]}));
        }
    for (uint32_t edge = 0; edge < t->edge_count; edge++)
        VRRIGI_TRY(suspect(t, edge));
    return restore_delaunay(t);
}

// Scales by a power of two, so that points on a coarse lattice, such as pixels, stay exactly in line.
static vrrig_result snap_to_grid(triangulator *t, const v3 *points)
{
    v3 low = points[0], high = points[0];
    for (uint32_t i = 0; i < t->point_count; i++) {
        if (!f_all_finite(points[i].raw, 2))
            return VRRIGI_FAIL(t->job->error, VRRIG_ERROR_DATA, "point %u of the outline is not finite", i);
        low = v3_min(low, points[i]);
        high = v3_max(high, points[i]);
    }
    int exponent;
    (void)frexp(fmax((double)high.x - low.x, (double)high.y - low.y), &exponent);
    const double scale = ldexp(GRID, -exponent);
    for (uint32_t i = 0; i < t->point_count; i++)
        t->points[i] = (grid_point){(int32_t)lround(((double)points[i].x - low.x) * scale),
                                    (int32_t)lround(((double)points[i].y - low.y) * scale)};

    const grid_point surround[3] = {{-GRID, -GRID}, {4 * GRID, -GRID}, {-GRID, 4 * GRID}};
    for (uint32_t k = 0; k < 3; k++) {
        t->points[t->point_count + k] = surround[k];
        set_edge(t, k, t->point_count + k, (far_side){VRRIG_NONE, 0});
    }
    t->edge_count = 3;
    return VRRIG_OK;
}

// Numbers the triangles that an odd number of borders part from the surround; the others get VRRIG_NONE.
static vrrig_result number_inside(triangulator *t, int32_t *numbers, uint32_t *count)
{
    bool *seen;
    VRRIGI_SCRATCH(t->job, seen, t->edge_count / 3);
    const uint32_t start = t->leaving[t->point_count] / 3;
    seen[start] = true;
    numbers[start] = VRRIG_NONE;
    VRRIGI_TRY(suspect(t, start));
    while (t->suspect_count > 0) {
        const uint32_t triangle = t->suspects[--t->suspect_count];
        for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            const uint32_t other = twin(t, edge) / 3;
            if (t->twins[edge] == VRRIG_NONE || seen[other])
                continue;
            const bool inside = (numbers[triangle] != VRRIG_NONE) != ((t->marks[edge] & BORDER) != 0);
            numbers[other] = inside ? (int32_t)(*count)++ : VRRIG_NONE;
            seen[other] = true;
            VRRIGI_TRY(suspect(t, other));
        }
    }
    return VRRIG_OK;
}

static vrrig_result keep_inside(triangulator *t, vrrigi_triangulation *out)
{
    int32_t *numbers;
    VRRIGI_SCRATCH(t->job, numbers, t->edge_count / 3);
    VRRIGI_TRY(number_inside(t, numbers, &out->triangle_count));
    if (out->triangle_count == 0)
        return VRRIGI_FAIL(t->job->error, VRRIG_ERROR_DATA, "the outline encloses no area");
    for (uint32_t edge = 0; edge < t->edge_count; edge++) {
        if (numbers[edge / 3] == VRRIG_NONE)
            continue;
        const uint32_t kept = 3 * (uint32_t)numbers[edge / 3] + edge % 3;
        out->corners[kept] = t->corners[edge];
        out->twins[kept] = t->marks[edge] ? VRRIG_NONE : 3 * numbers[t->twins[edge] / 3] + t->twins[edge] % 3;
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_triangulate(vrrigi_job *job, const vrrigi_outline *outline, vrrigi_triangulation *out)
{
    const uint32_t count = outline->ring_count > 0 ? outline->ring_ends[outline->ring_count - 1] : 0;
    if (count < 3)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "an outline needs three points, and this has %u", count);
    if (count > MOST_POINTS)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "the outline has %u points; the limit is %u", count,
                           MOST_POINTS);
    const size_t most_edges = 6 * (size_t)count + 3;
    vrrigi_triangulation result = {0};
    VRRIGI_SCRATCH(job, result.corners, most_edges);
    VRRIGI_SCRATCH(job, result.twins, most_edges);

    const uint64_t mark = vrrigi_scratch_mark(job);
    triangulator t = {.job = job, .point_count = count};
    VRRIGI_SCRATCH(job, t.points, count + 3);
    VRRIGI_SCRATCH(job, t.stand_in, count);
    VRRIGI_SCRATCH(job, t.leaving, count + 3);
    VRRIGI_SCRATCH(job, t.corners, most_edges);
    VRRIGI_SCRATCH(job, t.twins, most_edges);
    VRRIGI_SCRATCH(job, t.marks, most_edges);
    VRRIGI_TRY(snap_to_grid(&t, outline->points));
    VRRIGI_TRY(insert_points(&t));
    VRRIGI_TRY(insert_walls(&t, outline));
    VRRIGI_TRY(keep_inside(&t, &result));
    vrrigi_scratch_rewind(job, mark);
    *out = result;
    return VRRIG_OK;
}
