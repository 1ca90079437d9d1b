// As in Pinocchio, a vertex is pulled to its nearest visible bone by its area over the distance squared. Unlike there,
// a bone squarely beneath the skin counts as nearer than one beside it, and a hidden bone gives way to the next.
#include "weights/heat/sources.h"

#include "geometry/each.h"

// Pinocchio's constant c, by which a stiffness of 1 is scaled.
#define HEAT 5.0f

// Of its heat, what a bone sends through a lining or a fold to skin that sees no bone. An arm sends none: what hangs
// over it, as hair does, should not rise with it.
#define HIDDEN_SHARE 0.3f

// A bone that the skin grazes is less near by this part than one squarely beneath it.
#define SLANT 0.45f

#define MAX_RAYS 2
#define SEARCH_RATIO 2.0f // how much farther than the nearest a substitute may be
#define TIE 1.0001f
#define MIN_DISTANCE 1e-4f
#define RAY_OFFSET 1e-4f
#define PADDING 16 // floats between two workers' distances, to keep them off one cache line

typedef struct search {
    const vrrigi_scene *scene;
    const vrrigi_home *homes;
    uint32_t count;
    float *starts[3], *spans[3], *inverse_lengths2; // of the segments, by axis, so that the loop over them vectorises
    float *distances2;                              // `count` a worker
    vrrigi_sight *sights;
    vrrigi_mix *field;
} search;

static void measure_segments(const search *s, v3 point, float *restrict out)
{
    const float *ax = s->starts[0], *ay = s->starts[1], *az = s->starts[2];
    const float *ux = s->spans[0], *uy = s->spans[1], *uz = s->spans[2], *inverse = s->inverse_lengths2;
    for (size_t i = 0, count = s->count; i < count; i++) {
        const float x = point.x - ax[i], y = point.y - ay[i], z = point.z - az[i];
        const float along = (x * ux[i] + y * uy[i] + z * uz[i]) * inverse[i];
        const float t = (1 + fabsf(along) - fabsf(along - 1)) / 2; // clamped to [0, 1]
        out[i] = f_square(x - t * ux[i]) + f_square(y - t * uy[i]) + f_square(z - t * uz[i]);
    }
}

static vrrigi_sight find_nearest(const search *s, const vrrigi_home *home, const float *distances2)
{
    const uint32_t *owners = s->scene->bones.owners;
    uint32_t joint = VRRIGI_NO_INDEX;
    float own = INFINITY, any = INFINITY;
    for (uint32_t i = 0; i < s->count; i++) {
        if (distances2[i] >= own)
            continue;
        any = f_min(any, distances2[i]);
        if (home->bones[owners[i]] != VRRIGI_ELSEWHERE) {
            own = distances2[i];
            joint = owners[i];
        }
    }
    return (vrrigi_sight){joint, sqrtf(own), sqrtf(any), 0};
}

// Ranks the segments that a vertex could take by nearness, which is weighed by how squarely they lie beneath it.
static vrrigi_mix rank_segments(const search *s, uint32_t v, const vrrigi_home *home, const float *distances2)
{
    const vrrigi_bones *bones = &s->scene->bones;
    const v3 point = s->scene->surface->positions[v], normal = s->scene->surface->normals[v];
    const float reach2 = f_square(SEARCH_RATIO * s->sights[v].distance + MIN_DISTANCE);
    vrrigi_mix ranked = {0};
    for (uint32_t i = 0; i < s->count; i++) {
        if (distances2[i] > reach2 || home->bones[bones->owners[i]] == VRRIGI_ELSEWHERE)
            continue;
        const v3 offset = v3_sub(point, v3_nearest_on_segment(point, bones->segments[i].start, bones->segments[i].end));
        const float distance = f_max(v3_length(offset), MIN_DISTANCE);
        const float facing = home->houses_bone && distance > MIN_DISTANCE ? v3_dot(offset, normal) / distance : 1;
        if (facing > 0 || home->bones[bones->owners[i]] == VRRIGI_BESIDE)
            vrrigi_mix_offer(&ranked, i, (1 + SLANT * (facing - 1)) / distance);
    }
    return ranked;
}

static bool is_visible(const vrrigi_home *home, v3 point, const vrrigi_segment *segment)
{
    const v3 offset = v3_sub(v3_nearest_on_segment(point, segment->start, segment->end), point);
    const v3 direction = v3_unit(offset);
    vrrigi_hit hit;
    return !home->houses_bone || !vrrigi_tree_raycast(&home->tree, v3_add_scaled(point, direction, RAY_OFFSET),
                                                      direction, v3_length(offset) - 2 * RAY_OFFSET, NULL, &hit);
}

static void look_from_vertex(void *argument, uint32_t v, uint32_t worker)
{
    const search *s = argument;
    const vrrigi_surface *surface = s->scene->surface;
    const vrrigi_bones *bones = &s->scene->bones;
    const vrrigi_home *home = &s->homes[surface->pieces[v]];
    const v3 point = surface->positions[v];
    float *distances2 = s->distances2 + (size_t)worker * (s->count + PADDING);
    measure_segments(s, point, distances2);
    vrrigi_sight *sight = &s->sights[v];
    *sight = find_nearest(s, home, distances2);
    if (!home->houses_bone && sight->distance > sight->clearance)
        return;

    const vrrigi_mix ranked = rank_segments(s, v, home, distances2);
    uint32_t seen = 0;
    while (seen < u32_min(ranked.count, MAX_RAYS) &&
           !is_visible(home, point, &bones->segments[ranked.items[seen].joint]))
        seen++;
    const bool is_hidden = seen == u32_min(ranked.count, MAX_RAYS);
    if (is_hidden && (!ranked.count || vrrigi_bone_is_arm(&bones->shapes[bones->owners[ranked.items[0].joint]])))
        return;
    seen = is_hidden ? 0 : seen;

    float nearness = ranked.items[seen].weight;
    for (uint32_t i = seen; i < ranked.count && ranked.items[i].weight * TIE >= nearness; i++)
        if (vrrigi_mix_weight(&s->field[v], bones->owners[ranked.items[i].joint]) == 0)
            vrrigi_mix_offer(&s->field[v], bones->owners[ranked.items[i].joint], 1);
    vrrigi_mix_normalise(&s->field[v]);

    // A lip's joint lies just under the skin, from where it would outshine the skull over the whole face.
    if (bones->shapes[s->field[v].items[0].joint].is_face)
        nearness = f_min(nearness, 1 / (v3_distance(point, bones->shapes[bones->head].position) + MIN_DISTANCE));
    sight->pull = (is_hidden ? HIDDEN_SHARE : 1) * HEAT * surface_mass(surface, v) * nearness * nearness;
}

vrrig_result vrrigi_sources_find(vrrigi_job *job, const vrrigi_scene *scene, const vrrigi_home *homes,
                                 vrrigi_sight **out, vrrigi_mix *field)
{
    VRRIGI_SCRATCH(job, *out, scene->surface->vertex_count);
    const uint64_t mark = vrrigi_scratch_mark(job);
    search s = {.scene = scene, .homes = homes, .count = scene->bones.segment_count, .sights = *out, .field = field};
    VRRIGI_SCRATCH(job, s.distances2, (size_t)vrrigi_worker_count(job->context) * (s.count + PADDING));
    VRRIGI_SCRATCH(job, s.inverse_lengths2, s.count);
    for (int axis = 0; axis < 3; axis++) {
        VRRIGI_SCRATCH(job, s.starts[axis], s.count);
        VRRIGI_SCRATCH(job, s.spans[axis], s.count);
    }
    for (uint32_t i = 0; i < s.count; i++) {
        const vrrigi_segment *segment = &scene->bones.segments[i];
        const v3 span = v3_sub(segment->end, segment->start);
        s.inverse_lengths2[i] = v3_length2(span) > 1e-10f ? 1 / v3_length2(span) : 0;
        for (int axis = 0; axis < 3; axis++) {
            s.starts[axis][i] = segment->start.raw[axis];
            s.spans[axis][i] = span.raw[axis];
        }
    }
    VRRIGI_TRY(vrrigi_parallel_each(job, scene->surface->vertex_count, look_from_vertex, &s));
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}
