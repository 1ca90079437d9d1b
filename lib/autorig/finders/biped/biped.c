#include "autorig/finders/biped/biped.h"

#include "autorig/finders/figure/figure.h"

#include <stdio.h>

#define WHAT "a humanoid"

static const float arm_drops[] = {RADIANS(40), RADIANS(5), RADIANS(72)};

static int32_t add_bone(vrrigi_template *model, vrrig_bone bone, int32_t parent, v3 position, uint32_t flags)
{
    return vrrigi_template_add(model, vrrig_bone_name(bone), parent, position, flags);
}

// The paper's biped, made flat so that it fits as well facing either way, with its arms at some angle below level.
static void build_template(vrrigi_template *model, float arm_drop)
{
    const int32_t chest = add_bone(model, VRRIG_BONE_UPPER_CHEST, VRRIG_NONE, v3_make(0, 0.5f, 0), VRRIGI_JOINT_FAT);
    const int32_t spine = add_bone(model, VRRIG_BONE_SPINE, chest, v3_make(0, 0.15f, 0), 0);
    const int32_t hips = add_bone(model, VRRIG_BONE_HIPS, spine, V3_ZERO, VRRIGI_JOINT_FAT);
    add_bone(model, VRRIG_BONE_HEAD, chest, v3_make(0, 0.7f, 0), VRRIGI_JOINT_FAT);
    for (int side = 0; side < 2; side++) {
        const float x = side == VRRIGI_LEFT ? 1.0f : -1.0f;
        const vrrig_bone thigh = vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG);
        const int32_t hip = add_bone(model, thigh, hips, v3_make(0.1f * x, -0.05f, 0), 0);
        const int32_t knee = add_bone(model, thigh + 1, hip, v3_make(0.13f * x, -0.4f, 0), 0);
        add_bone(model, thigh + 2, knee, v3_make(0.15f * x, -0.8f, 0), VRRIGI_JOINT_FOOT);
    }
    for (int side = 0; side < 2; side++) {
        const float x = side == VRRIGI_LEFT ? 1.0f : -1.0f;
        const v3 way = v3_make(x * cosf(arm_drop), -sinf(arm_drop), 0), shoulder = v3_make(0.2f * x, 0.5f, 0);
        int32_t joint = chest;
        for (uint32_t i = 0; i < 3; i++)
            joint = add_bone(model, vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_ARM) + i, joint,
                             v3_add_scaled(shoulder, way, 0.33f * (float)i), 0);
    }
}

static bool hints_tell_sides(const vrrig_rig_desc *desc)
{
    for (uint32_t i = 0; i < desc->hint_count; i++)
        if (vrrig_bone_find(desc->hints[i].joint) >= VRRIG_BONE_LEFT_EYE)
            return true;
    return false;
}

static uint32_t sphere_of(const vrrigi_match *match, vrrig_bone bone)
{
    const int32_t joint = vrrigi_template_find(match->model, vrrig_bone_name(bone));
    return vrrigi_embedding_sphere(&match->embedding, match->model, joint);
}

static v3 shins_to_chest(const vrrigi_graph *graph, const vrrigi_match *match)
{
    v3 shins[2];
    for (int side = 0; side < 2; side++)
        vrrigi_graph_split(graph, sphere_of(match, vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT)),
                           sphere_of(match, VRRIG_BONE_HIPS), &(float){0.3f}, 1, &shins[side]);
    return v3_sub(graph->centres[sphere_of(match, VRRIG_BONE_UPPER_CHEST)], v3_lerp(shins[0], shins[1], 0.5f));
}

// `turned` sets the figure up facing the other way from the embedding.
static void set_up(vrrigi_figure *figure, const vrrigi_shape *shape, const vrrigi_match *match, bool turned)
{
    *figure = (vrrigi_figure){.cell = shape->field.cell};
    figure->chest = sphere_of(match, VRRIG_BONE_UPPER_CHEST);
    figure->pelvis = sphere_of(match, VRRIG_BONE_HIPS);
    figure->skull = sphere_of(match, VRRIG_BONE_HEAD);
    for (int side = 0; side < 2; side++) {
        figure->hands[side] = sphere_of(match, vrrigi_bone_on(side ^ turned, VRRIG_BONE_LEFT_HAND));
        figure->feet[side] = sphere_of(match, vrrigi_bone_on(side ^ turned, VRRIG_BONE_LEFT_FOOT));
    }
    const quat turn = turned ? quat_mul(match->stance.turn, quat_make(0, 1, 0, 0)) : match->stance.turn;
    vrrigi_view view = vrrigi_view_make(shape, turn, match->stance.middle);
    const v3 pelvis = vrrigi_section_at(&view, vrrigi_view_sphere(&view, figure->pelvis), V3_Y, 0.3f).centre;
    figure->symmetric = match->stance.symmetry > VRRIGI_SYMMETRIC;
    if (!figure->symmetric)
        view.origin = v3_add_scaled(view.origin, view.axes[0], pelvis.x);
    figure->views[VRRIGI_LEFT] = view;
    figure->views[VRRIGI_RIGHT] = vrrigi_view_mirrored(view);
}

// Positive if the figure faces forward. Feet tell best; hands and a head that are held forward add a little.
static float facing_evidence(const vrrigi_figure *figure)
{
    const vrrigi_view *view = &figure->views[0];
    const float hands =
        (vrrigi_view_sphere(view, figure->hands[0]).z + vrrigi_view_sphere(view, figure->hands[1]).z) / 2;
    const float trunk = vrrigi_view_sphere(view, figure->pelvis).z, head = vrrigi_view_sphere(view, figure->skull).z;
    return vrrigi_toe_lead(figure) + 0.1f * (hands - trunk) + 0.1f * (head - trunk);
}

static void pin_hints(vrrigi_figure *figure, const vrrig_rig_desc *desc)
{
    for (uint32_t i = 0; i < desc->hint_count; i++) {
        const int32_t bone = vrrig_bone_find(desc->hints[i].joint);
        if (bone == VRRIG_NONE)
            continue;
        const vrrigi_view *view = &figure->views[vrrigi_bone_side((vrrig_bone)bone)];
        const v3 position = surface_from_model(view->shape->surface, v3_load(desc->hints[i].position));
        vrrigi_mark_place(&figure->marks[bone], vrrigi_view_from_shape(view, position), 1);
        figure->marks[bone].pinned = true;
    }
}

// Solvers read which way a limb bends from its rest pose, so a nearly straight one gets a slight bend the right way.
static void ensure_bend(vrrigi_mark *limb, v3 towards)
{
    const v3 start = limb[0].position, end = limb[2].position;
    const float length = v3_distance(start, end);
    const v3 foot = v3_nearest_on_segment(limb[1].position, start, end), offset = v3_sub(limb[1].position, foot);
    if (limb[1].pinned || v3_length(offset) > 0.06f * length)
        return;
    const v3 way = v3_unit(v3_reject(towards, v3_unit(v3_sub(end, start)))), aside = v3_reject(offset, way);
    const float bend = f_max(v3_dot(offset, way), 0.012f * length);
    limb[1].position = v3_add_scaled(v3_add_scaled(foot, way, bend), v3_unit(aside), f_min(v3_length(aside), bend / 2));
}

static void place_body(vrrigi_figure *figure)
{
    for (int side = 0; side < 2; side++)
        vrrigi_place_arm(figure, side);
    vrrigi_reconcile_arms(figure);
    vrrigi_symmetrise(figure, VRRIG_BONE_LEFT_UPPER_ARM, 3);
    const vrrigi_mark *marks = figure->marks;
    const float shoulders = marks[VRRIG_BONE_LEFT_UPPER_ARM].position.y + marks[VRRIG_BONE_RIGHT_UPPER_ARM].position.y;
    figure->shoulder_height = f_max(shoulders / 2, figure->cell);
    vrrigi_place_head(figure);
    vrrigi_place_legs(figure);
    vrrigi_symmetrise(figure, VRRIG_BONE_LEFT_UPPER_LEG, 4);
    vrrigi_place_spine(figure);
    for (int side = 0; side < 2; side++) {
        ensure_bend(vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_UPPER_ARM), v3_negate(V3_Z));
        ensure_bend(vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_UPPER_LEG), V3_Z);
    }
}

static vrrig_result add_end(vrrigi_job *job, vrrigi_layout *layout, v3 position)
{
    const vrrigi_layout_joint *last = &layout->joints[layout->count - 1];
    const size_t size = strlen(last->name) + sizeof "End";
    char *name;
    VRRIGI_SCRATCH(job, name, size);
    (void)snprintf(name, size, "%sEnd", last->name);
    layout->joints[layout->count] =
        (vrrigi_layout_joint){name, (int32_t)layout->count - 1, position, last->confidence, false};
    layout->count++;
    return VRRIG_OK;
}

// Eyes take no part in binding: an eyeball is given to its joint whole, afterwards.
static vrrig_result write_joints(vrrigi_job *job, const vrrigi_figure *figure, vrrigi_layout *layout)
{
    int32_t joint_of[VRRIG_BONE_COUNT];
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const vrrigi_mark *mark = &figure->marks[bone];
        const vrrigi_view *view = &figure->views[vrrigi_bone_side(bone)];
        const int32_t parent = bone == VRRIG_BONE_HIPS ? VRRIG_NONE : joint_of[vrrigi_bone_parent(bone)];
        joint_of[bone] = mark->present ? (int32_t)layout->count : parent;
        if (!mark->present)
            continue;
        const bool deforms = bone != VRRIG_BONE_LEFT_EYE && bone != VRRIG_BONE_RIGHT_EYE;
        layout->joints[layout->count++] = (vrrigi_layout_joint){
            vrrig_bone_name(bone), parent, vrrigi_view_to_shape(view, mark->position), mark->confidence, deforms};
        if (mark->has_end)
            VRRIGI_TRY(add_end(job, layout, vrrigi_view_to_shape(view, mark->end)));
    }
    for (uint32_t piece = 0; layout->piece_joints && piece < figure->views[0].shape->surface->piece_count; piece++)
        if (layout->piece_joints[piece] != VRRIG_NONE)
            layout->piece_joints[piece] = joint_of[layout->piece_joints[piece]];
    const v3 *axes = figure->views[VRRIGI_LEFT].axes;
    layout->turn = quat_from_axes(axes[0], axes[1], axes[2]);
    return VRRIG_OK;
}

static vrrig_result place_details(vrrigi_job *job, vrrigi_figure *figure, uint32_t flags, vrrigi_layout *layout)
{
    for (int side = 0; side < 2 && !(flags & VRRIG_RIG_NO_FINGERS); side++)
        VRRIGI_TRY(vrrigi_place_fingers(job, figure, side));
    for (vrrig_bone bone = VRRIG_BONE_LEFT_THUMB_METACARPAL; bone <= VRRIG_BONE_LEFT_LITTLE_PROXIMAL; bone += 3)
        vrrigi_symmetrise(figure, bone, 3);
    if (flags & VRRIG_RIG_NO_EYES)
        return VRRIG_OK;
    VRRIGI_TRY(vrrigi_place_eyes(job, figure, &layout->piece_joints));
    vrrigi_symmetrise(figure, VRRIG_BONE_LEFT_EYE, 1);
    return VRRIG_OK;
}

static vrrig_result attempt(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                            const vrrigi_template *models, vrrigi_figure *figure, vrrigi_layout **out)
{
    const bool sides_told = hints_tell_sides(desc);
    vrrigi_match match;
    VRRIGI_TRY(vrrigi_embed(job, shape, desc, models, VRRIGI_COUNT_OF(arm_drops), sides_told, WHAT, &match));
    vrrigi_match_level(&match, desc, shins_to_chest(&shape->graph, &match), V3_Y, RADIANS(22));
    set_up(figure, shape, &match, false);
    const bool facing_told = sides_told || v3_length2(v3_load(desc->forward)) > 0;
    const float facing = facing_told ? 1 : facing_evidence(figure);
    if (facing < -0.01f) // with less to go on, convention decides
        set_up(figure, shape, &match, true);
    pin_hints(figure, desc);
    place_body(figure);

    VRRIGI_TRY(vrrigi_layout_create(job, &match, out));
    vrrigi_weigh_anatomy(figure, *out);
    vrrigi_layout_weigh(*out, f_lerp(0.7f, 1, f_ramp(fabsf(facing), 0.005f, 0.025f)),
                        "nothing shows which way it faces");
    return VRRIG_OK;
}

// Takes away the extremities of whatever the figure's arms were put in: all that are reached by way of them.
static void rule_out_arms(const vrrigi_figure *figure, vrrigi_graph *graph)
{
    for (int side = 0; side < 2; side++) {
        const uint32_t hand = figure->hands[side];
        const float arm = vrrigi_graph_length(graph, hand, figure->chest);
        for (uint32_t s = 0; s < graph->count; s++) {
            const float shared =
                arm + vrrigi_graph_length(graph, s, figure->chest) - vrrigi_graph_length(graph, s, hand);
            graph->extreme[s] &= shared / 2 < 0.25f * arm;
        }
    }
}

// Wings are longer than arms, so the search prefers them. If they do not pass for arms, it gets a second try.
static vrrig_result look_past_wings(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                                    const vrrigi_template *models, vrrigi_figure *figure, vrrigi_layout **layout)
{
    vrrigi_shape *clipped;
    VRRIGI_SCRATCH(job, clipped, 1);
    *clipped = *shape;
    rule_out_arms(figure, &clipped->graph);
    vrrig_rig_desc upright = *desc;
    upright.flags |= VRRIG_RIG_FORCE;
    v3_store(upright.up, figure->views[0].axes[1]);
    vrrigi_figure second;
    vrrigi_layout *other;
    VRRIGI_TRY(attempt(job, clipped, &upright, models, &second, &other));
    if (other->confidence > 0.8f) {
        *figure = second;
        *layout = other;
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_humanoid_layout(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                                    vrrigi_layout **out)
{
    vrrigi_template *models;
    VRRIGI_SCRATCH(job, models, VRRIGI_COUNT_OF(arm_drops));
    for (size_t i = 0; i < VRRIGI_COUNT_OF(arm_drops); i++) {
        build_template(&models[i], arm_drops[i]);
        vrrigi_template_pin(&models[i], shape, desc);
        VRRIGI_TRY(vrrigi_template_finish(&models[i], job->error));
    }
    vrrigi_figure figure;
    VRRIGI_STAGE(job, 0, 0.6f, attempt(job, shape, desc, models, &figure, out));
    if ((*out)->confidence < VRRIG_DOUBTFUL)
        VRRIGI_STAGE(job, 0.6f, 0.8f, look_past_wings(job, shape, desc, models, &figure, out));
    VRRIGI_TRY(vrrigi_progress(job, "finding fingers and eyes", 0.8f));
    VRRIGI_TRY(place_details(job, &figure, desc->flags, *out));
    VRRIGI_TRY(write_joints(job, &figure, *out));
    return vrrigi_layout_judge(*out, shape, desc, WHAT, job->error);
}
