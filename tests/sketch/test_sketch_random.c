// Seeded outlines and seeded sequences of edits. VRRIG_THOROUGH runs all 500 and 200 of them.
#include "doodles.h"

#include "skeleton/skeleton.h"

#include <stdio.h>

#define STEPS 6 // cuts and merges in a sequence

typedef struct tally {
    uint32_t shapes, folded, strayed, refusals;
    float worst_distance, distance_sum;
} tally;

static bool went_through(vrrig_result result, uint32_t seed, tally *t)
{
    if (result == VRRIG_OK)
        return true;
    ASSERT(result == VRRIG_ERROR_UNSUITABLE, "seed %u: %s", seed, error.message);
    printf("seed %u was refused: %s\n", seed, error.message);
    t->refusals++;
    return false;
}

static survey count_shape(const vrrig_sketch *sketch, uint32_t shape, tally *t)
{
    const survey s = check_shape(sketch, shape);
    t->shapes++;
    t->folded += s.sharpest_fold > RADIANS(170);
    t->strayed += s.stray_joints > 0;
    return s;
}

TEST(random_outlines_give_smooth_rigged_balls)
{
    const uint32_t count = test_is_thorough() ? 500 : 25;
    tally t = {0};
    for (uint32_t seed = 0; seed < count; seed++) {
        vrrigi_random random = {seed};
        const uint64_t mark = vrrigi_scratch_mark(&job);
        const stroke s = doodle(&random);
        const vrrig_outline_desc desc = outline_of(&s);
        vrrig_sketch *sketch = new_sketch();
        if (went_through(vrrig_sketch_draw(sketch, &desc, NULL, &error), seed, &t)) {
            const survey found = count_shape(sketch, 0, &t);
            assert_int_equal(found.genus, 0);
            ASSERT_BELOW(found.thin_share, 0.01);
        }
        vrrigi_scratch_rewind(&job, mark);
    }
    printf("%u outlines: %u refused, %u with a fold, %u with a joint outside\n", count, t.refusals, t.folded,
           t.strayed);
    ASSERT_BELOW(t.refusals, 0.02 * count);
    ASSERT_BELOW(t.folded + t.strayed, 0.02 * count);
}

static uint32_t any_joint(const vrrig_sketch *sketch, uint32_t shape, uint32_t first, vrrigi_random *random)
{
    return first + random_below(random, vrrig_sketch_skeleton(sketch, shape)->joint_count - first);
}

static vrrig_result draw_anywhere(vrrig_sketch *sketch, vrrigi_random *random)
{
    const stroke s = doodle(random);
    vrrig_outline_desc desc = outline_of(&s);
    v3_store(desc.position, v3_scale(random_in_ball(random), 0.7f));
    if (random_below(random, 3)) // the rest share a plane, as a user's first strokes do
        quat_store(desc.rotation, random_rotation(random, VRRIGI_PI));
    return vrrig_sketch_draw(sketch, &desc, NULL, &error);
}

// Through some point of a bone, and up to 35 degrees off square to it.
static vrrig_result cut_anywhere(vrrig_sketch *sketch, uint32_t shape, vrrigi_random *random)
{
    const uint32_t joint = any_joint(sketch, shape, 1, random);
    const v3 end = joint_place(sketch, shape, joint);
    const v3 start = joint_place(sketch, shape, (uint32_t)vrrig_sketch_skeleton(sketch, shape)->parents[joint]);
    vrrig_cut_desc desc;
    vrrig_cut_desc_init(&desc, sizeof desc);
    desc.shape = shape;
    desc.style = random_below(random, 2);
    v3_store(desc.point, v3_lerp(start, end, random_between(random, 0, 1)));
    v3_store(desc.normal, quat_rotate(random_rotation(random, RADIANS(35)), v3_sub(end, start)));
    return vrrig_sketch_cut(sketch, &desc, &error);
}

static vrrig_result merge_anyhow(vrrig_sketch *sketch, uint32_t shape, uint32_t target, vrrigi_random *random)
{
    vrrig_merge_desc desc;
    vrrig_merge_desc_init(&desc, sizeof desc);
    desc.kind = random_below(random, 3);
    desc.shape = shape;
    desc.joint = any_joint(sketch, shape, 0, random);
    desc.target = target;
    desc.target_joint = any_joint(sketch, target, desc.kind == VRRIG_MERGE_SPLIT, random);
    desc.along = random_between(random, 0.1f, 0.9f);
    return vrrig_sketch_merge(sketch, &desc, &error);
}

static void count_edited(const vrrig_sketch *sketch, uint32_t shape, tally *t)
{
    count_shape(sketch, shape, t);
    const float distance = distance_from_global(sketch, shape);
    t->worst_distance = f_max(t->worst_distance, distance);
    t->distance_sum += distance;
}

// Every other edit, or so, works on a shape with a joint bent.
static void run_sequence(uint32_t seed, tally *t)
{
    vrrigi_random random = {1000 + seed};
    vrrig_sketch *sketch = new_sketch();
    for (uint32_t step = 0; step < STEPS; step++) {
        while (vrrig_sketch_shape_count(sketch) < 2)
            if (!went_through(draw_anywhere(sketch, &random), seed, t))
                return;
        const uint32_t count = vrrig_sketch_shape_count(sketch), shape = random_below(&random, count);
        if (random_below(&random, 2)) {
            const uint32_t joint = any_joint(sketch, shape, 0, &random);
            pose_shape(sketch, shape, joint, random_rotation(&random, RADIANS(40)), V3_ZERO);
        }
        if (random_below(&random, 5) < 2) {
            if (!went_through(cut_anywhere(sketch, shape, &random), seed, t))
                return;
            count_edited(sketch, shape, t);
            count_edited(sketch, count, t);
        } else {
            const uint32_t target = (shape + 1 + random_below(&random, count - 1)) % count;
            if (!went_through(merge_anyhow(sketch, shape, target, &random), seed, t))
                return;
            count_edited(sketch, u32_min(shape, target), t);
        }
    }
}

TEST(random_cuts_and_merges_stay_watertight_and_well_weighted)
{
    const uint32_t count = test_is_thorough() ? 200 : 3;
    tally t = {0};
    for (uint32_t seed = 0; seed < count; seed++) {
        const uint64_t mark = vrrigi_scratch_mark(&job);
        run_sequence(seed, &t);
        vrrigi_scratch_rewind(&job, mark);
    }
    printf("%u sequences: %u met a refusal; of %u shapes, %u have a fold and %u a joint outside\n", count, t.refusals,
           t.shapes, t.folded, t.strayed);
    printf("local weights from global, mean L1: %.4f on average, %.4f at worst\n", (double)t.distance_sum / t.shapes,
           (double)t.worst_distance);
    ASSERT_BELOW(t.refusals, 0.02 * count);
    ASSERT_BELOW(t.worst_distance, 0.02);
}

RUN_TESTS(CASE(random_outlines_give_smooth_rigged_balls),
          CASE(random_cuts_and_merges_stay_watertight_and_well_weighted))
