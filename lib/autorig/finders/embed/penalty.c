#include "autorig/finders/embed/penalty.h"

const float vrrigi_default_penalty_weights[VRRIG_PENALTY_COUNT] = {0.027f, 0.023f, 0.007f, 0.046f, 0.014f,
                                                                   0.012f, 0.072f, 0.005f, 0.033f};

static float cube(float x)
{
    return x * x * x;
}

// No axis stretches very differently from the longest, so a template that is turned the wrong way fits badly.
static void find_homes(vrrigi_problem *problem, quat turn)
{
    const vrrigi_graph *graph = problem->graph;
    const vrrigi_template *model = problem->model;
    v3 low = quat_unrotate(turn, graph->centres[0]), high = low;
    for (uint32_t s = 1; s < graph->count; s++) {
        low = v3_min(low, quat_unrotate(turn, graph->centres[s]));
        high = v3_max(high, quat_unrotate(turn, graph->centres[s]));
    }
    const v3 extent = v3_sub(model->high, model->low);
    const float even = v3_largest(v3_sub(high, low)) / v3_largest(extent);
    v3 stretch;
    for (int axis = 0; axis < 3; axis++)
        stretch.raw[axis] =
            f_clamp((high.raw[axis] - low.raw[axis]) / (extent.raw[axis] + 1e-6f), 0.75f * even, 1.3f * even);
    for (uint32_t k = 0; k < model->key_count; k++) {
        const v3 offset = v3_mul(model->joints[model->keys[k].joint].position, stretch);
        problem->homes[k] = quat_rotate(turn, v3_add(v3_lerp(low, high, 0.5f), offset));
    }
}

float vrrigi_homesickness(const vrrigi_problem *problem, uint32_t key, uint32_t sphere)
{
    return problem->model->lifelike ? 0.5f * v3_distance2(problem->homes[key], problem->graph->centres[sphere]) : 0;
}

void vrrigi_problem_init(vrrigi_problem *problem, const vrrigi_graph *graph, const vrrigi_template *model, quat turn,
                         const float *weights)
{
    *problem = (vrrigi_problem){.graph = graph, .model = model, .weights = weights, .up = quat_rotate(turn, V3_Y)};
    problem->floor = INFINITY;
    for (uint32_t s = 0; s < graph->count; s++)
        problem->floor = f_min(problem->floor, v3_dot(graph->centres[s], problem->up));
    for (uint32_t j = 1; j < model->joint_count; j++) {
        problem->bones[j] = v3_unit(quat_rotate(turn, vrrigi_template_bone(model, j)));
        problem->spans[j] = v3_length2(vrrigi_template_bone(model, j));
    }
    for (uint32_t k = 0; k < model->key_count; k++)
        problem->keys[k] = quat_rotate(turn, model->joints[model->keys[k].joint].position);
    if (model->lifelike)
        find_homes(problem, turn);
}

// A joint may lie anywhere in its sphere, so a chain may be this much longer than its path.
static float slack(const vrrigi_graph *graph, uint32_t a, uint32_t b)
{
    return 0.7f * (graph->radii[a] + graph->radii[b]);
}

// Between the way from one sphere to another and the way between the keys on them; 1 where either has no direction.
static float agreement(const vrrigi_problem *problem, uint32_t from_key, uint32_t to_key, uint32_t from, uint32_t to)
{
    const v3 wanted = v3_sub(problem->keys[to_key], problem->keys[from_key]);
    const v3 got = v3_sub(problem->graph->centres[to], problem->graph->centres[from]);
    const float lengths2 = v3_length2(wanted) * v3_length2(got);
    return lengths2 > 0 ? v3_dot(wanted, got) / sqrtf(lengths2) : 1;
}

static float bone_directions(const vrrigi_problem *problem, const vrrigi_key *key, uint32_t from, uint32_t to)
{
    v3 ends[VRRIGI_MAX_TEMPLATE_JOINTS], start = problem->graph->centres[from];
    vrrigi_graph_split(problem->graph, from, to, problem->model->fractions + key->first, key->bone_count, ends);
    float sum = 0;
    for (uint32_t i = 0; i < key->bone_count; start = ends[i++]) {
        const uint32_t joint = problem->model->chain_joints[key->first + i];
        const float cosine = v3_dot(v3_unit(v3_sub(ends[i], start)), problem->bones[joint]);
        sum += 50 * problem->spans[joint] * f_square((1 - cosine) * f_lerp(6, 1, f_ramp(cosine, -0.5f, 0)));
    }
    return sum;
}

static bool is_blunt(const vrrigi_graph *graph, uint32_t from, uint32_t tip)
{
    const v3 way = v3_unit(v3_sub(graph->centres[tip], graph->centres[from]));
    for (uint32_t i = graph->first_neighbour[tip]; i < graph->first_neighbour[tip + 1]; i++) {
        const uint32_t beyond = graph->neighbours[i];
        if (graph->radii[beyond] >= graph->radii[tip] / 2 &&
            v3_dot(v3_unit(v3_sub(graph->centres[beyond], graph->centres[tip])), way) > 0.8f &&
            v3_dot(v3_unit(v3_sub(graph->centres[beyond], graph->centres[from])), way) > 0.95f)
            return true;
    }
    return false;
}

void vrrigi_penalise_chain(const vrrigi_problem *problem, uint32_t k, uint32_t from, uint32_t to, bool whole,
                           vrrigi_penalties *sum)
{
    const vrrigi_graph *graph = problem->graph;
    const vrrigi_key *key = &problem->model->keys[k];
    const float shortness = key->length / (vrrigi_graph_length(graph, from, to) + slack(graph, from, to));
    const float cosine = agreement(problem, (uint32_t)key->parent, k, from, to);
    sum->faults += (shortness > 2) + (cosine < 0);
    sum->terms[VRRIG_PENALTY_SHORT_CHAIN] += cube(3 * f_ramp(shortness, 0.5f, 2));
    sum->terms[VRRIG_PENALTY_JOINT_DIRECTION] += f_max(0, 16 * f_square(1 - cosine) - 0.1f) / 2;
    if (sum->faults > 0 && !whole)
        return;
    if (problem->model->joints[key->joint].flags & VRRIGI_JOINT_FOOT)
        sum->terms[VRRIG_PENALTY_RAISED_FOOT] += v3_dot(graph->centres[to], problem->up) - problem->floor;
    if (from == to)
        sum->terms[VRRIG_PENALTY_COLLAPSED_CHAIN] += 1;
    else
        sum->terms[VRRIG_PENALTY_BONE_DIRECTION] += bone_directions(problem, key, from, to);
    if (key->tip && is_blunt(graph, from, to))
        sum->terms[VRRIG_PENALTY_BLUNT_TIP] += 1;
}

static float asymmetry(const vrrigi_graph *graph, uint32_t from, uint32_t to, uint32_t twin_from, uint32_t twin_to)
{
    const float own = vrrigi_graph_length(graph, from, to), twin = vrrigi_graph_length(graph, twin_from, twin_to);
    const float strict = f_min(2, (f_max(own, twin) + 1e-6f) / (f_min(own, twin) + 1e-6f));
    const float lenient = f_max(twin / (own + slack(graph, from, to)), own / (twin + slack(graph, twin_from, twin_to)));
    return f_max(0, cube(0.2f * strict + 0.8f * lenient) - 1.2f);
}

// The paper rejects any sharing of a thin sphere. Here it is allowed near a chain's start, as a spider's legs need.
static void penalise_sharing(const vrrigi_graph *graph, const bool *used, uint32_t from, uint32_t to,
                             vrrigi_penalties *sum)
{
    float shared = 0;
    bool too_thin = false;
    for (uint32_t s = to, steps = 1; s != from; s = vrrigi_graph_step(graph, s, from), steps++) {
        if (!used[s])
            continue;
        too_thin |= graph->radii[s] < 0.02f && vrrigi_graph_length(graph, s, to) < vrrigi_graph_length(graph, s, from);
        shared += 0.5f / f_square((float)steps);
    }
    sum->faults += too_thin;
    sum->terms[VRRIG_PENALTY_SHARED_PATH] += shared > 0 ? shared + 0.5f : 0;
}

static uint32_t common_key(const vrrigi_key *keys, uint32_t a, uint32_t b)
{
    while (a != b) {
        if (a > b)
            a = (uint32_t)keys[a].parent;
        else
            b = (uint32_t)keys[b].parent;
    }
    return a;
}

void vrrigi_penalise_company(const vrrigi_problem *problem, const vrrigi_placement *placed, uint32_t sphere,
                             vrrigi_penalties *sum)
{
    const vrrigi_graph *graph = problem->graph;
    const vrrigi_key *keys = problem->model->keys, *key = &keys[placed->count];
    const uint16_t *spheres = placed->spheres;
    const uint32_t from = spheres[key->parent];
    penalise_sharing(graph, placed->used, from, sphere, sum);
    if (key->mirror != VRRIG_NONE)
        sum->terms[VRRIG_PENALTY_ASYMMETRY] +=
            asymmetry(graph, from, sphere, spheres[keys[key->mirror].parent], spheres[key->mirror]);

    for (uint32_t other = 0; other < placed->count; other++) {
        if ((int32_t)other == key->parent)
            continue;
        const uint32_t there = spheres[other], fork = spheres[common_key(keys, placed->count, other)];
        const float radii = graph->radii[sphere] + graph->radii[there];
        const float by_bones = vrrigi_graph_length(graph, sphere, fork) + vrrigi_graph_length(graph, there, fork);
        if (by_bones + radii > 2 * (vrrigi_graph_length(graph, sphere, there) + radii))
            sum->terms[VRRIG_PENALTY_SHORT_CUT] += 1;
        if (keys[other].parent != key->parent)
            continue;
        const float cosine = agreement(problem, other, placed->count, there, sphere);
        sum->faults += cosine < -0.5f;
        sum->terms[VRRIG_PENALTY_JOINT_DIRECTION] += f_max(0, 4 * f_square(1 - cosine) - 0.5f) / 2;
    }
}

void vrrigi_placement_push(const vrrigi_problem *problem, vrrigi_placement *placed, uint32_t sphere)
{
    const int32_t parent = problem->model->keys[placed->count].parent;
    const uint32_t from = parent == VRRIG_NONE ? sphere : placed->spheres[parent];
    for (uint32_t s = sphere; s != from; s = vrrigi_graph_step(problem->graph, s, from))
        placed->used[s] = true;
    placed->used[from] = true;
    placed->spheres[placed->count++] = (uint16_t)sphere;
}

float vrrigi_penalties_cost(const vrrigi_penalties *penalties, const float *weights)
{
    float cost = (float)penalties->faults;
    for (int i = 0; i < VRRIG_PENALTY_COUNT; i++)
        cost += weights[i] * penalties->terms[i];
    return cost;
}
