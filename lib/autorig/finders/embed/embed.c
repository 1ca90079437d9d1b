#include "autorig/finders/embed/embed.h"

#define HOPELESS_COST 0.05f // for each chain
#define USUAL_COST 0.008f
#define SKEW_RANGE 0.3f, 0.1f // of a stance: from one that is surely wrong to one that is not suspect

void vrrigi_template_pin(vrrigi_template *model, const vrrigi_shape *shape, const vrrig_rig_desc *desc)
{
    for (uint32_t i = 0; i < desc->hint_count; i++) {
        const int32_t joint = vrrigi_template_find(model, desc->hints[i].joint);
        if (joint == VRRIG_NONE)
            continue;
        model->joints[joint].flags |= VRRIGI_JOINT_PINNED;
        model->joints[joint].pin = surface_from_model(shape->surface, v3_load(desc->hints[i].position));
    }
}

// Weights as long as the paper's keep costs on the scale that the bounds and handicaps are made for.
static void scale_weights(const float *given, float *out)
{
    float largest = 0, given2 = 0, paper2 = 0;
    for (int i = 0; i < VRRIG_PENALTY_COUNT; i++)
        largest = f_max(largest, given[i]);
    for (int i = 0; i < VRRIG_PENALTY_COUNT; i++) {
        given2 += f_square(given[i] / largest);
        paper2 += f_square(vrrigi_default_penalty_weights[i]);
    }
    for (int i = 0; i < VRRIG_PENALTY_COUNT; i++)
        out[i] = given[i] / largest * sqrtf(paper2 / given2);
}

typedef struct contest {
    const vrrigi_shape *shape;
    const vrrigi_template *models;
    uint32_t model_count, stance_count;
    vrrigi_shape_stance stances[VRRIGI_MAX_STANCES];
    float weights[VRRIG_PENALTY_COUNT];
    vrrigi_problem problem;
} contest;

// Each trial is bounded by the best so far, so most of the later ones end at once.
static vrrig_result hold(vrrigi_job *job, contest *trials, float bound, vrrigi_match *best)
{
    for (uint32_t s = 0; s < trials->stance_count; s++) {
        const vrrigi_shape_stance *stance = &trials->stances[s];
        // A user's template fits less snugly than ours, so it takes more to overrule convention.
        const float handicap = stance->handicap * (trials->models->lifelike ? 8.0f : 1.0f);
        VRRIGI_TRY(vrrigi_progress(job, "placing the template", (float)s / (float)trials->stance_count));
        for (uint32_t m = 0; m < trials->model_count && handicap < bound; m++) {
            vrrigi_embedding found;
            vrrigi_problem_init(&trials->problem, &trials->shape->graph, &trials->models[m], stance->turn,
                                trials->weights);
            VRRIGI_TRY(vrrigi_search(job, &trials->problem, bound - handicap, &found));
            if (found.cost + handicap < bound) {
                *best = (vrrigi_match){&trials->models[m], *stance, found};
                bound = found.cost + handicap;
            }
        }
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_embed(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                          const vrrigi_template *models, uint32_t model_count, bool both_ways, const char *what,
                          vrrigi_match *out)
{
    contest trials = {.shape = shape, .models = models, .model_count = model_count};
    trials.stance_count =
        vrrigi_stances_list(shape, v3_load(desc->up), v3_load(desc->forward), both_ways, trials.stances);
    scale_weights(desc->penalty_weights, trials.weights);
    out->model = NULL;
    VRRIGI_TRY(hold(job, &trials, f_min(HOPELESS_COST * (float)(models->key_count - 1), 1), out));
    trials.stance_count = u32_min(trials.stance_count, 4); // without a bound, each trial runs its full length
    if (!out->model && (desc->flags & VRRIG_RIG_FORCE || desc->hint_count > 0))
        VRRIGI_TRY(hold(job, &trials, INFINITY, out));
    if (!out->model)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                           "the shape is not %s: it has too few limbs, or they point the wrong way", what);
    return VRRIG_OK;
}

void vrrigi_match_level(vrrigi_match *match, const vrrig_rig_desc *desc, v3 line, v3 wanted, float tolerance)
{
    const float lean = v3_angle_about(wanted, quat_unrotate(match->stance.turn, line), V3_X);
    if (fabsf(lean) > (match->stance.slanted ? RADIANS(4) : tolerance) &&
        v3_length2(v3_load(desc->up)) + v3_length2(v3_load(desc->forward)) == 0)
        match->stance.turn = quat_mul(match->stance.turn, quat_about(V3_X, lean));
}

v3 vrrigi_match_between(const vrrigi_match *match, const vrrigi_graph *graph, int32_t joint, int32_t other)
{
    return v3_lerp(graph->centres[vrrigi_embedding_sphere(&match->embedding, match->model, joint)],
                   graph->centres[vrrigi_embedding_sphere(&match->embedding, match->model, other)], 0.5f);
}

float vrrigi_match_confidence(const vrrigi_match *match)
{
    return f_ramp(match->embedding.cost / (float)u32_max(match->model->key_count - 1, 1), HOPELESS_COST, USUAL_COST);
}

float vrrigi_match_key_confidence(const vrrigi_match *match, uint32_t key)
{
    return f_ramp(match->embedding.key_costs[key], 0.2f, 0.02f);
}

vrrig_result vrrigi_match_layout(vrrigi_job *job, const vrrigi_match *match, vrrigi_layout **out)
{
    vrrigi_layout *layout;
    VRRIGI_SCRATCH(job, layout, 1);
    layout->sparse = match->model->lifelike;
    layout->turn = match->stance.turn;
    memcpy(layout->penalties, match->embedding.penalties.terms, sizeof layout->penalties);
    layout->confidence = layout->weakest = vrrigi_match_confidence(match);
    layout->doubt = "its limbs are too short, or point the wrong way";
    vrrigi_layout_weigh(layout, f_ramp(match->stance.skew, SKEW_RANGE),
                        "it is symmetric, but not between what would be its left and right");
    *out = layout;
    return VRRIG_OK;
}
