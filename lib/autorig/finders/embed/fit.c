// The max-margin fit of the penalty weights. The paper climbs the margin with Nelder and Mead's simplex from random
// starts. Here, once each character's best good embedding is fixed, what is left is convex and solved through its
// dual; the two steps alternate from a fixed set of starts, so the result is repeatable.
#include "autorig/finders/embed/penalty.h"

#include <stdlib.h>

#define TERMS VRRIG_PENALTY_COUNT
#define ALTERNATIONS 8
#define DUAL_STEPS 2000

typedef struct vector {
    double at[TERMS];
} vector;

typedef struct training {
    vrrig_penalty_example *examples; // sorted by character
    uint32_t count;
    vector *gaps; // each bad example less its character's best good one
    uint32_t gap_count;
} training;

static double dot(const vector *a, const vector *b)
{
    double sum = 0;
    for (int i = 0; i < TERMS; i++)
        sum += a->at[i] * b->at[i];
    return sum;
}

static vector widen(const float *values)
{
    vector wide;
    for (int i = 0; i < TERMS; i++)
        wide.at[i] = values[i];
    return wide;
}

// The part that is not negative, at unit length; zero stays zero.
static vector positive_unit(vector a)
{
    for (int i = 0; i < TERMS; i++)
        a.at[i] = fmax(a.at[i], 0);
    const double length = sqrt(dot(&a, &a));
    for (int i = 0; i < TERMS && length > 0; i++)
        a.at[i] /= length;
    return a;
}

static int by_character(const void *first, const void *second)
{
    const vrrig_penalty_example *a = first, *b = second;
    if (a->character != b->character)
        return a->character < b->character ? -1 : 1;
    for (int i = 0; i < TERMS; i++) // a whole order, so that every C library sorts alike
        if (a->penalties[i] != b->penalties[i])
            return a->penalties[i] < b->penalties[i] ? -1 : 1;
    return (a->good > b->good) - (a->good < b->good);
}

static void list_gaps(training *set, const vector *weights)
{
    set->gap_count = 0;
    for (uint32_t first = 0, end = 0; first < set->count; first = end) {
        vector best = {{0}};
        double least = INFINITY;
        for (; end < set->count && set->examples[end].character == set->examples[first].character; end++) {
            const vector penalties = widen(set->examples[end].penalties);
            if (set->examples[end].good && dot(weights, &penalties) < least) {
                least = dot(weights, &penalties);
                best = penalties;
            }
        }
        for (uint32_t e = first; e < end && !isinf(least); e++) {
            if (set->examples[e].good)
                continue;
            vector *gap = &set->gaps[set->gap_count++];
            for (int i = 0; i < TERMS; i++)
                gap->at[i] = set->examples[e].penalties[i] - best.at[i];
        }
    }
}

static const vector *narrowest_gap(const training *set, const vector *weights)
{
    const vector *narrowest = set->gaps;
    for (uint32_t g = 1; g < set->gap_count; g++)
        if (dot(weights, &set->gaps[g]) < dot(weights, narrowest))
            narrowest = &set->gaps[g];
    return narrowest;
}

// The point of a segment whose positive part is shortest. That length is convex, so its slope is bisected.
static vector shortest_between(const vector *from, const vector *to)
{
    vector point = *from;
    double low = 0, high = 1;
    for (int halving = 0; halving < 40; halving++) {
        const double t = (low + high) / 2;
        double slope = 0;
        for (int i = 0; i < TERMS; i++) {
            point.at[i] = from->at[i] + t * (to->at[i] - from->at[i]);
            slope += fmax(point.at[i], 0) * (to->at[i] - from->at[i]);
        }
        *(slope > 0 ? &high : &low) = t;
    }
    return point;
}

// The best weights are the positive part of the point of the gaps' hull where that part is shortest (Gilbert 1966).
static vector widest_margin(const training *set, const vector *start)
{
    vector point = *narrowest_gap(set, start), best = *start;
    double widest = dot(start, &point);
    for (int step = 0; step < DUAL_STEPS; step++) {
        const vector weights = positive_unit(point), *narrowest = narrowest_gap(set, &weights);
        const double margin = dot(&weights, narrowest), ceiling = dot(&weights, &point);
        if (ceiling > 0 && margin > widest) {
            widest = margin;
            best = weights;
        }
        if (margin >= ceiling * (1 - 1e-5))
            break;
        point = shortest_between(&point, narrowest);
    }
    return best;
}

static double climb(training *set, vector *weights)
{
    double margin = -INFINITY;
    for (int round = 0;; round++) {
        list_gaps(set, weights);
        const double before = margin;
        margin = dot(weights, narrowest_gap(set, weights));
        if (round == ALTERNATIONS || margin <= before)
            return margin;
        *weights = widest_margin(set, weights);
    }
}

static vrrig_result fit(vrrigi_job *job, const vrrig_penalty_example *examples, uint32_t count, float *out_weights,
                        float *out_margin)
{
    VRRIGI_REQUIRE(job->error, examples);
    VRRIGI_REQUIRE(job->error, out_weights);
    training set = {.count = count};
    VRRIGI_SCRATCH(job, set.examples, count);
    VRRIGI_SCRATCH(job, set.gaps, count);
    for (uint32_t e = 0; e < count; e++) {
        if (!f_all_finite(examples[e].penalties, TERMS))
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "example %u has a penalty that is not finite", e);
        set.examples[e] = examples[e];
    }
    qsort(set.examples, count, sizeof *set.examples, by_character);
    const vector paper = positive_unit(widen(vrrigi_default_penalty_weights));
    list_gaps(&set, &paper);
    if (set.gap_count == 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "no character has both a good and a bad example");

    vector best = paper;
    double widest = climb(&set, &best);
    for (int start = 0; start < TERMS; start++) {
        vector weights = {{0}};
        weights.at[start] = 1;
        const double margin = climb(&set, &weights);
        if (margin > widest) {
            widest = margin;
            best = weights;
        }
    }
    if (!(widest > 0))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "no weights tell the good examples from the bad");
    for (int i = 0; i < TERMS; i++)
        out_weights[i] = (float)best.at[i];
    if (out_margin)
        *out_margin = (float)widest;
    return VRRIG_OK;
}

vrrig_result vrrig_penalty_fit(vrrig_context *context, const vrrig_penalty_example *examples, uint32_t count,
                               float *out_weights, float *out_margin, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, fit(&job, examples, count, out_weights, out_margin));
}
