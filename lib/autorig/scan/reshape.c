// Each measure has a lever: the change of shape that goes with it among the examples, carried over to the scan once.
// To reshape is to find how far to pull the levers of the measures that are wanted, measuring the scan itself.
#include "autorig/scan/fit.h"
#include "autorig/scan/joints.h"
#include "core/abi.h"
#include "geometry/dense.h"
#include "geometry/harmonic.h"
#include "geometry/mean_value.h"
#include "weights/transfer/transfer.h"

#define LEVERS VRRIG_MEASURE_COUNT
#define MOST_STEPS 16

// Relative misses of a measure: where the search stops, and what it may end with.
#define CLOSE_ENOUGH 3e-4f
#define MOST_MISS 5e-3f

// In standard deviations. Beyond this a linear model folds the skin.
#define LONGEST_CHANGE 12

// Of the height: the least length over which a move is smoothed, so that the model's facets do not show.
#define SMOOTHING 0.01f

// A "site" is a vertex of the scan's surface, then one of the solid, a bone, and a joint of the skeleton.
struct vrrig_reshaper {
    vrrigi_handle handle;
    const vrrig_body_fit *fit;
    const vrrig_skeleton *skeleton;
    vrrigi_surface surface; // with only its triangles, normals, map from the mesh, and space
    vrrigi_tapes tapes;
    uint32_t first_solid, first_bone, first_joint, site_count;
    v3 *sites;
    v3 *moves;                    // by lever, then site: for one standard deviation
    float slopes[LEVERS][LEVERS]; // by measure, then lever: the change of its logarithm for the same
};

static const vrrig_reshaper_desc defaults = {.size = sizeof defaults};

void vrrig_reshaper_desc_init(vrrig_reshaper_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

// Adds the likeliest change of shape that raises a measure, `amount` standard deviations long.
static void add_lever(const vrrig_body *body, vrrig_measure lever, float amount, float *shape)
{
    float length2 = 1e-12f;
    for (size_t k = 0; k < body->mode_count; k++)
        length2 += f_square(body->slopes[k * LEVERS + lever]);
    for (size_t k = 0; k < body->mode_count; k++)
        shape[k] += amount * body->slopes[k * LEVERS + lever] / sqrtf(length2);
}

// Pulls the levers, and measures the result.
static void pull_levers(const vrrig_reshaper *r, const float *amounts, v3 *sites, float *measures)
{
    memcpy(sites, r->sites, r->site_count * sizeof *sites);
    for (size_t lever = 0; lever < LEVERS; lever++) {
        const float *moves = r->moves[lever * r->site_count].raw, amount = amounts[lever];
        for (size_t i = 0; i < (size_t)3 * r->site_count && amount != 0; i++)
            ((float *)sites)[i] += amount * moves[i];
    }
    vrrigi_build build = {sites, .solid = sites + r->first_solid};
    memcpy(build.bones, sites + r->first_bone, sizeof build.bones);
    vrrigi_tapes_read(&r->tapes, &build, measures);
}

// `field` has each lever's move side by side, for each site.
static vrrig_result move_solid(vrrigi_job *job, const vrrig_body_fit *fit, v3 *before, v3 *after, v3 *field)
{
    const uint32_t count = fit->body->mesh->vertex_count;
    VRRIGI_TRY(vrrigi_posture_place(job, fit->body, &fit->posture, 0, count, before));
    for (vrrig_measure lever = 0; lever < LEVERS; lever++) {
        vrrigi_posture pulled = fit->posture;
        add_lever(fit->body, lever, 1, pulled.shape);
        VRRIGI_TRY(vrrigi_posture_place(job, fit->body, &pulled, 0, count, after));
        for (size_t v = 0; v < count; v++)
            field[v * LEVERS + lever] = v3_sub(after[v], before[v]);
    }
    return VRRIG_OK;
}

static vrrig_result move_scan(vrrigi_job *job, const vrrigi_surface *solid, const v3 *solid_field,
                              const vrrigi_surface *scan, v3 *field)
{
    vrrigi_matches matches;
    VRRIGI_TRY(vrrigi_matches_find(job, solid, scan, NULL, &matches));
    for (uint32_t v = 0; v < scan->vertex_count; v++) {
        const vrrigi_hit *hit = &matches.hits[v];
        const uint32_t *corners = solid->indices + (size_t)3 * hit->triangle;
        for (size_t lever = 0; lever < LEVERS; lever++) {
            const vrrigi_triangle moves = {solid_field[(size_t)corners[0] * LEVERS + lever],
                                           solid_field[(size_t)corners[1] * LEVERS + lever],
                                           solid_field[(size_t)corners[2] * LEVERS + lever]};
            field[(size_t)v * LEVERS + lever] = triangle_point(&moves, hit->shares);
        }
        matches.pulls[v] = f_min(matches.pulls[v], surface_mass(scan, v) / f_square(SMOOTHING));
    }
    VRRIGI_TRY(vrrigi_progress(job, "carrying shapes", 0.3f));
    return vrrigi_harmonic_fill(job, scan, matches.pulls, field->raw, (size_t)3 * LEVERS);
}

static vrrig_result find_moves(vrrigi_job *job, vrrig_reshaper *r, const vrrigi_surface *scan)
{
    vrrigi_surface solid;
    v3 *field, *work;
    VRRIGI_TRY(vrrigi_body_surface(job, r->fit->body, &solid));
    VRRIGI_SCRATCH(job, field, (size_t)r->site_count * LEVERS);
    VRRIGI_SCRATCH(job, work, solid.vertex_count);
    v3 *solid_field = field + (size_t)r->first_solid * LEVERS;
    VRRIGI_TRY(move_solid(job, r->fit, solid.positions, work, solid_field));
    solid.positions = r->sites + r->first_solid;
    solid.centre = scan->centre;
    solid.size = scan->size;
    vrrigi_surface_update(&solid);
    VRRIGI_TRY(move_scan(job, &solid, solid_field, scan, field));
    VRRIGI_STAGE(job, 0.6f, 1,
                 vrrigi_mean_value_mix(job, &solid, solid_field->raw, (size_t)3 * LEVERS, r->sites + r->first_bone,
                                       r->site_count - r->first_bone, field[(size_t)r->first_bone * LEVERS].raw));
    for (size_t site = 0; site < r->site_count; site++)
        for (size_t lever = 0; lever < LEVERS; lever++)
            r->moves[lever * r->site_count + site] = field[site * LEVERS + lever];
    return VRRIG_OK;
}

static vrrig_result find_slopes(vrrigi_job *job, vrrig_reshaper *r)
{
    v3 *sites;
    VRRIGI_SCRATCH(job, sites, r->site_count);
    for (vrrig_measure lever = 0; lever < LEVERS; lever++) {
        float amounts[LEVERS] = {0}, measures[2][VRRIG_MEASURE_COUNT];
        for (int side = 0; side < 2; side++) {
            amounts[lever] = side ? 0.25f : -0.25f;
            pull_levers(r, amounts, sites, measures[side]);
        }
        for (vrrig_measure m = 0; m < VRRIG_MEASURE_COUNT; m++)
            r->slopes[m][lever] = 2 * logf(measures[1][m] / measures[0][m]);
    }
    return VRRIG_OK;
}

#define KEEP_COPY(job, r, to, from, count)                                                                             \
    do {                                                                                                               \
        VRRIGI_OWNED(job, r, to, count);                                                                               \
        memcpy(to, from, (count) * sizeof *(to));                                                                      \
    } while (0)

static vrrig_result keep_sites(vrrigi_job *job, vrrig_reshaper *r, const vrrigi_surface *scan)
{
    vrrigi_build build;
    VRRIGI_TRY(vrrigi_fit_tapes(job, &r->handle.arena, r->fit, scan, &r->tapes, &build));
    r->first_solid = scan->vertex_count;
    r->first_bone = r->first_solid + r->fit->body->mesh->vertex_count;
    r->first_joint = r->first_bone + VRRIG_BONE_COUNT;
    r->site_count = r->first_joint + r->skeleton->joint_count;
    VRRIGI_OWNED(job, r, r->sites, r->site_count);
    VRRIGI_OWNED(job, r, r->moves, (size_t)r->site_count * LEVERS);
    memcpy(r->sites, build.skin, r->first_solid * sizeof *r->sites);
    memcpy(r->sites + r->first_solid, build.solid, (r->first_bone - r->first_solid) * sizeof *r->sites);
    memcpy(r->sites + r->first_bone, build.bones, sizeof build.bones);
    for (uint32_t j = 0; j < r->skeleton->joint_count; j++)
        r->sites[r->first_joint + j] = surface_from_model(scan, r->skeleton->positions[j]);

    r->surface = (vrrigi_surface){scan->vertex_count, scan->triangle_count, .centre = scan->centre, .size = scan->size};
    KEEP_COPY(job, r, r->surface.indices, scan->indices, (size_t)3 * scan->triangle_count);
    KEEP_COPY(job, r, r->surface.normals, scan->normals, scan->vertex_count);
    KEEP_COPY(job, r, r->surface.welded, scan->welded, scan->mesh_vertex_count);
    return VRRIG_OK;
}

static vrrig_result prepare(vrrigi_job *job, const vrrig_body_fit *fit, const vrrig_reshaper_desc *given,
                            vrrig_reshaper **out)
{
    vrrig_reshaper_desc desc = defaults;
    VRRIGI_REQUIRE(job->error, fit);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_desc_read(&desc, sizeof desc, given, job->error));
    VRRIGI_LISTEN(job, &desc, fit, desc.skeleton);

    vrrig_reshaper *r;
    vrrigi_surface scan;
    VRRIGI_NEW_HANDLE(job, r);
    VRRIGI_TRY(vrrigi_hold(job, r, r->fit = fit));
    VRRIGI_TRY(vrrigi_hold(job, r, r->skeleton = desc.skeleton ? desc.skeleton : vrrig_rig_skeleton(fit->rig)));
    VRRIGI_TRY(vrrigi_surface_create(job, fit->scan, &scan));
    VRRIGI_TRY(keep_sites(job, r, &scan));
    VRRIGI_TRY(find_moves(job, r, &scan));
    VRRIGI_TRY(find_slopes(job, r));
    VRRIGI_TRY(vrrigi_progress(job, "carrying shapes", 1));
    *out = r;
    return VRRIG_OK;
}

vrrig_result vrrig_reshaper_create(vrrig_context *context, const vrrig_body_fit *fit, const vrrig_reshaper_desc *desc,
                                   vrrig_reshaper **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, prepare(&job, fit, desc, out));
}

void vrrig_reshaper_destroy(vrrig_reshaper *reshaper)
{
    vrrigi_release(reshaper);
}

// The measures that are wanted, and the search for them.
typedef struct reshaping {
    uint32_t count;
    vrrig_measure chosen[LEVERS];
    float wanted[LEVERS], measures[LEVERS], amounts[LEVERS]; // by measure
    double misses[LEVERS], slopes[LEVERS * LEVERS];          // among the chosen
} reshaping;

static vrrig_result take_order(const vrrig_reshaper *r, const float *wanted, uint32_t count, reshaping *o,
                               vrrig_error *error)
{
    if (count)
        VRRIGI_REQUIRE(error, wanted);
    for (uint32_t m = 0; m < count; m++) {
        if (m >= LEVERS && wanted[m] != 0)
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no measure %u", m);
        if (!(wanted[m] >= 0) || isinf(wanted[m]))
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the %s is negative or not finite", vrrig_measure_name(m));
    }
    for (vrrig_measure m = 0; m < LEVERS; m++) {
        const float kept = m == VRRIG_MEASURE_HEIGHT ? r->fit->measures[m] : 0;
        o->wanted[m] = m < count && wanted[m] > 0 ? wanted[m] : kept;
        if (o->wanted[m] > 0)
            o->chosen[o->count++] = m;
    }
    for (size_t i = 0; i < o->count; i++)
        for (size_t k = 0; k < o->count; k++)
            o->slopes[i * o->count + k] = r->slopes[o->chosen[i]][o->chosen[k]];
    return VRRIG_OK;
}

// Gives the largest miss.
static double find_misses(reshaping *o)
{
    double largest = 0;
    for (uint32_t i = 0; i < o->count; i++) {
        o->misses[i] = log((double)o->wanted[o->chosen[i]] / o->measures[o->chosen[i]]);
        largest = fmax(largest, fabs(o->misses[i]));
    }
    return largest;
}

// Broyden's update: a step that should have left no miss shows how the slopes are wrong.
static void correct_slopes(reshaping *o, const double *step)
{
    double length2 = 1e-12;
    for (size_t k = 0; k < o->count; k++)
        length2 += step[k] * step[k];
    for (size_t i = 0; i < o->count; i++)
        for (size_t k = 0; k < o->count; k++)
            o->slopes[i * o->count + k] -= o->misses[i] * step[k] / length2;
}

static float change_of_shape(const vrrig_body *body, const float *amounts)
{
    float shape[VRRIGI_MAX_MODES] = {0}, length2 = 0;
    for (vrrig_measure lever = 0; lever < LEVERS; lever++)
        add_lever(body, lever, amounts[lever], shape);
    for (uint32_t k = 0; k < body->mode_count; k++)
        length2 += f_square(shape[k]);
    return sqrtf(length2);
}

static bool search(const vrrig_reshaper *r, reshaping *o, v3 *sites)
{
    pull_levers(r, o->amounts, sites, o->measures);
    double miss = find_misses(o);
    for (int i = 0; i < MOST_STEPS && miss > CLOSE_ENOUGH; i++) {
        double matrix[LEVERS * LEVERS], step[LEVERS];
        memcpy(matrix, o->slopes, sizeof matrix);
        memcpy(step, o->misses, sizeof step);
        if (!vrrigi_dense_solve(matrix, step, o->count))
            return false;
        for (uint32_t k = 0; k < o->count; k++)
            o->amounts[o->chosen[k]] += (float)step[k];
        if (!(change_of_shape(r->fit->body, o->amounts) < 2 * LONGEST_CHANGE))
            return false;
        pull_levers(r, o->amounts, sites, o->measures);
        miss = find_misses(o);
        correct_slopes(o, step);
    }
    return miss < MOST_MISS && change_of_shape(r->fit->body, o->amounts) < LONGEST_CHANGE;
}

// Blames the measure that was to change by the most standard deviations.
static vrrig_result refuse(const vrrig_reshaper *r, const reshaping *o, vrrig_error *error)
{
    vrrig_measure worst = 0;
    float most = 0;
    for (uint32_t i = 0; i < o->count; i++) {
        const vrrig_measure m = o->chosen[i];
        const float change = fabsf(logf(o->wanted[m] / r->fit->measures[m]) / r->slopes[m][m]);
        worst = change > most ? m : worst;
        most = f_max(change, most);
    }
    return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE, "the model cannot take the %s from %.4g to %.4g%s",
                       vrrig_measure_name(worst), (double)r->fit->measures[worst], (double)o->wanted[worst],
                       o->count > 1 ? " and meet the other measures" : "");
}

// Normals and tangents turn as the surface under them does, so that hard edges and baked detail survive.
static vrrig_result turn_directions(vrrigi_job *job, const vrrig_reshaper *r, v3 *sites, vrrig_mesh *mesh)
{
    vrrigi_surface after = r->surface;
    after.positions = sites;
    VRRIGI_SCRATCH(job, after.normals, after.vertex_count);
    VRRIGI_SCRATCH(job, after.areas, after.vertex_count);
    vrrigi_surface_update(&after);
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        const quat turn = quat_between(r->surface.normals[after.welded[v]], after.normals[after.welded[v]]);
        if (mesh->normals)
            mesh->normals[v] = quat_rotate(turn, mesh->normals[v]);
        if (mesh->tangents)
            v3_store(mesh->tangents + 4 * v, quat_rotate(turn, v3_load(mesh->tangents + 4 * v)));
    }
    return VRRIG_OK;
}

static v3 site_move(const vrrig_reshaper *r, const v3 *sites, uint32_t site, v3 lift)
{
    return v3_scale(v3_add(v3_sub(sites[site], r->sites[site]), lift), r->surface.size);
}

static vrrig_result make_mesh(vrrigi_job *job, const vrrig_reshaper *r, v3 *sites, v3 lift, vrrig_mesh **out)
{
    const vrrig_mesh *scan = r->fit->scan;
    v3 *positions;
    VRRIGI_SCRATCH(job, positions, scan->vertex_count);
    for (uint32_t v = 0; v < scan->vertex_count; v++)
        positions[v] = v3_add(scan->positions[v], site_move(r, sites, r->surface.welded[v], lift));
    vrrig_mesh_desc desc = vrrigi_mesh_describe(scan);
    desc.positions = positions->raw;
    VRRIGI_TRY(vrrigi_mesh_create(job, &desc, out));
    return scan->normals || scan->tangents ? turn_directions(job, r, sites, *out) : VRRIG_OK;
}

// Joints above the hips stay where they are.
static vrrig_result make_skeleton(vrrigi_job *job, const vrrig_reshaper *r, const v3 *sites, v3 lift,
                                  vrrig_skeleton **out)
{
    const vrrig_skeleton *skeleton = r->skeleton;
    const int32_t hips = skeleton->humanoid[VRRIG_BONE_HIPS];
    v3 *positions;
    VRRIGI_SCRATCH(job, positions, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        positions[j] = v3_add(skeleton->positions[j], site_move(r, sites, r->first_joint + j, lift));
    for (int32_t j = hips == VRRIG_NONE ? hips : skeleton->parents[hips]; j != VRRIG_NONE; j = skeleton->parents[j])
        positions[j] = skeleton->positions[j];
    return vrrigi_joints_move(job, skeleton, positions, NULL, out);
}

static vrrig_result reshape(vrrigi_job *job, const vrrig_reshaper *r, const float *wanted, uint32_t count,
                            vrrig_mesh **out_mesh, vrrig_skeleton **out_skeleton, float *out_measures)
{
    reshaping o = {0};
    v3 *sites;
    VRRIGI_TRY(take_order(r, wanted, count, &o, job->error));
    VRRIGI_SCRATCH(job, sites, r->site_count);
    if (!search(r, &o, sites))
        return refuse(r, &o, job->error);

    const float sunk = vrrigi_tapes_floor(&r->tapes, r->sites) - vrrigi_tapes_floor(&r->tapes, sites);
    vrrig_mesh *mesh = NULL;
    vrrig_skeleton *skeleton = NULL;
    if (out_mesh)
        VRRIGI_TRY(make_mesh(job, r, sites, v3_scale(r->tapes.up, sunk), &mesh));
    if (out_skeleton)
        VRRIGI_TRY(make_skeleton(job, r, sites, v3_scale(r->tapes.up, sunk), &skeleton));
    if (out_mesh)
        *out_mesh = vrrigi_retain(mesh);
    if (out_skeleton)
        *out_skeleton = vrrigi_retain(skeleton);
    for (uint32_t m = 0; m < count && out_measures; m++)
        out_measures[m] = m < LEVERS ? o.measures[m] : 0;
    return VRRIG_OK;
}

vrrig_result vrrig_reshaper_apply(const vrrig_reshaper *reshaper, const float *wanted, uint32_t count,
                                  vrrig_mesh **out_mesh, vrrig_skeleton **out_skeleton, float *out_measures,
                                  vrrig_error *error)
{
    VRRIGI_REQUIRE(error, reshaper);
    vrrigi_job job = vrrigi_job_begin(reshaper->handle.context, error);
    return VRRIGI_RUN(&job, reshape(&job, reshaper, wanted, count, out_mesh, out_skeleton, out_measures));
}
