// A chain's own cost depends on two spheres alone, so dynamic programming gives the least that each subtree can cost.
// That is a far tighter estimate than the paper's, which looks one key ahead, and the search is left with only the
// penalties between chains to find out.
#include "autorig/finders/embed/search.h"

#include "core/heap.h"

#define FAT_CANDIDATES 50
#define FORK_CANDIDATES 120
#define MOST_EXPANSIONS 4000
#define MOST_STATES 200000

typedef struct candidates {
    uint32_t count;
    uint16_t spheres[VRRIGI_MAX_SPHERES];
    float below[VRRIGI_MAX_SPHERES]; // the least cost of the key's place and all that hangs from it, for each candidate
    float least[VRRIGI_MAX_SPHERES]; // the least cost of the key and all below, for each of its parent's candidates
    float *chains;                   // the parent's candidates x its own
} candidates;

// A choice for one key, after the choices of `previous` for the keys before it.
typedef struct state {
    uint32_t previous;
    uint16_t key, choice;
    float estimate; // of the whole embedding's cost; never too high
} state;

typedef struct search {
    const vrrigi_problem *problem;
    float bound;
    candidates *keys;
    state *states;
    uint32_t state_count;
    vrrigi_heap open;
} search;

static void list_candidates(const vrrigi_problem *problem, uint32_t k, candidates *list)
{
    const vrrigi_graph *graph = problem->graph;
    const vrrigi_key *key = &problem->model->keys[k];
    const vrrigi_template_joint *joint = &problem->model->joints[key->joint];
    if (joint->flags & VRRIGI_JOINT_PINNED) {
        list->spheres[list->count++] = (uint16_t)vrrigi_graph_nearest(graph, joint->pin);
        return;
    }
    // A user's last joint may be a wrist or a skull, which is no extremity.
    const bool fat = joint->flags & VRRIGI_JOINT_FAT, thin_tip = key->tip && !fat;
    const bool anywhere = problem->model->lifelike && !(joint->flags & (VRRIGI_JOINT_FOOT | VRRIGI_JOINT_END));
    const uint32_t limit = thin_tip ? graph->count : u32_min(graph->count, fat ? FAT_CANDIDATES : FORK_CANDIDATES);
    for (uint32_t s = 0; s < limit; s++)
        if (!thin_tip || anywhere || graph->extreme[s])
            list->spheres[list->count++] = (uint16_t)s;
    if (list->count == 0) // a ring has no extremities
        list->count = 1;
}

static vrrig_result tabulate(vrrigi_job *job, search *hunt, uint32_t k)
{
    candidates *own = &hunt->keys[k], *above = &hunt->keys[hunt->problem->model->keys[k].parent];
    VRRIGI_SCRATCH(job, own->chains, (size_t)above->count * own->count);
    for (uint32_t a = 0; a < above->count; a++) {
        own->least[a] = INFINITY;
        for (uint32_t c = 0; c < own->count; c++) {
            float cost = INFINITY;
            if (above->below[a] + own->below[c] < hunt->bound) {
                vrrigi_penalties sum = {0};
                vrrigi_penalise_chain(hunt->problem, k, above->spheres[a], own->spheres[c], hunt->bound > 1, &sum);
                cost = vrrigi_penalties_cost(&sum, hunt->problem->weights);
            }
            own->chains[a * own->count + c] = cost;
            own->least[a] = f_min(own->least[a], cost + own->below[c]);
        }
        above->below[a] += own->least[a];
    }
    return VRRIG_OK;
}

static vrrig_result push(vrrigi_job *job, search *hunt, state next)
{
    if (!(next.estimate < hunt->bound))
        return VRRIG_OK;
    VRRIGI_RESERVE(job, hunt->states, hunt->state_count + 1);
    hunt->states[hunt->state_count] = next;
    return vrrigi_heap_push(job, &hunt->open, next.estimate, hunt->state_count++);
}

static void recall_choices(const search *hunt, uint32_t index, uint16_t *choices)
{
    for (uint32_t k = hunt->states[index].key + 1u; k-- > 0; index = hunt->states[index].previous)
        choices[k] = hunt->states[index].choice;
}

static vrrig_result expand(vrrigi_job *job, search *hunt, uint32_t index)
{
    const vrrigi_problem *problem = hunt->problem;
    const state from = hunt->states[index];
    uint16_t choices[VRRIGI_MAX_KEYS];
    recall_choices(hunt, index, choices);
    vrrigi_placement placed = {0};
    for (uint32_t k = 0; k <= from.key; k++)
        vrrigi_placement_push(problem, &placed, hunt->keys[k].spheres[choices[k]]);

    const candidates *list = &hunt->keys[placed.count];
    const size_t above = choices[problem->model->keys[placed.count].parent];
    for (uint32_t c = 0; c < list->count; c++) {
        float estimate = from.estimate - list->least[above] + list->chains[above * list->count + c] + list->below[c];
        if (!(estimate < hunt->bound))
            continue;
        vrrigi_penalties sum = {0};
        vrrigi_penalise_company(problem, &placed, list->spheres[c], &sum);
        estimate += vrrigi_penalties_cost(&sum, problem->weights);
        VRRIGI_TRY(push(job, hunt, (state){index, (uint16_t)placed.count, (uint16_t)c, estimate}));
    }
    return VRRIG_OK;
}

void vrrigi_embedding_weigh(const vrrigi_problem *problem, uint32_t key_count, vrrigi_embedding *embedding)
{
    vrrigi_placement placed = {0};
    float homesickness = 0;
    for (uint32_t k = 0; k < key_count; k++) {
        const uint16_t sphere = embedding->spheres[k];
        if (k > 0) {
            const uint32_t from = embedding->spheres[problem->model->keys[k].parent];
            vrrigi_penalise_chain(problem, k, from, sphere, true, &embedding->penalties);
            vrrigi_penalise_company(problem, &placed, sphere, &embedding->penalties);
        }
        vrrigi_placement_push(problem, &placed, sphere);
        homesickness += vrrigi_homesickness(problem, k, sphere);
        const float cost = vrrigi_penalties_cost(&embedding->penalties, problem->weights) + homesickness;
        embedding->key_costs[k] = cost - embedding->cost;
        embedding->cost = cost;
    }
}

static void read_embedding(const search *hunt, uint32_t index, vrrigi_embedding *out)
{
    uint16_t choices[VRRIGI_MAX_KEYS];
    recall_choices(hunt, index, choices);
    *out = (vrrigi_embedding){0};
    for (uint32_t k = 0; k <= hunt->states[index].key; k++)
        out->spheres[k] = hunt->keys[k].spheres[choices[k]];
    vrrigi_embedding_weigh(hunt->problem, hunt->states[index].key + 1u, out);
}

// Out of steps, the search turns into a beam: it keeps the best few states, and takes each of them one key further.
static vrrig_result finish_in_a_beam(vrrigi_job *job, search *hunt, vrrigi_embedding *out)
{
    enum {
        WIDTH = 256
    };
    const uint32_t last = hunt->problem->model->key_count - 1;
    while (hunt->open.count > 0) {
        uint32_t beam[WIDTH], count = 0;
        while (count < WIDTH && hunt->open.count > 0)
            beam[count++] = vrrigi_heap_pop(&hunt->open).value;
        if (hunt->states[beam[0]].key == last) {
            read_embedding(hunt, beam[0], out);
            break;
        }
        hunt->open.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (hunt->states[beam[i]].key == last)
                VRRIGI_TRY(push(job, hunt, hunt->states[beam[i]]));
            else
                VRRIGI_TRY(expand(job, hunt, beam[i]));
        }
    }
    return VRRIG_OK;
}

static vrrig_result run(vrrigi_job *job, search *hunt, vrrigi_embedding *out)
{
    const uint32_t key_count = hunt->problem->model->key_count;
    VRRIGI_SCRATCH(job, hunt->keys, key_count);
    for (uint32_t k = 0; k < key_count; k++) {
        candidates *list = &hunt->keys[k];
        list_candidates(hunt->problem, k, list);
        for (uint32_t c = 0; c < list->count; c++)
            list->below[c] = vrrigi_homesickness(hunt->problem, k, list->spheres[c]);
    }
    for (uint32_t k = key_count; k-- > 1;)
        VRRIGI_TRY(tabulate(job, hunt, k));
    for (uint32_t c = 0; c < hunt->keys[0].count; c++)
        VRRIGI_TRY(push(job, hunt, (state){0, 0, (uint16_t)c, hunt->keys[0].below[c]}));

    for (uint32_t step = 0; step < MOST_EXPANSIONS && hunt->state_count < MOST_STATES && hunt->open.count > 0; step++) {
        const uint32_t index = vrrigi_heap_pop(&hunt->open).value;
        if (hunt->states[index].key == key_count - 1) {
            read_embedding(hunt, index, out);
            return VRRIG_OK;
        }
        VRRIGI_TRY(expand(job, hunt, index));
    }
    return finish_in_a_beam(job, hunt, out);
}

vrrig_result vrrigi_search(vrrigi_job *job, const vrrigi_problem *problem, float bound, vrrigi_embedding *out)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    search hunt = {.problem = problem, .bound = bound};
    *out = (vrrigi_embedding){.cost = INFINITY};
    VRRIGI_TRY(run(job, &hunt, out));
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

uint32_t vrrigi_embedding_sphere(const vrrigi_embedding *embedding, const vrrigi_template *model, int32_t joint)
{
    uint32_t k = 0;
    while (k + 1 < model->key_count && (int32_t)model->keys[k].joint != joint)
        k++;
    return embedding->spheres[k];
}

void vrrigi_embedding_positions(const vrrigi_embedding *embedding, const vrrigi_graph *graph,
                                const vrrigi_template *model, v3 *out)
{
    out[0] = graph->centres[embedding->spheres[0]];
    for (uint32_t k = 1; k < model->key_count; k++) {
        const vrrigi_key *key = &model->keys[k];
        v3 ends[VRRIGI_MAX_TEMPLATE_JOINTS];
        vrrigi_graph_split(graph, embedding->spheres[key->parent], embedding->spheres[k], model->fractions + key->first,
                           key->bone_count, ends);
        for (uint32_t i = 0; i < key->bone_count; i++)
            out[model->chain_joints[key->first + i]] = ends[i];
    }
}
