// A small game that is made of the recipes in docs/engines.md. test_docs.py compiles them after it.
#include <vrrig/vrrig.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STEP (1 / 60.0f)
#define JOINTS 128
#define CHECK(condition) check(condition, __LINE__)

void travel(vrrig_frame_desc *frame, const vrrig_transform *origin, vrrig_support support, const float velocity[3],
            float turn);
void find_ground(vrrig_frame_desc *frame, const vrrig_solver_status *status,
                 int (*raycast)(const vrrig_probe *, vrrig_hit *));
void animate_legs(vrrig_frame_desc *frame, const vrrig_transform *walk_cycle);
void hold(vrrig_frame_desc *frame, int side, int is_gripping);
vrrig_result wear_as_it_is(vrrig_context *context, const vrrig_skeleton *avatar, vrrig_solver **out,
                           vrrig_error *error);
void hide_head(vrrig_frame_desc *frame, const vrrig_skeleton *skeleton, vrrig_transform *pose);
vrrig_result wear(vrrig_context *context, const vrrig_skeleton *avatar, vrrig_solver **solver, vrrig_error *error);
vrrig_result pack(const vrrig_packer *packer, const vrrig_transform *pose, uint32_t joint_count,
                  const vrrig_solver_status *status, double now, uint8_t *packet, uint64_t *size, vrrig_error *error);
vrrig_result show(vrrig_remote *remote, double now, vrrig_transform *pose, uint32_t joint_count,
                  vrrig_remote_status *status, vrrig_error *error);

static struct {
    vrrig_error error;
    vrrig_context *context;
    vrrig_skeleton *avatar;
    vrrig_solver *solver;
    vrrig_tracker standing[VRRIG_ROLE_COUNT], trackers[VRRIG_ROLE_COUNT];
    vrrig_transform origin, pose[JOINTS];
    vrrig_frame_desc frame;
    vrrig_solver_status status;
} game;

static void check(int holds, int line)
{
    if (holds)
        return;
    fprintf(stderr, "line %d: %s\n", line, game.error.message);
    exit(1);
}

static float ramp(float z)
{
    return 0.3f * z;
}

static int cast_at_ramp(const vrrig_probe *ray, vrrig_hit *hit)
{
    *hit = (vrrig_hit){{ray->origin[0], ramp(ray->origin[2]), ray->origin[2]}, {0, 1, -0.3f}};
    return ray->origin[1] - hit->point[1] < ray->length;
}

// Returns how often the left foot landed.
static int play(vrrig_support support, float speed, int frames)
{
    const float velocity[3] = {0, ramp(speed), speed};
    int landings = 0;
    while (frames-- > 0) {
        memcpy(game.trackers, game.standing, sizeof game.trackers);
        for (int axis = 0; axis < 3; axis++) {
            game.origin.position[axis] += STEP * velocity[axis];
            for (int role = 0; role < VRRIG_ROLE_COUNT; role++)
                game.trackers[role].position[axis] += game.origin.position[axis];
        }
        travel(&game.frame, &game.origin, support, velocity, 0);
        find_ground(&game.frame, &game.status, cast_at_ramp);
        CHECK(!vrrig_solver_step(game.solver, &game.frame, game.pose, JOINTS, &game.error));
        CHECK(!vrrig_solver_get_status(game.solver, &game.status, sizeof game.status, &game.error));
        landings += (game.status.feet[0].flags & VRRIG_FOOT_LANDED) != 0;
    }
    return landings;
}

static float left_sole_over_ramp(void)
{
    return game.status.feet[0].position[1] - ramp(game.status.feet[0].position[2]);
}

static float left_wrist_z(void)
{
    vrrig_matrix joints[JOINTS];
    const uint32_t count = vrrig_skeleton_joint_count(game.avatar);
    CHECK(!vrrig_skeleton_get_matrices(game.avatar, game.pose, joints, count, &game.error));
    return game.status.root.position[2] + game.status.root.scale[2] * joints[VRRIG_BONE_LEFT_HAND].m[14];
}

static void get_about(void)
{
    CHECK(play(VRRIG_SUPPORT_GROUND, 1.2f, 180) >= 2);
    play(VRRIG_SUPPORT_GROUND, 0, 120);
    CHECK(fabsf(left_sole_over_ramp()) < 0.02f);
    play(VRRIG_SUPPORT_AIR, 0, 30);
    CHECK(left_sole_over_ramp() > 0.1f);
    play(VRRIG_SUPPORT_CLIMB, 0, 30);
    CHECK(left_sole_over_ramp() > 0.1f);
    play(VRRIG_SUPPORT_SEAT, 0, 30);
    CHECK(game.status.posture == VRRIG_POSTURE_SITTING);
    play(VRRIG_SUPPORT_GROUND, 0, 180);

    const float held = left_wrist_z();
    hold(&game.frame, 0, 1);
    play(VRRIG_SUPPORT_GROUND, 0, 15);
    play(VRRIG_SUPPORT_GROUND, -0.5f, 30);
    CHECK(fabsf(left_wrist_z() - held) < 0.01f);
    hold(&game.frame, 0, 0);
    play(VRRIG_SUPPORT_GROUND, 0, 120);
    CHECK(fabsf(left_wrist_z() - held) > 0.2f);
}

static void be_seen(void)
{
    vrrig_packer *packer;
    vrrig_remote *remote;
    vrrig_remote_status seen;
    vrrig_transform pose[JOINTS];
    uint8_t packet[VRRIG_MAX_PACKET_SIZE];
    uint64_t size;
    CHECK(!vrrig_packer_create(game.context, game.avatar, &packer, &game.error));
    CHECK(!vrrig_remote_create(game.context, game.avatar, NULL, &remote, &game.error));
    CHECK(
        !pack(packer, game.pose, vrrig_skeleton_joint_count(game.avatar), &game.status, 5, packet, &size, &game.error));
    CHECK(!vrrig_remote_receive(remote, packet, size, 99, &game.error));
    CHECK(!show(remote, 99, pose, JOINTS, &seen, &game.error));
    CHECK(seen.has_pose && fabsf(seen.root.position[2] - game.origin.position[2]) < 0.2f);
}

static void dress(void)
{
    vrrig_transform cycle[JOINTS];
    CHECK(!vrrig_skeleton_get_rest(game.avatar, cycle, JOINTS, &game.error));
    animate_legs(&game.frame, cycle);
    CHECK(play(VRRIG_SUPPORT_GROUND, 1, 90) == 0 && fabsf(left_sole_over_ramp()) < 0.04f);
    game.frame.weights[VRRIG_REGION_LEFT_LEG] = game.frame.weights[VRRIG_REGION_RIGHT_LEG] = 1;
    hide_head(&game.frame, game.avatar, game.pose);
    play(VRRIG_SUPPORT_GROUND, 0, 180);
    CHECK(game.pose[VRRIG_BONE_HEAD].scale[1] < 0.01f);
    game.frame.animation = NULL;

    vrrig_mannequin_desc mouse;
    vrrig_mannequin_desc_init(&mouse, sizeof mouse);
    mouse.height /= 10;
    CHECK(!vrrig_mannequin_create(game.context, &mouse, NULL, &game.avatar, NULL, &game.error));
    const float foot = game.status.feet[0].position[2];
    CHECK(!wear(game.context, game.avatar, &game.solver, &game.error));
    play(VRRIG_SUPPORT_GROUND, 0, 1);
    CHECK(fabsf(game.status.feet[0].position[2] - foot) < 0.01f);
    CHECK(!wear_as_it_is(game.context, game.avatar, &game.solver, &game.error));
    play(VRRIG_SUPPORT_GROUND, 0, 1);
    CHECK(fabsf(game.status.camera.position[1] - game.origin.position[1] - 0.164f) < 0.01f);
}

int main(void)
{
    vrrig_recording *recording;
    CHECK(!vrrig_context_create(NULL, &game.context, &game.error));
    CHECK(!vrrig_mannequin_create(game.context, NULL, NULL, &game.avatar, NULL, &game.error));
    CHECK(!vrrig_mannequin_perform(game.context, NULL, NULL, NULL, &recording, NULL, &game.error));
    CHECK(!vrrig_recording_get_frame(recording, 0, game.standing, VRRIG_ROLE_COUNT, &game.error));
    CHECK(!vrrig_solver_create(game.context, game.avatar, NULL, &game.solver, &game.error));
    vrrig_frame_desc_init(&game.frame, sizeof game.frame);
    game.frame.trackers = game.trackers;
    game.frame.delta_time = STEP;
    game.origin = game.frame.stage;
    get_about();
    be_seen();
    dress();
    return 0;
}
