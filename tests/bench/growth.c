// Rigging, binding and tracking at ten times the usual vertices, joints and frames.
#include "cost.h"

#include "core/random.h"
#include "mesh/mesh.h"
#include "skeleton/skeleton.h"

#include <stdlib.h>

enum {
    TIMES = 10
};

typedef struct work {
    vrrig_context *context;
    const vrrig_mesh *mesh;
    const vrrig_skeleton *skeleton;
    const vrrig_recording *recording;
    vrrig_bind_method method;
} work;

static vrrig_error error;

static void rig(void *argument)
{
    const work *w = argument;
    vrrig_rig *made;
    bench_check(vrrig_rig_create(w->context, w->mesh, NULL, &made, &error), &error);
    vrrig_rig_destroy(made);
}

static void bind(void *argument)
{
    const work *w = argument;
    vrrig_bind_desc desc;
    vrrig_weights *made;
    vrrig_bind_desc_init(&desc, sizeof desc);
    desc.method = w->method;
    bench_check(vrrig_weights_bind(w->context, w->mesh, w->skeleton, &desc, &made, NULL, &error), &error);
    vrrig_weights_destroy(made);
}

static void track(void *argument)
{
    const work *w = argument;
    vrrig_solver *solver;
    vrrig_clip *made;
    bench_check(vrrig_solver_create(w->context, w->skeleton, NULL, &solver, &error), &error);
    bench_check(vrrig_solver_track(solver, w->recording, NULL, &made, &error), &error);
    vrrig_clip_destroy(made);
    vrrig_solver_destroy(solver);
}

// The same body with each bone cut into ten.
static vrrig_skeleton *subdivide(vrrig_context *context, const vrrig_skeleton *plain)
{
    const uint32_t count = TIMES * plain->joint_count;
    int32_t *parents = calloc(count, sizeof *parents), humanoid[VRRIG_BONE_COUNT];
    vrrig_transform *rest = calloc(count, sizeof *rest);
    uint8_t *deforms = calloc(count, 1);
    if (!parents || !rest || !deforms)
        exit(EXIT_FAILURE);
    for (uint32_t i = 0; i < count; i++) {
        const vrrig_transform *own = &plain->rest[i / TIMES];
        const int32_t above = plain->parents[i / TIMES];
        const bool is_last = i % TIMES == TIMES - 1;
        parents[i] = i % TIMES ? (int32_t)i - 1 : TIMES * (above + 1) - 1;
        rest[i] = transform_make(v3_scale(v3_load(own->position), 1.0f / TIMES),
                                 is_last ? quat_load(own->rotation) : QUAT_IDENTITY);
        deforms[i] = is_last ? plain->deforms[i / TIMES] : above != VRRIG_NONE && plain->deforms[above];
    }
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        humanoid[bone] = TIMES * plain->humanoid[bone] + TIMES - 1;
    const vrrig_skeleton_desc desc = {sizeof desc, count, parents, rest, NULL, deforms, humanoid};
    vrrig_skeleton *skeleton;
    bench_check(vrrig_skeleton_create(context, &desc, &skeleton, &error), &error);
    free(parents);
    free(rest);
    free(deforms);
    return skeleton;
}

// The body with hair cards that all cross at its head.
static vrrig_mesh *add_cards(vrrig_context *context, const vrrig_mesh *body, uint32_t count)
{
    const uint32_t vertex_count = body->vertex_count + 4 * count, triangle_count = body->triangle_count + 2 * count;
    v3 *positions = calloc(vertex_count, sizeof *positions);
    uint32_t *indices = calloc(triangle_count, 3 * sizeof *indices);
    if (!positions || !indices)
        exit(EXIT_FAILURE);
    memcpy(positions, body->positions, body->vertex_count * sizeof *positions);
    memcpy(indices, body->indices, (size_t)3 * body->triangle_count * sizeof *indices);
    vrrigi_random random = {1};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t first = body->vertex_count + 4 * i, quad[6] = {0, 1, 2, 2, 1, 3};
        const v3 centre = v3_add_scaled(v3_make(0, 0.9f * body->high.y, 0), random_in_ball(&random), 0.01f);
        const v3 across = quat_rotate(quat_about(V3_Y, (float)i), v3_make(0.12f, 0, 0));
        for (uint32_t k = 0; k < 4; k++)
            positions[first + k] =
                v3_add_scaled(v3_add_scaled(centre, across, k & 1 ? 1 : -1), V3_Y, k & 2 ? 0.1f : -0.1f);
        for (size_t k = 0; k < 6; k++)
            indices[(size_t)3 * (body->triangle_count + 2 * i) + k] = first + quad[k];
    }
    const vrrig_mesh_desc desc = {sizeof desc, .vertex_count = vertex_count, .triangle_count = triangle_count,
                                  .positions = positions->raw, .indices = indices};
    vrrig_mesh *mesh;
    bench_check(vrrig_mesh_create(context, &desc, &mesh, &error), &error);
    free(positions);
    free(indices);
    return mesh;
}

static void report_cards(work usual)
{
    vrrig_mesh *few = add_cards(usual.context, usual.mesh, 1600),
               *many = add_cards(usual.context, usual.mesh, 1600 * TIMES);
    work cards = usual;
    usual.mesh = few;
    cards.mesh = many;
    bench_report_growth("rig", "hair cards", bench_cost_of(rig, &cards), bench_cost_of(rig, &usual));
    vrrig_mesh_destroy(few);
    vrrig_mesh_destroy(many);
}

static vrrig_recording *perform(vrrig_context *context, float seconds)
{
    vrrig_performance_desc desc;
    vrrig_recording *recording;
    vrrig_performance_desc_init(&desc, sizeof desc);
    desc.duration = seconds;
    bench_check(vrrig_mannequin_perform(context, NULL, &desc, NULL, &recording, NULL, &error), &error);
    return recording;
}

void bench_growth(vrrig_context *context)
{
    context = bench_counted_context();
    vrrig_mannequin_desc body;
    vrrig_lod_desc tenth;
    vrrig_mesh *dense;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_lod *lod;
    vrrig_mannequin_desc_init(&body, sizeof body);
    vrrig_lod_desc_init(&tenth, sizeof tenth);
    body.detail = 3;
    tenth.ratio = 1.0f / TIMES;
    bench_check(vrrig_mannequin_create(context, &body, &dense, &skeleton, &weights, &error), &error);
    bench_check(vrrig_lod_create(context, dense, skeleton, weights, &tenth, &lod, &error), &error);
    vrrig_skeleton *jointed = subdivide(context, skeleton);
    vrrig_recording *brief = perform(context, 14), *lasting = perform(context, 14 * TIMES);

    work usual = {context, vrrig_lod_mesh(lod), skeleton, brief, 0}, vertices = usual, joints = usual, frames = usual;
    vertices.mesh = dense;
    joints.skeleton = jointed;
    frames.recording = lasting;
    bench_report_growth("rig", "vertices", bench_cost_of(rig, &vertices), bench_cost_of(rig, &usual));
    report_cards(usual);
    for (vrrig_bind_method method = 0; method < VRRIG_BIND_METHOD_COUNT; method++) {
        const char *const names[] = {
            [VRRIG_BIND_AUTO] = "bind auto", [VRRIG_BIND_HEAT] = "bind heat", [VRRIG_BIND_VOXEL] = "bind voxel"};
        usual.method = vertices.method = joints.method = method;
        const bench_cost cost = bench_cost_of(bind, &usual);
        bench_report_growth(names[method], "vertices", bench_cost_of(bind, &vertices), cost);
        bench_report_growth(names[method], "joints", bench_cost_of(bind, &joints), cost);
    }
    const bench_cost cost = bench_cost_of(track, &usual);
    bench_report_growth("track", "joints", bench_cost_of(track, &joints), cost);
    bench_report_growth("track", "frames", bench_cost_of(track, &frames), cost);

    vrrig_recording_destroy(brief);
    vrrig_recording_destroy(lasting);
    vrrig_skeleton_destroy(jointed);
    vrrig_skeleton_destroy(skeleton);
    vrrig_lod_destroy(lod);
    vrrig_weights_destroy(weights);
    vrrig_mesh_destroy(dense);
    vrrig_context_destroy(context);
}
