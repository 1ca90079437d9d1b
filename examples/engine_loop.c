// An engine's side of the library: its own allocator and job system, and an interleaved vertex buffer that is solved
// and skinned each frame. It uses the runtime alone, so it also builds with VRRIG_RUNTIME_ONLY.
#include <vrrig/vrrig.h>

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                                                                    \
    do {                                                                                                               \
        if ((call) != VRRIG_OK) {                                                                                      \
            fprintf(stderr, "%s\n", error.message);                                                                    \
            exit(EXIT_FAILURE);                                                                                        \
        }                                                                                                              \
    } while (0)

typedef struct engine {
    _Atomic uint64_t allocations;
} engine;

static void *engine_allocate(void *user, uint64_t size, uint32_t alignment)
{
    ((engine *)user)->allocations++;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void engine_free(void *user, void *memory, uint64_t size)
{
    (void)user, (void)size;
    free(memory);
}

// A real job system would hand the indices to its workers, and wait for them.
static void engine_parallel_for(void *user, vrrig_task_fn task, void *argument, uint32_t count)
{
    (void)user;
    for (uint32_t i = 0; i < count; i++)
        task(argument, i);
}

// The engine's asset: a stick figure with one vertex on each joint.
static const struct {
    const char *name;
    int32_t parent;
    float offset[3];
} joints[] = {
    {"pelvis", VRRIG_NONE, {0, 0.95f, 0}}, {"spine", 0, {0, 0.2f, 0}},        {"head", 1, {0, 0.4f, 0}},
    {"upperarm_l", 1, {0.2f, 0.25f, 0}},   {"lowerarm_l", 3, {0.28f, 0, 0}},  {"hand_l", 4, {0.26f, 0, 0}},
    {"upperarm_r", 1, {-0.2f, 0.25f, 0}},  {"lowerarm_r", 6, {-0.28f, 0, 0}}, {"hand_r", 7, {-0.26f, 0, 0}},
    {"thigh_l", 0, {0.1f, -0.05f, 0}},     {"calf_l", 9, {0, -0.41f, 0}},     {"foot_l", 10, {0, -0.41f, 0}},
    {"thigh_r", 0, {-0.1f, -0.05f, 0}},    {"calf_r", 12, {0, -0.41f, 0}},    {"foot_r", 13, {0, -0.41f, 0}},
};

enum {
    JOINTS = sizeof joints / sizeof *joints,
    VERTICES = JOINTS,
    LEFT_WRIST = 5
};

typedef struct vertex {
    float position[3], normal[3];
    float weight;
    uint16_t joint;
} vertex;

typedef struct avatar {
    vrrig_weights *weights;
    vrrig_solver *solver;
    vrrig_palette *palette;
    vertex rest[VERTICES], drawn[VERTICES];
} avatar;

static void load_avatar(vrrig_context *context, avatar *a)
{
    vrrig_error error;
    const char *names[JOINTS];
    int32_t parents[JOINTS];
    vrrig_transform rest[JOINTS];
    for (int j = 0; j < JOINTS; j++) {
        names[j] = joints[j].name;
        parents[j] = joints[j].parent;
        rest[j] = (vrrig_transform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
        a->rest[j] = (vertex){.normal = {0, 0, 1}, .weight = 1, .joint = (uint16_t)j};
        for (int axis = 0; axis < 3; axis++) {
            rest[j].position[axis] = joints[j].offset[axis];
            a->rest[j].position[axis] = joints[j].offset[axis] + (j > 0 ? a->rest[parents[j]].position[axis] : 0);
        }
    }

    vrrig_skeleton_desc bones;
    vrrig_skeleton_desc_init(&bones, sizeof bones);
    bones.joint_count = JOINTS;
    bones.names = names;
    bones.parents = parents;
    bones.rest = rest;
    vrrig_skeleton *skeleton;
    CHECK(vrrig_skeleton_create(context, &bones, &skeleton, &error));
    CHECK(vrrig_solver_create(context, skeleton, NULL, &a->solver, &error));
    CHECK(vrrig_palette_create(context, skeleton, VRRIG_SKINNING_LINEAR, &a->palette, &error));
    vrrig_skeleton_destroy(skeleton);

    vrrig_weights_desc skin;
    vrrig_weights_desc_init(&skin, sizeof skin);
    skin.vertex_count = VERTICES;
    skin.joint_count = JOINTS;
    skin.influences = 1;
    skin.joints = &a->rest->joint;
    skin.weights = &a->rest->weight;
    skin.joint_stride = skin.weight_stride = sizeof(vertex);
    CHECK(vrrig_weights_create(context, &skin, &a->weights, &error));
}

// Stands in for xrLocateSpace: a player who faces -Z and waves the left hand.
static void poll_devices(float time, vrrig_tracker trackers[VRRIG_ROLE_COUNT])
{
    trackers[VRRIG_ROLE_HEAD] = (vrrig_tracker){{0, 1.62f, 0}, {0, 0, 0, 1}, VRRIG_TRACKED_BOTH};
    trackers[VRRIG_ROLE_LEFT_HAND] =
        (vrrig_tracker){{-0.3f + 0.1f * sinf(6 * time), 1.5f, -0.3f}, {0.707f, 0, 0, 0.707f}, VRRIG_TRACKED_BOTH};
    trackers[VRRIG_ROLE_RIGHT_HAND] = (vrrig_tracker){{0.25f, 1.1f, -0.3f}, {0, 0, 0, 1}, VRRIG_TRACKED_BOTH};
}

static void update_avatar(avatar *a, const vrrig_tracker *trackers, float delta_time)
{
    vrrig_error error;
    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.delta_time = delta_time;
    frame.trackers = trackers;
    vrrig_transform pose[JOINTS];
    CHECK(vrrig_solver_step(a->solver, &frame, pose, JOINTS, &error));
    CHECK(vrrig_palette_set_pose(a->palette, pose, JOINTS, &error));

    vrrig_skin_desc skin;
    vrrig_skin_desc_init(&skin, sizeof skin);
    skin.vertex_count = VERTICES;
    skin.positions = a->rest->position;
    skin.normals = a->rest->normal;
    skin.out_positions = a->drawn->position;
    skin.out_normals = a->drawn->normal;
    skin.position_stride = skin.normal_stride = skin.out_position_stride = skin.out_normal_stride = sizeof(vertex);
    CHECK(vrrig_skin(a->palette, a->weights, &skin, &error));
}

int main(void)
{
    engine host = {0};
    vrrig_context_desc desc;
    vrrig_context_desc_init(&desc, sizeof desc);
    desc.allocate = engine_allocate;
    desc.free = engine_free;
    desc.parallel_for = engine_parallel_for;
    desc.user = &host;
    vrrig_error error;
    vrrig_context *context;
    CHECK(vrrig_context_create(&desc, &context, &error));
    avatar player;
    load_avatar(context, &player);

    const uint64_t allocations_at_load = host.allocations;
    vrrig_tracker trackers[VRRIG_ROLE_COUNT] = {0};
    for (int frame = 0; frame < 900; frame++) {
        poll_devices((float)frame / 90, trackers);
        update_avatar(&player, trackers, 1.0f / 90);
    }

    // The vertices are in model space: draw them with the status's root as the object's transform.
    vrrig_solver_status status;
    CHECK(vrrig_solver_get_status(player.solver, &status, sizeof status, &error));
    printf("the left wrist is %.2f m up, after 900 frames and %u allocations\n",
           status.root.position[1] + status.scale * player.drawn[LEFT_WRIST].position[1],
           (unsigned)(host.allocations - allocations_at_load));

    vrrig_palette_destroy(player.palette);
    vrrig_solver_destroy(player.solver);
    vrrig_weights_destroy(player.weights);
    vrrig_context_destroy(context);
    return EXIT_SUCCESS;
}
