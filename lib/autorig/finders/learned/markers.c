#include "autorig/finders/learned/markers.h"

#include "skeleton/humanoid.h"

#define BUMP_WIDTH (1.2f / VRRIGI_MAP_SIDE)
#define DEPTH_GAIN 4
#define CLEARLY 0.03f // this far to a side, above or below, a marker leaves no doubt

// In the order of their channels, which twins share. Arms may point anywhere, so they do not tell which way is up.
static const struct {
    vrrig_bone bone;
    float rank; // from the ankles to the head; 0 for none
} marked[] = {{VRRIG_BONE_HEAD, 5},           {VRRIG_BONE_HIPS, 3},      {VRRIG_BONE_LEFT_UPPER_ARM, 4},
              {VRRIG_BONE_LEFT_LOWER_ARM, 0}, {VRRIG_BONE_LEFT_HAND, 0}, {VRRIG_BONE_LEFT_UPPER_LEG, 3},
              {VRRIG_BONE_LEFT_LOWER_LEG, 2}, {VRRIG_BONE_LEFT_FOOT, 1}};

// Its place in `marked`, or past the end.
static size_t place_of(vrrig_bone bone)
{
    size_t place = 0;
    while (place < VRRIGI_COUNT_OF(marked) && marked[place].bone != vrrigi_bone_left(bone))
        place++;
    return place;
}

vrrigi_markers vrrigi_markers_read(const vrrig_rig_desc *desc, const vrrigi_surface *surface)
{
    vrrigi_markers markers = {0};
    for (uint32_t i = 0; i < desc->hint_count && markers.count < VRRIGI_MOST_MARKERS; i++) {
        const int32_t bone = vrrig_bone_find(desc->hints[i].joint);
        if (bone == VRRIG_NONE || place_of((vrrig_bone)bone) == VRRIGI_COUNT_OF(marked))
            continue;
        markers.bones[markers.count] = (vrrig_bone)bone;
        markers.positions[markers.count++] = surface_from_model(surface, v3_load(desc->hints[i].position));
    }
    return markers;
}

vrrig_result vrrigi_markers_draw(vrrigi_job *job, const vrrigi_markers *markers, const vrrigi_camera *camera,
                                 vrrigi_image *out)
{
    *out = (vrrigi_image){VRRIGI_MAP_SIDE, VRRIGI_MAP_SIDE, VRRIGI_MARKER_CHANNELS, NULL};
    VRRIGI_SCRATCH(job, out->values, vrrigi_image_size(*out));
    for (uint32_t i = 0; i < markers->count; i++) {
        const v3 seen = vrrigi_camera_see(camera, markers->positions[i]);
        for (int y = 0; y < VRRIGI_MAP_SIDE; y++)
            for (int x = 0; x < VRRIGI_MAP_SIDE; x++) {
                const float away2 = f_square(vrrigi_map_centre(x) - seen.x) + f_square(vrrigi_map_centre(y) - seen.y);
                const float bump = expf(-away2 / (2 * f_square(BUMP_WIDTH)));
                float *channels = vrrigi_pixel(*out, (uint32_t)x, (uint32_t)y) + 2 * place_of(markers->bones[i]);
                channels[0] += bump;
                channels[1] += bump * DEPTH_GAIN * seen.z;
            }
    }
    return VRRIG_OK;
}

float vrrigi_markers_support(const vrrigi_markers *markers, const vrrigi_shape_stance *stance)
{
    float support = 0;
    for (uint32_t i = 0; i < markers->count; i++) {
        const vrrig_bone bone = markers->bones[i];
        const v3 place = quat_unrotate(stance->turn, v3_sub(markers->positions[i], stance->middle));
        if (bone >= VRRIG_BONE_LEFT_EYE)
            support += f_clamp((vrrigi_bone_side(bone) == VRRIGI_LEFT ? place.x : -place.x) / CLEARLY, -1, 1);
        for (uint32_t k = 0; k < markers->count; k++) {
            const float rank = marked[place_of(markers->bones[k])].rank;
            const v3 rise = v3_unit(v3_sub(markers->positions[i], markers->positions[k]));
            if (rank > 0 && rank < marked[place_of(bone)].rank)
                support += quat_unrotate(stance->turn, rise).y;
        }
    }
    return support;
}
