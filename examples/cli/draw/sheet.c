#include "sheet.h"

#include <math.h>
#include <stb/stb_image_write.h>
#include <string.h>

// What the panels share. Each camera follows its figure over the floor, but keeps its height and its lens.
typedef struct framing {
    float low, high; // of all that any panel shows
    float reach;
} framing;

static uint32_t nearest_frame(const vrrig_recording *recording, double time)
{
    uint32_t low = 0, high = vrrig_recording_frame_count(recording) - 1;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (vrrig_recording_frame_time(recording, middle) + vrrig_recording_frame_time(recording, middle + 1) <
            2 * time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Replaces what is in the scene.
static vrrig_result build_scene(cli *c, const panel *shown, scene *world)
{
    world->vertex_count = world->triangle_count = 0;
    CLI_TRY(figure_set_pose(c, shown->body, &shown->pose));
    CLI_TRY(figure_add_to_scene(c, shown->body, &shown->style, world));
    if (shown->trackers) {
        vrrig_tracker trackers[VRRIG_ROLE_COUNT];
        const uint32_t frame = nearest_frame(shown->trackers, shown->pose.time);
        CLI_TRY(vrrig_recording_get_frame(shown->trackers, frame, trackers, VRRIG_ROLE_COUNT, &c->error));
        figure_add_trackers(trackers, world);
    }
    if (shown->guide)
        figure_add_guide(shown->guide, shown->body->size, world);
    return VRRIG_OK;
}

static scene_camera aim_camera(const panel *shown, const scene *world, const framing *frame)
{
    const float size = shown->body->size;
    const scene_bounds bounds = scene_measure(world);
    // A figure near y = 0 is shown against that floor, so that feet which float or sink are seen to.
    scene_camera camera = {.target = glms_vec3_lerp(bounds.low, bounds.high, 0.5f),
                           .yaw = glm_rad(shown->yaw),
                           .pitch = glm_rad(shown->pitch),
                           .reach = frame->reach,
                           .floor = fabsf(frame->low) < 0.15f * size ? 0 : frame->low,
                           .tile = exp2f(roundf(log2f(size / 7)))};
    camera.target.y = (frame->low + frame->high) / 2 - 0.04f * frame->reach; // room for the caption
    if (shown->span > 0) {
        camera.target = figure_joint_position(shown->body, shown->focus);
        camera.reach = shown->span * size / 2;
        camera.floor = camera.target.y - camera.floor < 2 * camera.reach ? camera.floor : NAN;
    }
    return camera;
}

static float reach_to_fit(const scene *world, const scene_camera *camera, float aspect)
{
    vec3s axes[3];
    scene_camera_axes(camera, axes);
    float reach = 0;
    for (uint32_t i = 0; i < world->vertex_count; i++) {
        const vec3s offset = glms_vec3_sub(world->vertices[i].position, camera->target);
        const float across = 1.08f * fabsf(glms_vec3_dot(offset, axes[0])) / aspect;
        const float up = 1.17f * fabsf(glms_vec3_dot(offset, axes[1]));
        reach = fmaxf(reach, fmaxf(across, up) + glms_vec3_dot(offset, axes[2]) / SCENE_LENS);
    }
    return reach;
}

static vrrig_result find_framing(cli *c, const sheet *layout, scene *world, framing *frame)
{
    *frame = (framing){.low = FLT_MAX, .high = -FLT_MAX};
    for (uint32_t i = 0; i < layout->count; i++) {
        CLI_TRY(build_scene(c, &layout->panels[i], world));
        const scene_bounds bounds = scene_measure(world);
        frame->low = fminf(frame->low, bounds.low.y);
        frame->high = fmaxf(frame->high, bounds.high.y);
    }
    float reach = 0.01f * layout->panels[0].body->size;
    for (uint32_t i = 0; i < layout->count; i++) {
        if (layout->panels[i].span > 0)
            continue;
        CLI_TRY(build_scene(c, &layout->panels[i], world));
        const scene_camera camera = aim_camera(&layout->panels[i], world, frame);
        reach = fmaxf(reach, reach_to_fit(world, &camera, (float)layout->width / (float)layout->height));
    }
    frame->reach = reach;
    return VRRIG_OK;
}

static vrrig_result draw_panels(cli *c, const sheet *layout, scene *world, canvas *picture)
{
    framing frame;
    CLI_TRY(find_framing(c, layout, world, &frame));
    for (uint32_t i = 0; i < layout->count; i++) {
        const canvas_area area = {(int)(i % layout->columns * layout->width),
                                  (int)(i / layout->columns * layout->height), (int)layout->width, (int)layout->height};
        CLI_TRY(build_scene(c, &layout->panels[i], world));
        const scene_camera camera = aim_camera(&layout->panels[i], world, &frame);
        cli_require_memory(c, scene_draw_memory(world, area));
        if (!scene_draw(world, &camera, picture, area))
            return CLI_FAIL(c, VRRIG_ERROR_MEMORY, "out of memory while drawing");
        cli_progress(c, "drawing", (float)(i + 1) / (float)layout->count);
        canvas_rule(picture, area);
        canvas_caption(picture, area, layout->panels[i].caption);
    }
    return VRRIG_OK;
}

typedef struct png_file {
    cli *c;
    const char *path;
    vrrig_result result;
} png_file;

// stb hands over the whole file in one call.
static void save_bytes(void *user, void *bytes, int size)
{
    png_file *file = user;
    file->result = vrrig_file_save(file->c->context, file->path, bytes, (uint64_t)size, &file->c->error);
}

vrrig_result sheet_save(cli *c, const sheet *layout, const char *path)
{
    const uint32_t rows = (layout->count + layout->columns - 1) / layout->columns;
    canvas picture = {(int)(layout->columns * layout->width), (int)(rows * layout->height), NULL};
    const size_t size = (size_t)picture.width * (size_t)picture.height * 3;
    picture.pixels = memset(CLI_ARRAY(c, uint8_t, size), 255, size);

    scene world = {0};
    png_file file = {c, path, draw_panels(c, layout, &world, &picture)};
    scene_free(&world);
    CLI_TRY(file.result);
    cli_require_memory(c, 3 * (uint64_t)size); // the filtered rows, the stream and the file
    if (!stbi_write_png_to_func(save_bytes, &file, picture.width, picture.height, 3, picture.pixels, 0))
        return CLI_FAIL(c, VRRIG_ERROR_MEMORY, "out of memory while encoding %s", path);
    return file.result;
}
