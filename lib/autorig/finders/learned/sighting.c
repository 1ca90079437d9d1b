#include "autorig/finders/learned/sighting.h"

#include <stdlib.h>

// The units of the map, in spans.
#define VOTE_SCALE 0.1f
#define USUAL_ERROR 0.02f // at a doubt of 0

#define LISTENING_RANGE 2 // pixels from the hottest. A second peak, in a tress or a wing, must not pull the joint.
#define MOST_VOTE 10      // keeps the results finite, whatever network is given
#define MOST_DOUBT 4
#define AGREEING_ROUNDS 3

// Spans over the box of the joints, within what the network was trained on. Every other look is in a mirror.
static const float close_margins[VRRIGI_MOST_LOOKS] = {1.12f, 1.22f, 1.28f, 1.08f};

static const float *cell_of(vrrigi_image maps, int x, int y, uint32_t spot)
{
    return vrrigi_pixel(maps, (uint32_t)x, (uint32_t)y) + (size_t)spot * VRRIGI_MAP_CHANNELS;
}

static vrrigi_sighted read_spot(vrrigi_image maps, const vrrigi_camera *camera, uint32_t spot)
{
    int peak_x = 0, peak_y = 0;
    for (int y = 0; y < VRRIGI_MAP_SIDE; y++)
        for (int x = 0; x < VRRIGI_MAP_SIDE; x++)
            if (cell_of(maps, x, y, spot)[VRRIGI_MAP_HEAT] > cell_of(maps, peak_x, peak_y, spot)[VRRIGI_MAP_HEAT]) {
                peak_x = x;
                peak_y = y;
            }
    v3 place = V3_ZERO;
    float doubt = 0, heard = 0;
    for (int y = 0; y < VRRIGI_MAP_SIDE; y++)
        for (int x = 0; x < VRRIGI_MAP_SIDE; x++) {
            if (abs(x - peak_x) > LISTENING_RANGE || abs(y - peak_y) > LISTENING_RANGE)
                continue;
            const float *cell = cell_of(maps, x, y, spot);
            const float say = expf(cell[VRRIGI_MAP_HEAT] - cell_of(maps, peak_x, peak_y, spot)[VRRIGI_MAP_HEAT]);
            const v3 centre = v3_make(vrrigi_map_centre(x), vrrigi_map_centre(y), 0);
            place = v3_add_scaled(place, v3_add_scaled(centre, v3_load(cell + VRRIGI_MAP_VOTE), VOTE_SCALE), say);
            doubt += say * cell[VRRIGI_MAP_DOUBT];
            heard += say;
        }
    place = v3_scale(place, 1 / heard);
    doubt /= heard;
    return (vrrigi_sighted){vrrigi_camera_unsee(camera, v3_length(place) < MOST_VOTE * VOTE_SCALE ? place : V3_ZERO),
                            camera->span * USUAL_ERROR * expf(fabsf(doubt) < MOST_DOUBT ? doubt : MOST_DOUBT), 0};
}

// In a mirror the network takes the right side for the left.
static vrrig_result look(vrrigi_job *job, const vrrigi_networks *networks, const vrrigi_surface *surface,
                         const vrrigi_markers *markers, vrrigi_camera camera, bool mirrored, vrrigi_sighting *out)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    camera.axes[0] = mirrored ? v3_negate(camera.axes[0]) : camera.axes[0];
    vrrigi_image relief, bumps, maps;
    const float *traits;
    vrrigi_triangles triangles;
    VRRIGI_TRY(vrrigi_surface_thin(job, surface, &triangles));
    VRRIGI_TRY(vrrigi_relief_draw(job, triangles, &camera, VRRIGI_LOOK_SIDE, &relief));
    VRRIGI_TRY(vrrigi_markers_draw(job, markers, &camera, &bumps));
    VRRIGI_TRY(vrrigi_look(job, networks, relief, bumps, &maps, &traits));
    for (uint32_t spot = 0; spot < VRRIGI_SPOT_COUNT; spot++)
        out->spots[mirrored ? vrrigi_spot_twin(spot) : spot] = read_spot(maps, &camera, spot);
    for (uint32_t trait = 0; trait < VRRIGI_TRAIT_COUNT; trait++)
        out->traits[trait] = traits[mirrored && trait >= VRRIGI_TRAIT_LACKS_ARM ? trait ^ 1 : trait];
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

// A mean in which a look counts for less the less sure it is, and the farther it is from the others.
static vrrigi_sighted agree_on(const vrrigi_sighting *looks, uint32_t count, uint32_t spot)
{
    vrrigi_sighted agreed = {V3_ZERO, 0, 0};
    for (int round = 0; round < AGREEING_ROUNDS; round++) {
        v3 sum = V3_ZERO;
        float total = 0;
        for (uint32_t i = 0; i < count; i++) {
            const vrrigi_sighted *one = &looks[i].spots[spot];
            const float say = 1 / (f_square(one->error) + (round ? v3_distance2(one->position, agreed.position) : 0));
            sum = v3_add_scaled(sum, one->position, say);
            total += say;
        }
        agreed.position = v3_scale(sum, 1 / total);
    }
    for (uint32_t i = 0; i < count; i++) {
        agreed.error += looks[i].spots[spot].error / (float)count;
        agreed.spread += v3_distance(looks[i].spots[spot].position, agreed.position) / (float)count;
    }
    return agreed;
}

static vrrigi_camera frame_spots(const vrrigi_sighting *sighting, const vrrigi_markers *markers, quat turn,
                                 float margin)
{
    const v3 axes[3] = {quat_rotate(turn, V3_X), quat_rotate(turn, V3_Y), quat_rotate(turn, V3_Z)};
    v3 points[VRRIGI_SPOT_COUNT + VRRIGI_MOST_MARKERS];
    uint32_t count = 0;
    for (; count < VRRIGI_SPOT_COUNT; count++)
        points[count] = sighting->spots[count].position;
    for (uint32_t i = 0; i < markers->count; i++)
        points[count++] = markers->positions[i];
    return vrrigi_camera_frame(points, count, axes, margin);
}

float vrrigi_sighting_size(const vrrigi_sighting *sighting, quat turn)
{
    return frame_spots(sighting, &(vrrigi_markers){0}, turn, 1).span;
}

vrrig_result vrrigi_sight(vrrigi_job *job, const vrrigi_networks *networks, const vrrigi_surface *surface, quat turn,
                          const vrrigi_markers *markers, uint32_t close_looks, vrrigi_sighting *sighting)
{
    const v3 axes[3] = {quat_rotate(turn, V3_X), quat_rotate(turn, V3_Y), quat_rotate(turn, V3_Z)};
    vrrigi_sighting looks[VRRIGI_MOST_LOOKS];
    const uint32_t count = u32_max(close_looks, 1);
    for (uint32_t i = 0; i < count; i++) {
        const vrrigi_camera camera =
            close_looks ? frame_spots(sighting, markers, turn, close_margins[i])
                        : vrrigi_camera_frame(surface->positions, surface->vertex_count, axes, VRRIGI_WHOLE_MARGIN);
        VRRIGI_TRY(look(job, networks, surface, markers, camera, i % 2, &looks[i]));
    }
    *sighting = (vrrigi_sighting){0};
    for (uint32_t spot = 0; spot < VRRIGI_SPOT_COUNT; spot++)
        sighting->spots[spot] = agree_on(looks, count, spot);
    for (uint32_t trait = 0; trait < VRRIGI_TRAIT_COUNT; trait++)
        for (uint32_t i = 0; i < count; i++)
            sighting->traits[trait] += looks[i].traits[trait] / (float)count;
    return VRRIG_OK;
}
