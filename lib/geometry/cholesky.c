// Left-looking and supernodal (Ng and Peyton 1993): each block gathers the products of the earlier blocks that reach
// it.
#include "geometry/cholesky.h"

#include "core/context.h"
#include "core/cpu.h"
#include "core/math.h"

#define NONE UINT32_MAX
#define TILE 4

// Heat dies away exponentially. Cutting it off here keeps products of two values from becoming denormal, and slow.
#define NEGLIGIBLE 1e-18f

typedef struct factoring {
    const vrrigi_supernodes *pattern;
    double *values;         // with room for a tile to read past the last block
    uint32_t *local;        // where each row lies in the block in hand
    uint32_t *heads, *next; // for each block, the list of finished blocks that reach it next
    uint32_t *used;         // how many of a finished block's rows have been handed on
} factoring;

static void load_block(const factoring *f, const vrrigi_sparse *matrix, const vrrigi_supernode *node)
{
    const vrrigi_supernodes *p = f->pattern;
    for (uint32_t i = 0; i < node->height; i++)
        f->local[p->rows[node->rows + i]] = i;
    for (uint32_t j = 0; j < node->width; j++) {
        double *column = f->values + node->values + (size_t)j * node->height;
        const uint32_t row = p->order[node->first + j];
        column[j] = matrix->diagonal[row];
        for (uint32_t k = matrix->starts[row]; k < matrix->starts[row + 1]; k++)
            if (p->places[matrix->columns[k]] > node->first + j)
                column[f->local[p->places[matrix->columns[k]]]] = matrix->values[k];
    }
}

// product[j][i] is row i from `a` times row j from `b`.
VRRIGI_INLINE void multiply_tile(const double *a, const double *b, const vrrigi_supernode *node,
                                 double product[TILE][TILE])
{
    double sums[TILE][TILE] = {{0}};
    for (uint32_t k = 0; k < node->width; k++, a += node->height, b += node->height)
        for (int j = 0; j < TILE; j++)
            for (int i = 0; i < TILE; i++)
                sums[j][i] += a[i] * b[j];
    memcpy(product, sums, sizeof sums);
}

// Subtracts from the target the product of the source's rows from `from` on with those from `from` up to `to`.
// What lands above the diagonal is never read.
VRRIGI_INLINE void subtract_product(const factoring *f, const vrrigi_supernode *source, uint32_t from, uint32_t to,
                                    const vrrigi_supernode *target)
{
    const uint32_t *rows = f->pattern->rows + source->rows;
    const double *values = f->values + source->values;
    for (uint32_t j = from; j < to; j += TILE) {
        const uint32_t width = u32_min(TILE, to - j);
        double *columns[TILE];
        for (uint32_t c = 0; c < width; c++)
            columns[c] = f->values + target->values + (size_t)(rows[j + c] - target->first) * target->height;
        for (uint32_t i = j; i < source->height; i += TILE) {
            double product[TILE][TILE];
            multiply_tile(values + i, values + j, source, product);
            for (uint32_t r = 0; r < u32_min(TILE, source->height - i); r++) {
                const uint32_t local = f->local[rows[i + r]];
                for (uint32_t c = 0; c < width; c++)
                    columns[c][local] -= product[c][r];
            }
        }
    }
}

VRRIGI_INLINE bool factor_block(double *values, const vrrigi_supernode *node)
{
    const size_t height = node->height;
    for (size_t j = 0; j < node->width; j++) {
        double *restrict column = values + j * height;
        for (size_t k = 0; k < j; k++) {
            const double *restrict earlier = values + k * height;
            for (size_t i = j; i < height; i++)
                column[i] -= earlier[i] * earlier[j];
        }
        if (!(column[j] > 0))
            return false;
        const double inverse = 1 / sqrt(column[j]);
        for (size_t i = j + 1; i < height; i++)
            column[i] *= inverse;
        column[j] = inverse;
    }
    return true;
}

static void hand_on(const factoring *f, uint32_t source, uint32_t used)
{
    const vrrigi_supernode *node = &f->pattern->nodes[source];
    f->used[source] = used;
    if (used == node->height)
        return;
    const uint32_t target = f->pattern->owners[f->pattern->rows[node->rows + used]];
    f->next[source] = f->heads[target];
    f->heads[target] = source;
}

VRRIGI_INLINE vrrig_result factor_blocks(vrrigi_job *job, const factoring *f, const vrrigi_sparse *matrix)
{
    const vrrigi_supernodes *p = f->pattern;
    memset(f->heads, 0xFF, p->count * sizeof *f->heads);
    for (uint32_t n = 0; n < p->count; n++) {
        const vrrigi_supernode *target = &p->nodes[n];
        load_block(f, matrix, target);
        for (uint32_t s = f->heads[n], next; s != NONE; s = next) {
            const vrrigi_supernode *source = &p->nodes[s];
            uint32_t to = f->used[s];
            while (to < source->height && p->rows[source->rows + to] < target->first + target->width)
                to++;
            subtract_product(f, source, f->used[s], to, target);
            next = f->next[s];
            hand_on(f, s, to);
        }
        if (!factor_block(f->values + target->values, target))
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "a matrix of %u rows is not positive definite",
                               matrix->size);
        hand_on(f, n, target->width);
        VRRIGI_TRY(vrrigi_progress_pause_after(job, (uint64_t)target->width * target->height));
    }
    return VRRIG_OK;
}

// The same arithmetic in wider registers, so the same bits.
VRRIGI_TARGET_AVX2 static vrrig_result factor_wide(vrrigi_job *job, const factoring *f, const vrrigi_sparse *matrix)
{
    return factor_blocks(job, f, matrix);
}

static inline float flush(float x)
{
    return fabsf(x) < NEGLIGIBLE ? 0 : x;
}

vrrig_result vrrigi_cholesky_create(vrrigi_job *job, const vrrigi_sparse *matrix, vrrigi_cholesky *out)
{
    const vrrigi_supernodes *pattern = &out->pattern;
    VRRIGI_TRY(vrrigi_supernodes_find(job, matrix, &out->pattern));
    VRRIGI_SCRATCH(job, out->values, pattern->value_count);

    const uint64_t mark = vrrigi_scratch_mark(job);
    factoring f = {.pattern = pattern};
    VRRIGI_SCRATCH(job, f.values, pattern->value_count + TILE);
    VRRIGI_TRY(vrrigi_progress_pause_after(job, pattern->value_count));
    VRRIGI_SCRATCH(job, f.local, pattern->size);
    VRRIGI_SCRATCH(job, f.heads, pattern->count);
    VRRIGI_SCRATCH(job, f.next, pattern->count);
    VRRIGI_SCRATCH(job, f.used, pattern->count);
    out->has_avx2 = job->context->has_avx2;
    VRRIGI_TRY(out->has_avx2 ? factor_wide(job, &f, matrix) : factor_blocks(job, &f, matrix));
    for (size_t i = 0; i < pattern->value_count; i++)
        out->values[i] = flush((float)f.values[i]);
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

// Left to itself, GCC vectorises across the wrong loop or not at all, at a third of the speed.
#ifdef __GNUC__
typedef float chunk __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t chunk_bits __attribute__((vector_size(32)));
#define CHUNKS (sizeof(vrrigi_lanes) / sizeof(chunk))

// A float's bits rise with its size. Compared as floats, they would be taken one by one where there is no AVX.
VRRIGI_INLINE void flush_chunk(chunk *x)
{
    const chunk_bits bits = (chunk_bits)*x, least = (chunk_bits)((chunk){0} + NEGLIGIBLE);
    *x = (chunk)(bits & ~(((bits & INT32_MAX) - least) >> 31));
}
#else
typedef float chunk;
#define CHUNKS VRRIGI_LANES
#define flush_chunk(x) (*(x) = flush(*(x)))
#endif

// A row of all the right-hand sides, kept in registers.
typedef struct row_sum {
    chunk part[CHUNKS];
} row_sum;

VRRIGI_INLINE void load_row(row_sum *sum, const vrrigi_lanes *x)
{
    for (size_t i = 0; i < CHUNKS; i++)
        sum->part[i] = ((const chunk *)x->lane)[i];
}

VRRIGI_INLINE void store_row(vrrigi_lanes *x, const row_sum *sum)
{
    for (size_t i = 0; i < CHUNKS; i++)
        ((chunk *)x->lane)[i] = sum->part[i];
}

VRRIGI_INLINE void subtract_scaled(row_sum *sum, const vrrigi_lanes *x, float scale)
{
    for (size_t i = 0; i < CHUNKS; i++)
        sum->part[i] -= ((const chunk *)x->lane)[i] * scale;
}

VRRIGI_INLINE void finish_row(row_sum *sum, float inverse_diagonal)
{
    for (size_t i = 0; i < CHUNKS; i++) {
        sum->part[i] *= inverse_diagonal;
        flush_chunk(&sum->part[i]);
    }
}

VRRIGI_INLINE bool all_zero(const vrrigi_lanes *x, uint32_t count)
{
    for (uint32_t j = 0; j < count; j++) {
        uint64_t words[sizeof *x / sizeof(uint64_t)], any = 0;
        memcpy(words, &x[j], sizeof words);
        for (size_t i = 0; i < VRRIGI_COUNT_OF(words); i++)
            any |= words[i];
        if (any)
            return false;
    }
    return true;
}

VRRIGI_INLINE void substitute_down(const vrrigi_supernode *node, const uint32_t *rows, const float *values,
                                   vrrigi_lanes *x)
{
    const size_t height = node->height, width = node->width;
    const vrrigi_lanes *own = x + node->first;
    if (all_zero(own, node->width))
        return;
    for (size_t i = 0; i < height; i++) {
        vrrigi_lanes *row = &x[rows[i]];
        row_sum sum;
        load_row(&sum, row);
        for (size_t j = 0; j < (i < width ? i : width); j++)
            subtract_scaled(&sum, &own[j], values[j * height + i]);
        if (i < width)
            finish_row(&sum, values[i * height + i]);
        store_row(row, &sum);
    }
}

VRRIGI_INLINE void substitute_up(const vrrigi_supernode *node, const uint32_t *rows, const float *values,
                                 vrrigi_lanes *x)
{
    const size_t height = node->height;
    for (size_t j = node->width; j-- > 0;) {
        const float *column = values + j * height;
        row_sum sum;
        load_row(&sum, &x[rows[j]]);
        for (size_t i = height - 1; i > j; i--)
            subtract_scaled(&sum, &x[rows[i]], column[i]);
        finish_row(&sum, column[j]);
        store_row(&x[rows[j]], &sum);
    }
}

VRRIGI_INLINE void substitute(const vrrigi_cholesky *factor, vrrigi_lanes *x)
{
    const vrrigi_supernodes *p = &factor->pattern;
    for (uint32_t n = 0; n < p->count; n++)
        substitute_down(&p->nodes[n], p->rows + p->nodes[n].rows, factor->values + p->nodes[n].values, x);
    for (uint32_t n = p->count; n-- > 0;)
        substitute_up(&p->nodes[n], p->rows + p->nodes[n].rows, factor->values + p->nodes[n].values, x);
}

VRRIGI_TARGET_AVX2 static void substitute_wide(const vrrigi_cholesky *factor, vrrigi_lanes *x)
{
    substitute(factor, x);
}

void vrrigi_cholesky_solve(const vrrigi_cholesky *factor, vrrigi_lanes *x)
{
    if (factor->has_avx2)
        substitute_wide(factor, x);
    else
        substitute(factor, x);
}
