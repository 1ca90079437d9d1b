// From a stroke to a draft. The work is done with the stroke centred and scaled to a size of 1.
#include "sketch/edits.h"

#include "core/abi.h"
#include "sketch/limbs.h"

#include <stdio.h>

#define USUAL_VERTICES 1400
#define VERTICES_A_SQUARE 4.0f // of an edge's length in plan: pi for the roundness, over the area at a vertex
#define LEAST_EDGE 0.001f      // of the outline's size
#define LONGEST_NAME 48

// Takes the plane of work to the model.
typedef struct frame {
    v3 origin;
    quat rotation;
    float size;
} frame;

static vrrig_result check_options(const vrrig_outline_desc *desc, vrrig_error *error)
{
    if (desc->point_count < 3)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the outline has %u points, and needs 3", desc->point_count);
    if (desc->point_count > VRRIG_MAX_OUTLINE_POINTS)
        return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT, "the outline has %u points, and the limit is %d",
                           desc->point_count, VRRIG_MAX_OUTLINE_POINTS);
    if (desc->name && strlen(desc->name) > LONGEST_NAME)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "name is longer than %d bytes", LONGEST_NAME);
    if (!f_all_finite(desc->position, 3))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "position is NaN or infinite");
    if (!quat_is_usable(quat_load(desc->rotation)))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "rotation is zero, NaN or infinite");
    VRRIGI_TRY(vrrigi_range_check("depth", desc->depth, 0.1f, 2, error));
    VRRIGI_TRY(vrrigi_range_check("smoothing", desc->smoothing, 0, 0.05f, error));
    VRRIGI_TRY(vrrigi_range_check("edge_length", desc->edge_length, 0, 1e5f, error));
    VRRIGI_TRY(vrrigi_range_check("bone_tolerance", desc->bone_tolerance, 0, 10, error));
    return vrrigi_range_check("max_bone_length", desc->max_bone_length, 0, 1e5f, error);
}

static vrrig_result read_stroke(vrrigi_job *job, const vrrig_outline_desc *desc, vrrigi_polygon *out, frame *f)
{
    float(*given)[2];
    out->count = desc->point_count;
    VRRIGI_SCRATCH(job, given, out->count);
    VRRIGI_SCRATCH(job, out->points, out->count);
    VRRIGI_TRY(
        vrrigi_array_read(given, desc->points, desc->point_stride, out->count, sizeof *given, "points", job->error));
    v3 low = v3_make(given[0][0], given[0][1], 0), high = low;
    for (uint32_t i = 0; i < out->count; i++) {
        if (!f_all_finite(given[i], 2))
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "point %u of the outline is NaN or infinite", i);
        out->points[i] = v3_make(given[i][0], given[i][1], 0);
        low = v3_min(low, out->points[i]);
        high = v3_max(high, out->points[i]);
    }
    const v3 centre = v3_lerp(low, high, 0.5f);
    f->size = v3_largest(v3_sub(high, low));
    if (f->size == 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the outline is a dot: all its points lie in one place");
    VRRIGI_TRY(vrrigi_extent_check("the outline", low, high, job->error));
    f->rotation = quat_unit(quat_load(desc->rotation));
    f->origin = v3_add(v3_load(desc->position), quat_rotate(f->rotation, centre));
    for (uint32_t i = 0; i < out->count; i++)
        out->points[i] = v3_scale(v3_sub(out->points[i], centre), 1 / f->size);
    return VRRIG_OK;
}

static vrrig_result choose_edge_length(const vrrigi_polygon *ring, float wish, float *out, vrrig_error *error)
{
    const float crowd = VERTICES_A_SQUARE * vrrigi_polygon_area(ring);
    *out = wish > 0 ? wish : sqrtf(crowd / USUAL_VERTICES);
    if (*out < LEAST_EDGE || crowd > VRRIG_MAX_SHAPE_VERTICES * f_square(*out))
        return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT,
                           "edge_length is under a thousandth of the outline's size, or gives more than %d vertices",
                           VRRIG_MAX_SHAPE_VERTICES);
    return VRRIG_OK;
}

static v3 to_model(const frame *f, v3 point)
{
    return v3_add_scaled(f->origin, quat_rotate(f->rotation, point), f->size);
}

static vrrig_result place(vrrigi_job *job, const vrrig_outline_desc *desc, const frame *f, vrrigi_weighing *draft)
{
    for (uint32_t v = 0; v < draft->shell.vertex_count; v++)
        draft->shell.positions[v] = to_model(f, v3_mul(draft->shell.positions[v], v3_make(1, 1, desc->depth)));
    for (uint32_t k = 0; k < draft->armature.count; k++) {
        vrrigi_knot *knot = &draft->armature.knots[k];
        char name[LONGEST_NAME + 16];
        snprintf(name, sizeof name, "%s%u", desc->name ? desc->name : "joint", k);
        VRRIGI_SET(knot->name, vrrigi_string_copy(job, &job->scratch, name));
        knot->position = to_model(f, knot->position);
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_draw(vrrigi_job *job, const vrrig_outline_desc *desc, vrrigi_weighing *out,
                         vrrig_outline_repairs *repairs)
{
    vrrigi_polygon stroke, ring;
    vrrigi_plan plan;
    frame f;
    float edge_length;
    VRRIGI_TRY(check_options(desc, job->error));
    VRRIGI_TRY(read_stroke(job, desc, &stroke, &f));
    VRRIGI_TRY(vrrigi_progress(job, "mending the outline", 0));
    VRRIGI_TRY(vrrigi_outline_repair(job, &stroke, desc->smoothing, &ring, repairs));
    VRRIGI_TRY(choose_edge_length(&ring, desc->edge_length / f.size, &edge_length, job->error));
    VRRIGI_TRY(vrrigi_polygon_resample(job, &ring, f_min(0.7f * edge_length, vrrigi_outline_grain(desc->smoothing))));
    VRRIGI_TRY(vrrigi_plan_create(job, ring, &plan));

    *out = (vrrigi_weighing){0};
    const float longest_bone = desc->max_bone_length > 0 ? desc->max_bone_length / f.size : INFINITY;
    VRRIGI_TRY(vrrigi_limbs_find(job, &plan, desc->bone_tolerance, longest_bone, &out->armature));
    VRRIGI_STAGE(job, 0.1f, 1, vrrigi_inflate(job, &plan, edge_length, &out->shell));
    return place(job, desc, &f, out);
}
