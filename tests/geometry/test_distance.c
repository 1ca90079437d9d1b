#include "geometry/distance.h"
#include "support/test.h"

static vrrigi_distance random_field(uint64_t seed, float share, uint8_t **out_inside)
{
    vrrigi_random random = {seed};
    vrrigi_distance field = {{9, 12, 7}, v3_make(1, 2, 3), 0.25f, NULL};
    uint8_t *inside = TEST_ARRAY(uint8_t, vrrigi_distance_cell_count(&field));
    for (size_t i = 1; i < vrrigi_distance_cell_count(&field); i++)
        inside[i] = random_between(&random, 0, 1) < share;
    ASSERT_OK(vrrigi_distance_fill(&job, &field, inside));
    *out_inside = inside;
    return field;
}

TEST(depth_is_the_distance_to_the_nearest_outside_cell)
{
    const float shares[] = {0, 0.5f, 0.9f, 0.99f, 1};
    for (size_t trial = 0; trial < VRRIGI_COUNT_OF(shares); trial++) {
        uint8_t *inside;
        const vrrigi_distance field = random_field(trial, shares[trial], &inside);
        const size_t count = vrrigi_distance_cell_count(&field);
        for (size_t a = 0; a < count; a++) {
            float nearest = INFINITY;
            for (size_t b = 0; b < count; b++)
                if (!inside[b])
                    nearest = f_min(nearest,
                                    v3_distance(vrrigi_distance_centre(&field, a), vrrigi_distance_centre(&field, b)));
            ASSERT_NEAR(field.depth[a], nearest - field.cell / 2, 1e-5);
        }
    }
}

TEST(samples_blend_between_centres_and_hold_beyond_the_grid)
{
    uint8_t *inside;
    const vrrigi_distance field = random_field(1, 0.9f, &inside);
    const size_t cell = 4 + 9 * (5 + 12 * 3), above = cell + 9;
    const v3 centre = vrrigi_distance_centre(&field, cell);
    ASSERT_NEAR(vrrigi_distance_at(&field, centre), field.depth[cell], 1e-5);
    ASSERT_NEAR(vrrigi_distance_at(&field, v3_add_scaled(centre, V3_Y, field.cell / 4)),
                f_lerp(field.depth[cell], field.depth[above], 0.25f), 1e-5);
    ASSERT_NEAR(vrrigi_distance_at(&field, v3_make(-1e9f, -1e9f, -1e9f)), field.depth[0], 1e-5);
    ASSERT_NEAR(vrrigi_distance_at(&field, v3_make(1e9f, 1e9f, 1e9f)), field.depth[9 * 12 * 7 - 1], 2e-3);
}

RUN_TESTS(CASE(depth_is_the_distance_to_the_nearest_outside_cell),
          CASE(samples_blend_between_centres_and_hold_beyond_the_grid))
