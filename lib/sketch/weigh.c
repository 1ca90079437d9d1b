// A vertex is stale if it has moved or been bent, or if another bone may now heat it. Heat dies away within about the
// distance to the bone, so the stale vertices and such a margin are solved, with the old weights held round them.
// Where the result strains against that border, the margin grows.
#include "sketch/weigh.h"

#include "geometry/laplacian.h"
#include "sketch/region.h"
#include "weights/heat/sources.h"
#include "weights/influence/diffuse.h"

#define MARGIN 0.7f      // in distances to the bone
#define SPLIT_BAND 0.12f // likewise, to each side of a joint that splits a bone
#define RIVAL 1.15f      // a bone that is new to a vertex may heat it if it is no farther than this times its own
#define LOST_SHARE 0.02f // of a vertex's weight, that may go with the bones that are gone
#define BENT_SHARE 0.15f // likewise, that may lie beyond a joint which the pose has bent
#define STRAIN 0.2f      // a change of weight at the border, over the distance to the bone
#define BEARABLE 0.75f   // the sum, over the border, of what is beyond that
#define MOST_ROUNDS 3

// A bone is a stranger to a vertex unless the two came from one shape and kept their places to each other.
typedef struct heir {
    const vrrigi_legacy *legacy;
    uint32_t *blocks; // for each new bone, its old one's; VRRIGI_NO_INDEX if it had none
} heir;

static vrrig_result find_blocks(vrrigi_job *job, const vrrigi_armature *armature, heir *h)
{
    const vrrigi_legacy *legacy = h->legacy;
    VRRIGI_SCRATCH(job, h->blocks, armature->count);
    for (uint32_t bone = 0; bone < armature->count; bone++)
        h->blocks[bone] = VRRIGI_NO_INDEX;
    for (uint32_t old = 0; old < legacy->weights->joint_count; old++)
        h->blocks[legacy->bones[old]] = legacy->blocks[old];
    if (legacy->split_bone)
        h->blocks[armature->knots[legacy->split_bone].parent] = h->blocks[legacy->split_bone];
    return VRRIG_OK;
}

// How far past the joint that splits a bone a point lies.
static float past_split(const vrrigi_armature *armature, uint32_t bone, v3 point)
{
    const v3 joint = armature->knots[armature->knots[bone].parent].position;
    return v3_dot(v3_sub(point, joint), v3_unit(v3_sub(armature->knots[bone].position, joint)));
}

// Gives a vertex its old weights, and tells whether they still hold.
static bool inherit(const vrrigi_armature *armature, const heir *h, uint32_t source, v3 point, vrrigi_mix *mix)
{
    const vrrigi_legacy *legacy = h->legacy;
    vrrigi_influence old[VRRIG_MAX_INFLUENCES];
    float kept = 0, bent = 0, past = INFINITY;
    for (uint32_t i = 0, count = vrrigi_weights_get(legacy->weights, source - legacy->first_source, old); i < count;
         i++) {
        uint32_t bone = legacy->bones[old[i].joint];
        if (!bone)
            continue;
        if (bone == legacy->split_bone) {
            const float side = past_split(armature, bone, point);
            past = old[i].weight > LOST_SHARE ? fabsf(side) : INFINITY;
            bone = side < 0 ? (uint32_t)armature->knots[bone].parent : bone;
        }
        mix->items[mix->count++] = (vrrigi_influence){bone, old[i].weight};
        kept += old[i].weight;
        bent += legacy->blocks[old[i].joint] != legacy->blocks[old[0].joint] ? old[i].weight : 0;
    }
    if (kept < 1 - LOST_SHARE || bent > BENT_SHARE)
        return false;
    const float own2 = bone_distance2(armature, mix->items[0].joint, point);
    const uint32_t block = h->blocks[mix->items[0].joint];
    for (uint32_t bone = 1; bone < armature->count; bone++)
        if (h->blocks[bone] != block && bone_distance2(armature, bone, point) < f_square(RIVAL) * own2)
            return false;
    return f_square(past) > f_square(SPLIT_BAND) * own2;
}

// Fills in the old weights, and gives each stale vertex its margin as its reach.
static vrrig_result find_stale(vrrigi_job *job, const vrrigi_weighing *draft, vrrigi_mix *field, float *reach)
{
    const vrrigi_shell *shell = &draft->shell;
    const vrrigi_armature *armature = &draft->armature;
    heir heirs[VRRIGI_COUNT_OF(draft->legacies)] = {{.legacy = &draft->legacies[0]}, {.legacy = &draft->legacies[1]}};
    for (uint32_t k = 0; k < draft->legacy_count; k++)
        VRRIGI_TRY(find_blocks(job, armature, &heirs[k]));
    for (uint32_t v = 0; v < shell->vertex_count; v++) {
        const vrrigi_shell_vertex *vertex = &shell->vertices[v];
        const v3 point = shell->positions[v];
        if (!shell_has_vertex(shell, v))
            continue;
        const heir *h = &heirs[draft->legacy_count > 1 && vertex->source >= draft->legacies[1].first_source];
        if (vertex->role == VRRIGI_FIXED && vertex->source != VRRIGI_NO_INDEX &&
            inherit(armature, h, vertex->source, point, &field[v]))
            continue;
        const float distance = sqrtf(bone_distance2(armature, vrrigi_armature_nearest_bone(armature, point), point));
        reach[v] = f_max(MARGIN * distance, vertex->size);
    }
    return VRRIG_OK;
}

// Each bone stands as a joint of its own, and the region houses them all.
static vrrig_result stage_bones(vrrigi_job *job, const vrrigi_armature *armature, vrrigi_scene *scene,
                                vrrigi_home *home)
{
    vrrigi_bones *bones = &scene->bones;
    uint8_t *housing;
    *bones = (vrrigi_bones){.joint_count = armature->count, .segment_count = armature->count - 1, .head = VRRIG_NONE};
    VRRIGI_SCRATCH(job, bones->shapes, bones->joint_count);
    VRRIGI_SCRATCH(job, bones->segments, bones->segment_count);
    VRRIGI_SCRATCH(job, bones->owners, bones->segment_count);
    VRRIGI_SCRATCH(job, housing, bones->joint_count);
    for (uint32_t bone = 1; bone < armature->count; bone++) {
        const vrrigi_knot *end = &armature->knots[bone];
        bones->shapes[bone] =
            (vrrigi_bone_shape){.first = bone - 1, .count = 1, .parent = VRRIG_NONE, .role = VRRIG_NONE};
        bones->segments[bone - 1] =
            (vrrigi_segment){surface_from_model(scene->surface, armature->knots[end->parent].position),
                             surface_from_model(scene->surface, end->position)};
        bones->owners[bone - 1] = bone;
        housing[bone] = VRRIGI_HOUSED;
    }
    *home = (vrrigi_home){.bones = housing, .houses_bone = true};
    return VRRIG_OK;
}

// Whatever could stand between the region and its bones: the triangles at any vertex in the region's box.
static vrrig_result gather_obstacles(vrrigi_job *job, const vrrigi_shell *shell, const vrrigi_surface *region,
                                     vrrigi_tree *out)
{
    vrrigi_surface all = {.indices = shell->corners};
    uint32_t *triangles, count = 0;
    bool *is_near;
    VRRIGI_SCRATCH(job, all.positions, shell->vertex_count);
    VRRIGI_SCRATCH(job, is_near, shell->vertex_count);
    VRRIGI_SCRATCH(job, triangles, shell->triangle_count);
    for (uint32_t v = 0; v < shell->vertex_count; v++) {
        const v3 point = all.positions[v] = surface_from_model(region, shell->positions[v]);
        is_near[v] = v3_largest(v3_max(v3_sub(region->low, point), v3_sub(point, region->high))) <= 0;
    }
    for (uint32_t t = 0; t < shell->triangle_count; t++) {
        const uint32_t *c = shell->corners + (size_t)3 * t;
        if (shell_has_triangle(shell, t) && (is_near[c[0]] || is_near[c[1]] || is_near[c[2]]))
            triangles[count++] = t;
    }
    return vrrigi_tree_create_of(job, &all, triangles, count, out);
}

static bool is_on_border(const vrrigi_shell *shell, const bool *is_open, uint32_t vertex)
{
    FOR_EDGES_FROM (shell, vertex, e)
        if (!is_open[shell_end(shell, e)])
            return true;
    return false;
}

// Widens the reach wherever the weights are still changing fast at the border, and sums by how much.
static vrrig_result solve(vrrigi_job *job, const vrrigi_weighing *draft, const bool *is_open, vrrigi_mix *field,
                          float *reach, float *excess)
{
    vrrigi_region region;
    vrrigi_scene scene = {.surface = &region.surface};
    vrrigi_home home;
    vrrigi_sight *sights;
    vrrigi_sparse laplacian;
    vrrigi_mix *mixes;
    float *pulls;
    VRRIGI_TRY(vrrigi_region_create(job, &draft->shell, is_open, &region));
    VRRIGI_SCRATCH(job, mixes, region.surface.vertex_count);
    VRRIGI_SCRATCH(job, pulls, region.surface.vertex_count);
    VRRIGI_TRY(stage_bones(job, &draft->armature, &scene, &home));
    VRRIGI_TRY(gather_obstacles(job, &draft->shell, &region.surface, &home.tree));
    VRRIGI_TRY(vrrigi_sources_find(job, &scene, &home, &sights, mixes));
    for (uint32_t i = 0; i < region.surface.vertex_count; i++) {
        pulls[i] = is_open[region.vertices[i]] ? sights[i].pull : INFINITY;
        if (!is_open[region.vertices[i]])
            mixes[i] = field[region.vertices[i]];
    }
    VRRIGI_TRY(vrrigi_laplacian_create(job, &region.surface, NULL, 0, &laplacian));
    VRRIGI_STAGE(job, 0.5f, 1, vrrigi_diffuse(job, &laplacian, pulls, draft->armature.count, mixes));
    for (uint32_t i = 0; i < region.surface.vertex_count; i++) {
        if (!mixes[i].count)
            vrrigi_mix_offer(&mixes[i], vrrigi_nearest_joint(&scene.bones, region.surface.positions[i]), 1);
        const uint32_t v = region.vertices[i];
        const float distance = sights[i].distance * region.surface.size;
        if (is_open[v] && field[v].count && is_on_border(&draft->shell, is_open, v)) {
            const float strain = vrrigi_mix_difference(&field[v], &mixes[i]) * distance / draft->shell.vertices[v].size;
            reach[v] = strain > STRAIN ? f_max(reach[v], 2 * distance) : reach[v];
            *excess += f_max(strain - STRAIN, 0);
        }
        field[v] = mixes[i];
    }
    return VRRIG_OK;
}

// Past half of the shape, solving all of it costs little more, and clears what earlier borders have left. That
// goes for a small part of a cut too, in which their errors would weigh more than they did in the whole.
static bool open_vertices(const vrrigi_weighing *draft, const float *reach, bool *is_open)
{
    const vrrigi_shell *shell = &draft->shell;
    uint32_t count = 0, open_count = 0;
    for (uint32_t v = 0; v < shell->vertex_count; v++) {
        count += shell_has_vertex(shell, v);
        open_count += is_open[v] = reach[v] > 0;
    }
    if (draft->legacy_count && 2 * open_count <= count && 3 * count >= draft->legacies[0].weights->vertex_count)
        return open_count > 0;
    for (uint32_t v = 0; v < shell->vertex_count; v++)
        is_open[v] = shell_has_vertex(shell, v);
    return true;
}

vrrig_result vrrigi_weigh(vrrigi_job *job, const vrrigi_weighing *draft, vrrigi_mix **out)
{
    const vrrigi_shell *shell = &draft->shell;
    float *reach;
    bool *is_open;
    VRRIGI_TRY(vrrigi_progress(job, "finding visible bones", 0));
    VRRIGI_SCRATCH(job, *out, shell->vertex_count);
    VRRIGI_SCRATCH(job, reach, shell->vertex_count);
    VRRIGI_SCRATCH(job, is_open, shell->vertex_count);
    const uint64_t mark = vrrigi_scratch_mark(job);
    VRRIGI_TRY(draft->legacy_count ? find_stale(job, draft, *out, reach) : VRRIG_OK);
    float excess = INFINITY;
    for (uint32_t round = 0; round < MOST_ROUNDS && excess > BEARABLE; round++) {
        excess = 0;
        VRRIGI_TRY(vrrigi_shell_spread(job, shell, reach));
        VRRIGI_TRY(open_vertices(draft, reach, is_open) ? solve(job, draft, is_open, *out, reach, &excess) : VRRIG_OK);
        vrrigi_scratch_rewind(job, mark);
    }
    return VRRIG_OK;
}
