#include "autorig/scan/carry.h"

#include "autorig/scan/joints.h"
#include "geometry/harmonic.h"
#include "geometry/mean_value.h"
#include "weights/transfer/transfer.h"

// Parts of the height: how far the model is drawn, and the length over which that is smoothed.
#define REACH 0.03f
#define SMOOTHING 0.008f

// The cosine between the normals of a reliable pair.
#define LEAST_FACING 0.6f

static vrrig_result find_moves(vrrigi_job *job, const vrrigi_alignment *a, v3 *moves)
{
    const vrrigi_surface *surface = &a->model.surface;
    vrrigi_sampled all = {*surface, .count = surface->vertex_count, .shares = surface->areas}, scan = a->scan;
    vrrigi_pair *pairs;
    float *pulls;
    VRRIGI_SCRATCH(job, all.vertices, all.count);
    VRRIGI_SCRATCH(job, pairs, all.count);
    VRRIGI_SCRATCH(job, pulls, all.count);
    for (uint32_t v = 0; v < all.count; v++)
        all.vertices[v] = v;
    scan.count = 0;
    VRRIGI_TRY(vrrigi_pairs_find(job, &all, &scan, REACH * a->height, LEAST_FACING, pairs));
    for (uint32_t v = 0; v < all.count; v++) {
        // A partner that lies off to one side belongs to some other part.
        const float aside = sqrtf(f_max(f_square(pairs[v].distance) - f_square(pairs[v].gap), 0));
        moves[v] = v3_scale(pairs[v].normal, pairs[v].gap);
        pulls[v] = pairs[v].share / f_square(SMOOTHING * a->height + 2 * aside);
    }
    return vrrigi_harmonic_fill(job, surface, pulls, moves->raw, 3);
}

// Joints above the hips stay upright on the floor, as a rig's root does.
static void ground_roots(const vrrigi_alignment *a, const vrrigi_findings *found, v3 *positions, quat *turns)
{
    const vrrig_skeleton *skeleton = a->body->skeleton;
    const int32_t hips = skeleton->humanoid[VRRIG_BONE_HIPS];
    const quat upright = quat_from_xy(v3_cross(found->up, found->forward), found->up);
    float drop = 0;
    for (uint32_t v = 0; v < a->scan.surface.vertex_count; v++)
        drop = f_max(drop, v3_dot(v3_sub(positions[hips], a->scan.surface.positions[v]), found->up));
    const float scale = drop / f_max(skeleton->positions[hips].y - a->body->mesh->low.y, 0.1f);
    for (int32_t j = skeleton->parents[hips]; j != VRRIG_NONE; j = skeleton->parents[j]) {
        const v3 offset = v3_sub(skeleton->positions[j], skeleton->positions[hips]);
        positions[j] = v3_add_scaled(positions[hips], quat_rotate(upright, offset), scale);
        turns[j] = upright;
    }
}

vrrig_result vrrigi_carry_skeleton(vrrigi_job *job, vrrigi_alignment *alignment, const vrrig_rig_desc *desc,
                                   vrrigi_findings *found)
{
    const vrrig_body *body = alignment->body;
    const uint32_t count = body->skeleton->joint_count;
    vrrigi_surface *surface = &alignment->model.surface;
    vrrigi_bone_frames frames;
    v3 *moves, *positions, *joint_moves;
    quat *turns;
    VRRIGI_SCRATCH(job, moves, surface->vertex_count);
    VRRIGI_SCRATCH(job, positions, count);
    VRRIGI_SCRATCH(job, joint_moves, count);
    VRRIGI_SCRATCH(job, turns, count);
    vrrigi_posture_frames(body, &alignment->posture, &frames);
    VRRIGI_TRY(vrrigi_posture_place(job, body, &alignment->posture, surface->vertex_count, count, positions));
    VRRIGI_TRY(find_moves(job, alignment, moves));
    VRRIGI_TRY(vrrigi_mean_value_mix(job, surface, moves->raw, 3, positions, count, joint_moves->raw));
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        surface->positions[v] = v3_add(surface->positions[v], moves[v]);
    vrrigi_surface_update(surface);

    for (uint32_t j = 0; j < count; j++) {
        positions[j] = v3_add(positions[j], joint_moves[j]);
        turns[j] = frames.turns[body->bones[j]];
    }
    ground_roots(alignment, found, positions, turns);
    for (uint32_t j = 0; j < count; j++)
        positions[j] = surface_to_model(surface, positions[j]);
    for (uint32_t i = 0; i < desc->hint_count; i++) {
        const int32_t j = vrrig_skeleton_find_bone(body->skeleton, (vrrig_bone)vrrig_bone_find(desc->hints[i].joint));
        if (j == VRRIG_NONE)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "a hint names %s, and the model has no such bone",
                               desc->hints[i].joint);
        positions[j] = v3_load(desc->hints[i].position);
        found->confidences[j] = 1;
    }
    return vrrigi_joints_move(job, body->skeleton, positions, turns, &found->skeleton);
}

vrrig_result vrrigi_carry_weights(vrrigi_job *job, const vrrig_body *body, const vrrigi_surface *solid,
                                  const vrrigi_surface *scan, uint32_t influences, vrrig_weights **out_weights,
                                  uint8_t *out_owners)
{
    const uint32_t joint_count = body->skeleton->joint_count;
    vrrigi_matches matches;
    vrrigi_mix *source_field, *field;
    VRRIGI_SCRATCH(job, source_field, solid->vertex_count);
    for (uint32_t v = 0; v < solid->vertex_count; v++)
        source_field[v] = vrrigi_mix_load(body->weights, v);
    VRRIGI_TRY(vrrigi_matches_find(job, solid, scan, NULL, &matches));
    VRRIGI_TRY(vrrigi_transfer(job, solid, source_field, joint_count, scan, &matches, &field));
    vrrigi_owners_find(body->bones, field, scan->vertex_count, out_owners);
    VRRIGI_TRY(vrrigi_weights_allocate(job, scan->mesh_vertex_count, joint_count, influences, out_weights));
    for (uint32_t vertex = 0; vertex < scan->mesh_vertex_count; vertex++)
        vrrigi_mix_store(&field[scan->welded[vertex]], *out_weights, vertex);
    return VRRIG_OK;
}
