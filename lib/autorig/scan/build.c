// Building a model: the examples' mean and principal components, the regions' modes, and the measures' regression.
#include "autorig/scan/components.h"
#include "autorig/scan/family.h"
#include "autorig/scan/joints.h"
#include "autorig/scan/measure.h"
#include "autorig/scan/model.h"
#include "core/abi.h"
#include "geometry/mean_value.h"
#include "weights/influence/field.h"

// Of their length: how far an example's edges may differ from the first's, when both are one size.
#define MOST_CHANGE 0.6f

// The first's size over another's, and the reverse.
#define MOST_SIZE_RATIO 4

static const vrrig_body_desc defaults = {.size = sizeof defaults, .max_components = 64};

void vrrig_body_desc_init(vrrig_body_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

// The examples, the first included, on the first's welded vertices and in its surface's space.
typedef struct training {
    vrrig_body_desc desc;
    vrrigi_surface surface;
    uint32_t count, point_count;
    v3 *examples; // the points of each in turn; in the end, less the mean
    v3 *mean;
    float *logs; // by example, then measure
    vrrigi_mix *field;
    vrrigi_tapes tapes;
} training;

static v3 *example_points(const training *t, uint32_t example)
{
    return t->examples + (size_t)example * t->point_count;
}

static vrrig_result check_desc(const vrrig_body_desc *desc, vrrig_error *error)
{
    if (desc->flags & ~(uint32_t)VRRIG_BODY_KEEP_NAMES)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "flags 0x%x are not all known", desc->flags);
    VRRIGI_TRY(vrrigi_range_check("max_components", (float)desc->max_components, 1, VRRIG_MAX_BODY_COMPONENTS, error));
    if (desc->example_count > VRRIG_MAX_BODY_EXAMPLES)
        return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT, "there are %u further examples, and at most %d are allowed",
                           desc->example_count, VRRIG_MAX_BODY_EXAMPLES);
    if (desc->example_count || desc->skeleton)
        VRRIGI_REQUIRE(error, desc->mesh);
    if (desc->example_count)
        VRRIGI_REQUIRE(error, desc->positions);
    if (desc->skeleton || desc->weights || desc->joints)
        return vrrigi_weights_check(desc->weights, desc->mesh, desc->skeleton, error);
    return VRRIG_OK;
}

// The fit adds twist joints itself, as many as are asked for.
static vrrig_result rig_first(vrrigi_job *job, vrrig_body_desc *desc)
{
    vrrig_rig_desc options;
    vrrig_rig *rig;
    vrrig_rig_desc_init(&options, sizeof options);
    options.twist_joints = 0;
    VRRIGI_TRY(vrrig_rig_create(job->context, desc->mesh, &options, &rig, job->error));
    desc->skeleton = vrrig_rig_skeleton(rig);
    desc->weights = vrrig_rig_weights(rig);
    return vrrigi_adopt(job, rig);
}

static vrrig_result check_stance(const vrrig_skeleton *skeleton, vrrig_error *error)
{
    VRRIGI_TRY(vrrig_skeleton_check_humanoid(skeleton, error));
    vrrigi_build build;
    vrrigi_build_set_bones(&build, skeleton, skeleton->positions);
    const v3 up = v3_sub(build.bones[VRRIG_BONE_HEAD], build.bones[VRRIG_BONE_HIPS]);
    const v3 left = v3_sub(build.bones[VRRIG_BONE_LEFT_UPPER_LEG], build.bones[VRRIG_BONE_RIGHT_UPPER_LEG]);
    if (!(v3_unit(up).y > 0.9f && v3_unit(left).x > 0.9f))
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the examples must stand along +Y and face +Z");
    return VRRIG_OK;
}

static vrrig_result give_vrm_names(vrrigi_job *job, const vrrig_skeleton **skeleton)
{
    vrrig_editor *editor;
    VRRIGI_TRY(vrrigi_joints_edit(job, *skeleton, &editor));
    VRRIGI_TRY(vrrig_editor_set_names(editor, VRRIG_NAMES_VRM, job->error));
    *skeleton = vrrig_editor_skeleton(editor);
    return VRRIG_OK;
}

static vrrig_result read_example(const training *t, uint32_t example, vrrig_error *error)
{
    const vrrig_body_desc *desc = &t->desc;
    const size_t vertex_count = desc->mesh->vertex_count, joint_count = desc->skeleton->joint_count;
    const float *vertices = example ? desc->positions + 3 * vertex_count * (example - 1) : desc->mesh->positions->raw;
    const float *joints =
        example && desc->joints ? desc->joints + 3 * joint_count * (example - 1) : desc->skeleton->positions->raw;
    v3 *points = example_points(t, example);
    for (size_t v = 0; v < vertex_count; v++)
        points[t->surface.welded[v]] = surface_from_model(&t->surface, v3_load(vertices + 3 * v));
    for (size_t j = 0; j < joint_count; j++)
        points[t->surface.vertex_count + j] = surface_from_model(&t->surface, v3_load(joints + 3 * j));
    if (!f_all_finite(points->raw, (size_t)3 * t->point_count))
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "example %u has a number that is not finite", example + 1);
    return VRRIG_OK;
}

// Gives the other examples the first's joints, at the same mean value coordinates.
static vrrig_result carry_joints(vrrigi_job *job, const training *t)
{
    const size_t vertex_count = t->surface.vertex_count, joint_count = t->desc.skeleton->joint_count;
    const v3 *first = t->examples;
    v3 *moves, *carried;
    VRRIGI_SCRATCH(job, moves, vertex_count * t->count);
    VRRIGI_SCRATCH(job, carried, joint_count * t->count);
    for (uint32_t e = 0; e < t->count; e++)
        for (size_t v = 0; v < vertex_count; v++)
            moves[v * t->count + e] = v3_sub(example_points(t, e)[v], first[v]);
    VRRIGI_TRY(vrrigi_mean_value_mix(job, &t->surface, moves->raw, (size_t)3 * t->count, first + vertex_count,
                                     (uint32_t)joint_count, carried->raw));
    for (uint32_t e = 1; e < t->count; e++)
        for (size_t j = 0; j < joint_count; j++)
            example_points(t, e)[vertex_count + j] = v3_add(first[vertex_count + j], carried[j * t->count + e]);
    vrrigi_scratch_free(job, moves);
    return VRRIG_OK;
}

// Moves an example's centre to the origin, and gives its skin's distance from there.
static float centre_example(const training *t, v3 *points)
{
    const vrrigi_surface *surface = &t->surface;
    v3 centre = V3_ZERO;
    float variance = 0;
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        centre = v3_add_scaled(centre, points[v], surface->areas[v] / surface->area);
    for (uint32_t p = 0; p < t->point_count; p++)
        points[p] = v3_sub(points[p], centre);
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        variance += v3_length2(points[v]) * surface->areas[v] / surface->area;
    return sqrtf(variance);
}

// Vertices in another order, or a body that is turned, show as edges that do not run as the first's do.
static vrrig_result check_likeness(const training *t, uint32_t example, float size_ratio, vrrig_error *error)
{
    if (!(size_ratio < MOST_SIZE_RATIO && size_ratio * MOST_SIZE_RATIO > 1))
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE,
                           "example %u is %.3g times the size of the first: are its units the same?", example + 1,
                           (double)size_ratio);
    const v3 *first = t->examples, *points = example_points(t, example);
    double length = 0, change = 0;
    for (uint32_t h = 0; h < 3 * t->surface.triangle_count; h++) {
        const uint32_t a = t->surface.indices[h], b = t->surface.indices[half_edge_next(h)];
        const v3 edge = v3_scale(v3_sub(first[b], first[a]), size_ratio);
        length += v3_length(edge);
        change += v3_distance(edge, v3_sub(points[b], points[a]));
    }
    if (!(change < MOST_CHANGE * length))
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE,
                           "example %u does not have the first's vertices, in the same order and pose", example + 1);
    return VRRIG_OK;
}

static vrrig_result gather_examples(vrrigi_job *job, training *t)
{
    VRRIGI_TRY(vrrigi_surface_create(job, t->desc.mesh, &t->surface));
    if (!(t->surface.area > 0))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the first example has no area");
    VRRIGI_TRY(vrrigi_field_load(job, &t->surface, t->desc.weights, &t->field));
    t->count = t->desc.example_count + 1;
    t->point_count = t->surface.vertex_count + t->desc.skeleton->joint_count;
    VRRIGI_SCRATCH(job, t->examples, (size_t)t->count * t->point_count);
    for (uint32_t e = 0; e < t->count; e++)
        VRRIGI_TRY(read_example(t, e, job->error));
    if (t->count > 1 && !t->desc.joints)
        VRRIGI_TRY(carry_joints(job, t));
    const float first_size = centre_example(t, t->examples);
    for (uint32_t e = 1; e < t->count; e++)
        VRRIGI_TRY(check_likeness(t, e, centre_example(t, example_points(t, e)) / first_size, job->error));
    return VRRIG_OK;
}

// Makes the mean one unit tall, and leaves each example as its offset from that.
static vrrig_result subtract_mean(vrrigi_job *job, training *t)
{
    VRRIGI_SCRATCH(job, t->mean, t->point_count);
    for (uint32_t e = 0; e < t->count; e++)
        for (uint32_t p = 0; p < t->point_count; p++)
            t->mean[p] = v3_add_scaled(t->mean[p], example_points(t, e)[p], 1 / (float)t->count);
    t->surface.positions = t->mean;
    vrrigi_surface_update(&t->surface);
    const float scale = 1 / f_max(t->surface.high.y - t->surface.low.y, 0.1f);
    for (uint32_t p = 0; p < t->point_count; p++) {
        for (uint32_t e = 0; e < t->count; e++)
            example_points(t, e)[p] = v3_scale(v3_sub(example_points(t, e)[p], t->mean[p]), scale);
        t->mean[p] = v3_scale(t->mean[p], scale);
    }
    t->surface.centre = V3_ZERO;
    t->surface.size = 1;
    vrrigi_surface_update(&t->surface);
    return VRRIG_OK;
}

static vrrig_result make_mean_rig(vrrigi_job *job, const training *t, uint32_t component_count, vrrig_body **out)
{
    const vrrigi_surface *surface = &t->surface;
    const vrrig_mesh_desc desc = {sizeof desc, surface->vertex_count, surface->triangle_count,
                                  4,           surface->indices,      .positions = t->mean->raw};
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    VRRIGI_TRY(vrrigi_mesh_create(job, &desc, &mesh));
    VRRIGI_TRY(vrrigi_joints_move(job, t->desc.skeleton, t->mean + surface->vertex_count, NULL, &skeleton));
    VRRIGI_TRY(
        vrrigi_weights_allocate(job, mesh->vertex_count, skeleton->joint_count, t->desc.weights->influences, &weights));
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        vrrigi_mix_store(&t->field[v], weights, v);
    return vrrigi_body_allocate(job, mesh, skeleton, weights, component_count, out);
}

// The logarithms of the measures of the mean shape with some offsets, times `amount`. `points` is room to work in.
static void measure_shape(const training *t, const v3 *offsets, float amount, v3 *points, float *out)
{
    for (uint32_t p = 0; p < t->point_count; p++)
        points[p] = v3_add_scaled(t->mean[p], offsets[p], amount);
    vrrigi_build build = {points, .solid = points};
    vrrigi_build_set_bones(&build, t->desc.skeleton, points + t->surface.vertex_count);
    vrrigi_tapes_read(&t->tapes, &build, out);
    for (vrrig_measure m = 0; m < VRRIG_MEASURE_COUNT; m++)
        out[m] = logf(out[m]);
}

static void set_mode(const vrrig_body *body, uint32_t mode, const v3 *moves)
{
    for (uint32_t p = 0; p < body->point_count; p++)
        for (int axis = 0; axis < 3; axis++)
            body_modes(body, p, axis)[mode] = moves[p].raw[axis];
}

// Scores are uncorrelated and of unit variance, so a regression on them is a mean of products.
static void learn_component(const training *t, const vrrig_body *body, uint32_t k, const float *scores, v3 *moves)
{
    memset(moves, 0, t->point_count * sizeof *moves);
    for (uint32_t e = 0; e < t->count; e++) {
        const float share = scores[e] / (float)t->count;
        for (uint32_t p = 0; p < t->point_count; p++)
            moves[p] = v3_add_scaled(moves[p], example_points(t, e)[p], share);
        for (vrrig_measure m = 0; m < VRRIG_MEASURE_COUNT; m++)
            body->slopes[k * VRRIG_MEASURE_COUNT + m] += share * (t->logs[e * VRRIG_MEASURE_COUNT + m] - t->logs[m]);
    }
    set_mode(body, k, moves);
}

static void learn_region(const training *t, const vrrig_body *body, uint32_t mode, v3 *moves, v3 *points)
{
    const uint32_t k = body->component_count + mode;
    float less[VRRIG_MEASURE_COUNT], more[VRRIG_MEASURE_COUNT];
    vrrigi_region_mode(body->mesh, body->skeleton, body->weights, body->bones, mode, moves);
    measure_shape(t, moves, -1, points, less);
    measure_shape(t, moves, 1, points, more);
    for (vrrig_measure m = 0; m < VRRIG_MEASURE_COUNT; m++)
        body->slopes[k * VRRIG_MEASURE_COUNT + m] = (more[m] - less[m]) / 2;
    set_mode(body, k, moves);
}

static vrrig_result learn_modes(vrrigi_job *job, training *t, const vrrigi_components *components,
                                const vrrig_body *body)
{
    v3 *moves, *points;
    uint8_t *owners;
    vrrigi_build build;
    VRRIGI_SCRATCH(job, moves, t->point_count);
    VRRIGI_SCRATCH(job, points, t->point_count);
    VRRIGI_SCRATCH(job, t->logs, (size_t)t->count * VRRIG_MEASURE_COUNT);
    VRRIGI_SCRATCH(job, owners, t->surface.vertex_count);
    vrrigi_owners_find(body->bones, t->field, t->surface.vertex_count, owners);
    vrrigi_build_set_bones(&build, body->skeleton, body->skeleton->positions);
    VRRIGI_TRY(vrrigi_tapes_lay(job, &job->scratch, &t->surface, owners, body->mesh, &build, V3_Y, &t->tapes));
    for (uint32_t e = 0; e < t->count; e++)
        measure_shape(t, example_points(t, e), 1, points, t->logs + (size_t)e * VRRIG_MEASURE_COUNT);
    for (uint32_t k = 0; k < components->count; k++) {
        VRRIGI_TRY(vrrigi_progress(job, "relating measures", (float)k / (float)components->count));
        learn_component(t, body, k, components->scores + (size_t)k * t->count, moves);
    }
    for (uint32_t mode = 0; mode < VRRIGI_REGION_MODES; mode++)
        learn_region(t, body, mode, moves, points);
    if (!vrrigi_body_is_tame(body))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "an example has joints that lie far from its skin");
    return vrrigi_progress(job, "relating measures", 1);
}

static vrrig_result build_body(vrrigi_job *job, const vrrig_body_desc *given, vrrig_body **out)
{
    training t = {.desc = defaults};
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_desc_read(&t.desc, sizeof t.desc, given, job->error));
    VRRIGI_TRY(check_desc(&t.desc, job->error));
    VRRIGI_LISTEN(job, &t.desc, t.desc.mesh, t.desc.skeleton, t.desc.weights);
    if (!t.desc.mesh)
        VRRIGI_STAGE(job, 0, 0.4f, vrrigi_family_create(job, &t.desc));
    if (!t.desc.skeleton)
        VRRIGI_TRY(rig_first(job, &t.desc));
    VRRIGI_TRY(check_stance(t.desc.skeleton, job->error));
    if (!(t.desc.flags & VRRIG_BODY_KEEP_NAMES))
        VRRIGI_TRY(give_vrm_names(job, &t.desc.skeleton));

    vrrigi_components components;
    vrrig_body *body;
    VRRIGI_STAGE(job, 0.4f, 0.5f, gather_examples(job, &t));
    VRRIGI_TRY(subtract_mean(job, &t));
    VRRIGI_STAGE(job, 0.5f, 0.8f,
                 vrrigi_components_find(job, t.examples, t.count, t.point_count, t.surface.areas,
                                        t.surface.vertex_count, t.desc.max_components, &components));
    VRRIGI_TRY(make_mean_rig(job, &t, components.count, &body));
    VRRIGI_STAGE(job, 0.8f, 1, learn_modes(job, &t, &components, body));
    *out = body;
    return VRRIG_OK;
}

vrrig_result vrrig_body_create(vrrig_context *context, const vrrig_body_desc *desc, vrrig_body **out,
                               vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, build_body(&job, desc, out));
}
