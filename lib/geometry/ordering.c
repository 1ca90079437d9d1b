// Approximate minimum degree (Amestoy, Davis and Duff 1996). An eliminated row becomes an element: a clique that is
// kept as the list of its members. Rows that come to have the same neighbours merge, and are eliminated together.
#include "geometry/ordering.h"

#include "core/math.h"

#define NONE UINT32_MAX

typedef struct node {
    uint32_t start, length; // a row's elements and then its rows, in `lists`; an element's members, in `members`
    uint32_t element_count;
    uint32_t weight;         // how many rows it stands for; 0 once merged or eliminated
    uint32_t clique;         // an element's members by weight; 0 once another element holds them all
    uint32_t degree;         // of a row; of an element, the weight of its members outside the newest element
    uint32_t step;           // the last in which it was touched
    uint32_t previous, next; // among rows of its degree, or while it is out of those lists, its hash and hash chain
} node;

typedef struct graph {
    uint32_t size, remaining, step, lowest_degree;
    node *nodes;
    uint32_t *lists, *members, member_count;
    uint32_t *by_degree, *by_hash, hash_mask;
    uint32_t *merged; // rings of the rows that are eliminated together
    uint32_t *marks, mark;
} graph;

static void enlist(graph *g, uint32_t i)
{
    node *row = &g->nodes[i];
    row->previous = NONE;
    row->next = g->by_degree[row->degree];
    if (row->next != NONE)
        g->nodes[row->next].previous = i;
    g->by_degree[row->degree] = i;
    g->lowest_degree = u32_min(g->lowest_degree, row->degree);
}

static void delist(graph *g, uint32_t i)
{
    const node *row = &g->nodes[i];
    if (row->next != NONE)
        g->nodes[row->next].previous = row->previous;
    if (row->previous != NONE)
        g->nodes[row->previous].next = row->next;
    else
        g->by_degree[row->degree] = row->next;
}

static void join_rings(graph *g, uint32_t a, uint32_t b)
{
    const uint32_t after_a = g->merged[a];
    g->merged[a] = g->merged[b];
    g->merged[b] = after_a;
}

static void add_members(graph *g, node *element, const uint32_t *rows, uint32_t count)
{
    for (uint32_t k = 0; k < count; k++) {
        node *row = &g->nodes[rows[k]];
        if (!row->weight || row->step == g->step)
            continue;
        row->step = g->step;
        delist(g, rows[k]);
        g->members[g->member_count++] = rows[k];
        element->clique += row->weight;
    }
}

// Turns the pivot into the clique of all its neighbours, which absorbs the elements that it belonged to.
static void form_element(graph *g, uint32_t pivot)
{
    node *element = &g->nodes[pivot];
    const uint32_t *list = g->lists + element->start, first = g->member_count;
    g->remaining -= element->weight;
    element->weight = 0;
    for (uint32_t k = 0; k < element->element_count; k++) {
        node *old = &g->nodes[list[k]];
        if (old->clique)
            add_members(g, element, g->members + old->start, old->length);
        old->clique = 0;
    }
    add_members(g, element, list + element->element_count, element->length - element->element_count);
    element->start = first;
    element->length = g->member_count - first;
}

static void weigh_other_elements(graph *g, const node *element)
{
    for (uint32_t m = 0; m < element->length; m++) {
        const node *row = &g->nodes[g->members[element->start + m]];
        for (uint32_t k = 0; k < row->element_count; k++) {
            node *other = &g->nodes[g->lists[row->start + k]];
            other->degree = (other->step == g->step ? other->degree : other->clique) - row->weight;
            other->step = g->step;
        }
    }
}

// Drops from a member's list what the new element covers, and returns the weight of its neighbours outside it.
static uint64_t prune_list(graph *g, node *row, uint32_t *hash)
{
    uint32_t *list = g->lists + row->start, kept = 0;
    uint64_t outside = 0;
    for (uint32_t k = 0; k < row->element_count; k++) {
        node *other = &g->nodes[list[k]];
        if (!other->degree)
            other->clique = 0;
        if (!other->clique)
            continue;
        outside += other->degree;
        *hash += list[kept++] = list[k];
    }
    const uint32_t element_count = kept;
    for (uint32_t k = row->element_count; k < row->length; k++) {
        const node *other = &g->nodes[list[k]];
        if (!other->weight || other->step == g->step)
            continue;
        outside += other->weight;
        *hash += list[kept++] = list[k];
    }
    row->element_count = element_count;
    row->length = kept;
    return outside;
}

static void update_member(graph *g, uint32_t pivot, uint32_t i)
{
    node *row = &g->nodes[i];
    uint32_t hash = 0;
    const uint64_t outside = prune_list(g, row, &hash);
    if (!outside) {
        g->nodes[pivot].clique -= row->weight;
        g->remaining -= row->weight;
        row->weight = 0;
        join_rings(g, pivot, i);
        return;
    }
    // There is room: the pivot, or an element that it absorbed, has just left the list.
    uint32_t *list = g->lists + row->start;
    list[row->length++] = list[row->element_count];
    list[row->element_count++] = pivot;
    row->degree = outside < row->degree ? (uint32_t)outside : row->degree;
    row->previous = hash & g->hash_mask;
    row->next = g->by_hash[row->previous];
    g->by_hash[row->previous] = i;
}

static bool has_marked_list(const graph *g, const node *row, const node *marked)
{
    if (row->length != marked->length || row->element_count != marked->element_count)
        return false;
    for (uint32_t k = 0; k < row->length; k++)
        if (g->marks[g->lists[row->start + k]] != g->mark)
            return false;
    return true;
}

static void merge_alike(graph *g, uint32_t hash)
{
    for (uint32_t i = g->by_hash[hash]; i != NONE; i = g->nodes[i].next) {
        node *row = &g->nodes[i];
        if (!row->weight || row->next == NONE)
            continue;
        g->mark++;
        for (uint32_t k = 0; k < row->length; k++)
            g->marks[g->lists[row->start + k]] = g->mark;
        for (uint32_t j = row->next; j != NONE; j = g->nodes[j].next)
            if (g->nodes[j].weight && has_marked_list(g, &g->nodes[j], row)) {
                row->weight += g->nodes[j].weight;
                g->nodes[j].weight = 0;
                join_rings(g, i, j);
            }
    }
    g->by_hash[hash] = NONE;
}

static void eliminate(graph *g, uint32_t pivot)
{
    node *element = &g->nodes[pivot];
    g->step++;
    delist(g, pivot);
    form_element(g, pivot);
    weigh_other_elements(g, element);

    uint32_t *members = g->members + element->start, kept = 0;
    for (uint32_t m = 0; m < element->length; m++)
        update_member(g, pivot, members[m]);
    for (uint32_t m = 0; m < element->length; m++)
        if (g->nodes[members[m]].weight)
            merge_alike(g, g->nodes[members[m]].previous);
    for (uint32_t m = 0; m < element->length; m++) {
        node *row = &g->nodes[members[m]];
        if (!row->weight)
            continue;
        row->degree = u32_min(row->degree + element->clique, g->remaining) - row->weight;
        enlist(g, members[m]);
        members[kept++] = members[m];
    }
    element->length = kept;
    g->member_count = element->start + kept;
}

static vrrig_result graph_create(vrrigi_job *job, const vrrigi_sparse *matrix, graph *g)
{
    const uint32_t size = matrix->size;
    *g = (graph){.size = size, .remaining = size, .hash_mask = 1023};
    VRRIGI_SCRATCH(job, g->nodes, size);
    VRRIGI_SCRATCH(job, g->lists, matrix->starts[size]);
    VRRIGI_SCRATCH(job, g->by_degree, size);
    VRRIGI_SCRATCH(job, g->by_hash, g->hash_mask + 1);
    VRRIGI_SCRATCH(job, g->merged, size);
    VRRIGI_SCRATCH(job, g->marks, size);
    memcpy(g->lists, matrix->columns, matrix->starts[size] * sizeof *g->lists);
    memset(g->by_degree, 0xFF, size * sizeof *g->by_degree);
    memset(g->by_hash, 0xFF, (g->hash_mask + 1) * sizeof *g->by_hash);
    for (uint32_t i = 0; i < size; i++) {
        const uint32_t length = matrix->starts[i + 1] - matrix->starts[i];
        g->nodes[i] = (node){.start = matrix->starts[i], .length = length, .weight = 1, .degree = length};
        g->merged[i] = i;
        enlist(g, i);
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_order_rows(vrrigi_job *job, const vrrigi_sparse *matrix, uint32_t *order)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    graph g;
    VRRIGI_TRY(graph_create(job, matrix, &g));
    while (g.remaining) {
        while (g.by_degree[g.lowest_degree] == NONE)
            g.lowest_degree++;
        const uint32_t pivot = g.by_degree[g.lowest_degree];
        if (g.member_count > UINT32_MAX - g.remaining)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "a matrix of %u rows is too dense to order", g.size);
        VRRIGI_RESERVE(job, g.members, g.member_count + g.remaining);
        eliminate(&g, pivot);
        VRRIGI_TRY(vrrigi_progress_pause_after(job, g.nodes[pivot].length));
        uint32_t row = pivot;
        do {
            *order++ = row;
            row = g.merged[row];
        } while (row != pivot);
    }
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}
