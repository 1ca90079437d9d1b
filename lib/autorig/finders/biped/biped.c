#include "autorig/finders/biped/biped.h"

#include "autorig/finders/biped/body.h"

#include "autorig/finders/embed/embed.h"

#define WHAT "a humanoid"
#define ARM_BONE 0.33f              // of the template, whose legs are 0.8 long
#define SHIN_AT 0.3f                // of the way from the foot to the pelvis
#define MOST_LEAN RADIANS(22)       // a body may stoop this much without being taken for tilted
#define CARRIAGE_SAY 0.1f           // of hands and head in which way it faces, against 1 for the feet
#define BACKWARDS (-0.01f)          // with less evidence against it, convention decides the facing
#define FACING_RANGE 0.005f, 0.025f // evidence, from none to plain
#define UNKNOWN_FACING_CONFIDENCE 0.7f
#define SHARED_WITH_ARM 0.25f // an extremity whose path shares this much of an arm's belongs to it
#define CONVINCING 0.8f       // the confidence at which a second try replaces the first

// An A-pose, a T-pose and hanging arms, the likeliest first.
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
                             v3_add_scaled(shoulder, way, ARM_BONE * (float)i), 0);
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
                           sphere_of(match, VRRIG_BONE_HIPS), &(float){SHIN_AT}, 1, &shins[side]);
    return v3_sub(graph->centres[sphere_of(match, VRRIG_BONE_UPPER_CHEST)], v3_lerp(shins[0], shins[1], 0.5f));
}

// `turned` sets the figure up facing the other way from the embedding.
static void set_up(vrrigi_biped *biped, const vrrigi_shape *shape, const vrrigi_match *match, bool turned)
{
    *biped = (vrrigi_biped){.figure.cell = shape->field.cell};
    biped->chest = sphere_of(match, VRRIG_BONE_UPPER_CHEST);
    biped->pelvis = sphere_of(match, VRRIG_BONE_HIPS);
    biped->skull = sphere_of(match, VRRIG_BONE_HEAD);
    for (int side = 0; side < 2; side++) {
        biped->hands[side] = sphere_of(match, vrrigi_bone_on(side ^ turned, VRRIG_BONE_LEFT_HAND));
        biped->feet[side] = sphere_of(match, vrrigi_bone_on(side ^ turned, VRRIG_BONE_LEFT_FOOT));
    }
    const quat turn = turned ? quat_mul(match->stance.turn, quat_make(0, 1, 0, 0)) : match->stance.turn;
    vrrigi_view view = vrrigi_view_make(shape, turn, match->stance.middle);
    const v3 pelvis =
        vrrigi_section_at(&view, vrrigi_view_sphere(&view, biped->pelvis), V3_Y, VRRIGI_ACROSS_TRUNK).centre;
    biped->figure.symmetric = match->stance.symmetry > VRRIGI_SYMMETRIC;
    if (!biped->figure.symmetric)
        view.origin = v3_add_scaled(view.origin, view.axes[0], pelvis.x);
    biped->figure.views[VRRIGI_LEFT] = view;
    biped->figure.views[VRRIGI_RIGHT] = vrrigi_view_mirrored(view);
}

// Positive if the figure faces forward. Feet tell best; hands and a head that are held forward add a little.
static float facing_evidence(const vrrigi_biped *biped)
{
    const vrrigi_view *view = &biped->figure.views[0];
    const float hands = (vrrigi_view_sphere(view, biped->hands[0]).z + vrrigi_view_sphere(view, biped->hands[1]).z) / 2;
    const float trunk = vrrigi_view_sphere(view, biped->pelvis).z, head = vrrigi_view_sphere(view, biped->skull).z;
    return vrrigi_toe_lead(biped) + CARRIAGE_SAY * (hands - trunk) + CARRIAGE_SAY * (head - trunk);
}

static void place_body(vrrigi_biped *biped)
{
    for (int side = 0; side < 2; side++)
        vrrigi_place_arm(biped, side);
    vrrigi_reconcile_arms(biped);
    vrrigi_symmetrise(&biped->figure, VRRIG_BONE_LEFT_UPPER_ARM, 3);
    const vrrigi_mark *marks = biped->figure.marks;
    const float shoulders = marks[VRRIG_BONE_LEFT_UPPER_ARM].position.y + marks[VRRIG_BONE_RIGHT_UPPER_ARM].position.y;
    biped->shoulder_height = f_max(shoulders / 2, biped->figure.cell);
    vrrigi_place_head(biped);
    vrrigi_place_legs(biped);
    vrrigi_symmetrise(&biped->figure, VRRIG_BONE_LEFT_UPPER_LEG, 4);
    vrrigi_figure_complete(&biped->figure);
}

static vrrig_result attempt(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                            const vrrigi_template *models, vrrigi_biped *biped, vrrigi_layout **out)
{
    const bool sides_told = hints_tell_sides(desc);
    vrrigi_match match;
    VRRIGI_TRY(vrrigi_embed(job, shape, desc, models, VRRIGI_COUNT_OF(arm_drops), sides_told, WHAT, &match));
    vrrigi_match_level(&match, desc, shins_to_chest(&shape->graph, &match), V3_Y, MOST_LEAN);
    set_up(biped, shape, &match, false);
    const bool facing_told = sides_told || v3_length2(v3_load(desc->forward)) > 0;
    const float facing = facing_told ? 1 : facing_evidence(biped);
    if (facing < BACKWARDS)
        set_up(biped, shape, &match, true);
    vrrigi_pin_hints(&biped->figure, desc);
    place_body(biped);

    VRRIGI_TRY(vrrigi_match_layout(job, &match, out));
    vrrigi_weigh_anatomy(biped, *out);
    vrrigi_layout_weigh(*out, f_lerp(UNKNOWN_FACING_CONFIDENCE, 1, f_ramp(fabsf(facing), FACING_RANGE)),
                        "nothing shows which way it faces");
    return VRRIG_OK;
}

// Takes away the extremities of whatever the figure's arms were put in: all that are reached by way of them.
static void rule_out_arms(const vrrigi_biped *biped, vrrigi_graph *graph)
{
    for (int side = 0; side < 2; side++) {
        const uint32_t hand = biped->hands[side];
        const float arm = vrrigi_graph_length(graph, hand, biped->chest);
        for (uint32_t s = 0; s < graph->count; s++) {
            const float shared =
                arm + vrrigi_graph_length(graph, s, biped->chest) - vrrigi_graph_length(graph, s, hand);
            graph->extreme[s] &= shared / 2 < SHARED_WITH_ARM * arm;
        }
    }
}

// Wings are longer than arms, so the search prefers them. If they do not pass for arms, it gets a second try.
static vrrig_result look_past_wings(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                                    const vrrigi_template *models, vrrigi_biped *biped, vrrigi_layout **layout)
{
    vrrigi_shape *clipped;
    VRRIGI_SCRATCH(job, clipped, 1);
    *clipped = *shape;
    rule_out_arms(biped, &clipped->graph);
    vrrig_rig_desc upright = *desc;
    upright.flags |= VRRIG_RIG_FORCE;
    v3_store(upright.up, biped->figure.views[0].axes[1]);
    vrrigi_biped second;
    vrrigi_layout *other;
    VRRIGI_TRY(attempt(job, clipped, &upright, models, &second, &other));
    if (other->confidence > CONVINCING) {
        *biped = second;
        *layout = other;
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_biped_layout(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                                 vrrigi_layout **out)
{
    vrrigi_template *models;
    VRRIGI_SCRATCH(job, models, VRRIGI_COUNT_OF(arm_drops));
    for (size_t i = 0; i < VRRIGI_COUNT_OF(arm_drops); i++) {
        build_template(&models[i], arm_drops[i]);
        vrrigi_template_pin(&models[i], shape, desc);
        VRRIGI_TRY(vrrigi_template_finish(&models[i], job->error));
    }
    vrrigi_biped biped;
    VRRIGI_STAGE(job, 0, 0.6f, attempt(job, shape, desc, models, &biped, out));
    if ((*out)->confidence < VRRIG_DOUBTFUL)
        VRRIGI_STAGE(job, 0.6f, 0.8f, look_past_wings(job, shape, desc, models, &biped, out));
    VRRIGI_TRY(vrrigi_progress(job, "finding fingers and eyes", 0.8f));
    VRRIGI_TRY(vrrigi_figure_finish(job, &biped.figure, desc, *out));
    return vrrigi_layout_judge(*out, shape, desc, WHAT, job->error);
}

// The embedding's hands and feet are the far ends of the limbs.
static v3 key_position(const vrrigi_layout *layout, const vrrigi_template *model, uint32_t key)
{
    uint32_t joint = (uint32_t)vrrigi_layout_find(layout, model->joints[model->keys[key].joint].name);
    const uint32_t own = joint;
    for (uint32_t j = own + 1; j < layout->count && layout->joints[j].parent >= (int32_t)own; j++)
        if (model->keys[key].tip && v3_distance2(layout->joints[j].position, layout->joints[own].position) >
                                        v3_distance2(layout->joints[joint].position, layout->joints[own].position))
            joint = j;
    return layout->joints[joint].position;
}

vrrig_result vrrigi_biped_penalise(vrrigi_job *job, const vrrigi_shape *shape, vrrigi_layout *layout)
{
    float least = INFINITY;
    vrrigi_template *model;
    vrrigi_problem *problem;
    VRRIGI_SCRATCH(job, problem, 1);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(arm_drops); i++) {
        VRRIGI_SCRATCH(job, model, 1);
        build_template(model, arm_drops[i]);
        VRRIGI_TRY(vrrigi_template_finish(model, job->error));
        vrrigi_problem_init(problem, &shape->graph, model, layout->turn, vrrigi_default_penalty_weights);
        vrrigi_embedding embedding = {0};
        for (uint32_t key = 0; key < model->key_count; key++)
            embedding.spheres[key] = (uint16_t)vrrigi_graph_nearest(&shape->graph, key_position(layout, model, key));
        vrrigi_embedding_weigh(problem, model->key_count, &embedding);
        if (embedding.cost < least)
            memcpy(layout->penalties, embedding.penalties.terms, sizeof layout->penalties);
        least = f_min(least, embedding.cost);
    }
    return VRRIG_OK;
}
