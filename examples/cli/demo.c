// The whole pipeline on generated input: a bare mannequin is rigged, given twist joints and driven from trackers.
#include "arguments.h"
#include "commands.h"
#include "demo_doll.h"
#include "draw/sheet.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#define mkdir(path, permissions) _mkdir(path)
#endif

#define ARM_DEGREES 42.0f // below the horizontal: the A-pose in which most characters come

typedef struct demo {
    const char *folder;
    vrrig_mesh *mesh;
    vrrig_recording *trackers, *calibration;
    figure bare, classic, avatar; // the avatar is the classic rig with twist joints
    vrrig_clip *clip;             // in the avatar's own units
    float scale;                  // from those to the trackers' space
    figure fitted;                // the avatar and its clip as the written file has them
    vrrig_clip *fitted_clip;
} demo;

// Lists the file, and gives its path.
static const char *output(cli *c, const demo *d, const char *name, const char *content)
{
    const size_t size = strlen(d->folder) + strlen(name) + 2;
    char *path = CLI_ARRAY(c, char, size);
    snprintf(path, size, "%s/%s", d->folder, name);
    printf("%s%*s%s\n", path, 18 - (int)strlen(name), "", content);
    return path;
}

static vrrig_result generate(cli *c, demo *d, uint32_t detail, uint32_t roles)
{
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    body.detail = detail;
    body.arm_angle = glm_rad(ARM_DEGREES);
    body.leg_angle = 0.04f;
    CLI_TRY(vrrig_mannequin_create(c->context, &body, &d->mesh, NULL, NULL, &c->error));
    CLI_KEEP(c, vrrig_mesh_destroy, d->mesh);

    vrrig_performance_desc act;
    vrrig_performance_desc_init(&act, sizeof act);
    act.roles = roles;
    CLI_TRY(vrrig_mannequin_perform(c->context, &body, &act, NULL, &d->trackers, &d->calibration, &c->error));
    CLI_KEEP(c, vrrig_recording_destroy, d->trackers);
    CLI_KEEP(c, vrrig_recording_destroy, d->calibration);
    return figure_init(c, &d->bare, d->mesh, NULL, NULL, VRRIG_SKINNING_LINEAR);
}

// Rigging adds twist joints unless told not to. Here they come in a second step, to keep the classic rig to compare.
static vrrig_result rig(cli *c, demo *d)
{
    vrrig_rig_desc desc;
    vrrig_rig_desc_init(&desc, sizeof desc);
    desc.twist_joints = 0;
    desc.progress = cli_progress;
    desc.progress_user = c;
    vrrig_rig *found;
    CLI_TRY(vrrig_rig_create(c->context, d->mesh, &desc, &found, &c->error));
    CLI_KEEP(c, vrrig_rig_destroy, found);
    CLI_TRY(figure_init(c, &d->classic, d->mesh, vrrig_rig_skeleton(found), vrrig_rig_weights(found),
                        VRRIG_SKINNING_LINEAR));

    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    CLI_TRY(vrrig_twist_add(c->context, d->mesh, d->classic.skeleton, d->classic.weights, NULL, &skeleton, &weights,
                            &c->error));
    CLI_KEEP(c, vrrig_skeleton_destroy, skeleton);
    CLI_KEEP(c, vrrig_weights_destroy, weights);
    return figure_init(c, &d->avatar, d->mesh, skeleton, weights, VRRIG_SKINNING_LINEAR);
}

static vrrig_result track(cli *c, demo *d)
{
    vrrig_solver *solver;
    CLI_TRY(vrrig_solver_create(c->context, d->avatar.skeleton, NULL, &solver, &c->error));
    CLI_KEEP(c, vrrig_solver_destroy, solver);

    vrrig_tracker t_pose[VRRIG_ROLE_COUNT];
    CLI_TRY(vrrig_recording_get_frame(d->calibration, 0, t_pose, VRRIG_ROLE_COUNT, &c->error));
    vrrig_calibration_desc calibration;
    vrrig_calibration_desc_init(&calibration, sizeof calibration);
    calibration.trackers = t_pose;
    CLI_TRY(vrrig_solver_calibrate(solver, &calibration, &c->error));
    const vrrig_track_desc watched = {sizeof watched, 0, cli_progress, c};
    CLI_TRY(vrrig_solver_track(solver, d->trackers, &watched, &d->clip, &c->error));
    CLI_KEEP(c, vrrig_clip_destroy, d->clip);

    vrrig_solver_status status;
    CLI_TRY(vrrig_solver_get_status(solver, &status, sizeof status, &c->error));
    d->scale = status.scale;
    return VRRIG_OK;
}

// Closes the fingers round the controllers, as a game would from its grip buttons.
static vrrig_result close_hands(cli *c, demo *d)
{
    static const float curls[VRRIG_FINGER_COUNT] = {0.3f, 0.5f, 0.62f, 0.66f, 0.7f};
    vrrig_hands *hands;
    CLI_TRY(vrrig_hands_create(c->context, d->avatar.skeleton, &hands, &c->error));
    CLI_KEEP(c, vrrig_hands_destroy, hands);

    const uint32_t joint_count = d->avatar.joint_count, frame_count = vrrig_clip_frame_count(d->clip);
    double *times = CLI_ARRAY(c, double, frame_count);
    vrrig_transform *poses = CLI_ARRAY(c, vrrig_transform, (size_t)frame_count * joint_count);
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        vrrig_transform *pose = poses + (size_t)frame * joint_count;
        times[frame] = vrrig_clip_frame_time(d->clip, frame);
        CLI_TRY(vrrig_clip_get_frame(d->clip, frame, pose, joint_count, &c->error));
        for (vrrig_role hand = VRRIG_ROLE_LEFT_HAND; hand <= VRRIG_ROLE_RIGHT_HAND; hand++)
            CLI_TRY(vrrig_hands_curl(hands, hand, curls, NULL, pose, joint_count, &c->error));
    }

    vrrig_clip_desc desc;
    vrrig_clip_desc_init(&desc, sizeof desc);
    desc.joint_count = joint_count;
    desc.frame_count = frame_count;
    desc.times = times;
    desc.poses = poses;
    CLI_TRY(vrrig_clip_create(c->context, &desc, &d->clip, &c->error));
    CLI_KEEP(c, vrrig_clip_destroy, d->clip);
    return VRRIG_OK;
}

static vrrig_result save_files(cli *c, demo *d)
{
    vrrig_model *model;
    CLI_TRY(vrrig_model_create(c->context, d->mesh, &model, &c->error));
    CLI_KEEP(c, vrrig_model_destroy, model);
    CLI_TRY(vrrig_model_save(model, output(c, d, "mannequin.glb", "the bare mesh"), NULL, &c->error));
    CLI_TRY(
        vrrig_recording_save(c->context, d->trackers, output(c, d, "trackers.csv", "the player's motion"), &c->error));
    CLI_TRY(vrrig_recording_save(c->context, d->calibration, output(c, d, "calibration.csv", "the player's T-pose"),
                                 &c->error));

    CLI_TRY(vrrig_model_set_rig(model, d->avatar.skeleton, d->avatar.weights, NULL, &c->error));
    CLI_TRY(vrrig_model_add_clip(model, d->clip, "tracked", &c->error));
    CLI_TRY(vrrig_model_scale(model, d->scale, &c->error));
    CLI_TRY(vrrig_model_save(model, output(c, d, "avatar.glb", "the mesh, rigged and animated"), NULL, &c->error));

    CLI_TRY(vrrig_model_extract_clip(model, 0, &d->fitted_clip, &c->error));
    CLI_KEEP(c, vrrig_clip_destroy, d->fitted_clip);
    return figure_init(c, &d->fitted, vrrig_model_mesh(model), vrrig_model_skeleton(model), vrrig_model_weights(model),
                       VRRIG_SKINNING_LINEAR);
}

static panel moment(demo *d, double time, float yaw, const char *caption)
{
    panel shown = {.body = &d->fitted,
                   .pose = {.clip = d->fitted_clip, .time = time},
                   .trackers = d->trackers,
                   .yaw = yaw,
                   .pitch = 9};
    snprintf(shown.caption, sizeof shown.caption, "%s", caption);
    return shown;
}

static vrrig_result draw_motion(cli *c, demo *d)
{
    const panel panels[] = {
        moment(d, 0, 20, "stands"),     moment(d, 1.8, -15, "waves"),     moment(d, 4.75, 60, "walks"),
        moment(d, 7.7, 55, "crouches"), moment(d, 9.3, 25, "palms down"), moment(d, 9.95, 25, "palms up"),
    };
    const sheet layout = {panels, CLI_COUNT_OF(panels), CLI_COUNT_OF(panels), 280, 460};
    return sheet_save(c, &layout, output(c, d, "motion.png", "moments of the animation"));
}

// The experiment of Sierra Picon, Rocha and Sarmiento: the same roll of the wrist on both rigs, shaded and in
// wireframe.
static vrrig_result draw_twist(cli *c, demo *d)
{
    enum {
        COLUMNS = 4,
        ROWS = 2
    };
    const int32_t wrist = vrrig_skeleton_find_bone(d->classic.skeleton, VRRIG_BONE_LEFT_HAND);
    const int32_t shoulder = vrrig_skeleton_find_bone(d->classic.skeleton, VRRIG_BONE_LEFT_UPPER_ARM);
    const figure_turn turns[][2] = {{{shoulder, TURN_Z, ARM_DEGREES}, {wrist, TURN_ROLL, -90}},
                                    {{shoulder, TURN_Z, ARM_DEGREES}, {wrist, TURN_ROLL, -170}}};
    panel panels[ROWS * COLUMNS];
    for (uint32_t i = 0; i < ROWS * COLUMNS; i++) {
        const bool twist = i / COLUMNS == 1;
        const figure_turn *turn = turns[i % COLUMNS / 2];
        panels[i] = (panel){.body = twist ? &d->avatar : &d->classic,
                            .pose = {.turns = turn, .turn_count = 2},
                            .style = {.wire = i % 2 == 1},
                            .pitch = 25,
                            .span = 0.14f,
                            .focus = wrist};
        snprintf(panels[i].caption, sizeof panels[i].caption, "%s, %g degrees", twist ? "twist joint" : "classic rig",
                 -turn[1].degrees);
    }
    const sheet layout = {panels, ROWS * COLUMNS, COLUMNS, 480, 280};
    return sheet_save(c, &layout, output(c, d, "twist.png", "a wrist's roll without and with a twist joint"));
}

vrrig_result cli_demo(cli *c)
{
    static const uint32_t role_sets[] = {VRRIG_THREE_TRACKERS, VRRIG_SIX_TRACKERS};
    demo d = {.folder = "demo"};
    uint32_t trackers = 0, detail = 2;
    const cli_argument arguments[] = {
        {"-o DIR", "the folder to write into (default: demo)", .text = &d.folder},
        {"--trackers 3|6", "headset and controllers, or hips and feet too", .choice = &trackers},
        {"--detail 0|1|2|3", "from 2,100 to 134,000 vertices (default 2)", .choice = &detail},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    if (mkdir(d.folder, 0777) != 0 && errno != EEXIST)
        return CLI_FAIL(c, VRRIG_ERROR_FILE, "cannot make the folder %s: %s", d.folder, strerror(errno));

    CLI_TRY(generate(c, &d, detail, role_sets[trackers]));
    CLI_TRY(rig(c, &d));
    CLI_TRY(track(c, &d));
    CLI_TRY(close_hands(c, &d));
    CLI_TRY(save_files(c, &d));
    const char *doll = output(c, &d, "doll.glb", "a dressed doll, rigged, and walking with its hair swinging");
    CLI_TRY(demo_doll(c, detail, doll, output(c, &d, "overview.png", "each stage of that")));
    CLI_TRY(draw_motion(c, &d));
    return draw_twist(c, &d);
}
