#include "demo_doll.h"

#include "draw/sheet.h"

#define FRAME_RATE 60
#define WAVE_TIME 1.8    // seconds into the mannequin's performance, like the next
#define WALK_START 3.5f  // from which the player pushes the stick
#define STICK_SPEED 1.3f // metres a second

enum {
    FRAME_COUNT = 6 * FRAME_RATE
};

typedef struct doll {
    vrrig_mannequin_desc shape;
    vrrig_model *model;
    vrrig_clip *walk;
    double stride_time; // when the right foot last landed
    figure body;
} doll;

static vrrig_result generate(cli *c, doll *d, uint32_t detail)
{
    vrrig_mannequin_desc *shape = &d->shape;
    vrrig_mannequin_desc_init(shape, sizeof *shape);
    shape->detail = detail;
    shape->height = 1.5f;
    shape->feminine = shape->cartoon = 1;
    shape->build = -0.3f;
    shape->shoulder_width = 0.88f;
    shape->arm_angle = 0.65f;
    shape->leg_angle = 0.02f;
    shape->dressed = 1;
    vrrig_mesh *mesh;
    CLI_TRY(vrrig_mannequin_create(c->context, shape, &mesh, NULL, NULL, &c->error));
    CLI_KEEP(c, vrrig_mesh_destroy, mesh);
    CLI_TRY(vrrig_model_create(c->context, mesh, &d->model, &c->error));
    CLI_KEEP(c, vrrig_model_destroy, d->model);
    return VRRIG_OK;
}

static vrrig_result rig(cli *c, doll *d)
{
    vrrig_prepare_desc with_springs;
    vrrig_prepare_desc_init(&with_springs, sizeof with_springs);
    with_springs.flags = VRRIG_PREPARE_SECONDARY;
    return vrrig_model_rig(d->model, NULL, &with_springs, NULL, &c->error);
}

// The player stands still in the room, and the game moves their origin, and with it the trackers.
static vrrig_result solve_frame(cli *c, vrrig_solver *solver, const vrrig_recording *room, uint32_t index,
                                vrrig_frame_desc *frame, vrrig_transform *pose, uint32_t joint_count)
{
    const float time = (float)index / FRAME_RATE,
                speed = STICK_SPEED * glm_smoothstep(WALK_START, WALK_START + 0.5f, time);
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    CLI_TRY(vrrig_recording_get_frame(room, (uint32_t)(fminf(time, WALK_START) * FRAME_RATE), trackers,
                                      VRRIG_ROLE_COUNT, &c->error));
    frame->stage.position[2] += speed * frame->delta_time;
    frame->locomotion = (vrrig_locomotion){VRRIG_SUPPORT_GROUND, {0, 0, speed}, 0};
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++)
        trackers[role].position[2] += frame->stage.position[2];
    vrrig_frame_desc now = *frame;
    now.trackers = trackers;
    return vrrig_solver_step(solver, &now, pose, joint_count, &c->error);
}

static vrrig_result walk(cli *c, doll *d)
{
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(d->model);
    const uint32_t joint_count = vrrig_skeleton_joint_count(skeleton);
    vrrig_recording *room;
    vrrig_solver *solver;
    CLI_TRY(vrrig_mannequin_perform(c->context, NULL, NULL, NULL, &room, NULL, &c->error));
    CLI_KEEP(c, vrrig_recording_destroy, room);
    CLI_TRY(vrrig_solver_create(c->context, skeleton, NULL, &solver, &c->error));
    CLI_KEEP(c, vrrig_solver_destroy, solver);

    double *times = CLI_ARRAY(c, double, FRAME_COUNT);
    vrrig_transform *poses = CLI_ARRAY(c, vrrig_transform, (size_t)FRAME_COUNT * joint_count);
    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.delta_time = 1.0f / FRAME_RATE;
    for (uint32_t i = 0; i < FRAME_COUNT; i++) {
        times[i] = (double)i / FRAME_RATE;
        CLI_TRY(solve_frame(c, solver, room, i, &frame, poses + (size_t)i * joint_count, joint_count));
        vrrig_solver_status status;
        CLI_TRY(vrrig_solver_get_status(solver, &status, sizeof status, &c->error));
        if (status.feet[1].flags & VRRIG_FOOT_LANDED)
            d->stride_time = times[i];
        // A file has no stage, so the travel goes into the root joint.
        poses[(size_t)i * joint_count].position[2] += frame.stage.position[2] / status.scale;
    }
    const vrrig_clip_desc keys = {sizeof keys, joint_count, FRAME_COUNT, .times = times, .poses = poses};
    vrrig_clip *solved;
    CLI_TRY(vrrig_clip_create(c->context, &keys, &solved, &c->error));
    CLI_KEEP(c, vrrig_clip_destroy, solved);
    CLI_TRY(vrrig_model_add_clip(d->model, solved, "walk", &c->error));
    CLI_TRY(vrrig_model_bake_springs(d->model, 0, &c->error));
    CLI_TRY(vrrig_model_extract_clip(d->model, 0, &d->walk, &c->error));
    CLI_KEEP(c, vrrig_clip_destroy, d->walk);
    return VRRIG_OK;
}

static vrrig_result make_figure(cli *c, doll *d)
{
    static const uint32_t paints[VRRIG_MANNEQUIN_MATERIAL_COUNT] = {
        [VRRIG_MANNEQUIN_SKIN] = 0xffdcc4,  [VRRIG_MANNEQUIN_HAIR] = 0xf2884b,   [VRRIG_MANNEQUIN_DRESS] = 0x3f74b5,
        [VRRIG_MANNEQUIN_WHITE] = 0xfbf8f2, [VRRIG_MANNEQUIN_RIBBON] = 0xe0525c, [VRRIG_MANNEQUIN_LEATHER] = 0x7a4f3a,
        [VRRIG_MANNEQUIN_IRIS] = 0x27343f,
    };
    const vrrig_mesh *mesh = vrrig_model_mesh(d->model);
    const uint32_t count = vrrig_mesh_vertex_count(mesh);
    vec2s *uvs = CLI_ARRAY(c, vec2s, count);
    vec3s *colours = CLI_ARRAY(c, vec3s, count);
    CLI_TRY(vrrig_mesh_get_attribute(mesh, VRRIG_ATTRIBUTE_UV, uvs->raw, count, 0, &c->error));
    for (uint32_t v = 0; v < count; v++)
        colours[v] = scene_colour(paints[(uint32_t)(uvs[v].x * VRRIG_MANNEQUIN_MATERIAL_COUNT)]);
    CLI_TRY(figure_init(c, &d->body, mesh, vrrig_model_skeleton(d->model), vrrig_model_weights(d->model),
                        VRRIG_SKINNING_LINEAR));
    d->body.colours = colours;
    return VRRIG_OK;
}

static vrrig_result draw(cli *c, doll *d, const char *path)
{
    figure *body = &d->body;
    const panel panels[] = {
        {body, .yaw = 24, .pitch = 8, .caption = "a bare mesh"},
        {body, .style = {.skeleton = true}, .yaw = 24, .pitch = 8, .caption = "its joints, found"},
        {body, .style = {.paint = PAINT_WEIGHTS}, .yaw = 24, .pitch = 8, .caption = "its weights"},
        {body, {d->walk, .time = WAVE_TIME}, .yaw = -15, .pitch = 8, .caption = "driven from VR"},
        {body, {d->walk, .time = d->stride_time}, .yaw = 55, .pitch = 8, .caption = "walking, hair swinging"},
    };
    const sheet layout = {panels, CLI_COUNT_OF(panels), CLI_COUNT_OF(panels), 320, 480};
    return sheet_save(c, &layout, path);
}

vrrig_result demo_doll(cli *c, uint32_t detail, const char *model_path, const char *picture_path)
{
    doll d = {0};
    CLI_TRY(generate(c, &d, detail));
    CLI_TRY(rig(c, &d));
    CLI_TRY(walk(c, &d));
    CLI_TRY(vrrig_model_save(d.model, model_path, NULL, &c->error));
    CLI_TRY(make_figure(c, &d));
    return draw(c, &d, picture_path);
}
