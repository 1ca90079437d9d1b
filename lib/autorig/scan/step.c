#include "autorig/scan/step.h"

#include "geometry/dense.h"

// Of the diagonal, after Marquardt.
#define DAMPING 2e-4

// No step turns a bone by more radians, and no shape goes further in standard deviations.
#define LONGEST_TURN 0.5f
#define FARTHEST_SHAPE 12.0f

static uint32_t scale_column(const vrrigi_step *step)
{
    return step->body->mode_count;
}

static uint32_t hips_column(const vrrigi_step *step)
{
    return step->body->mode_count + 1;
}

// In radians: how far people who stand for a scan turn a bone from the model's pose. 0 for one that stays.
static float usual_turn(vrrig_bone bone)
{
    static const float turns[] = {100,  0.15f, 0.12f, 0.12f, 0.2f,  0.2f, 0,    0,
                                  0.4f, 0.3f,  0.3f,  0.1f,  0.15f, 0.7f, 0.6f, 0.4f};
    return vrrigi_bone_left(bone) < VRRIGI_COUNT_OF(turns) ? turns[vrrigi_bone_left(bone)] : 0.25f;
}

vrrig_result vrrigi_step_create(vrrigi_job *job, const vrrig_body *body, vrrigi_step *out)
{
    const size_t most = body->mode_count + 4 + 3 * VRRIG_BONE_COUNT;
    *out = (vrrigi_step){.body = body};
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        out->above[bone] = vrrigi_bone_above(body->skeleton, bone);
    VRRIGI_SCRATCH(job, out->drifts, (size_t)3 * VRRIG_BONE_COUNT * body->mode_count);
    VRRIGI_SCRATCH(job, out->matrix, most * most);
    VRRIGI_SCRATCH(job, out->right, most);
    VRRIGI_SCRATCH(job, out->row, most);
    return VRRIG_OK;
}

static v3 mode_at(const vrrig_body *body, uint32_t point, uint32_t mode)
{
    return v3_make(body_modes(body, point, 0)[mode], body_modes(body, point, 1)[mode],
                   body_modes(body, point, 2)[mode]);
}

// A mode moves a bone's joint both in the model's pose and in the posture.
static void find_drifts(const vrrigi_step *step)
{
    const vrrig_body *body = step->body;
    for (uint32_t mode = 0; mode < body->mode_count; mode++) {
        v3 drifts[VRRIG_BONE_COUNT] = {0};
        for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
            if (!body_has(body, bone))
                continue;
            const v3 move = v3_scale(mode_at(body, body_bone_point(body, bone), mode), step->frames.scale);
            const int32_t above = step->above[bone];
            const v3 joint =
                above == VRRIG_NONE ? V3_ZERO : v3_add(drifts[above], quat_rotate(step->frames.turns[above], move));
            drifts[bone] = v3_sub(joint, quat_rotate(step->frames.turns[bone], move));
            for (size_t axis = 0; axis < 3; axis++)
                step->drifts[(3 * (size_t)bone + axis) * body->mode_count + mode] = drifts[bone].raw[axis];
        }
    }
}

void vrrigi_step_begin(vrrigi_step *step, vrrigi_posture *posture, bool moves_fingers)
{
    step->posture = posture;
    step->size = hips_column(step) + 3;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const bool is_finger = vrrigi_bone_left(bone) > VRRIG_BONE_LEFT_HAND;
        const bool is_free = body_has(step->body, bone) && usual_turn(bone) > 0 && (moves_fingers || !is_finger);
        step->columns[bone] = is_free ? step->size : 0;
        step->size += is_free ? 3 : 0;
    }
    memset(step->matrix, 0, (size_t)step->size * step->size * sizeof *step->matrix);
    memset(step->right, 0, step->size * sizeof *step->right);
    vrrigi_posture_frames(step->body, posture, &step->frames);
    find_drifts(step);
}

static void add_to_row(double *row, v3 a)
{
    for (int axis = 0; axis < 3; axis++)
        row[axis] += a.raw[axis];
}

// `rows` has one for each axis.
static void add_modes(const vrrigi_step *step, const float *rows, v3 amounts)
{
    const size_t count = step->body->mode_count;
    for (size_t k = 0; k < count; k++)
        step->row[k] += amounts.x * rows[k] + amounts.y * rows[count + k] + amounts.z * rows[2 * count + k];
}

// How fast a point moves along a direction as each unknown grows. A bone's turn is about the axes of the one above.
static void fill_row(const vrrigi_step *step, uint32_t point, v3 direction)
{
    const vrrigi_bone_frames *frames = &step->frames;
    const v3 unposed = vrrigi_body_point(step->body, step->posture->shape, point);
    vrrigi_influence holders[VRRIG_MAX_INFLUENCES];
    const uint32_t count = vrrigi_body_holders(step->body, point, holders);
    v3 unturned = V3_ZERO;
    memset(step->row, 0, step->size * sizeof *step->row);
    for (const vrrigi_influence *holder = holders; holder < holders + count; holder++) {
        const v3 pull = v3_scale(direction, holder->weight), posed = frames_carry(frames, holder->joint, unposed);
        unturned = v3_add_scaled(unturned, quat_unrotate(frames->turns[holder->joint], pull), frames->scale);
        add_modes(step, step->drifts + (size_t)3 * holder->joint * step->body->mode_count, pull);
        step->row[scale_column(step)] += v3_dot(pull, v3_sub(posed, frames->posed[VRRIG_BONE_HIPS]));
        for (int32_t bone = (int32_t)holder->joint; bone != VRRIG_NONE; bone = step->above[bone]) {
            const v3 torque = v3_cross(v3_sub(posed, frames->posed[bone]), pull);
            const int32_t above = step->above[bone];
            if (step->columns[bone])
                add_to_row(step->row + step->columns[bone],
                           above == VRRIG_NONE ? torque : quat_unrotate(frames->turns[above], torque));
        }
    }
    add_modes(step, body_modes(step->body, point, 0), unturned);
    add_to_row(step->row + hips_column(step), direction);
}

// Fills the lower triangle. Most bones have no hold on the point, and their rows are skipped.
void vrrigi_step_wish(vrrigi_step *step, uint32_t point, v3 direction, float gap, float weight)
{
    fill_row(step, point, direction);
    const double *restrict row = step->row;
    for (size_t i = 0; i < step->size; i++) {
        if (row[i] == 0)
            continue;
        double *restrict sums = step->matrix + i * step->size;
        const double amount = weight * row[i];
        for (size_t k = 0; k <= i; k++)
            sums[k] += amount * row[k];
        step->right[i] += amount * gap;
    }
}

static void pull_to_zero(const vrrigi_step *step, size_t column, float value, float weight)
{
    step->matrix[column * (step->size + 1)] += weight;
    step->right[column] -= weight * value;
}

static void add_priors(const vrrigi_step *step, float stiffness)
{
    for (uint32_t k = 0; k < step->body->mode_count; k++)
        pull_to_zero(step, k, step->posture->shape[k], stiffness);
    // Size is the scale's business. A fit would shrink the mean shape to make every other mode go further.
    pull_to_zero(step, step->body->component_count + VRRIGI_SIZE_MODE, 0, 1e12f);
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const v3 turn = quat_log(step->posture->turns[bone]);
        for (size_t axis = 0; axis < 3 && step->columns[bone]; axis++)
            pull_to_zero(step, step->columns[bone] + axis, turn.raw[axis], 1 / f_square(usual_turn(bone)));
    }
    for (size_t i = 0; i < step->size; i++) {
        step->matrix[i * (step->size + 1)] *= 1 + DAMPING;
        step->matrix[i * (step->size + 1)] += 1e-3;
        for (size_t k = 0; k < i; k++)
            step->matrix[k * step->size + i] = step->matrix[i * step->size + k];
    }
}

static v3 bounded_change(const double *x, float longest)
{
    const double length = sqrt(x[0] * x[0] + x[1] * x[1] + x[2] * x[2]),
                 share = length > longest ? longest / length : 1;
    return v3_make((float)(share * x[0]), (float)(share * x[1]), (float)(share * x[2]));
}

void vrrigi_step_take(vrrigi_step *step, float stiffness)
{
    vrrigi_posture *posture = step->posture;
    const double *x = step->right;
    add_priors(step, stiffness);
    if (!vrrigi_dense_solve(step->matrix, step->right, step->size))
        return;
    for (uint32_t k = 0; k < step->body->mode_count; k++)
        posture->shape[k] = f_clamp(posture->shape[k] + (float)x[k], -FARTHEST_SHAPE, FARTHEST_SHAPE);
    posture->scale = f_clamp(posture->scale * expf(f_clamp((float)x[scale_column(step)], -0.3f, 0.3f)), 0.05f, 5);
    posture->hips = v3_add(posture->hips, bounded_change(x + hips_column(step), 0.3f));
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        if (step->columns[bone]) {
            const quat change = quat_exp(bounded_change(x + step->columns[bone], LONGEST_TURN));
            posture->turns[bone] = quat_unit(quat_mul(change, posture->turns[bone]));
        }
}
