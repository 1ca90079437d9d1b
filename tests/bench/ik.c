#include "bench.h"

#include "ik/frame.h"

#define GOAL_SETS 256

typedef struct scene {
    vrrig_context *context;
    vrrig_skeleton *skeleton;
    vrrig_clip *clip;
    vrrig_ik *ik;
    vrrig_hands *hands;
    uint32_t joint_count;
    vrrig_transform *pose;
    vrrig_ik_goal goals[GOAL_SETS][3]; // left hand, right hand and head, through the mannequin's performance
    vrrig_error error;
} scene;

static void reach_with_limb(void *argument)
{
    scene *s = argument;
    for (int i = 0; i < GOAL_SETS; i++) {
        vrrig_ik_goal goal = s->goals[i][1];
        goal.root = VRRIG_BONE_RIGHT_UPPER_ARM;
        bench_check(vrrig_limb_solve(s->skeleton, NULL, &goal, s->pose, s->joint_count, &s->error), &s->error);
    }
}

static void reach_with_tree(void *argument)
{
    scene *s = argument;
    for (int i = 0; i < GOAL_SETS; i++)
        bench_check(vrrig_ik_solve(s->ik, s->goals[i], 3, s->pose, s->joint_count, NULL, &s->error), &s->error);
}

static void curl_fingers(void *argument)
{
    scene *s = argument;
    const float curls[VRRIG_FINGER_COUNT] = {0.2f, 0.4f, 0.6f, 0.8f, 1};
    for (int i = 0; i < GOAL_SETS; i++)
        bench_check(vrrig_hands_curl(s->hands, VRRIG_ROLE_LEFT_HAND, curls, NULL, s->pose, s->joint_count, &s->error),
                    &s->error);
}

static void retarget(void *argument)
{
    scene *s = argument;
    vrrig_clip *clip;
    bench_check(vrrig_clip_retarget(s->context, s->skeleton, s->clip, s->skeleton, NULL, &clip, &s->error), &s->error);
    vrrig_clip_destroy(clip);
}

static void take_goals(scene *s)
{
    const vrrig_bone ends[] = {VRRIG_BONE_LEFT_HAND, VRRIG_BONE_RIGHT_HAND, VRRIG_BONE_HEAD};
    for (uint32_t i = 0; i < GOAL_SETS; i++) {
        bench_check(vrrig_clip_get_frame(s->clip, i, s->pose, s->joint_count, &s->error), &s->error);
        v3_store(s->pose[VRRIG_BONE_HIPS].position, V3_ZERO);
        for (int e = 0; e < 3; e++) {
            const vrrigi_frame end = vrrigi_frame_of(s->skeleton, s->pose, (int32_t)ends[e], VRRIG_NONE);
            s->goals[i][e] = (vrrig_ik_goal){ends[e], VRRIG_BONE_HIPS, .position_weight = 1, .rotation_weight = 1};
            v3_store(s->goals[i][e].position, end.position);
            quat_store(s->goals[i][e].rotation, end.rotation);
        }
    }
}

static void create_solver(scene *s)
{
    vrrig_ik_limit limits[VRRIG_BONE_HEAD + 3] = {{VRRIG_BONE_LEFT_LOWER_ARM, {0, -1, 0}, .max_twist = RADIANS(150)},
                                                  {VRRIG_BONE_RIGHT_LOWER_ARM, {0, 1, 0}, .max_twist = RADIANS(150)}};
    for (vrrig_bone bone = VRRIG_BONE_HIPS; bone <= VRRIG_BONE_HEAD; bone++)
        limits[2 + bone] = (vrrig_ik_limit){bone, {0, 1, 0}, .swing = 0.6f, .min_twist = -0.5f, .max_twist = 0.5f};
    vrrig_ik_desc desc;
    vrrig_ik_desc_init(&desc, sizeof desc);
    desc.limits = limits;
    desc.limit_count = VRRIGI_COUNT_OF(limits);
    bench_check(vrrig_ik_create(s->context, s->skeleton, &desc, &s->ik, &s->error), &s->error);
}

void bench_ik(vrrig_context *context)
{
    vrrig_transform pose[128];
    scene s = {.context = context, .pose = pose};
    bench_check(vrrig_mannequin_create(context, NULL, NULL, &s.skeleton, NULL, &s.error), &s.error);
    bench_check(vrrig_mannequin_perform(context, NULL, NULL, &s.clip, NULL, NULL, &s.error), &s.error);
    bench_check(vrrig_hands_create(context, s.skeleton, &s.hands, &s.error), &s.error);
    s.joint_count = u32_min(vrrig_skeleton_joint_count(s.skeleton), VRRIGI_COUNT_OF(pose));
    create_solver(&s);
    take_goals(&s);

    const char *baseline = "memcpy of 1 MB";
    const double copy = bench_memcpy(1 << 20);
    bench_report("two-bone limb", bench_time(reach_with_limb, &s) / GOAL_SETS, baseline, copy);
    bench_report("FABRIK tree, head and hands", bench_time(reach_with_tree, &s) / GOAL_SETS, baseline, copy);
    bench_report("fingers of one hand", bench_time(curl_fingers, &s) / GOAL_SETS, baseline, copy);
    bench_report("retargeting, one frame", bench_time(retarget, &s) / vrrig_clip_frame_count(s.clip), baseline, copy);
    vrrig_hands_destroy(s.hands);
    vrrig_ik_destroy(s.ik);
    vrrig_clip_destroy(s.clip);
    vrrig_skeleton_destroy(s.skeleton);
}
