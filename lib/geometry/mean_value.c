#include "geometry/mean_value.h"

#include "core/parallel.h"

#define POINTS_AT_ONCE 64

// Coordinates whose sizes add up to more than this would magnify every wrinkle of the field.
#define MOST_GAIN 30

// A vertex as seen from the point in hand.
typedef struct sighting {
    v3 way;
    float distance;
    double share;
} sighting;

typedef struct mixing {
    const vrrigi_surface *surface;
    const float *field;
    size_t width;
    const v3 *points;
    float *out;
    sighting *sightings; // a share for each worker
} mixing;

// In double precision, because a small triangle's three terms all but cancel.
static double side_normal(v3 a, v3 b, double *normal)
{
    double sine2 = 0, cosine = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        normal[axis] = (double)a.raw[u] * b.raw[v] - (double)a.raw[v] * b.raw[u];
        sine2 += normal[axis] * normal[axis];
        cosine += (double)a.raw[axis] * b.raw[axis];
    }
    return sine2 > 0 ? atan2(sqrt(sine2), cosine) / sqrt(sine2) : 0;
}

static double dot3(const double *a, const double *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// Splits the integral of the direction over the triangle's shadow on the unit sphere among its corners.
static void add_triangle(sighting *all, const uint32_t *corners)
{
    double normals[3][3], integral[3] = {0};
    for (int i = 0; i < 3; i++) {
        const double arc = side_normal(all[corners[(i + 1) % 3]].way, all[corners[(i + 2) % 3]].way, normals[i]);
        for (int axis = 0; axis < 3; axis++)
            integral[axis] += arc * normals[i][axis];
    }
    const v3 first = all[corners[0]].way;
    const double volume = dot3(normals[0], (const double[]){first.x, first.y, first.z});
    for (int i = 0; i < 3 && fabs(volume) > 1e-10; i++)
        all[corners[i]].share += dot3(normals[i], integral) / (volume * all[corners[i]].distance);
}

static void find_shares(const vrrigi_surface *surface, v3 point, sighting *all)
{
    uint32_t nearest = 0;
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        const v3 offset = v3_sub(surface->positions[v], point);
        all[v] = (sighting){v3_unit(offset), v3_length(offset), 0};
        nearest = all[v].distance < all[nearest].distance ? v : nearest;
    }
    for (size_t t = 0; t < surface->triangle_count && all[nearest].distance > 1e-6f; t++)
        add_triangle(all, surface->indices + 3 * t);
    double sum = 0, gain = 0;
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        sum += all[v].share;
        gain += fabs(all[v].share);
    }
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        all[v].share = gain < MOST_GAIN * fabs(sum) ? all[v].share / sum : v == nearest;
}

static void mix_point(void *argument, uint32_t index, uint32_t worker)
{
    const mixing *m = argument;
    sighting *all = m->sightings + (size_t)worker * m->surface->vertex_count;
    float *out = m->out + index * m->width;
    find_shares(m->surface, m->points[index], all);
    memset(out, 0, m->width * sizeof *out);
    for (size_t v = 0; v < m->surface->vertex_count; v++)
        for (size_t i = 0; i < m->width; i++)
            out[i] += (float)all[v].share * m->field[v * m->width + i];
}

vrrig_result vrrigi_mean_value_mix(vrrigi_job *job, const vrrigi_surface *surface, const float *field, size_t width,
                                   const v3 *points, uint32_t count, float *out)
{
    mixing m = {surface, field, .width = width};
    VRRIGI_SCRATCH(job, m.sightings, (size_t)vrrigi_worker_count(job->context) * surface->vertex_count);
    for (uint32_t done = 0; done < count; done += POINTS_AT_ONCE) {
        VRRIGI_TRY(vrrigi_progress(job, "carrying joints", (float)done / (float)count));
        m.points = points + done;
        m.out = out + done * width;
        vrrigi_parallel_for(job->context, u32_min(POINTS_AT_ONCE, count - done), mix_point, &m);
    }
    vrrigi_scratch_free(job, m.sightings);
    return VRRIG_OK;
}
