// Draws a four-legged animal from five outlines, walks it by its handles, and writes it with that animation.
//
//     sketch_animal animal.glb
#include <vrrig/vrrig.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (uint32_t)(sizeof(array) / sizeof *(array))

static vrrig_error error;

static void check(vrrig_result result)
{
    if (result != VRRIG_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

// Seen from the animal's right, in metres: how far to the front, and how high.
static const float trunk[][2] = {{0.30f, 0.72f},  {0.37f, 0.84f},  {0.41f, 0.97f},  {0.48f, 1.04f},  {0.58f, 1.04f},
                                 {0.66f, 0.98f},  {0.78f, 0.94f},  {0.80f, 0.87f},  {0.75f, 0.83f},  {0.60f, 0.82f},
                                 {0.54f, 0.74f},  {0.49f, 0.56f},  {0.39f, 0.42f},  {0.20f, 0.36f},  {-0.05f, 0.38f},
                                 {-0.30f, 0.40f}, {-0.44f, 0.47f}, {-0.47f, 0.60f}, {-0.40f, 0.70f}, {-0.25f, 0.73f},
                                 {0.00f, 0.70f},  {0.20f, 0.69f}};
static const float tail[][2] = {{-0.40f, 0.60f}, {-0.53f, 0.63f}, {-0.64f, 0.73f}, {-0.68f, 0.87f}, {-0.65f, 0.95f},
                                {-0.61f, 0.87f}, {-0.57f, 0.77f}, {-0.50f, 0.71f}, {-0.39f, 0.68f}};
static const float foreleg[][2] = {{0.23f, 0.56f},  {0.30f, 0.61f}, {0.38f, 0.56f},  {0.39f, 0.42f},
                                   {0.375f, 0.26f}, {0.35f, 0.09f}, {0.39f, 0.05f},  {0.39f, 0.00f},
                                   {0.26f, 0.00f},  {0.26f, 0.10f}, {0.275f, 0.26f}, {0.23f, 0.42f}};
static const float hindleg[][2] = {{-0.41f, 0.56f}, {-0.32f, 0.63f}, {-0.21f, 0.57f}, {-0.19f, 0.43f},
                                   {-0.31f, 0.24f}, {-0.30f, 0.09f}, {-0.26f, 0.05f}, {-0.26f, 0.00f},
                                   {-0.39f, 0.00f}, {-0.40f, 0.12f}, {-0.42f, 0.26f}, {-0.40f, 0.42f}};
static const float ear[][2] = {{0.46f, 0.96f}, {0.43f, 1.06f}, {0.44f, 1.18f}, {0.52f, 1.10f}, {0.54f, 0.98f}};

// Draws a new last shape in the plane that lies `side` metres to the animal's left.
static void draw(vrrig_sketch *sketch, const char *name, const float (*points)[2], uint32_t count, float side,
                 float depth)
{
    const float facing_left[4] = {0, -0.7071068f, 0, 0.7071068f};
    vrrig_outline_desc desc;
    vrrig_outline_desc_init(&desc, sizeof desc);
    desc.name = name;
    desc.points = points[0];
    desc.point_count = count;
    desc.position[0] = side;
    memcpy(desc.rotation, facing_left, sizeof desc.rotation);
    desc.depth = depth;
    desc.smoothing = 0.025f;
    desc.edge_length = 0.022f;
    desc.max_bone_length = 0.33f;
    check(vrrig_sketch_draw(sketch, &desc, NULL, &error));
}

// Joins shape 1, by its joint nearest to a place, to the trunk's joint nearest to that.
static void attach(vrrig_sketch *sketch, float front, float height)
{
    const float place[3] = {0, height, front};
    vrrig_merge_desc desc;
    vrrig_merge_desc_init(&desc, sizeof desc);
    desc.kind = VRRIG_MERGE_CONNECT;
    desc.shape = 1;
    desc.joint = (uint32_t)vrrig_sketch_nearest_joint(sketch, 1, place);
    desc.target_joint = (uint32_t)vrrig_sketch_nearest_joint(sketch, 0, place);
    check(vrrig_sketch_merge(sketch, &desc, &error));
}

static void attach_pair(vrrig_sketch *sketch, float front, float height)
{
    const float middle[4] = {1, 0, 0, 0};
    check(vrrig_sketch_copy(sketch, 1, middle, &error));
    attach(sketch, front, height);
    attach(sketch, front, height);
}

static void model_animal(vrrig_sketch *sketch)
{
    draw(sketch, "trunk", trunk, COUNT_OF(trunk), 0, 0.9f);
    draw(sketch, "tail", tail, COUNT_OF(tail), 0, 1);
    attach(sketch, -0.35f, 0.6f);
    draw(sketch, "foreleg", foreleg, COUNT_OF(foreleg), 0.11f, 0.9f);
    attach_pair(sketch, 0.3f, 0.55f);
    draw(sketch, "hindleg", hindleg, COUNT_OF(hindleg), 0.11f, 0.8f);
    attach_pair(sketch, -0.3f, 0.55f);
    draw(sketch, "ear", ear, COUNT_OF(ear), 0.06f, 0.5f);
    attach_pair(sketch, 0.5f, 0.95f);
}

// A trot on the spot. The feet are the handles that start pinned, and diagonal pairs of them lift by turns.
static void trot(vrrig_poser *poser, vrrig_timeline *timeline)
{
    vrrig_pose_handle rest[64];
    check(vrrig_poser_get_handles(poser, rest, COUNT_OF(rest), &error));
    for (uint32_t key = 0; key <= 4; key++) {
        const float swing = key % 2 ? (key == 1 ? 1.0f : -1.0f) : 0;
        for (uint32_t i = 0; i < vrrig_poser_handle_count(poser); i++) {
            float to[3] = {rest[i].position[0], rest[i].position[1], rest[i].position[2]};
            if (rest[i].kind == VRRIG_HANDLE_ROOT) {
                to[1] -= key % 2 ? 0.01f : 0.03f;
            } else if (rest[i].pinned && swing * to[0] * to[2] > 0) {
                to[1] += 0.13f;
                to[2] += 0.08f;
            } else if (rest[i].kind == VRRIG_HANDLE_END && to[2] < -0.5f) { // the tail
                to[0] += 0.15f * swing;
            } else if (!rest[i].pinned) {
                continue;
            }
            check(vrrig_poser_move(poser, i, to, NULL, &error));
        }
        check(vrrig_timeline_add(timeline, 0, VRRIG_NEXT_KEY, NULL, &error));
    }
}

int main(int count, char **words)
{
    vrrig_context *context;
    vrrig_sketch *sketch;
    check(vrrig_context_create(NULL, &context, &error));
    check(vrrig_sketch_create(context, &sketch, &error));
    model_animal(sketch);

    vrrig_model *model;
    check(vrrig_model_create(context, vrrig_sketch_mesh(sketch, 0), &model, &error));
    check(vrrig_model_set_rig(model, vrrig_sketch_skeleton(sketch, 0), vrrig_sketch_weights(sketch, 0), NULL, &error));

    vrrig_poser *poser;
    vrrig_timeline *timeline;
    vrrig_clip *clip;
    check(vrrig_poser_create(context, vrrig_model_skeleton(model), NULL, &poser, &error));
    check(vrrig_timeline_create(context, poser, &timeline, &error));
    trot(poser, timeline);
    check(vrrig_timeline_bake(timeline, 0, 30, &clip, &error));
    check(vrrig_model_add_clip(model, clip, "trot", &error));
    check(vrrig_model_save(model, count > 1 ? words[1] : "animal.glb", NULL, &error));

    vrrig_clip_destroy(clip);
    vrrig_timeline_destroy(timeline);
    vrrig_poser_destroy(poser);
    vrrig_model_destroy(model);
    vrrig_sketch_destroy(sketch);
    vrrig_context_destroy(context);
    return EXIT_SUCCESS;
}
