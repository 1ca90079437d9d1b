#include "shapes.h"

#include "geometry/proxy.h"
#include "geometry/thin.h"
#include "geometry/voxels.h"
#include "geometry/winding.h"

static void check_twins(const vrrigi_surface *surface)
{
    for (uint32_t h = 0; h < 3 * surface->triangle_count; h++) {
        const uint32_t twin = surface->twins[h];
        if (twin == VRRIGI_NO_INDEX)
            continue;
        assert_int_equal(surface->twins[twin], h);
        assert_int_equal(surface->indices[twin], surface->indices[half_edge_next(h)]);
    }
}

TEST(a_soup_is_welded_and_normalised)
{
    soup s = {0};
    soup_add_ball(&s, v3_make(100, 0, 0), 30, 12);
    soup_add_ball(&s, v3_make(200, 0, 0), 30, 12);
    soup_add(&s, s.corners[2], s.corners[1], s.corners[0]);
    const vrrigi_surface surface = soup_surface(&s);
    assert_int_equal(surface.vertex_count, 2 * (11 * 24 + 2));
    assert_int_equal(surface.triangle_count, 2 * 4 * 12 * 11);
    assert_int_equal(surface.piece_count, 2);
    assert_int_equal(surface.neighbours.starts[surface.vertex_count], 3 * surface.triangle_count);
    ASSERT_NEAR(surface.high.x - surface.low.x, 1, 1e-6);
    for (uint32_t v = 0; v < 3 * s.count; v++)
        ASSERT_V3_NEAR(surface_to_model(&surface, surface.positions[surface.welded[v]]), s.corners[v], 0.002);
    check_twins(&surface);
}

TEST(triangles_end_up_wound_outwards)
{
    const float turned[] = {0.3f, 0.5f, 1};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(turned); i++) {
        soup s = {0};
        soup_add_ball(&s, V3_ZERO, 1, 16);
        soup_damage(&s, 0.03f, turned[i]);
        const vrrigi_surface surface = soup_surface(&s);
        for (uint32_t t = 0; t < surface.triangle_count; t++)
            ASSERT_ABOVE(v3_dot(surface_area_normal(&surface, t), surface_centroid(&surface, t)), 0);
        check_twins(&surface);
    }
}

TEST(three_triangles_on_an_edge_are_not_twins)
{
    soup s = {0};
    soup_add(&s, V3_ZERO, V3_Y, V3_X);
    soup_add(&s, V3_Y, V3_ZERO, V3_Z);
    soup_add(&s, V3_ZERO, V3_Y, v3_make(-1, 0, -1));
    const vrrigi_surface surface = soup_surface(&s);
    assert_int_equal(surface.piece_count, 1);
    for (uint32_t h = 0; h < 9; h++)
        assert_int_equal(surface.twins[h], VRRIGI_NO_INDEX);
}

static vrrigi_surface scattered_triangles(vrrigi_random *random)
{
    soup s = {0};
    for (int i = 0; i < 300; i++) {
        const v3 a = random_in_ball(random), b = v3_add_scaled(a, random_in_ball(random), 0.3f);
        soup_add(&s, a, b, v3_add_scaled(a, random_in_ball(random), 0.3f));
    }
    return soup_surface(&s);
}

TEST(the_tree_agrees_with_asking_every_triangle)
{
    vrrigi_random random = {1};
    const vrrigi_surface surface = scattered_triangles(&random);
    vrrigi_tree tree, *singles = TEST_ARRAY(vrrigi_tree, surface.triangle_count);
    ASSERT_OK(vrrigi_tree_create(&job, &surface, NULL, &tree));
    for (uint32_t t = 0; t < surface.triangle_count; t++)
        ASSERT_OK(vrrigi_tree_create_of(&job, &surface, &t, 1, &singles[t]));

    int hits = 0;
    for (int i = 0; i < 200; i++) {
        const v3 point = v3_scale(random_in_ball(&random), 0.4f),
                 direction = i % 4 ? v3_unit(random_in_ball(&random)) : V3_X;
        float nearest = INFINITY, first = INFINITY;
        vrrigi_hit hit;
        for (uint32_t t = 0; t < surface.triangle_count; t++) {
            const vrrigi_triangle triangle = surface_triangle(&surface, t);
            nearest = f_min(nearest,
                            v3_distance(point, triangle_point(&triangle, vrrigi_triangle_nearest(&triangle, point))));
            if (vrrigi_tree_raycast(&singles[t], point, direction, 2, NULL, &hit))
                first = f_min(first, hit.distance);
        }
        assert_true(vrrigi_tree_nearest(&tree, point, INFINITY, NULL, &hit));
        ASSERT_NEAR(hit.distance, nearest, 1e-6);
        assert_false(vrrigi_tree_nearest(&tree, point, 0.99f * nearest, NULL, &hit));
        assert_int_equal(vrrigi_tree_raycast(&tree, point, direction, 2, NULL, &hit), isfinite(first) != 0);
        if (isfinite(first)) {
            ASSERT_V3_NEAR(hit_mix(&surface, &hit, surface.positions), v3_add_scaled(point, direction, first), 1e-4);
            assert_int_equal(hit.from_behind, v3_dot(direction, surface_area_normal(&surface, hit.triangle)) > 0);
            hits++;
        }
    }
    ASSERT_ABOVE(hits, 30);
}

static bool count_try(const void *tries, uint32_t triangle)
{
    (void)triangle;
    return ++*(uint32_t *)tries;
}

// A ball among triangles that all cross it.
static vrrigi_surface tangle(vrrigi_random *random, int count)
{
    soup s = {0};
    soup_add_ball(&s, V3_ZERO, 0.2f, 12);
    for (int i = 0; i < count; i++) {
        const v3 a = v3_unit(random_in_ball(random));
        soup_add(&s, a, v3_negate(a), v3_unit(random_in_ball(random)));
    }
    return soup_surface(&s);
}

TEST(a_query_of_a_tangle_tries_few_triangles)
{
    vrrigi_random random = {2};
    const vrrigi_surface tangled = tangle(&random, 4000), plain = scattered_triangles(&random);
    vrrigi_tree tree;
    ASSERT_OK(vrrigi_tree_create(&job, &plain, NULL, &tree));
    assert_false(tree.is_tangled);
    ASSERT_OK(vrrigi_tree_create(&job, &tangled, NULL, &tree));
    for (int i = 0; i < 50; i++) {
        uint32_t tries = 0;
        vrrigi_hit hit;
        const v3 point = v3_scale(random_in_ball(&random), 0.3f);
        assert_true(vrrigi_tree_nearest(&tree, point, INFINITY, &(vrrigi_filter){count_try, &tries}, &hit));
        ASSERT_BELOW(tries, 100);
        ASSERT_NEAR(hit.distance, v3_distance(point, hit_mix(&tangled, &hit, tangled.positions)), 1e-5);
    }
}

TEST(thinning_leaves_the_body_and_as_many_scraps_however_many_there_were)
{
    vrrigi_random random = {3};
    const uint32_t ball = tangle(&random, 0).triangle_count;
    for (int count = 1000; count <= 4000; count *= 4) {
        const vrrigi_surface surface = tangle(&random, count);
        vrrigi_triangles kept;
        ASSERT_OK(vrrigi_surface_thin(&job, &surface, &kept));
        assert_memory_equal(kept.indices, surface.indices, (size_t)3 * ball * sizeof *kept.indices);
        assert_in_range(kept.triangle_count - ball, 15, 25);

        vrrigi_proxy proxy; // nor do the scraps make the body's proxy coarse
        ASSERT_OK(vrrigi_proxy_create(&job, &surface, surface.vertex_count - 1, &proxy));
        assert_true(proxy.surface.triangle_count > surface.triangle_count - ball / 2);
    }
}

TEST(a_sliver_marks_every_cell_that_it_passes)
{
    vrrigi_random random = {4};
    soup s = {0};
    for (int i = 0; i < 20; i++) {
        const v3 a = random_in_ball(&random), b = random_in_ball(&random);
        soup_add(&s, a, b, v3_add_scaled(b, random_in_ball(&random), 0.01f));
    }
    const vrrigi_surface surface = soup_surface(&s);
    vrrigi_voxels voxels;
    ASSERT_OK(vrrigi_voxels_create(&job, &surface, 100, &voxels));
    for (uint32_t i = 0; i < 20000; i++) {
        const uint32_t t = i % surface.triangle_count, k = i % 3;
        const v3 point =
            v3_lerp(surface_corner(&surface, t, k), surface_corner(&surface, t, (k + 1) % 3), (float)i / 20000);
        const v3 at = voxel_coordinates(&voxels, point);
        assert_true(voxel_is_solid(&voxels, (uint32_t)lroundf(at.x), (uint32_t)lroundf(at.y), (uint32_t)lroundf(at.z)));
    }
}

TEST(no_point_of_a_triangle_is_nearer_than_the_nearest)
{
    vrrigi_random random = {2};
    for (int i = 0; i < 300; i++) {
        vrrigi_triangle t;
        t.a = random_in_ball(&random);
        t.b = random_in_ball(&random);
        t.c = i % 10 ? random_in_ball(&random) : t.b;
        const v3 point = random_in_ball(&random), shares = vrrigi_triangle_nearest(&t, point);
        const v3 nearest = triangle_point(&t, shares), away = v3_sub(point, nearest), corners[] = {t.a, t.b, t.c};
        for (int k = 0; k < 3; k++) {
            ASSERT_ABOVE(shares.raw[k], -1e-6);
            ASSERT_BELOW(v3_dot(away, v3_sub(corners[k], nearest)), 1e-4);
        }
    }
}

static vrrigi_surface two_balls(float apart, float dropped)
{
    soup s = {0};
    soup_add_ball(&s, v3_make(-apart, 0, 0), 1, 24);
    soup_add_ball(&s, v3_make(apart, 0.1f, 0), 1, 24);
    soup_damage(&s, dropped, 0.3f);
    return soup_surface(&s);
}

TEST(the_winding_number_counts_the_pieces_round_a_point)
{
    const vrrigi_surface surface = two_balls(0.5f, 0.02f);
    vrrigi_tree tree;
    vrrigi_winding winding;
    ASSERT_OK(vrrigi_tree_create(&job, &surface, NULL, &tree));
    ASSERT_OK(vrrigi_winding_create(&job, &tree, &winding));
    for (int pieces = 0; pieces < 3; pieces++)
        ASSERT_NEAR(vrrigi_winding_at(&winding, surface_from_model(&surface, v3_make(2 - (float)pieces, 0, 0))), pieces,
                    0.15);
}

TEST(voxels_fill_open_flipped_and_overlapping_pieces_and_nothing_else)
{
    for (int damaged = 0; damaged < 2; damaged++) {
        const vrrigi_surface surface = two_balls(0.5f, 0.05f * (float)damaged);
        vrrigi_voxels voxels;
        ASSERT_OK(vrrigi_voxels_create(&job, &surface, 48, &voxels));
        uint32_t inside = 0, missed = 0;
        for (uint32_t i = 0; i < 64 * voxels.brick_count; i++) {
            const uint32_t x = i % voxels.dims[0], y = i / voxels.dims[0] % voxels.dims[1],
                           z = i / voxels.dims[0] / voxels.dims[1];
            const v3 at = surface_to_model(&surface, voxel_centre(&voxels, x, y, z));
            const float depth =
                1 - f_min(v3_distance(at, v3_make(-0.5f, 0, 0)), v3_distance(at, v3_make(0.5f, 0.1f, 0)));
            const float cells = depth / surface.size / voxels.cell;
            assert_false(cells < -0.9f && voxel_is_solid(&voxels, x, y, z));
            inside += cells > -0.3f;
            missed += cells > -0.3f && !voxel_is_solid(&voxels, x, y, z);
        }
        ASSERT_BELOW(missed, damaged ? 0.005 * inside : 0.5);
    }
}

TEST(a_lone_sheet_has_no_interior)
{
    soup s = {0};
    soup_add(&s, V3_X, V3_Y, V3_Z);
    const vrrigi_surface surface = soup_surface(&s);
    vrrigi_voxels voxels;
    ASSERT_OK(vrrigi_voxels_create(&job, &surface, 32, &voxels));
    uint64_t solid = 0;
    for (uint32_t brick = 0; brick < voxels.brick_count; brick++) {
        assert_int_equal(voxels.interior[brick], 0);
        solid |= voxels.solid[brick];
    }
    assert_true(solid != 0);
    ASSERT_FAILS(vrrigi_voxels_create(&job, &surface, 2000, &voxels), VRRIG_ERROR_ARGUMENT, "resolution");
}

TEST(a_proxy_is_coarse_and_keeps_near_pieces_apart)
{
    soup s = {0};
    soup_add_ball(&s, v3_make(-1.002f, 0, 0), 1, 48);
    soup_add_ball(&s, v3_make(1.002f, 0, 0), 1, 48);
    const vrrigi_surface surface = soup_surface(&s);
    vrrigi_proxy proxy;
    ASSERT_OK(vrrigi_proxy_create(&job, &surface, 1500, &proxy));
    ASSERT_NEAR(proxy.surface.vertex_count, 1500, 400);
    assert_int_equal(proxy.surface.piece_count, 2);
    for (uint32_t v = 0; v < surface.vertex_count; v++) {
        const uint32_t *corners = proxy.stencils[v].vertices;
        const v3 *at = proxy.surface.positions;
        const vrrigi_triangle t = {at[corners[0]], at[corners[1]], at[corners[2]]};
        ASSERT_V3_NEAR(triangle_point(&t, proxy.stencils[v].shares), surface.positions[v], 0.01);
        assert_int_equal(proxy.surface.pieces[corners[0]], surface.pieces[v]);
    }
}

RUN_TESTS(CASE(a_soup_is_welded_and_normalised), CASE(triangles_end_up_wound_outwards),
          CASE(three_triangles_on_an_edge_are_not_twins), CASE(the_tree_agrees_with_asking_every_triangle),
          CASE(a_query_of_a_tangle_tries_few_triangles),
          CASE(thinning_leaves_the_body_and_as_many_scraps_however_many_there_were),
          CASE(a_sliver_marks_every_cell_that_it_passes), CASE(no_point_of_a_triangle_is_nearer_than_the_nearest),
          CASE(the_winding_number_counts_the_pieces_round_a_point),
          CASE(voxels_fill_open_flipped_and_overlapping_pieces_and_nothing_else), CASE(a_lone_sheet_has_no_interior),
          CASE(a_proxy_is_coarse_and_keeps_near_pieces_apart))
