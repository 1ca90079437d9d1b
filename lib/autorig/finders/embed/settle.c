#include "autorig/finders/embed/settle.h"

#include "autorig/finders/embed/relax.h"
#include "autorig/finders/solid/section.h"

// The farthest skin from a point, within a cone about a unit direction.
static v3 reach_skin(const vrrigi_view *view, v3 from, v3 direction)
{
    const v3 aside = v3_scale(v3_perpendicular(direction), 0.45f);
    v3 best = from;
    for (int i = 0; i <= 8; i++) {
        const v3 tilt = i == 8 ? V3_ZERO : quat_rotate(quat_about(direction, (float)i * VRRIGI_PI / 4), aside);
        const v3 way = v3_unit(v3_add(direction, tilt));
        const v3 skin =
            v3_add_scaled(from, way, f_max(vrrigi_clearance(view, from, way, 0.3f) - view->shape->field.cell, 0));
        if (v3_dot(v3_sub(skin, best), direction) > 0)
            best = skin;
    }
    return best;
}

static void place_along_paths(const vrrigi_view *view, const vrrigi_match *match, v3 *positions, bool *held)
{
    const vrrigi_template *model = match->model;
    vrrigi_embedding_positions(&match->embedding, &view->shape->graph, model, positions);
    for (uint32_t j = 0; j < model->joint_count; j++) {
        const vrrigi_template_joint *joint = &model->joints[j];
        positions[j] = vrrigi_view_from_shape(view, joint->flags & VRRIGI_JOINT_PINNED ? joint->pin : positions[j]);
        held[j] = joint->flags & (VRRIGI_JOINT_PINNED | VRRIGI_JOINT_END);
        if (j > 0 && held[j] && !(joint->flags & VRRIGI_JOINT_PINNED)) {
            const v3 heading = v3_unit(v3_sub(positions[j], positions[joint->parent]));
            const v3 way = v3_unit_or(v3_add(heading, v3_unit(vrrigi_template_bone(model, j))), V3_Y);
            positions[j] = reach_skin(view, positions[j], way);
        }
    }
}

void vrrigi_even_out(const vrrigi_view *view, const vrrigi_match *match, v3 *positions)
{
    const vrrigi_template *model = match->model;
    const v3 flip = v3_make(-1, 1, 1);
    for (uint32_t j = 0; j < model->joint_count && match->stance.symmetry > VRRIGI_SYMMETRIC; j++) {
        const vrrigi_template_joint *joint = &model->joints[j];
        const int32_t twin = fabsf(joint->position.x) < 0.002f ? (int32_t)j : joint->mirror;
        if (twin < (int32_t)j || (joint->flags | model->joints[twin].flags) & VRRIGI_JOINT_PINNED)
            continue;
        const v3 mean = v3_lerp(positions[j], v3_mul(positions[twin], flip), 0.5f);
        const float depth = f_min(vrrigi_view_depth(view, mean), vrrigi_view_depth(view, v3_mul(mean, flip)));
        if (depth > 0.6f * f_min(vrrigi_view_depth(view, positions[j]), vrrigi_view_depth(view, positions[twin]))) {
            positions[twin] = v3_mul(mean, flip);
            positions[j] = mean;
        }
    }
}

vrrig_result vrrigi_settle(vrrigi_job *job, const vrrigi_shape *shape, const vrrigi_match *match, vrrigi_layout **out)
{
    const vrrigi_template *model = match->model;
    const vrrigi_view view = vrrigi_view_make(shape, match->stance.turn, match->stance.middle);
    v3 positions[VRRIGI_MAX_TEMPLATE_JOINTS];
    bool held[VRRIGI_MAX_TEMPLATE_JOINTS];
    place_along_paths(&view, match, positions, held);
    VRRIGI_TRY(vrrigi_relax(job, &view, model, held, positions));
    vrrigi_even_out(&view, match, positions);

    vrrigi_layout *layout;
    VRRIGI_TRY(vrrigi_match_layout(job, match, &layout));
    layout->count = model->joint_count;
    for (uint32_t j = 0; j < model->joint_count; j++) {
        const vrrigi_template_joint *joint = &model->joints[j];
        layout->joints[j] = (vrrigi_layout_joint){joint->name, joint->parent, vrrigi_view_to_shape(&view, positions[j]),
                                                  1, !(joint->flags & VRRIGI_JOINT_END)};
    }
    for (uint32_t k = 1; k < model->key_count; k++)
        for (uint32_t i = 0; i < model->keys[k].bone_count; i++)
            layout->joints[model->chain_joints[model->keys[k].first + i]].confidence =
                vrrigi_match_key_confidence(match, k);
    *out = layout;
    return VRRIG_OK;
}
