// The public calls. Each edit makes a new list of shapes, and only a whole one enters the history.
#include "sketch/edits.h"

#include "core/abi.h"
#include "core/history.h"

// Of a call's progress, the part before its shapes are weighed.
#define SHAPING 0.7f

typedef struct step {
    vrrigi_handle handle;
    uint32_t count;
    const vrrigi_form **shapes;
    uint32_t posed; // the shape, if the step only posed one; else VRRIGI_NO_INDEX
} step;

struct vrrig_sketch {
    vrrigi_handle handle;
    vrrigi_history history;
};

// What an edit does to the list. A shape number of VRRIGI_NO_INDEX stands for none.
typedef struct change {
    uint32_t replaced, removed;
    vrrigi_form *replacement, *added;
    bool only_poses, continues;
} change;

static const change no_change = {.replaced = VRRIGI_NO_INDEX, .removed = VRRIGI_NO_INDEX};

static const vrrig_outline_desc outline_defaults = {
    .size = sizeof outline_defaults, .rotation = {0, 0, 0, 1}, .depth = 1, .smoothing = 0.01f, .bone_tolerance = 0.4f};
static const vrrig_cut_desc cut_defaults = {.size = sizeof cut_defaults, .normal = {0, 1, 0}};
static const vrrig_merge_desc merge_defaults = {.size = sizeof merge_defaults, .along = 0.5f, .blend = 0.6f};

void vrrig_outline_desc_init(vrrig_outline_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &outline_defaults, sizeof outline_defaults);
}

void vrrig_cut_desc_init(vrrig_cut_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &cut_defaults, sizeof cut_defaults);
}

void vrrig_merge_desc_init(vrrig_merge_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &merge_defaults, sizeof merge_defaults);
}

static const step *present(const vrrig_sketch *sketch)
{
    return vrrigi_history_now(&sketch->history);
}

static const vrrigi_form *shape_at(const vrrig_sketch *sketch, uint32_t shape)
{
    return shape < vrrig_sketch_shape_count(sketch) ? present(sketch)->shapes[shape] : NULL;
}

static vrrig_result check_shape(const vrrig_sketch *sketch, uint32_t shape, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, sketch);
    if (shape >= present(sketch)->count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no shape %u: the sketch has %u", shape,
                           present(sketch)->count);
    return VRRIG_OK;
}

static vrrigi_job begin_edit(const vrrig_sketch *sketch, vrrig_progress_fn progress, void *progress_user,
                             vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(sketch->handle.context, error);
    vrrigi_job_listen(&job, progress, progress_user);
    return job;
}

#define RUN_EDIT(job, sketch, call)                                                                                    \
    VRRIGI_RUN(job, vrrigi_job_occupy(job, sketch) == VRRIG_OK ? (call) : VRRIG_ERROR_ARGUMENT)

static vrrig_result commit(vrrigi_job *job, vrrig_sketch *sketch, const change *c)
{
    const step *old = present(sketch);
    if (c->added && old->count == VRRIG_MAX_SHAPES)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "the sketch has %d shapes, which is the limit",
                           VRRIG_MAX_SHAPES);
    step *next;
    VRRIGI_NEW_HANDLE(job, next);
    VRRIGI_OWNED(job, next, next->shapes, old->count + 1);
    for (uint32_t i = 0; i < old->count; i++)
        if (i != c->removed)
            next->shapes[next->count++] = i == c->replaced ? c->replacement : old->shapes[i];
    if (c->added)
        next->shapes[next->count++] = c->added;
    for (uint32_t i = 0; i < next->count; i++)
        VRRIGI_TRY(vrrigi_hold(job, next, next->shapes[i]));
    VRRIGI_TRY(vrrigi_progress(job, "done", 1));

    next->posed = c->only_poses ? c->replaced : VRRIGI_NO_INDEX;
    if (c->continues && old->posed == next->posed)
        vrrigi_history_undo(&sketch->history);
    vrrigi_history_push(&sketch->history, next);
    return VRRIG_OK;
}

static vrrig_result create(vrrigi_job *job, vrrig_sketch **out)
{
    vrrig_sketch *sketch;
    step *empty;
    VRRIGI_NEW_HANDLE(job, sketch);
    VRRIGI_TRY(vrrigi_history_attach(job, sketch, &sketch->history));
    VRRIGI_NEW_HANDLE(job, empty);
    empty->posed = VRRIGI_NO_INDEX;
    vrrigi_history_push(&sketch->history, empty);
    *out = sketch;
    return VRRIG_OK;
}

vrrig_result vrrig_sketch_create(vrrig_context *context, vrrig_sketch **out, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, out);
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, create(&job, out));
}

void vrrig_sketch_destroy(vrrig_sketch *sketch)
{
    vrrigi_release(sketch);
}

static vrrig_result draw(vrrigi_job *job, vrrig_sketch *sketch, const vrrig_outline_desc *desc,
                         vrrig_outline_repairs *out_repairs)
{
    change c = no_change;
    vrrigi_weighing draft;
    vrrig_outline_repairs repairs;
    VRRIGI_STAGE(job, 0, SHAPING, vrrigi_draw(job, desc, &draft, &repairs));
    VRRIGI_STAGE(job, SHAPING, 1, vrrigi_form_create(job, &draft, &c.added));
    VRRIGI_TRY(commit(job, sketch, &c));
    if (out_repairs)
        *out_repairs = repairs;
    return VRRIG_OK;
}

vrrig_result vrrig_sketch_draw(vrrig_sketch *sketch, const vrrig_outline_desc *desc, vrrig_outline_repairs *out_repairs,
                               vrrig_error *error)
{
    VRRIGI_REQUIRE(error, sketch);
    VRRIGI_REQUIRE(error, desc);
    vrrig_outline_desc options = outline_defaults;
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    vrrigi_job job = begin_edit(sketch, options.progress, options.progress_user, error);
    return RUN_EDIT(&job, sketch, draw(&job, sketch, &options, out_repairs));
}

static vrrig_result cut(vrrigi_job *job, vrrig_sketch *sketch, const vrrig_cut_desc *desc)
{
    change c = no_change;
    vrrigi_weighing drafts[2];
    c.replaced = desc->shape;
    VRRIGI_STAGE(job, 0, SHAPING, vrrigi_cut(job, shape_at(sketch, desc->shape), desc, drafts));
    VRRIGI_STAGE(job, SHAPING, (SHAPING + 1) / 2, vrrigi_form_create(job, &drafts[0], &c.replacement));
    VRRIGI_STAGE(job, (SHAPING + 1) / 2, 1, vrrigi_form_create(job, &drafts[1], &c.added));
    return commit(job, sketch, &c);
}

vrrig_result vrrig_sketch_cut(vrrig_sketch *sketch, const vrrig_cut_desc *desc, vrrig_error *error)
{
    vrrig_cut_desc options = cut_defaults;
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    VRRIGI_TRY(check_shape(sketch, options.shape, error));
    vrrigi_job job = begin_edit(sketch, options.progress, options.progress_user, error);
    return RUN_EDIT(&job, sketch, cut(&job, sketch, &options));
}

static vrrig_result merge(vrrigi_job *job, vrrig_sketch *sketch, const vrrig_merge_desc *desc)
{
    change c = {.replaced = u32_min(desc->shape, desc->target), .removed = u32_max(desc->shape, desc->target)};
    vrrigi_weighing draft;
    VRRIGI_STAGE(job, 0, SHAPING,
                 vrrigi_merge(job, shape_at(sketch, desc->shape), shape_at(sketch, desc->target), desc, &draft));
    VRRIGI_STAGE(job, SHAPING, 1, vrrigi_form_create(job, &draft, &c.replacement));
    return commit(job, sketch, &c);
}

vrrig_result vrrig_sketch_merge(vrrig_sketch *sketch, const vrrig_merge_desc *desc, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, desc);
    vrrig_merge_desc options = merge_defaults;
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    VRRIGI_TRY(check_shape(sketch, options.shape, error));
    VRRIGI_TRY(check_shape(sketch, options.target, error));
    if (options.shape == options.target)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "shape %u cannot be merged with itself", options.shape);
    vrrigi_job job = begin_edit(sketch, options.progress, options.progress_user, error);
    return RUN_EDIT(&job, sketch, merge(&job, sketch, &options));
}

static vrrig_result copy(vrrigi_job *job, vrrig_sketch *sketch, uint32_t shape, const float *mirror)
{
    change c = no_change;
    vrrigi_weighing draft;
    VRRIGI_TRY(vrrigi_copy(job, shape_at(sketch, shape), mirror, &draft));
    VRRIGI_TRY(vrrigi_form_create(job, &draft, &c.added));
    return commit(job, sketch, &c);
}

vrrig_result vrrig_sketch_copy(vrrig_sketch *sketch, uint32_t shape, const float *mirror, vrrig_error *error)
{
    VRRIGI_TRY(check_shape(sketch, shape, error));
    vrrigi_job job = begin_edit(sketch, NULL, NULL, error);
    return RUN_EDIT(&job, sketch, copy(&job, sketch, shape, mirror));
}

vrrig_result vrrig_sketch_remove(vrrig_sketch *sketch, uint32_t shape, vrrig_error *error)
{
    VRRIGI_TRY(check_shape(sketch, shape, error));
    const change c = {.replaced = VRRIGI_NO_INDEX, .removed = shape};
    vrrigi_job job = begin_edit(sketch, NULL, NULL, error);
    return RUN_EDIT(&job, sketch, commit(&job, sketch, &c));
}

static vrrig_result set_pose(vrrigi_job *job, vrrig_sketch *sketch, change *c, const vrrig_transform *pose,
                             uint32_t joint_count)
{
    VRRIGI_TRY(vrrigi_form_pose(job, shape_at(sketch, c->replaced), pose, joint_count, &c->replacement));
    return commit(job, sketch, c);
}

vrrig_result vrrig_sketch_set_pose(vrrig_sketch *sketch, uint32_t shape, const vrrig_transform *pose,
                                   uint32_t joint_count, vrrig_sketch_pose_flags flags, vrrig_error *error)
{
    VRRIGI_TRY(check_shape(sketch, shape, error));
    if (flags & ~(uint32_t)VRRIG_SKETCH_POSE_CONTINUE)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "flags is %u, which has an unknown bit", flags);
    change c = {.replaced = shape, .removed = VRRIGI_NO_INDEX, .only_poses = true, .continues = flags != 0};
    vrrigi_job job = begin_edit(sketch, NULL, NULL, error);
    return RUN_EDIT(&job, sketch, set_pose(&job, sketch, &c, pose, joint_count));
}

vrrig_result vrrig_sketch_get_pose(const vrrig_sketch *sketch, uint32_t shape, vrrig_transform *out, uint32_t capacity,
                                   vrrig_error *error)
{
    VRRIGI_TRY(check_shape(sketch, shape, error));
    const vrrigi_form *s = present(sketch)->shapes[shape];
    return vrrigi_array_write(out, capacity, 0, s->pose, s->armature.count, sizeof *out, "joints", error);
}

uint32_t vrrig_sketch_undo(vrrig_sketch *sketch)
{
    return vrrigi_may_change(sketch) && vrrigi_history_undo(&sketch->history);
}

uint32_t vrrig_sketch_redo(vrrig_sketch *sketch)
{
    return vrrigi_may_change(sketch) && vrrigi_history_redo(&sketch->history);
}

uint32_t vrrig_sketch_undo_count(const vrrig_sketch *sketch)
{
    return sketch ? sketch->history.now : 0;
}

uint32_t vrrig_sketch_redo_count(const vrrig_sketch *sketch)
{
    return sketch ? vrrigi_history_redo_count(&sketch->history) : 0;
}

uint32_t vrrig_sketch_shape_count(const vrrig_sketch *sketch)
{
    return sketch ? present(sketch)->count : 0;
}

int32_t vrrig_sketch_nearest_joint(const vrrig_sketch *sketch, uint32_t shape, const float *point)
{
    const vrrigi_form *s = shape_at(sketch, shape);
    int32_t nearest = VRRIG_NONE;
    float least = INFINITY;
    for (uint32_t k = 0; s && point && k < s->armature.count; k++) {
        const float distance2 = v3_distance2(s->armature.knots[k].position, v3_load(point));
        if (distance2 < least) {
            least = distance2;
            nearest = (int32_t)k;
        }
    }
    return nearest;
}

const vrrig_mesh *vrrig_sketch_mesh(const vrrig_sketch *sketch, uint32_t shape)
{
    const vrrigi_form *s = shape_at(sketch, shape);
    return s ? s->mesh : NULL;
}

const vrrig_mesh *vrrig_sketch_posed_mesh(const vrrig_sketch *sketch, uint32_t shape)
{
    const vrrigi_form *s = shape_at(sketch, shape);
    return s ? s->posed_mesh : NULL;
}

const vrrig_skeleton *vrrig_sketch_skeleton(const vrrig_sketch *sketch, uint32_t shape)
{
    const vrrigi_form *s = shape_at(sketch, shape);
    return s ? s->skeleton : NULL;
}

const vrrig_weights *vrrig_sketch_weights(const vrrig_sketch *sketch, uint32_t shape)
{
    const vrrigi_form *s = shape_at(sketch, shape);
    return s ? s->weights : NULL;
}

static vrrig_result extract(vrrigi_job *job, const step *now, vrrig_mesh **out_mesh, vrrig_skeleton **out_skeleton,
                            vrrig_weights **out_weights)
{
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    VRRIGI_TRY(vrrigi_extract(job, now->shapes, now->count, &mesh, &skeleton, &weights));
    *out_mesh = vrrigi_retain(mesh);
    *out_skeleton = vrrigi_retain(skeleton);
    *out_weights = vrrigi_retain(weights);
    return VRRIG_OK;
}

vrrig_result vrrig_sketch_extract(const vrrig_sketch *sketch, vrrig_mesh **out_mesh, vrrig_skeleton **out_skeleton,
                                  vrrig_weights **out_weights, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, sketch);
    VRRIGI_REQUIRE(error, out_mesh);
    VRRIGI_REQUIRE(error, out_skeleton);
    VRRIGI_REQUIRE(error, out_weights);
    vrrigi_job job = begin_edit(sketch, NULL, NULL, error);
    return VRRIGI_RUN(&job, extract(&job, present(sketch), out_mesh, out_skeleton, out_weights));
}
