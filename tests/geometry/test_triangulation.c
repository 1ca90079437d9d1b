#include "support/test.h"

#include "geometry/chordal_axis.h"

static vrrigi_outline outline_of(const float (*xy)[2], uint32_t count, uint32_t first_ring)
{
    vrrigi_outline outline = {TEST_ARRAY(v3, count), TEST_ARRAY(uint32_t, 2), first_ring < count ? 2 : 1};
    for (uint32_t i = 0; i < count; i++)
        outline.points[i] = v3_make(xy[i][0], xy[i][1], 0);
    outline.ring_ends[0] = first_ring;
    outline.ring_ends[1] = count;
    return outline;
}

#define RING(xy) outline_of(xy, VRRIGI_COUNT_OF(xy), VRRIGI_COUNT_OF(xy))

static double signed_area(v3 a, v3 b, v3 c)
{
    return (((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x)) / 2;
}

static double ring_area(const v3 *points, uint32_t count)
{
    double area = 0;
    for (uint32_t i = 2; i < count; i++)
        area += signed_area(points[0], points[i - 1], points[i]);
    return fabs(area);
}

static float apex_angle(const v3 *points, const vrrigi_triangulation *mesh, uint32_t edge)
{
    const v3 apex = points[mesh->corners[edge_previous(edge)]];
    return v3_angle(v3_sub(points[mesh->corners[edge]], apex), v3_sub(points[mesh->corners[edge_next(edge)]], apex));
}

// The triangles must be anticlockwise, joined both ways, Delaunay across every inner edge, and of the right area.
static vrrigi_triangulation triangulate(vrrigi_outline outline, double area)
{
    vrrigi_triangulation mesh;
    ASSERT_OK(vrrigi_triangulate(&job, &outline, &mesh));
    const v3 *p = outline.points;
    double total = 0;
    for (uint32_t edge = 0; edge < 3 * mesh.triangle_count; edge++) {
        const double own =
            signed_area(p[mesh.corners[edge]], p[mesh.corners[edge_next(edge)]], p[mesh.corners[edge_previous(edge)]]);
        ASSERT_ABOVE(own, 0);
        total += own / 3;
        if (mesh.twins[edge] == VRRIG_NONE)
            continue;
        const uint32_t twin = (uint32_t)mesh.twins[edge];
        assert_int_equal(mesh.twins[twin], edge);
        assert_int_equal(mesh.corners[twin], mesh.corners[edge_next(edge)]);
        ASSERT_BELOW(apex_angle(p, &mesh, edge) + apex_angle(p, &mesh, twin), VRRIGI_PI + 1e-3);
    }
    ASSERT_NEAR(total, area, 1e-6 * area);
    return mesh;
}

static vrrigi_outline random_star(vrrigi_random *random, uint32_t count, float scale, float offset)
{
    vrrigi_outline star = {TEST_ARRAY(v3, count), TEST_ARRAY(uint32_t, 1), 1};
    star.ring_ends[0] = count;
    const float winding = random_below(random, 2) ? 1.0f : -1.0f;
    for (uint32_t i = 0; i < count; i++) {
        const float angle = winding * 2 * VRRIGI_PI * (float)i / (float)count,
                    radius = random_between(random, 4000, 40000);
        star.points[i] =
            v3_scale(v3_make(roundf(radius * cosf(angle)) + offset, roundf(radius * sinf(angle)), 0), scale);
    }
    return star;
}

TEST(jagged_stars_of_any_size_and_winding)
{
    vrrigi_random random = {1};
    for (int trial = 0; trial < 90; trial++) {
        const uint32_t count = 3 + random_below(&random, 300);
        const vrrigi_outline star = random_star(&random, count, ldexpf(1, trial % 3 * 16 - 32), trial % 2 ? 4e6f : 0);
        assert_int_equal(triangulate(star, ring_area(star.points, count)).triangle_count, count - 2);
    }
}

// On a 6 x 6 lattice nearly every test is a tie, and most rings touch, retrace or cross themselves.
TEST(lattice_scribbles_are_filled_by_parity_or_refused)
{
    vrrigi_random random = {2};
    uint32_t filled = 0;
    for (int trial = 0; trial < 4000; trial++) {
        const uint64_t mark = vrrigi_scratch_mark(&job);
        v3 points[8];
        uint32_t count = 3 + random_below(&random, 6);
        for (uint32_t i = 0; i < count; i++)
            points[i] = v3_make((float)random_below(&random, 6), (float)random_below(&random, 6), 0);
        vrrigi_triangulation mesh;
        const vrrig_result result = vrrigi_triangulate(&job, &(vrrigi_outline){points, &count, 1}, &mesh);
        ASSERT(result == VRRIG_OK || result == VRRIG_ERROR_DATA, "%s", error.message);
        for (int probe = 0; probe < 20 && result == VRRIG_OK; probe++) {
            const v3 at = v3_make(random_between(&random, 0, 5), random_between(&random, 0, 5), 0);
            uint32_t crossings = 0, covers = 0;
            for (uint32_t i = 0; i < count; i++) {
                const v3 a = points[i], b = points[(i + 1) % count];
                crossings += (a.y > at.y) != (b.y > at.y) && (signed_area(a, b, at) > 0) == (b.y > a.y);
            }
            for (uint32_t edge = 0, inside = 0; edge < 3 * mesh.triangle_count; edge++) {
                inside = (edge % 3 ? inside : 0) +
                         (signed_area(points[mesh.corners[edge]], points[mesh.corners[edge_next(edge)]], at) > 0);
                covers += inside == 3;
            }
            assert_int_equal(covers, crossings % 2);
        }
        filled += result == VRRIG_OK;
        vrrigi_scratch_rewind(&job, mark);
    }
    ASSERT_ABOVE(filled, 1000);
}

static const float frame[][2] = {{0, 0}, {5, 0}, {9, 0}, {9, 5}, {9, 9}, {5, 9}, {0, 9},
                                 {0, 5}, {1, 3}, {1, 5}, {1, 6}, {6, 6}, {6, 3}};

TEST(holes_and_repeated_points)
{
    triangulate(outline_of(frame, VRRIGI_COUNT_OF(frame), 8), 81 - 15);
    static const float stutter[][2] = {{0, 0}, {0, 0}, {2, 0}, {4, 0}, {4, 0}, {4, 3}, {0, 0}};
    assert_int_equal(triangulate(RING(stutter), 6).triangle_count, 2);
}

TEST(bad_outlines_are_refused)
{
    static const float bow[][2] = {{0, 0}, {2, 2}, {2, 0}, {0, 3}}, line[][2] = {{0, 0}, {1, 1}, {3, 3}};
    static const float dot[][2] = {{1, 1}, {1, 1}, {1, 1}}, pair[][2] = {{0, 0}, {1, 1}};
    const float broken[][2] = {{0, 0}, {1, NAN}, {1, 0}};
    const vrrigi_outline outlines[] = {RING(bow), RING(line), RING(dot), RING(pair), RING(broken)};
    const char *causes[] = {"crosses itself", "no area", "no area", "three points", "point 1"};
    vrrigi_triangulation mesh;
    for (size_t i = 0; i < VRRIGI_COUNT_OF(outlines); i++)
        ASSERT_FAILS(vrrigi_triangulate(&job, &outlines[i], &mesh), VRRIG_ERROR_DATA, causes[i]);
}

// The axis of a polygon whose sides are cut into steps of 1.
static vrrigi_chordal_axis axis_of(vrrigi_outline corners, const v3 *anchor, float shortest)
{
    vrrigi_outline outline = {TEST_ARRAY(v3, 1000), TEST_ARRAY(uint32_t, 1), 1};
    for (uint32_t i = 0; i < corners.ring_ends[0]; i++) {
        const v3 a = corners.points[i], b = corners.points[(i + 1) % corners.ring_ends[0]];
        for (int step = 0; step < (int)v3_distance(a, b); step++)
            outline.points[outline.ring_ends[0]++] = v3_add_scaled(a, v3_unit(v3_sub(b, a)), (float)step);
    }
    const vrrigi_triangulation mesh = triangulate(outline, ring_area(corners.points, corners.ring_ends[0]));
    vrrigi_chordal_axis axis;
    ASSERT_OK(vrrigi_chordal_axis_find(&job, outline.points, &mesh, anchor, &axis));
    ASSERT_OK(vrrigi_chordal_axis_prune(&job, &axis, shortest));
    return axis;
}

static uint32_t count_ends(const vrrigi_chordal_axis *axis)
{
    uint32_t *degrees = TEST_ARRAY(uint32_t, axis->count), ends = 0;
    for (uint32_t i = 1; i < axis->count; i++) {
        assert_in_range(axis->nodes[i].parent, 0, i - 1);
        degrees[i]++;
        degrees[axis->nodes[i].parent]++;
    }
    for (uint32_t i = 0; i < axis->count; i++)
        ends += degrees[i] == 1;
    return ends;
}

TEST(a_bar_has_its_middle_line_for_an_axis)
{
    static const float bar[][2] = {{0, 0}, {100, 0}, {100, 20}, {0, 20}};
    const v3 anchor = v3_make(30, 10, 0);
    const vrrigi_chordal_axis axis = axis_of(RING(bar), &anchor, 0);
    assert_int_equal(count_ends(&axis), 2);
    ASSERT_V3_NEAR(axis.nodes[0].position, anchor, 1);
    float reach = 0;
    for (uint32_t i = 0; i < axis.count; i++) {
        ASSERT_NEAR(axis.nodes[i].position.y, 10, 0.01);
        ASSERT_NEAR(axis.nodes[i].radius, 10, 0.1);
        reach = f_max(reach, axis.nodes[i].position.x);
    }
    ASSERT_NEAR(reach, 90, 3);
}

TEST(a_side_branch_stays_only_if_it_stands_out)
{
    static const float tee[][2] = {{0, 0}, {100, 0}, {100, 20}, {53, 20}, {53, 45}, {47, 45}, {47, 20}, {0, 20}};
    vrrigi_chordal_axis axis = axis_of(RING(tee), NULL, 15);
    assert_int_equal(count_ends(&axis), 3);
    axis = axis_of(RING(tee), NULL, 35);
    assert_int_equal(count_ends(&axis), 2);
}

TEST(a_loop_is_cut_where_it_is_narrowest)
{
    const vrrigi_outline outline = outline_of(frame, VRRIGI_COUNT_OF(frame), 8);
    const vrrigi_triangulation mesh = triangulate(outline, 81 - 15);
    vrrigi_chordal_axis axis;
    ASSERT_OK(vrrigi_chordal_axis_find(&job, outline.points, &mesh, NULL, &axis));
    uint32_t cuts = 0;
    for (uint32_t i = 0; i < axis.count; i++)
        if (axis.nodes[i].kind == VRRIGI_CHORDAL_CUT) {
            ASSERT_V3_NEAR(axis.nodes[i].position, v3_make(0.5f, 5, 0), 1e-5);
            ASSERT_NEAR(v3_distance(outline.points[axis.nodes[i].left], outline.points[axis.nodes[i].right]), 1, 1e-5);
            cuts++;
        }
    assert_int_equal(cuts, 2);
}

RUN_TESTS(CASE(jagged_stars_of_any_size_and_winding), CASE(lattice_scribbles_are_filled_by_parity_or_refused),
          CASE(holes_and_repeated_points), CASE(bad_outlines_are_refused), CASE(a_bar_has_its_middle_line_for_an_axis),
          CASE(a_side_branch_stays_only_if_it_stands_out), CASE(a_loop_is_cut_where_it_is_narrowest))
