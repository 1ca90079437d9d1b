#include "support/disguise.h"

static vrrig_clip *retarget(const vrrig_skeleton *source, const vrrig_clip *clip, const vrrig_skeleton *target,
                            const vrrig_retarget_desc *desc)
{
    vrrig_clip *result;
    ASSERT_OK(vrrig_clip_retarget(context, source, clip, target, desc, &result, &error));
    return test_keep(result);
}

static vrrig_motion_errors compare(const vrrig_skeleton *skeleton, const vrrig_clip *truth, const vrrig_clip *clip)
{
    vrrig_motion_errors errors;
    ASSERT_OK(vrrig_clip_compare(context, skeleton, truth, clip, &errors, sizeof errors, &error));
    return errors;
}

static vrrig_clip *copy_of(const vrrig_clip *clip)
{
    vrrig_clip *copy;
    const vrrig_clip_desc desc = {sizeof desc, clip->joint_count, clip->frame_count, 0, clip->times, clip->poses};
    ASSERT_OK(vrrigi_clip_create(&job, &desc, &copy));
    return copy;
}

static v3 bone_at(const vrrig_skeleton *skeleton, const vrrig_clip *clip, uint32_t frame, vrrig_bone bone)
{
    return bone_frame(skeleton, vrrigi_clip_pose(clip, frame), bone).position;
}

TEST(a_motion_survives_any_disguise_on_either_side)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const vrrig_clip *clip = plain_performance();
    vrrig_transform *a_pose = rest_pose_of(plain);
    turn_both_sides(a_pose, VRRIG_BONE_LEFT_UPPER_ARM, V3_Z, -50);
    const disguise_options options[] = {{.scale = 1},
                                        {a_pose, v3_scale(V3_X, VRRIGI_PI / 2), 100, .random_axes = true},
                                        {.turn = v3_scale(V3_Y, VRRIGI_PI), .scale = 0.01f, .biped = true}};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(options); i++) {
        const disguise d = disguise_make(plain, options[i]);
        const vrrig_clip *disguised = disguise_clip(&d, clip);
        const vrrig_motion_errors from = compare(plain, clip, retarget(d.skeleton, disguised, plain, NULL));
        const vrrig_motion_errors onto = compare(d.skeleton, disguised, retarget(plain, clip, d.skeleton, NULL));
        ASSERT_BELOW(f_max(from.joints, onto.joints / d.scale), 0.001);
        ASSERT_BELOW(f_max(from.rotation, onto.rotation), RADIANS(0.3f));
    }
}

TEST(a_rest_pose_that_is_no_pose_is_made_up_for_by_the_motion)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    vrrig_clip *clip = copy_of(plain_performance());
    const disguise d = disguise_make(plain, (disguise_options){.bone_aligned = true});
    vrrig_motion_errors errors = compare(plain, clip, retarget(d.skeleton, disguise_clip(&d, clip), plain, NULL));
    ASSERT_BELOW(errors.joints, 0.025);
    ASSERT_BELOW(errors.rotation, RADIANS(5));

    memcpy(clip->poses, plain->rest, plain->joint_count * sizeof *clip->poses);
    errors = compare(plain, clip, retarget(d.skeleton, disguise_clip(&d, clip), plain, NULL));
    ASSERT_BELOW(errors.joints, 0.001);
    ASSERT_BELOW(errors.rotation, RADIANS(0.3f));
}

// The furthest that a foot moves in one frame, or is off the floor, while the source's stands still.
static float worst_footing(const vrrig_skeleton *target, const vrrig_retarget_desc *desc)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const vrrig_clip *clip = plain_performance(), *result = retarget(plain, clip, target, desc);
    const vrrig_bone foot = VRRIG_BONE_LEFT_FOOT;
    float worst = 0;
    uint32_t planted = 0;
    for (uint32_t frame = 1; frame < clip->frame_count; frame++) {
        const v3 theirs = bone_at(plain, clip, frame, foot), ours = bone_at(target, result, frame, foot);
        if (v3_distance(theirs, bone_at(plain, clip, frame - 1, foot)) > 1e-4f ||
            theirs.y > plain->positions[foot].y + 1e-3f)
            continue;
        planted++;
        worst = f_max(worst, v3_distance(ours, bone_at(target, result, frame - 1, foot)));
        worst = f_max(worst, fabsf(ours.y - target->positions[foot].y));
    }
    assert_true(planted > clip->frame_count / 2);
    return worst;
}

TEST(feet_stay_planted_on_other_proportions)
{
    vrrig_skeleton *squat;
    vrrig_skeleton_desc shape = vrrigi_skeleton_describe(plain_skeleton(NULL));
    vrrig_transform *rest = rest_pose_of(plain_skeleton(NULL));
    for (int side = 0; side < 2; side++) {
        rest[vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG)].position[0] *= 1.6f;
        rest[vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT)].position[1] += 0.2f;
    }
    rest[VRRIG_BONE_HIPS].position[1] -= 0.2f;
    shape.rest = rest;
    ASSERT_OK(vrrigi_skeleton_create(&job, &shape, &squat));

    vrrig_retarget_desc desc;
    vrrig_retarget_desc_init(&desc, sizeof desc);
    ASSERT_BELOW(worst_footing(squat, &desc), 0.001);
    desc.pin_feet = 0;
    ASSERT_ABOVE(worst_footing(squat, &desc), 0.005);
}

TEST(finds_the_floor_and_can_stay_in_place)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const vrrig_clip *clip = plain_performance();
    vrrig_clip *sunken = copy_of(clip);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++)
        vrrigi_clip_pose(sunken, frame)->position[1] -= 0.3f;
    ASSERT_BELOW(compare(plain, clip, retarget(plain, sunken, plain, NULL)).joints, 0.001);

    vrrig_retarget_desc desc;
    vrrig_retarget_desc_init(&desc, sizeof desc);
    desc.find_floor = 0;
    desc.in_place = 1;
    const vrrig_clip *result = retarget(plain, sunken, plain, &desc);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        v3 expected = plain->positions[VRRIG_BONE_HIPS];
        expected.y = bone_at(plain, sunken, frame, VRRIG_BONE_HIPS).y;
        ASSERT_V3_NEAR(bone_at(plain, result, frame, VRRIG_BONE_HIPS), expected, 0.002);
    }
}

TEST(a_capture_that_dips_under_its_floor_is_lifted)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const vrrig_clip *clip = plain_performance();
    vrrig_clip *dipping = copy_of(clip);
    vrrigi_clip_pose(dipping, 3)->position[1] -= 0.15f;
    const vrrig_clip *result = retarget(plain, dipping, plain, NULL);
    ASSERT_V3_NEAR(bone_at(plain, result, 3, VRRIG_BONE_HEAD), bone_at(plain, clip, 3, VRRIG_BONE_HEAD), 0.002);
    ASSERT_V3_NEAR(bone_at(plain, result, 3, VRRIG_BONE_LEFT_TOES), bone_at(plain, clip, 3, VRRIG_BONE_LEFT_TOES),
                   0.002);
}

TEST(a_wrist_that_bends_one_joint_below_the_hand_is_read)
{
    // The middle finger is moved to the wrist and out of the humanoid map, which makes it CMU's "FingerBase".
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    vrrig_transform *rest = rest_pose_of(plain);
    int32_t humanoid[VRRIG_BONE_COUNT];
    memcpy(humanoid, plain->humanoid, sizeof humanoid);
    for (vrrig_bone bone = VRRIG_BONE_LEFT_THUMB_METACARPAL; bone <= VRRIG_BONE_LEFT_LITTLE_DISTAL; bone++)
        humanoid[bone] = VRRIG_NONE;
    v3_store(rest[VRRIG_BONE_LEFT_MIDDLE_PROXIMAL].position, V3_ZERO);
    vrrig_skeleton *source;
    vrrig_skeleton_desc shape = vrrigi_skeleton_describe(plain);
    shape.rest = rest;
    shape.humanoid = humanoid;
    ASSERT_OK(vrrigi_skeleton_create(&job, &shape, &source));

    vrrig_clip *clip;
    const double time = 0;
    turn_both_sides(rest, VRRIG_BONE_LEFT_MIDDLE_PROXIMAL, V3_Z, 40);
    ASSERT_OK(vrrigi_clip_create(
        &job, &(vrrig_clip_desc){sizeof(vrrig_clip_desc), plain->joint_count, 1, 0, &time, rest}, &clip));
    const vrrig_transform *pose = retarget(source, clip, plain, NULL)->poses;
    ASSERT_QUAT_NEAR(quat_load(pose[VRRIG_BONE_LEFT_HAND].rotation), quat_about(V3_Z, RADIANS(40)), RADIANS(2));
    ASSERT_QUAT_NEAR(quat_load(pose[VRRIG_BONE_RIGHT_HAND].rotation), QUAT_IDENTITY, RADIANS(2));
}

TEST(fingers_come_along)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    vrrig_clip *clip = copy_of(plain_performance());
    turn_both_sides(vrrigi_clip_pose(clip, 9), VRRIG_BONE_LEFT_INDEX_PROXIMAL, V3_Z, -70);
    const disguise d = disguise_make(plain, (disguise_options){.random_axes = true});
    ASSERT_V3_NEAR(bone_at(d.skeleton, retarget(plain, clip, d.skeleton, NULL), 9, VRRIG_BONE_RIGHT_INDEX_DISTAL),
                   bone_at(plain, clip, 9, VRRIG_BONE_RIGHT_INDEX_DISTAL), 0.002);
}

TEST(error_figures_measure_what_they_say)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const vrrig_clip *truth = plain_performance();
    const float minutes = (float)truth->times[truth->frame_count - 1] / 60;
    vrrig_motion_errors errors = compare(plain, truth, truth);
    ASSERT_BELOW(errors.joints + errors.rotation + errors.velocity + errors.pops, 1e-4);
    ASSERT_NEAR(errors.jitter, 1, 1e-3);

    // A drift of 10 cm a second moves every joint alike, slides the feet, and is perfectly smooth.
    vrrig_clip *clip = copy_of(truth);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++)
        vrrigi_clip_pose(clip, frame)->position[0] += 0.1f * (float)clip->times[frame];
    errors = compare(plain, truth, clip);
    ASSERT_NEAR(errors.joints, 0.1 * 30 * minutes, 1e-3);
    ASSERT_NEAR(errors.upper, errors.lower, 1e-4);
    ASSERT_NEAR(errors.velocity, 0.1, 1e-3);
    ASSERT_NEAR(errors.slide, 0.1, 5e-3);
    ASSERT_BELOW(errors.rotation + errors.pops, 1e-4);

    // One bad frame disturbs three steps.
    clip = copy_of(truth);
    vrrigi_clip_pose(clip, 50)->position[2] += 0.2f;
    errors = compare(plain, truth, clip);
    ASSERT_NEAR(errors.pops, 3 / minutes, 1e-3);
    ASSERT_ABOVE(errors.jitter, 1.1);

    // Two of the 21 joints, and two of the three that aim, are 30 degrees off.
    clip = copy_of(truth);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++)
        turn_both_sides(vrrigi_clip_pose(clip, frame), VRRIG_BONE_LEFT_HAND, V3_Y, 30);
    errors = compare(plain, truth, clip);
    ASSERT_NEAR(errors.rotation, RADIANS(30) * 2 / 21, 1e-4);
    ASSERT_NEAR(errors.aim, RADIANS(20), 1e-4);
    ASSERT_BELOW(errors.hands + errors.elbows, 1e-5);
}

typedef struct inputs {
    const vrrig_skeleton *source, *target;
    const vrrig_clip *clip;
} inputs;

static vrrig_result retarget_and_compare(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    (void)progress, (void)user;
    const inputs *in = argument;
    vrrig_clip *clip;
    vrrig_motion_errors errors;
    VRRIGI_TRY(vrrig_clip_retarget(own, in->source, in->clip, in->target, NULL, &clip, &error));
    const vrrig_result result = vrrig_clip_compare(own, in->target, clip, clip, &errors, sizeof errors, &error);
    vrrig_clip_destroy(clip);
    return result;
}

TEST(refuses_bad_input_and_survives_failed_allocations)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    const vrrig_clip *clip = plain_performance();
    const disguise d = disguise_make(plain, (disguise_options){.bone_aligned = true});
    vrrig_clip *out = NULL;
    vrrig_motion_errors errors;
    ASSERT_FAILS(vrrig_clip_retarget(context, d.skeleton, clip, plain, NULL, &out, &error), VRRIG_ERROR_ARGUMENT,
                 "the clip has");
    ASSERT_FAILS(vrrig_clip_retarget(context, plain, clip, d.skeleton, NULL, &out, &error), VRRIG_ERROR_UNSUITABLE,
                 "the target: ");
    assert_null(out);
    inputs in = {d.skeleton, plain, disguise_clip(&d, clip)};
    ASSERT_FAILS(vrrig_clip_compare(context, plain, clip, in.clip, &errors, sizeof errors, &error),
                 VRRIG_ERROR_ARGUMENT, "the truth has");
    test_fail_allocations(retarget_and_compare, &in, 1);
}

RUN_TESTS(CASE(a_motion_survives_any_disguise_on_either_side),
          CASE(a_rest_pose_that_is_no_pose_is_made_up_for_by_the_motion), CASE(feet_stay_planted_on_other_proportions),
          CASE(finds_the_floor_and_can_stay_in_place), CASE(a_capture_that_dips_under_its_floor_is_lifted),
          CASE(a_wrist_that_bends_one_joint_below_the_hand_is_read), CASE(fingers_come_along),
          CASE(error_figures_measure_what_they_say), CASE(refuses_bad_input_and_survives_failed_allocations))
