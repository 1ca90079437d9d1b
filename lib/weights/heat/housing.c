#include "weights/heat/housing.h"

#define SAMPLES 5 // along a bone's main segment

// A winding number: half of a tube is enough.
#define HOUSED 0.35f

// Long hair half surrounds the shoulders without being their sleeve. So a piece that reaches the head must close
// round an arm to house it, and if it is a sheet this open, round anything below the neck.
#define CLOSED_ROUND 0.75f
#define SHEET_OPENNESS 0.25f

static v3 bone_sample(const vrrigi_bones *bones, uint32_t joint, uint32_t sample)
{
    const vrrigi_segment *shaft = &bones->segments[bones->shapes[joint].first];
    return v3_lerp(shaft->start, shaft->end, ((float)sample + 0.5f) / SAMPLES);
}

static bool in_box(const vrrigi_home *home, v3 point)
{
    return v3_largest(v3_sub(home->low, point)) <= 0 && v3_largest(v3_sub(point, home->high)) <= 0;
}

static vrrig_result measure_pieces(vrrigi_job *job, const vrrigi_surface *surface, vrrigi_home *homes,
                                   vrrigi_groups *triangles)
{
    uint32_t *pieces;
    VRRIGI_SCRATCH(job, pieces, surface->triangle_count);
    for (uint32_t t = 0; t < surface->triangle_count; t++)
        pieces[t] = surface_triangle_piece(surface, t);
    VRRIGI_TRY(vrrigi_groups_build(job, pieces, surface->triangle_count, surface->piece_count, triangles));
    vrrigi_scratch_free(job, pieces);

    for (uint32_t piece = 0; piece < surface->piece_count; piece++)
        homes[piece] = (vrrigi_home){.low = surface->high, .high = surface->low};
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        vrrigi_home *home = &homes[surface->pieces[v]];
        home->low = v3_min(home->low, surface->positions[v]);
        home->high = v3_max(home->high, surface->positions[v]);
        home->area += surface->areas[v];
    }
    for (uint32_t piece = 0; piece < surface->piece_count; piece++) {
        v3 sum = V3_ZERO;
        for (uint32_t k = triangles->starts[piece]; k < triangles->starts[piece + 1]; k++)
            sum = v3_add(sum, surface_area_normal(surface, triangles->members[k]));
        homes[piece].openness = homes[piece].area > 0 ? v3_length(sum) / homes[piece].area : 1;
    }
    return VRRIG_OK;
}

static bool box_holds_bone(const vrrigi_bones *bones, const vrrigi_home *home)
{
    for (uint32_t joint = 0; joint < bones->joint_count; joint++)
        for (uint32_t sample = 0; sample < SAMPLES && bones->shapes[joint].count; sample++)
            if (in_box(home, bone_sample(bones, joint, sample)))
                return true;
    return false;
}

static float needed_winding(const vrrigi_bone_shape *shape, const vrrigi_home *home, bool reaches_head)
{
    const bool is_below_neck = !vrrigi_bone_is_head(shape) && shape->role != VRRIG_BONE_NECK;
    return reaches_head && (vrrigi_bone_is_arm(shape) || (is_below_neck && home->openness > SHEET_OPENNESS))
               ? CLOSED_ROUND
               : HOUSED;
}

static vrrig_result find_housed(vrrigi_job *job, const vrrigi_scene *scene, const uint32_t *triangles, uint32_t count,
                                vrrigi_home *home, uint8_t **out)
{
    const vrrigi_bones *bones = &scene->bones;
    vrrigi_winding winding = scene->winding;
    home->tree = scene->tree;
    if (count < scene->surface->triangle_count) {
        VRRIGI_TRY(vrrigi_tree_create_of(job, scene->surface, triangles, count, &home->tree));
        VRRIGI_TRY(vrrigi_winding_create(job, &home->tree, &winding));
    }
    const bool reaches_head =
        bones->head != VRRIG_NONE && in_box(home, bone_sample(bones, (uint32_t)bones->head, SAMPLES / 2));
    VRRIGI_SCRATCH(job, *out, bones->joint_count);
    for (uint32_t joint = 0; joint < bones->joint_count; joint++)
        for (uint32_t sample = 0; sample < SAMPLES && bones->shapes[joint].count && !(*out)[joint]; sample++) {
            const v3 point = bone_sample(bones, joint, sample);
            if (in_box(home, point) &&
                vrrigi_winding_at(&winding, point) > needed_winding(&bones->shapes[joint], home, reaches_head)) {
                (*out)[joint] = VRRIGI_HOUSED;
                home->houses_bone = true;
            }
        }
    return VRRIG_OK;
}

// An eye joint moves the eyeball round it and not the head round both.
static void keep_eyes_to_eyeballs(const vrrigi_bones *bones, uint8_t *housed)
{
    if (bones->head == VRRIG_NONE || housed[bones->head] != VRRIGI_HOUSED)
        return;
    for (uint32_t joint = 0; joint < bones->joint_count; joint++)
        if (bones->shapes[joint].role == VRRIG_BONE_LEFT_EYE || bones->shapes[joint].role == VRRIG_BONE_RIGHT_EYE)
            housed[joint] = VRRIGI_ELSEWHERE;
}

// A bone in no piece, such as one beside a cape, is open to the piece nearest to it and to all that house nothing.
static void place_homeless(const vrrigi_scene *scene, uint8_t **rows, uint8_t *homeless)
{
    const vrrigi_bones *bones = &scene->bones;
    for (uint32_t joint = 0; joint < bones->joint_count; joint++) {
        vrrigi_hit hit;
        if (!homeless[joint] || !bones->shapes[joint].count ||
            !vrrigi_tree_nearest(&scene->tree, bone_sample(bones, joint, SAMPLES / 2), INFINITY, NULL, &hit))
            continue;
        uint8_t *row = rows[surface_triangle_piece(scene->surface, hit.triangle)];
        if (row)
            row[joint] = VRRIGI_BESIDE;
    }
}

vrrig_result vrrigi_homes_find(vrrigi_job *job, const vrrigi_scene *scene, vrrigi_home **out)
{
    const uint32_t piece_count = scene->surface->piece_count, joint_count = scene->bones.joint_count;
    vrrigi_home *homes;
    vrrigi_groups triangles;
    uint8_t **rows, *homeless;
    VRRIGI_SCRATCH(job, homes, piece_count);
    VRRIGI_SCRATCH(job, rows, piece_count);
    VRRIGI_SCRATCH(job, homeless, joint_count);
    VRRIGI_TRY(measure_pieces(job, scene->surface, homes, &triangles));

    memset(homeless, VRRIGI_BESIDE, joint_count);
    for (uint32_t piece = 0; piece < piece_count; piece++) {
        const uint32_t first = triangles.starts[piece], count = triangles.starts[piece + 1] - first;
        uint8_t *housed = NULL;
        homes[piece].bones = homeless;
        if (count && box_holds_bone(&scene->bones, &homes[piece]))
            VRRIGI_TRY(find_housed(job, scene, triangles.members + first, count, &homes[piece], &housed));
        if (!housed || !homes[piece].houses_bone)
            continue;
        for (uint32_t joint = 0; joint < joint_count; joint++)
            homeless[joint] = housed[joint] ? VRRIGI_ELSEWHERE : homeless[joint];
        keep_eyes_to_eyeballs(&scene->bones, housed);
        homes[piece].bones = rows[piece] = housed;
    }
    place_homeless(scene, rows, homeless);
    *out = homes;
    return VRRIG_OK;
}
