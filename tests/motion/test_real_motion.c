// The T-pose and retargeting on real rigs and real exporters' files.
#include <stdio.h>

#include "support/disguise.h"

static const char *const characters[] = {"arnaud",
                                         "big-buck-bunny",
                                         "cool-loops",
                                         "kaykit-barbarian",
                                         "kenney-character",
                                         "makehuman-child",
                                         "makehuman-male",
                                         "male-base-mesh",
                                         "mannequin-male",
                                         "mannequiny",
                                         "quaternius-casual-woman",
                                         "rigged-figure",
                                         "rocketbox-male-01",
                                         "sintel",
                                         "ubiq-robot",
                                         "valid-female"};

static const char *const motions[] = {"accad_run",
                                      "cmu_character_creator_07_12",
                                      "cmu_max_jumping_jacks",
                                      "cmu_metres_131_01",
                                      "cmu_motionbuilder_08_05",
                                      "fair_zup_dab",
                                      "makehuman_tpose",
                                      "rokoko_dance",
                                      "xsens_stand"};

static const char *path_of(const char *folder, const char *name, const char *extension)
{
    char path[128];
    snprintf(path, sizeof path, "%s/%s.%s", folder, name, extension);
    return test_data_path(path);
}

static const vrrig_skeleton *load_character(const char *name)
{
    vrrig_model *model;
    ASSERT_OK(vrrig_model_load(context, path_of("characters", name, "glb"), NULL, &model, &error));
    vrrig_skeleton *skeleton = vrrigi_retain(vrrig_model_skeleton(model));
    vrrig_model_destroy(model);
    return test_keep(skeleton);
}

static v3 bone_span(const vrrig_skeleton *skeleton, const vrrig_transform *pose, vrrig_bone from, vrrig_bone to)
{
    return v3_sub(bone_frame(skeleton, pose, to).position, bone_frame(skeleton, pose, from).position);
}

// Arms must point as the source's do. Legs and trunk may differ a little, since they keep the target's proportions.
static void assert_follows(const char *name, const vrrig_skeleton *source, const vrrig_clip *clip,
                           const vrrig_skeleton *target)
{
    static const struct {
        vrrig_bone from, to;
        float degrees;
    } spans[] = {{VRRIG_BONE_LEFT_UPPER_ARM, VRRIG_BONE_LEFT_LOWER_ARM, 2},
                 {VRRIG_BONE_RIGHT_LOWER_ARM, VRRIG_BONE_RIGHT_HAND, 2},
                 {VRRIG_BONE_LEFT_UPPER_LEG, VRRIG_BONE_LEFT_FOOT, 15},
                 {VRRIG_BONE_HIPS, VRRIG_BONE_HEAD, 20}};
    vrrig_clip *result;
    ASSERT_OK(vrrig_clip_retarget(context, source, clip, target, NULL, &result, &error));
    test_keep(result);
    float lowest = INFINITY;
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        const vrrig_transform *theirs = vrrigi_clip_pose(clip, frame), *ours = vrrigi_clip_pose(result, frame);
        for (size_t i = 0; i < VRRIGI_COUNT_OF(spans); i++) {
            const float angle = v3_angle(bone_span(source, theirs, spans[i].from, spans[i].to),
                                         bone_span(target, ours, spans[i].from, spans[i].to));
            ASSERT(angle < RADIANS(spans[i].degrees), "%s, frame %u: %s is %.1f degrees off", name, frame,
                   vrrig_bone_name(spans[i].from), (double)(angle / RADIANS(1)));
        }
        lowest = f_min(lowest, bone_frame(target, ours, VRRIG_BONE_LEFT_FOOT).position.y);
    }
    vrrigi_t_pose t;
    ASSERT_OK(vrrigi_t_pose_init(&t, target, &error));
    ASSERT(fabsf(lowest - t.ankle_height) < 0.06f * t.leg_length, "%s: the ankle comes down to %g, not %g", name,
           (double)lowest, (double)t.ankle_height);
}

static vrrig_clip *load_motion(const char *name, vrrig_skeleton **skeleton)
{
    vrrig_clip *clip;
    ASSERT_OK(vrrig_bvh_load(context, path_of("motion/files", name, "bvh"), NULL, skeleton, &clip, &error));
    test_keep(*skeleton);
    return test_keep(clip);
}

TEST(every_exporters_file_moves_the_mannequin)
{
    for (size_t i = 0; i < VRRIGI_COUNT_OF(motions); i++) {
        vrrig_skeleton *source;
        const vrrig_clip *clip = load_motion(motions[i], &source);
        assert_follows(motions[i], source, clip, plain_skeleton(NULL));
    }
}

TEST(every_kind_of_rig_runs)
{
    vrrig_skeleton *source;
    const vrrig_clip *clip = load_motion("accad_run", &source);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(characters); i++)
        assert_follows(characters[i], source, clip, load_character(characters[i]));
}

TEST(roles_are_found_on_every_performer)
{
    for (size_t i = 0; i < VRRIGI_COUNT_OF(motions); i++) {
        vrrig_skeleton *source;
        vrrig_recording *recording, *t_pose;
        const vrrig_clip *clip = load_motion(motions[i], &source);
        const vrrig_simulate_desc desc = {sizeof desc, (1 << VRRIG_ROLE_COUNT) - 1, .frame_rate = 1};
        ASSERT_OK(vrrig_clip_simulate(context, source, clip, &desc, &recording, &t_pose, &error));
        test_keep(recording);
        test_keep(t_pose);

        vrrig_tracker worn[VRRIG_ROLE_COUNT];
        ASSERT_OK(vrrig_recording_get_frame(t_pose, 0, worn, VRRIG_ROLE_COUNT, &error));
        const vrrig_tracker known[VRRIG_ROLE_COUNT] = {worn[0], worn[1], worn[2]};
        for (vrrig_role role = VRRIG_ROLE_HIPS, found; role < VRRIG_ROLE_COUNT; role++) {
            ASSERT(vrrig_roles_assign(known, &worn[role], 1, &found, &error) == VRRIG_OK, "%s: %s", motions[i],
                   error.message);
            ASSERT(found == role, "%s: %s is taken for %s", motions[i], vrrig_role_name(role), vrrig_role_name(found));
        }
    }
}

RUN_TESTS(CASE(roles_are_found_on_every_performer), CASE(every_exporters_file_moves_the_mannequin),
          CASE(every_kind_of_rig_runs))
