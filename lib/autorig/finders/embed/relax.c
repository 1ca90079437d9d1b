#include "autorig/finders/embed/relax.h"

#define ROUNDS 10
#define POINTS_PER_BONE 10

typedef struct relaxation {
    const vrrigi_view *view;
    const vrrigi_template *model;
    const bool *held;
    v3 *positions;
    float lengths2[VRRIGI_MAX_TEMPLATE_JOINTS]; // as embedded; the template's own would let a bone shrink by half
    vrrigi_distance medial;                     // how far each point is from the medial surface
} relaxation;

static vrrig_result find_medial_distances(vrrigi_job *job, const vrrigi_distance *field, vrrigi_distance *out)
{
    const size_t count = vrrigi_distance_cell_count(field);
    uint8_t *off_medial;
    VRRIGI_SCRATCH(job, off_medial, count);
    for (size_t cell = 0; cell < count; cell++)
        off_medial[cell] = !vrrigi_is_medial(field, cell);
    *out = *field;
    return vrrigi_distance_fill(job, out, off_medial);
}

// A bone should lie on the medial surface, or else deep inside.
static float surface_energy(const relaxation *work, v3 from, v3 to)
{
    float sum = 0;
    for (int i = 0; i < POINTS_PER_BONE; i++) {
        const v3 point = vrrigi_view_to_shape(work->view, v3_lerp(from, to, ((float)i + 0.5f) / POINTS_PER_BONE));
        const float depth = vrrigi_distance_at(&work->view->shape->field, point);
        const float off_medial = f_max(vrrigi_distance_at(&work->medial, point), 0);
        sum += f_square(depth > 0 ? f_min(off_medial, f_max(0.05f - depth, 0)) : off_medial);
    }
    return sum / POINTS_PER_BONE;
}

static v3 embedded_bone(const relaxation *work, uint32_t joint)
{
    return v3_sub(work->positions[joint], work->positions[work->model->joints[joint].parent]);
}

// Of the bone that ends at a joint.
static float bone_energy(const relaxation *work, uint32_t joint)
{
    const vrrigi_template_joint *info = &work->model->joints[joint];
    const v3 bone = embedded_bone(work, joint), wanted = vrrigi_template_bone(work->model, joint);
    const float along2 = f_square(v3_dot(bone, v3_unit(wanted))), angle = v3_angle(bone, wanted);
    const float shortness = f_max(0.5f, (f_max(v3_length2(wanted), work->lengths2[joint]) + 1e-4f) / (along2 + 1e-4f));
    const float turn = f_square(0.3f + angle / 2) * (0.3f + angle / 2) * (angle > VRRIGI_PI / 2 ? 10.0f : 1.0f);
    float energy = 15000 * surface_energy(work, work->positions[info->parent], work->positions[joint]);
    energy += 0.25f * shortness + 2 * turn;
    if (info->mirror != VRRIG_NONE) {
        const float own2 = v3_length2(bone), twin2 = v3_length2(embedded_bone(work, (uint32_t)info->mirror));
        energy += f_max(1.05f, f_max(own2 / (twin2 + 0.001f), twin2 / (own2 + 0.001f)));
    }
    return energy;
}

// Of the bones that meet at either of two joints.
static float local_energy(const relaxation *work, uint32_t a, uint32_t b)
{
    float sum = 0;
    for (uint32_t j = 1; j < work->model->joint_count; j++) {
        const uint32_t parent = (uint32_t)work->model->joints[j].parent;
        if (j == a || j == b || parent == a || parent == b)
            sum += bone_energy(work, j);
    }
    return sum;
}

static v3 downhill(const relaxation *work, uint32_t joint)
{
    const float nudge = 0.001f;
    const v3 home = work->positions[joint];
    v3 slope = V3_ZERO;
    for (int axis = 0; axis < 3 && !work->held[joint]; axis++) {
        work->positions[joint].raw[axis] -= nudge;
        slope.raw[axis] = local_energy(work, joint, joint);
        work->positions[joint].raw[axis] += 2 * nudge;
        slope.raw[axis] -= local_energy(work, joint, joint);
        work->positions[joint] = home;
    }
    return slope;
}

// One gradient step on two joints, or on one that is named twice: the stride doubles until the energy rises.
static void descend(const relaxation *work, uint32_t a, uint32_t b)
{
    const v3 slope_a = downhill(work, a), slope_b = downhill(work, b);
    const float steepness = sqrtf(v3_length2(slope_a) + v3_length2(slope_b));
    float energy = local_energy(work, a, b);
    for (int doubling = 0; doubling < 6 && steepness > 0; doubling++) {
        const v3 home_a = work->positions[a], home_b = work->positions[b];
        const float stride = 0.001f * (float)(1 << doubling) / steepness;
        work->positions[a] = v3_add_scaled(home_a, slope_a, stride);
        work->positions[b] = v3_add_scaled(home_b, slope_b, stride);
        const float moved = local_energy(work, a, b);
        if (!(moved < energy)) {
            work->positions[a] = home_a;
            work->positions[b] = home_b;
            return;
        }
        energy = moved;
    }
}

vrrig_result vrrigi_relax(vrrigi_job *job, const vrrigi_view *view, const vrrigi_template *model, const bool *held,
                          v3 *positions)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    relaxation work = {.view = view, .model = model, .held = held, .positions = positions};
    for (uint32_t j = 1; j < model->joint_count; j++)
        work.lengths2[j] = v3_length2(embedded_bone(&work, j));
    VRRIGI_TRY(find_medial_distances(job, &view->shape->field, &work.medial));
    for (int round = 0; round < ROUNDS; round++) {
        VRRIGI_TRY(vrrigi_progress(job, "refining the skeleton", (float)round / ROUNDS));
        for (uint32_t j = 0; j < model->joint_count; j++)
            descend(&work, j, j);
        for (uint32_t j = 1; j < model->joint_count; j++)
            descend(&work, j, (uint32_t)model->joints[j].parent);
    }
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}
