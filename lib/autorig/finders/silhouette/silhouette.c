// The stages in order, the confidence of their result, and the public handle.
#include "autorig/finders/silhouette/silhouette.h"

#include "autorig/finders/silhouette/stages.h"
#include "core/abi.h"

#define OUTSIDE_TRUST 0.3f
#define NEARLY_ALONG 0.9f // a cosine

struct vrrig_silhouette {
    vrrigi_handle handle;
    uint32_t point_count, part_count, vertex_count;
    vrrig_curve_point *points;
    uint32_t *labels;
    const vrrig_skeleton *skeleton;
    float *joint_confidences;
    float confidence;
};

static const vrrig_silhouette_desc defaults = {
    .size = sizeof defaults, .min_limb_length = 0.03f, .bone_tolerance = 0.012f, .max_bone_length = 0.16f};

static vrrig_result find_curves(vrrigi_traced_shape *shape, const vrrig_silhouette_desc *desc)
{
    vrrigi_job *job = shape->job;
    VRRIGI_TRY(vrrigi_progress(job, "filling the shape", 0));
    VRRIGI_TRY(vrrigi_solid_create(job, shape->surface, desc->resolution, &shape->solid));
    VRRIGI_TRY(vrrigi_parts_allocate(job, &shape->solid, &shape->parts));
    shape->shortest_limb = f_max(desc->min_limb_length * shape->solid.span, 3);
    VRRIGI_STAGE(job, 0.3f, 0.7f, vrrigi_shape_trace(shape));
    VRRIGI_TRY(vrrigi_progress(job, "refining curves", 0.7f));
    VRRIGI_TRY(vrrigi_shape_centre(shape));
    VRRIGI_TRY(vrrigi_shape_extend_tips(shape));
    VRRIGI_TRY(vrrigi_shape_prune(shape));
    VRRIGI_TRY(vrrigi_shape_merge_forks(shape));
    VRRIGI_TRY(vrrigi_shape_symmetrise(shape));
    VRRIGI_TRY(vrrigi_shape_seat_limbs(shape));
    VRRIGI_TRY(vrrigi_progress(job, "placing joints", 0.9f));
    return vrrigi_parts_find(job, &shape->solid, &shape->curves, &shape->parts);
}

// The method assumes limbs: tubes that are longer than they are thick, and that fill the shape between them.
static float judge_shape(vrrigi_traced_shape *shape)
{
    float length = 0, girth = 0;
    for (uint32_t i = 0; i < shape->curves.count; i++) {
        vrrigi_curve_node *node = &shape->curves.nodes[i];
        length += v3_length(curves_step(&shape->curves, i));
        girth = f_max(girth, 2 * node_radius(node));
        if (vrrigi_solid_cell_near(&shape->solid, node->position) == VRRIGI_NO_INDEX)
            node->trust = f_min(node->trust, OUTSIDE_TRUST);
    }
    const float slender = f_lerp(0.2f, 1, f_ramp(length / girth, 1, 3));
    for (uint32_t i = 0; i < shape->curves.count; i++)
        shape->curves.nodes[i].trust *= slender;
    uint32_t explained = 0;
    for (uint32_t cell = 0; cell < shape->solid.count; cell++)
        explained += shape->parts.excess[cell] < 2;
    return f_ramp((float)explained / (float)shape->solid.count, 0.5f, 0.98f);
}

static vrrig_result find_joints(vrrigi_traced_shape *shape, const vrrig_silhouette_desc *desc,
                                vrrigi_found_joints *joints, float *confidence)
{
    VRRIGI_TRY(find_curves(shape, desc));
    const float fit = judge_shape(shape), span = shape->solid.span;
    if (desc->joint_template)
        VRRIGI_TRY(vrrigi_shape_fit_joints(shape, desc->joint_template, joints));
    else
        VRRIGI_TRY(
            vrrigi_shape_sample_joints(shape, desc->bone_tolerance * span, desc->max_bone_length * span, joints));
    float total = 0;
    for (uint32_t j = 0; j < joints->skeleton->joint_count; j++)
        total += joints->confidences[j];
    *confidence = fit * total / (float)joints->skeleton->joint_count;
    return vrrigi_progress(shape->job, "placing joints", 1);
}

// The root counts with the first branch.
static vrrig_result publish_parts(const vrrigi_traced_shape *shape, vrrig_silhouette *silhouette)
{
    const vrrigi_surface *surface = shape->surface;
    silhouette->point_count = shape->curves.count;
    silhouette->vertex_count = surface->mesh_vertex_count;
    VRRIGI_OWNED(shape->job, silhouette, silhouette->points, silhouette->point_count);
    VRRIGI_OWNED(shape->job, silhouette, silhouette->labels, silhouette->vertex_count);
    for (uint32_t i = 0, part = 0; i < shape->curves.count; i++) {
        const vrrigi_curve_node *node = &shape->curves.nodes[i];
        vrrig_curve_point *point = &silhouette->points[i];
        v3_store(point->position, shape_to_model(shape, node->position));
        point->radius = node_radius(node) / shape->solid.span * surface->size;
        point->parent = node->parent;
        point->part = part;
        silhouette->part_count = part + 1;
        part += i > 0 && node->child_count != 1;
    }
    for (uint32_t v = 0; v < silhouette->vertex_count; v++) {
        const v3 point = solid_from_surface(&shape->solid, surface->positions[surface->welded[v]]);
        silhouette->labels[v] =
            silhouette->points[vrrigi_parts_owner_at(&shape->solid, &shape->curves, &shape->parts, point)].part;
    }
    return VRRIG_OK;
}

static vrrig_result read_desc(const vrrig_silhouette_desc *given, vrrig_silhouette_desc *desc, vrrig_error *error)
{
    *desc = defaults;
    VRRIGI_TRY(vrrigi_desc_read(desc, sizeof *desc, given, error));
    if (desc->resolution != 0)
        VRRIGI_TRY(vrrigi_range_check("resolution", (float)desc->resolution, 32, 512, error));
    VRRIGI_TRY(vrrigi_range_check("min_limb_length", desc->min_limb_length, 0.01f, 1, error));
    VRRIGI_TRY(vrrigi_range_check("bone_tolerance", desc->bone_tolerance, 0.001f, 1, error));
    return vrrigi_range_check("max_bone_length", desc->max_bone_length, 0.01f, 10, error);
}

static vrrig_result create(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_silhouette_desc *given,
                           vrrig_silhouette **out)
{
    VRRIGI_REQUIRE(job->error, mesh);
    VRRIGI_REQUIRE(job->error, out);
    vrrig_silhouette_desc desc;
    VRRIGI_TRY(read_desc(given, &desc, job->error));
    VRRIGI_LISTEN(job, &desc, mesh, desc.joint_template);

    vrrig_silhouette *silhouette;
    vrrigi_surface surface;
    vrrigi_traced_shape shape = {.job = job, .surface = &surface};
    vrrigi_found_joints joints;
    VRRIGI_NEW_HANDLE(job, silhouette);
    VRRIGI_TRY(vrrigi_surface_create(job, mesh, &surface));
    VRRIGI_TRY(find_joints(&shape, &desc, &joints, &silhouette->confidence));
    VRRIGI_TRY(publish_parts(&shape, silhouette));
    VRRIGI_TRY(vrrigi_hold(job, silhouette, joints.skeleton));
    silhouette->skeleton = joints.skeleton;
    VRRIGI_OWNED(job, silhouette, silhouette->joint_confidences, joints.skeleton->joint_count);
    memcpy(silhouette->joint_confidences, joints.confidences, joints.skeleton->joint_count * sizeof(float));
    *out = vrrigi_retain(silhouette);
    return VRRIG_OK;
}

void vrrig_silhouette_desc_init(vrrig_silhouette_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

vrrig_result vrrig_silhouette_create(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_silhouette_desc *desc,
                                     vrrig_silhouette **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, create(&job, mesh, desc, out));
}

void vrrig_silhouette_destroy(vrrig_silhouette *silhouette)
{
    vrrigi_release(silhouette);
}

uint32_t vrrig_silhouette_point_count(const vrrig_silhouette *silhouette)
{
    return silhouette ? silhouette->point_count : 0;
}

uint32_t vrrig_silhouette_part_count(const vrrig_silhouette *silhouette)
{
    return silhouette ? silhouette->part_count : 0;
}

vrrig_result vrrig_silhouette_get_points(const vrrig_silhouette *silhouette, vrrig_curve_point *out, uint32_t capacity,
                                         vrrig_error *error)
{
    VRRIGI_REQUIRE(error, silhouette);
    return vrrigi_array_write(out, capacity, 0, silhouette->points, silhouette->point_count, sizeof *out, "points",
                              error);
}

vrrig_result vrrig_silhouette_get_labels(const vrrig_silhouette *silhouette, uint32_t *out, uint32_t capacity,
                                         uint32_t stride, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, silhouette);
    return vrrigi_array_write(out, capacity, stride, silhouette->labels, silhouette->vertex_count, sizeof *out,
                              "vertices", error);
}

const vrrig_skeleton *vrrig_silhouette_skeleton(const vrrig_silhouette *silhouette)
{
    return silhouette ? silhouette->skeleton : NULL;
}

float vrrig_silhouette_confidence(const vrrig_silhouette *silhouette)
{
    return silhouette ? silhouette->confidence : 0;
}

float vrrig_silhouette_joint_confidence(const vrrig_silhouette *silhouette, uint32_t joint)
{
    return silhouette && joint < silhouette->skeleton->joint_count ? silhouette->joint_confidences[joint] : 0;
}

// Without a template nothing shows how a shape stands. What is not given is glTF's, or else a tool's that has +Z up.
static void assume_axes(const vrrig_rig_desc *desc, vrrigi_findings *found)
{
    const v3 forward = v3_unit(v3_load(desc->forward));
    found->up =
        v3_unit_or(v3_load(desc->up), v3_unit(v3_reject(fabsf(forward.y) < NEARLY_ALONG ? V3_Y : V3_Z, forward)));
    const v3 usual = fabsf(found->up.z) < NEARLY_ALONG ? V3_Z : v3_negate(V3_Y);
    found->forward = v3_unit(v3_reject(v3_unit_or(forward, usual), found->up));
}

vrrig_result vrrigi_silhouette_find(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_rig_desc *desc,
                                    vrrigi_findings *found)
{
    vrrig_silhouette_desc options = defaults;
    options.joint_template = desc->custom;
    vrrigi_traced_shape shape = {.job = job, .surface = surface};
    vrrigi_found_joints joints;
    VRRIGI_TRY(find_joints(&shape, &options, &joints, &found->confidence));
    assume_axes(desc, found);
    found->skeleton = joints.skeleton;
    found->confidences = joints.confidences;
    found->found_count = joints.skeleton->joint_count;
    return VRRIG_OK;
}
