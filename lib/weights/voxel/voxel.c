// A first search from all bones at once bounds each bone's own. That is exact: along a shortest path from one bone,
// the lead of the nearest bone never shrinks.
#include "weights/voxel/voxel.h"

#include "geometry/each.h"
#include "weights/voxel/paths.h"

// How far the horizon lies past the nearest bone.
#define MARGIN 0.05f

// Fewer searches run at once where their lengths would take more bytes than this.
#define LANE_MEMORY (400u << 20)

#define STAGE "searching the voxels"

// The eight cells round a vertex, and how much of each it takes. Those that are not solid have no share.
typedef struct tap {
    uint32_t cells[8];
    float shares[8];
} tap;

typedef struct search {
    const vrrigi_scene *scene;
    vrrigi_cells cells;
    tap *taps;
    uint16_t *bounds;
    uint32_t *joints; // those in hand, one a lane
    uint32_t lane_count, busy_count;
    vrrigi_paths *lanes;
    vrrigi_distances *distances;
    vrrigi_tree reached;
} search;

static void place_tap(void *argument, uint32_t v, uint32_t worker)
{
    (void)worker;
    const search *s = argument;
    const v3 place = voxel_coordinates(&s->cells.voxels, s->scene->surface->positions[v]);
    tap *t = &s->taps[v];
    float sum = 0, length = 0;
    for (uint32_t corner = 0; corner < 8; corner++) {
        uint32_t at[3];
        float share = 1;
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = (uint32_t)place.raw[axis] + (corner >> axis & 1);
            share *= 1 - fabsf(place.raw[axis] - (float)at[axis]);
        }
        t->cells[corner] = cell_number(&s->cells, at[0], at[1], at[2]);
        sum += t->shares[corner] = s->bounds[t->cells[corner]] % UINT16_MAX ? share : 0;
    }
    for (uint32_t corner = 0; corner < 8 && sum > 0; corner++) {
        t->shares[corner] *= s->cells.voxels.cell / VRRIGI_CELL_LENGTH / sum;
        length += t->shares[corner] * (float)s->bounds[t->cells[corner]];
    }
    s->distances->horizons[v] = length;
}

static vrrig_result find_bounds(vrrigi_job *job, search *s)
{
    const vrrigi_bones *bones = &s->scene->bones;
    vrrigi_paths all = {0};
    do {
        VRRIGI_TRY(vrrigi_paths_grow(job, &s->cells, &all));
        vrrigi_paths_reset(&all, &s->cells);
        vrrigi_paths_search(&all, &s->cells, bones->segments, bones->segment_count);
    } while (all.overflowed);
    vrrigi_scratch_free(job, all.buckets);

    // A solid cell on a bone has the length 0, like an empty one.
    const uint32_t margin = (uint32_t)(MARGIN / s->cells.voxels.cell * VRRIGI_CELL_LENGTH) + VRRIGI_CELL_LENGTH;
    s->bounds = all.lengths;
    for (uint32_t brick = 0; brick < s->cells.voxels.brick_count; brick++)
        for (uint32_t bit = 0; bit < 64 && s->cells.firsts[brick]; bit++) {
            uint16_t *bound = &s->bounds[s->cells.firsts[brick] + bit];
            if (s->cells.voxels.solid[brick] >> bit & 1)
                *bound = (uint16_t)u32_min(*bound + margin, UINT16_MAX);
        }
    return VRRIG_OK;
}

// A bone outside the solid enters it at the nearest point.
static void search_lane(void *argument, uint32_t lane, uint32_t worker)
{
    (void)worker;
    const search *s = argument;
    const vrrigi_scene *scene = s->scene;
    const vrrigi_bone_shape *shape = &scene->bones.shapes[s->joints[lane]];
    const vrrigi_segment *segments = scene->bones.segments + shape->first;
    vrrigi_paths paths = s->lanes[lane];
    vrrigi_hit hit;
    memcpy(paths.lengths, s->bounds, s->cells.count * sizeof *s->bounds);
    if (!vrrigi_paths_search(&paths, &s->cells, segments, shape->count) &&
        vrrigi_tree_nearest(&scene->tree, v3_lerp(segments->start, segments->end, 0.5f), INFINITY, NULL, &hit))
        vrrigi_paths_search_from(&paths, &s->cells, hit_mix(scene->surface, &hit, scene->surface->positions),
                                 hit.distance);
    s->lanes[lane].overflowed = paths.overflowed;
}

static void collect_vertex(void *argument, uint32_t v, uint32_t worker)
{
    (void)worker;
    const search *s = argument;
    const tap *t = &s->taps[v];
    for (uint32_t lane = 0; lane < s->busy_count; lane++) {
        float margin = 0;
        for (int k = 0; k < 8; k++)
            margin += t->shares[k] * (float)(s->bounds[t->cells[k]] - s->lanes[lane].lengths[t->cells[k]]);
        if (margin > 0)
            vrrigi_mix_offer(&s->distances->margins[v], s->joints[lane], margin);
    }
}

static vrrig_result search_batch(vrrigi_job *job, search *s)
{
    for (bool again = true; again;) {
        vrrigi_parallel_for(job->context, s->busy_count, search_lane, s);
        again = false;
        for (uint32_t lane = 0; lane < s->busy_count; lane++)
            if (s->lanes[lane].overflowed) {
                VRRIGI_TRY(vrrigi_paths_grow(job, &s->cells, &s->lanes[lane]));
                again = true;
            }
    }
    VRRIGI_TRY(vrrigi_parallel_each(job, s->scene->surface->vertex_count, collect_vertex, s));
    s->busy_count = 0;
    return VRRIG_OK;
}

static vrrig_result search_bones(vrrigi_job *job, search *s)
{
    const vrrigi_bones *bones = &s->scene->bones;
    const uint32_t affordable = u32_max(1, LANE_MEMORY / sizeof *s->bounds / s->cells.count);
    s->lane_count = u32_min(u32_min(4 * vrrigi_worker_count(job->context), affordable), bones->joint_count);
    VRRIGI_SCRATCH(job, s->lanes, s->lane_count);
    VRRIGI_SCRATCH(job, s->joints, s->lane_count);
    for (uint32_t lane = 0; lane < s->lane_count; lane++)
        VRRIGI_TRY(vrrigi_paths_grow(job, &s->cells, &s->lanes[lane]));

    for (uint32_t joint = 0; joint < bones->joint_count; joint++) {
        if (bones->shapes[joint].count)
            s->joints[s->busy_count++] = joint;
        if (s->busy_count == s->lane_count || joint + 1 == bones->joint_count) {
            VRRIGI_TRY(search_batch(job, s));
            VRRIGI_TRY(vrrigi_progress(job, STAGE, 0.3f + 0.7f * (float)joint / (float)bones->joint_count));
        }
    }
    return VRRIG_OK;
}

static bool is_reached_triangle(const void *argument, uint32_t triangle)
{
    const search *s = argument;
    const uint32_t *corners = s->scene->surface->indices + (size_t)3 * triangle;
    const vrrigi_mix *margins = s->distances->margins;
    return margins[corners[0]].count && margins[corners[1]].count && margins[corners[2]].count;
}

// A vertex on an island lies as far from each bone as the nearest surface that was reached.
static void bridge_vertex(void *argument, uint32_t v, uint32_t worker)
{
    (void)worker;
    const search *s = argument;
    const vrrigi_surface *surface = s->scene->surface;
    const vrrigi_distances *d = s->distances;
    vrrigi_hit hit;
    if (d->margins[v].count)
        return;
    if (vrrigi_tree_nearest(&s->reached, surface->positions[v], INFINITY, NULL, &hit)) {
        const uint32_t *corners = surface->indices + (size_t)3 * hit.triangle;
        d->margins[v] = vrrigi_mix_at(d->margins, surface, &hit);
        d->horizons[v] =
            v3_dot(hit.shares, v3_make(d->horizons[corners[0]], d->horizons[corners[1]], d->horizons[corners[2]]));
    } else {
        vrrigi_mix_offer(&d->margins[v], vrrigi_nearest_joint(&s->scene->bones, surface->positions[v]), MARGIN);
        d->horizons[v] = 2 * MARGIN;
    }
}

static vrrig_result bridge_islands(vrrigi_job *job, search *s, uint8_t *sources)
{
    const vrrigi_surface *surface = s->scene->surface;
    uint32_t reached = 0;
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        reached += s->distances->margins[v].count > 0;
    memset(sources, reached ? VRRIG_PIECE_FOLLOWS_SURFACE : VRRIG_PIECE_NEAREST_BONE, surface->piece_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        if (s->distances->margins[v].count)
            sources[surface->pieces[v]] = VRRIGI_PIECE_SEEN;
    if (reached == surface->vertex_count)
        return VRRIG_OK;
    VRRIGI_TRY(vrrigi_tree_create(job, surface, &(vrrigi_filter){is_reached_triangle, s}, &s->reached));
    return vrrigi_parallel_each(job, surface->vertex_count, bridge_vertex, s);
}

vrrig_result vrrigi_distances_find(vrrigi_job *job, const vrrigi_scene *scene, uint32_t resolution,
                                   vrrigi_distances *distances, uint8_t *sources)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    const vrrigi_surface *surface = scene->surface;
    search s = {.scene = scene, .distances = distances};
    distances->diagonal = f_max(v3_distance(surface->low, surface->high), 1);
    VRRIGI_TRY(vrrigi_progress(job, "voxelising", 0));
    VRRIGI_TRY(vrrigi_cells_create(job, surface, resolution, &s.cells));
    VRRIGI_TRY(vrrigi_progress(job, STAGE, 0.2f));
    VRRIGI_TRY(find_bounds(job, &s));
    VRRIGI_SCRATCH(job, s.taps, surface->vertex_count);
    VRRIGI_TRY(vrrigi_parallel_each(job, surface->vertex_count, place_tap, &s));
    VRRIGI_TRY(search_bones(job, &s));
    VRRIGI_TRY(bridge_islands(job, &s, sources));
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

static float falloff(float distance, float alpha)
{
    const float d = f_max(distance, 1e-4f);
    return 1 / f_square((1 - alpha) * d + alpha * d * d);
}

vrrigi_mix vrrigi_distances_weigh(const vrrigi_distances *distances, uint32_t vertex, float alpha)
{
    const vrrigi_mix *margins = &distances->margins[vertex];
    const float horizon = distances->horizons[vertex], floor = falloff(horizon / distances->diagonal, alpha);
    vrrigi_mix mix = {0};
    for (uint32_t i = 0; i < margins->count; i++)
        vrrigi_mix_offer(&mix, margins->items[i].joint,
                         falloff((horizon - margins->items[i].weight) / distances->diagonal, alpha) - floor);
    return mix.count ? mix : *margins;
}
