#include "geometry/supernodes.h"

#include "geometry/ordering.h"

#include <string.h>

#define NONE UINT32_MAX

// Liu's elimination tree: a column's parent is its first row below the diagonal.
static void find_parents(const vrrigi_sparse *matrix, const vrrigi_supernodes *s, uint32_t *parents,
                         uint32_t *shortcuts)
{
    for (uint32_t j = 0; j < s->size; j++) {
        parents[j] = shortcuts[j] = NONE;
        for (uint32_t k = matrix->starts[s->order[j]]; k < matrix->starts[s->order[j] + 1]; k++)
            for (uint32_t i = s->places[matrix->columns[k]], next; i < j; i = next) {
                next = shortcuts[i];
                shortcuts[i] = j;
                if (next == NONE)
                    parents[i] = j;
            }
    }
}

// Renumbers so that each subtree is one run of columns. That adds no fill, and brings alike columns together.
static void order_by_subtrees(vrrigi_supernodes *s, const uint32_t *parents, uint32_t *sizes)
{
    memset(sizes, 0, s->size * sizeof *sizes);
    for (uint32_t j = 0; j < s->size; j++) {
        sizes[j]++;
        if (parents[j] != NONE)
            sizes[parents[j]] += sizes[j];
    }
    // Once a column is placed, its entry becomes the end of the room that is left for its children.
    for (uint32_t j = s->size, roots_end = s->size; j-- > 0;) {
        uint32_t *end = parents[j] == NONE ? &roots_end : &sizes[parents[j]];
        const uint32_t place = *end - 1;
        *end -= sizes[j];
        s->places[s->order[j]] = sizes[j] = place;
    }
    for (uint32_t row = 0; row < s->size; row++)
        s->order[s->places[row]] = row;
}

static vrrig_result find_order(vrrigi_job *job, const vrrigi_sparse *matrix, vrrigi_supernodes *s)
{
    VRRIGI_TRY(vrrigi_order_rows(job, matrix, s->order));
    for (uint32_t j = 0; j < s->size; j++)
        s->places[s->order[j]] = j;
    uint32_t *work;
    VRRIGI_SCRATCH(job, work, (size_t)2 * s->size);
    find_parents(matrix, s, work, work + s->size);
    order_by_subtrees(s, work, work + s->size);
    vrrigi_scratch_free(job, work);
    return VRRIG_OK;
}

// A rising list of rows, and room for the next.
typedef struct row_set {
    uint32_t count, *rows, *spare;
} row_set;

static void unite(row_set *set, const uint32_t *rows, uint32_t count)
{
    uint32_t *old = set->rows, *united = set->spare, a = 0, b = 0, length = 0;
    while (a < set->count && b < count) {
        const uint32_t x = old[a], y = rows[b];
        united[length++] = x < y ? x : y;
        a += x <= y;
        b += y <= x;
    }
    while (a < set->count)
        united[length++] = old[a++];
    while (b < count)
        united[length++] = rows[b++];
    *set = (row_set){length, united, old};
}

static void start_column(const vrrigi_sparse *matrix, const vrrigi_supernodes *s, uint32_t j, row_set *set)
{
    set->count = 0;
    set->rows[set->count++] = j;
    for (uint32_t k = matrix->starts[s->order[j]]; k < matrix->starts[s->order[j] + 1]; k++) {
        const uint32_t row = s->places[matrix->columns[k]];
        if (row < j)
            continue;
        uint32_t at = set->count++;
        for (; set->rows[at - 1] > row; at--)
            set->rows[at] = set->rows[at - 1];
        set->rows[at] = row;
    }
}

// A column has the matrix's rows and those of its children, which in this order wait on top of a stack.
static vrrig_result find_rows(vrrigi_job *job, const vrrigi_sparse *matrix, vrrigi_supernodes *s, uint32_t *work)
{
    row_set set = {0, work, work + s->size};
    uint32_t *waiting = work + (size_t)2 * s->size, waiting_count = 0;
    size_t row_count = 0;
    for (uint32_t j = 0; j < s->size; j++) {
        start_column(matrix, s, j, &set);
        const uint32_t waited = waiting_count;
        for (; waiting_count; waiting_count--) {
            const vrrigi_supernode *child = &s->nodes[waiting[waiting_count - 1]];
            if (s->rows[child->rows + child->width] != j)
                break;
            unite(&set, s->rows + child->rows + child->width, child->height - child->width);
        }

        vrrigi_supernode *last = waited > waiting_count ? &s->nodes[s->count - 1] : NULL;
        if (last && last->height - last->width == set.count && last->width < VRRIGI_MAX_SUPERNODE_WIDTH) {
            last->width++;
        } else {
            VRRIGI_RESERVE(job, s->rows, row_count + set.count);
            memcpy(s->rows + row_count, set.rows, set.count * sizeof *set.rows);
            s->nodes[s->count++] = (vrrigi_supernode){.first = j, .width = 1, .height = set.count, .rows = row_count};
            row_count += set.count;
        }
        s->owners[j] = s->count - 1;
        if (set.count > 1)
            waiting[waiting_count++] = s->count - 1;
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_supernodes_find(vrrigi_job *job, const vrrigi_sparse *matrix, vrrigi_supernodes *out)
{
    *out = (vrrigi_supernodes){.size = matrix->size};
    VRRIGI_SCRATCH(job, out->order, out->size);
    VRRIGI_SCRATCH(job, out->places, out->size);
    VRRIGI_SCRATCH(job, out->owners, out->size);
    VRRIGI_SCRATCH(job, out->nodes, out->size);
    VRRIGI_TRY(find_order(job, matrix, out));
    VRRIGI_TRY(vrrigi_progress_pause_after(job, out->size));

    uint32_t *work;
    VRRIGI_SCRATCH(job, work, (size_t)3 * out->size);
    VRRIGI_TRY(find_rows(job, matrix, out, work));
    VRRIGI_TRY(vrrigi_progress_pause_after(job, out->size));
    vrrigi_scratch_free(job, work);
    for (uint32_t n = 0; n < out->count; n++) {
        const uint64_t end = out->value_count + (uint64_t)out->nodes[n].width * out->nodes[n].height;
        if (end > UINT32_MAX / 2)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "a matrix of %u rows is too dense to factor", out->size);
        out->nodes[n].values = out->value_count;
        out->value_count = (size_t)end;
    }
    return VRRIG_OK;
}
