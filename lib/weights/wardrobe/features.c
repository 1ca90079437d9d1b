#include "weights/wardrobe/features.h"

#include "geometry/each.h"

// Lengths are in the form's size.
#define NEAR 0.06f // about a limb's radius: what `squash` takes to a half
#define FAR 0.25f
#define THICKEST 0.2f
#define RAY_OFFSET 1e-3f
#define OWN_REGIONS (VRRIGI_FOOT + 1) // the trunk's and its own side's

typedef struct piece {
    v3 low, high, middle;
    float area;
    uint32_t housed; // a bit for each region
} piece;

typedef struct describing {
    const vrrigi_heat *heat;
    const vrrigi_dress_form *form;
    const vrrigi_flecks *flecks;
    piece *pieces;
    float radii[VRRIGI_REGION_COUNT]; // the harmonic mean of the distances of the skin that is nearest to each bone
    float *rows;
} describing;

// Between -1 and 1.
static float squash(float x, float scale)
{
    return x / (scale + fabsf(x));
}

static v3 offset_from(const vrrigi_segment *bone, v3 point)
{
    return v3_sub(point, v3_nearest_on_segment(point, bone->start, bone->end));
}

static float *put(float *f, v3 value, float sign)
{
    v3_store(f, v3_make(sign * value.x, value.y, value.z));
    return f + 3;
}

static float *put_squashed(float *f, v3 value, float sign, float scale)
{
    return put(f, v3_make(squash(value.x, scale), squash(value.y, scale), squash(value.z, scale)), sign);
}

static uint32_t region_in_sight(const describing *d, const vrrigi_fleck *fleck)
{
    const uint32_t joint = d->heat->sights[fleck->vertex].joint;
    return joint == VRRIGI_NO_INDEX ? VRRIGI_REGION_COUNT : vrrigi_region_of(&d->heat->scene->bones.shapes[joint]);
}

static vrrig_result survey(vrrigi_job *job, describing *d)
{
    const vrrigi_scene *scene = d->heat->scene;
    float areas[VRRIGI_REGION_COUNT] = {0}, nearnesses[VRRIGI_REGION_COUNT] = {0};
    VRRIGI_SCRATCH(job, d->pieces, scene->surface->piece_count);
    for (const vrrigi_fleck *fleck = d->flecks->items; fleck < d->flecks->items + d->flecks->count; fleck++) {
        piece *p = &d->pieces[fleck->pools[VRRIGI_POOL_PIECE]];
        p->low = p->area > 0 ? v3_min(p->low, fleck->position) : fleck->position;
        p->high = p->area > 0 ? v3_max(p->high, fleck->position) : fleck->position;
        p->area += fleck->area;
        p->middle = v3_lerp(p->middle, fleck->position, fleck->area / p->area);
        const uint32_t region = region_in_sight(d, fleck);
        if (region == VRRIGI_REGION_COUNT || !heat_is_anchored(d->heat, fleck->vertex))
            continue;
        p->housed |= 1u << region;
        areas[region] += fleck->area;
        nearnesses[region] +=
            fleck->area / (v3_length(offset_from(&d->form->bones[region], fleck->position)) + NEAR / 10);
    }
    for (uint32_t region = 0; region < VRRIGI_REGION_COUNT; region++)
        d->radii[region] = areas[region] > 0 ? areas[region] / nearnesses[region] : NEAR;
    return VRRIG_OK;
}

// 75 values.
static float *describe_bones(const describing *d, const vrrigi_fleck *fleck, float sign, float *f)
{
    uint32_t nearest = 0;
    float least = INFINITY;
    for (uint32_t seen = 0; seen < VRRIGI_REGION_COUNT; seen++) {
        const uint32_t region = vrrigi_region_seen(fleck, seen);
        const vrrigi_segment *bone = &d->form->bones[region];
        const v3 offset = offset_from(bone, fleck->position), out = v3_unit(offset);
        const float distance = v3_length(offset), in_radii = distance / d->radii[region];
        nearest = in_radii < least ? region : nearest;
        least = f_min(least, in_radii);
        *f++ = 3 - 4 * squash(distance, NEAR);
        if (seen >= OWN_REGIONS)
            continue;
        *f++ = 3 - 4 * squash(in_radii, 2);
        *f++ = 2 * squash(v3_dot(v3_sub(fleck->position, bone->start), v3_unit(v3_sub(bone->end, bone->start))), NEAR);
        *f++ = v3_dot(out, fleck->normal);
        *f++ = out.z;
        *f++ = 2 * squash(d->radii[region], NEAR) - 1;
    }
    const v3 offset = offset_from(&d->form->bones[nearest], fleck->position);
    *f++ = 3 - 6 * squash(least, 1.5f);
    *f++ = 3 - 6 * squash(v3_length(offset), NEAR);
    *f++ = v3_dot(v3_unit(offset), fleck->normal);
    return put(put(f, v3_unit(offset), sign), fleck->normal, sign);
}

// 20 values.
static float *describe_sight(const describing *d, const vrrigi_fleck *fleck, float sign, float *f)
{
    const vrrigi_scene *scene = d->heat->scene;
    const vrrigi_sight *sight = &d->heat->sights[fleck->vertex];
    const uint32_t seen = vrrigi_region_seen(fleck, region_in_sight(d, fleck));
    for (uint32_t region = 0; region < OWN_REGIONS; region++)
        *f++ = seen == region;
    *f++ = sight->pull > 0;
    *f++ = isfinite(sight->distance) ? squash(sight->distance - sight->clearance, NEAR * d->form->size) : 1;

    const v3 inwards = v3_negate(scene->surface->normals[fleck->vertex]);
    const v3 origin = v3_add_scaled(scene->surface->positions[fleck->vertex], inwards, RAY_OFFSET * d->form->size);
    vrrigi_hit hit;
    const bool is_hit = v3_length2(inwards) > 0 &&
                        vrrigi_tree_raycast(&scene->tree, origin, inwards, THICKEST * d->form->size, NULL, &hit);
    *f++ = is_hit ? 2 - 3 * squash(hit.distance, NEAR * d->form->size) : -1;
    *f++ = is_hit && hit.from_behind;
    *f++ = is_hit && surface_triangle_piece(scene->surface, hit.triangle) == fleck->pools[VRRIGI_POOL_PIECE];
    *f++ = 2 * squash(fleck->position.y - d->form->bones[VRRIGI_FOOT].start.y, NEAR / 2);
    *f++ = 2 * squash(sign * fleck->position.x, NEAR / 2) - 1;
    return put(f, v3_scale(fleck->position, 1 / FAR), sign);
}

// 33 values.
static void describe_piece(const describing *d, const vrrigi_fleck *fleck, float sign, float *f)
{
    const piece *p = &d->pieces[fleck->pools[VRRIGI_POOL_PIECE]];
    const vrrigi_segment *bones = d->form->bones;
    for (uint32_t seen = 0; seen < OWN_REGIONS; seen++)
        *f++ = (float)(p->housed >> vrrigi_region_seen(fleck, seen) & 1);
    *f++ = (float)(p->housed >> vrrigi_region_seen(fleck, vrrigi_region_twin(VRRIGI_THIGH)) & 1);
    *f++ = p->housed != 0;
    *f++ = 2 * d->heat->homes[fleck->pools[VRRIGI_POOL_PIECE]].openness;
    *f++ = 3 * squash(sqrtf(p->area), FAR) - 1;
    const v3 near = v3_make(sign > 0 ? p->low.x : p->high.x, p->low.y, p->low.z);
    const v3 far = v3_make(sign > 0 ? p->high.x : p->low.x, p->high.y, p->high.z);
    f = put_squashed(f, v3_sub(p->high, p->low), 1, FAR / 2);
    f = put_squashed(f, p->middle, sign, FAR / 2);
    f = put_squashed(f, near, sign, NEAR);
    f = put_squashed(f, far, sign, FAR / 2);
    f = put_squashed(f, v3_sub(fleck->position, p->middle), sign, NEAR);
    *f++ = 2 * squash(p->high.y - bones[VRRIGI_HEAD].start.y, NEAR);
    *f++ = 2 * squash(p->low.y - bones[VRRIGI_HEAD].start.y, NEAR);
    *f++ = 2 * squash(p->high.y - bones[VRRIGI_FOOT].start.y, NEAR / 2);
    *f = 2 * squash(p->low.y - bones[VRRIGI_FOOT].start.y, NEAR / 2);
}

static void describe_fleck(void *argument, uint32_t index, uint32_t worker)
{
    (void)worker;
    const describing *d = argument;
    const vrrigi_fleck *fleck = &d->flecks->items[index];
    const float sign = fleck->position.x < 0 ? -1.0f : 1.0f;
    float *row = d->rows + (size_t)index * VRRIGI_FLECK_FEATURES;
    describe_piece(d, fleck, sign, describe_sight(d, fleck, sign, describe_bones(d, fleck, sign, row)));
}

vrrig_result vrrigi_flecks_describe(vrrigi_job *job, const vrrigi_heat *heat, const vrrigi_dress_form *form,
                                    const vrrigi_flecks *flecks, float **out)
{
    describing d = {.heat = heat, .form = form, .flecks = flecks};
    VRRIGI_SCRATCH(job, d.rows, (size_t)flecks->count * VRRIGI_FLECK_FEATURES);
    VRRIGI_TRY(survey(job, &d));
    VRRIGI_TRY(vrrigi_parallel_each(job, flecks->count, describe_fleck, &d));
    *out = d.rows;
    return VRRIG_OK;
}
