// One shape becomes two. Each keeps its joints, and the bone that was cut ends a little under the new cap.
#include "sketch/edits.h"

#include "sketch/fair.h"
#include "sketch/remesh.h"
#include "sketch/slice.h"

// In radii of the cap.
#define STUMP_DEPTH 0.4f
#define SHOULDER 0.25f // of the old surface, that is rounded with a smooth cap

// In sizes.
#define LEAST_BAND 1.6f
#define BEVEL 0.12f

typedef struct cutter {
    vrrigi_job *job;
    const vrrig_cut_desc *desc;
    vrrigi_plane plane;
    vrrigi_weighing old;
    vrrigi_slicing slice;
    uint8_t *sides; // of the joints
} cutter;

static vrrig_result read_plane(const vrrig_cut_desc *desc, vrrigi_plane *out, vrrig_error *error)
{
    if (desc->style > VRRIG_CUT_SHARP)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no style of cut %u", desc->style);
    if (!isfinite(v3_length2(v3_load(desc->point))))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "point is NaN or infinite");
    const float length2 = v3_length2(v3_load(desc->normal));
    if (!isnormal(length2))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "normal is zero, NaN or infinite");
    *out = (vrrigi_plane){v3_load(desc->point), v3_scale(v3_load(desc->normal), 1 / sqrtf(length2))};
    return VRRIG_OK;
}

// A joint goes with the nearest vertex on its own side of the plane.
static uint8_t side_of(const cutter *c, v3 joint)
{
    const vrrigi_shell *shell = &c->old.shell;
    const bool is_before = plane_height(&c->plane, joint) >= 0;
    uint32_t nearest = 0;
    float least = INFINITY;
    for (uint32_t v = 0; v < shell->vertex_count; v++) {
        const float distance2 = v3_distance2(shell->positions[v], joint);
        if (distance2 < least && (plane_height(&c->plane, shell->positions[v]) >= 0) == is_before) {
            least = distance2;
            nearest = v;
        }
    }
    return c->slice.sides[nearest];
}

// For a part that was left no bone: one from the cap into its bulk.
static vrrig_result grow_bone(const cutter *c, const vrrigi_shell *shell, vrrigi_armature *out)
{
    v3 sum = V3_ZERO;
    float total = 0;
    for (uint32_t v = 0; v < shell->vertex_count; v++)
        if (shell_has_vertex(shell, v)) {
            const float area = f_square(shell->vertices[v].size);
            sum = v3_add_scaled(sum, v3_sub(shell->positions[v], c->slice.centre), area);
            total += area;
        }
    const vrrigi_armature *old = &c->old.armature;
    const char *name = old->knots[vrrigi_armature_nearest_bone(old, c->slice.centre)].name;
    out->count = 2;
    VRRIGI_SCRATCH(c->job, out->knots, out->count);
    for (int k = 0; k < 2; k++)
        out->knots[k] = (vrrigi_knot){
            .position = v3_add_scaled(c->slice.centre, sum, (k ? 1.4f : 0.6f) / total), .parent = k - 1, .name = name};
    return VRRIG_OK;
}

// Ends the bones that leave a part at one new last joint, the stump.
static vrrig_result tie_off(const cutter *c, uint8_t side, vrrigi_linkage *graph, uint32_t *root)
{
    const uint32_t stump = graph->knot_count;
    uint32_t severed_count = 0, severed = 0;
    vrrigi_knot knot = {0};
    v3 kept = V3_ZERO;
    for (uint32_t bone = 1; bone < stump; bone++) {
        uint32_t *ends = graph->links[bone].ends;
        if (c->sides[ends[0]] == c->sides[ends[1]])
            continue;
        const uint32_t lost = c->sides[ends[0]] == side;
        knot = graph->knots[ends[lost]];
        kept = graph->knots[ends[!lost]].position;
        ends[lost] = stump;
        severed = bone;
        severed_count++;
    }
    *root = c->sides[0] == side ? 0 : stump;
    const float depth = STUMP_DEPTH * c->slice.radius;
    const float near = plane_height(&c->plane, kept), far = plane_height(&c->plane, knot.position);
    if (severed_count == 1 && near * far <= 0 && near != far) {
        const v3 crossing = v3_lerp(kept, knot.position, near / (near - far));
        const float length = v3_distance(crossing, kept);
        knot.position = v3_lerp(crossing, kept, depth / f_max(length, depth));
        if (length < 2 * depth) { // too short for a bone
            uint32_t *ends = graph->links[severed].ends;
            ends[0] = ends[1] = u32_min(ends[0], ends[1]);
            *root = *root ? ends[0] : 0;
        }
    } else {
        knot.position = v3_add_scaled(c->slice.centre, c->plane.normal, side ? depth / 2 : -depth / 2);
    }
    return vrrigi_linkage_add_knot(c->job, graph, knot);
}

static vrrig_result part_armature(const cutter *c, uint8_t side, vrrigi_weighing *out)
{
    vrrigi_linkage graph = {0};
    uint32_t root, *bones;
    VRRIGI_TRY(vrrigi_linkage_add_armature(c->job, &graph, &c->old.armature));
    VRRIGI_TRY(tie_off(c, side, &graph, &root));
    VRRIGI_TRY(vrrigi_linkage_span(c->job, &graph, root, &out->armature, &bones));
    if (out->armature.count < 2)
        return grow_bone(c, &out->shell, &out->armature);
    for (uint32_t old = 1; old < c->old.armature.count; old++)
        if (c->sides[old] != c->sides[c->old.armature.knots[old].parent])
            bones[old] = 0;
    out->legacy_count = 1;
    out->legacies[0] = c->old.legacies[0];
    out->legacies[0].bones = bones;
    return VRRIG_OK;
}

static vrrig_result free_rim(const cutter *c, vrrigi_shell *shell, float shoulder)
{
    float *reach;
    VRRIGI_SCRATCH(c->job, reach, shell->vertex_count);
    for (uint32_t v = 0; v < shell->vertex_count; v++)
        if (shell->vertices[v].role == VRRIGI_CREASE && shell_has_vertex(shell, v))
            reach[v] = shoulder + LEAST_BAND * shell->vertices[v].size;
    VRRIGI_TRY(vrrigi_shell_spread(c->job, shell, reach));
    for (uint32_t v = 0; v < shell->vertex_count; v++)
        if (reach[v] > 0 && shell->vertices[v].role == VRRIGI_FIXED) {
            shell->vertices[v].role = VRRIGI_FREE;
            shell->vertices[v].softness = 0.5f * reach[v];
        }
    return VRRIG_OK;
}

// With the crease gone, least bending swells the cap into a dome.
static void soften_cap(vrrigi_shell *shell, float radius)
{
    for (uint32_t t = 0; t < shell->triangle_count; t++) {
        for (uint32_t e = 3 * t; e < 3 * t + 3 && shell->is_cap[t] && shell_has_triangle(shell, t); e++) {
            shell->vertices[shell->corners[e]].role = VRRIGI_FREE;
            shell->vertices[shell->corners[e]].softness = 2 * radius;
        }
        shell->is_cap[t] = false;
    }
}

// An edge from a vertex to one that is off the crease, and among the first `count`.
static uint32_t old_spoke(const vrrigi_shell *shell, uint32_t vertex, uint32_t count)
{
    FOR_EDGES_FROM (shell, vertex, e)
        if (shell_end(shell, e) < count && shell->vertices[shell_end(shell, e)].role != VRRIGI_CREASE)
            return e;
    return VRRIGI_NO_INDEX;
}

// Vertices have one normal each, so a crease looks sharp only between two narrow strips.
static vrrig_result bevel_creases(vrrigi_job *job, vrrigi_shell *shell)
{
    for (uint32_t v = 0, count = shell->vertex_count; v < count; v++) {
        if (shell->vertices[v].role != VRRIGI_CREASE)
            continue;
        for (uint32_t e; (e = old_spoke(shell, v, count)) != VRRIGI_NO_INDEX;) {
            const v3 place = v3_lerp(shell->positions[v], shell->positions[shell_end(shell, e)], BEVEL);
            VRRIGI_TRY(vrrigi_shell_split(job, shell, e));
            shell->positions[shell->vertex_count - 1] = place;
        }
    }
    return VRRIG_OK;
}

static vrrig_result finish_part(const cutter *c, uint8_t side, vrrigi_weighing *out)
{
    const bool is_smooth = c->desc->style == VRRIG_CUT_SMOOTH;
    *out = (vrrigi_weighing){.shell = c->slice.parts[side]};
    VRRIGI_TRY(free_rim(c, &out->shell, is_smooth ? SHOULDER * c->slice.radius : 0));
    VRRIGI_STAGE(c->job, 0, 0.4f, vrrigi_remesh(c->job, &out->shell, 4));
    if (is_smooth) {
        soften_cap(&out->shell, c->slice.radius);
        VRRIGI_STAGE(c->job, 0.4f, 0.6f, vrrigi_fair(c->job, &out->shell));
        VRRIGI_STAGE(c->job, 0.6f, 1, vrrigi_fair_and_remesh(c->job, &out->shell, 1));
    } else {
        VRRIGI_TRY(bevel_creases(c->job, &out->shell));
    }
    return part_armature(c, side, out);
}

vrrig_result vrrigi_cut(vrrigi_job *job, const vrrigi_form *shape, const vrrig_cut_desc *desc, vrrigi_weighing out[2])
{
    cutter c = {.job = job, .desc = desc};
    VRRIGI_TRY(read_plane(desc, &c.plane, job->error));
    VRRIGI_TRY(vrrigi_progress(job, "cutting", 0));
    VRRIGI_TRY(vrrigi_form_to_draft(job, shape, &c.old));
    VRRIGI_TRY(vrrigi_shell_slice(job, &c.old.shell, &c.plane, &c.slice));
    VRRIGI_SCRATCH(job, c.sides, shape->armature.count);
    for (uint32_t k = 0; k < shape->armature.count; k++)
        c.sides[k] = side_of(&c, shape->armature.knots[k].position);
    VRRIGI_STAGE(job, 0.3f, 0.65f, finish_part(&c, 0, &out[0]));
    VRRIGI_STAGE(job, 0.65f, 1, finish_part(&c, 1, &out[1]));
    return VRRIG_OK;
}
