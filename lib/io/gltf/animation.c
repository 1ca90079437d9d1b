#include "io/gltf/animation.h"

#include "io/gltf/accessor.h"

#include <float.h>
#include <stdlib.h>

// A clip is linear between frames, so a spline gets frames between its keys, and a step one just before each.
#define SPLINE_PIECES 4
#define STEP_LEAD 0.999

// In the bytes of vrrigi_gltf_spend(): evaluating one key, and the JSON of a channel with its sampler.
#define KEY_COST 8
#define CHANNEL_COST 1500

typedef enum interpolation {
    LINEAR,
    STEP,
    SPLINE
} interpolation;

typedef struct track {
    uint32_t joint, key_count;
    vrrigi_path path;
    interpolation interpolation;
    int32_t input; // the accessor of the times
    float *times, *values;
} track;

// False for a channel that drives anything but a node's transform.
static bool read_target(const json_t *channel, uint32_t node_count, int32_t *node, vrrigi_path *path)
{
    const json_t *target = json_object_get(channel, "target");
    *node = vrrigi_json_member_index(target, "node");
    for (*path = 0; *path < VRRIGI_PATH_COUNT; ++*path)
        if (strcmp(vrrigi_json_text(target, "path"), vrrigi_path_name(*path)) == 0)
            return *node >= 0 && (uint32_t)*node < node_count;
    return false;
}

static vrrig_result read_keys(vrrigi_gltf *gltf, const json_t *sampler, track *t)
{
    vrrig_error *error = gltf->job->error;
    if (!sampler)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "a channel's sampler is out of range");
    const char *name = vrrigi_json_text(sampler, "interpolation");
    t->interpolation = strcmp(name, "STEP") == 0 ? STEP : strcmp(name, "CUBICSPLINE") == 0 ? SPLINE : LINEAR;
    t->input = vrrigi_json_member_index(sampler, "input");
    VRRIGI_TRY(vrrigi_accessor_floats(gltf, json_object_get(sampler, "input"), 1, &t->key_count, &t->times));
    for (uint32_t k = 0; k < t->key_count; k++)
        if (!isfinite(t->times[k]) || (k > 0 && t->times[k] < t->times[k - 1]))
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the time of key %u is NaN, infinite or goes back", k);
    if (t->key_count > VRRIG_MAX_FRAMES)
        return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT, "it has more keys than the limit of %d", VRRIG_MAX_FRAMES);
    uint32_t value_count = t->key_count * (t->interpolation == SPLINE ? 3 : 1);
    return vrrigi_accessor_floats(gltf, json_object_get(sampler, "output"), vrrigi_path_width(t->path), &value_count,
                                  &t->values);
}

static int compare_times(const void *a, const void *b)
{
    const float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

static bool same_times(const track *a, const track *b)
{
    return a->interpolation == b->interpolation && a->key_count == b->key_count &&
           (a->input == b->input || memcmp(a->times, b->times, a->key_count * sizeof *a->times) == 0);
}

static size_t put_frame_times(const track *t, uint32_t width, float *out)
{
    size_t count = 0;
    for (uint32_t k = 0; k < t->key_count; k++) {
        out[count++] = t->times[k];
        if (k + 1 == t->key_count)
            break;
        const double start = t->times[k], length = t->times[k + 1] - start;
        for (int piece = 1; t->interpolation == SPLINE && piece < SPLINE_PIECES; piece++)
            out[count++] = (float)(start + length * piece / SPLINE_PIECES);
        const float *value = t->values + (size_t)k * width;
        bool jumps = false;
        for (uint32_t c = 0; c < width && t->interpolation == STEP; c++)
            jumps |= value[c] != value[width + c];
        if (jumps)
            out[count++] = (float)(start + length * STEP_LEAD);
    }
    return count;
}

static vrrig_result merge_times(vrrigi_job *job, const track *tracks, uint32_t track_count, float **out, size_t *count)
{
    *out = NULL;
    *count = 0;
    for (uint32_t i = 0; i < track_count; i++) {
        if (i > 0 && tracks[i].interpolation != STEP && same_times(&tracks[i], &tracks[i - 1]))
            continue;
        VRRIGI_RESERVE(job, *out, *count + (size_t)SPLINE_PIECES * tracks[i].key_count);
        *count += put_frame_times(&tracks[i], vrrigi_path_width(tracks[i].path), *out + *count);
    }
    VRRIGI_RESERVE(job, *out, 1);
    qsort(*out, *count, sizeof **out, compare_times);
    size_t distinct = 1;
    for (size_t i = 1; i < *count; i++)
        if ((*out)[i] > (*out)[distinct - 1])
            (*out)[distinct++] = (*out)[i];
    *count = distinct;
    return VRRIG_OK;
}

// `key` is the last one that is not after `time`, or the first.
static void evaluate(const track *t, uint32_t key, float time, float *out)
{
    const size_t width = vrrigi_path_width(t->path), stride = t->interpolation == SPLINE ? 3 * width : width;
    const float *a = t->values + key * stride + (t->interpolation == SPLINE ? width : 0);
    memcpy(out, a, width * sizeof *out);
    if (t->interpolation == STEP || key + 1 == t->key_count || time <= t->times[key])
        return;
    const float *b = a + stride;
    const float length = t->times[key + 1] - t->times[key], s = (time - t->times[key]) / length;
    if (t->interpolation == SPLINE) {
        const float *leaving = a + width, *arriving = b - width;
        for (size_t c = 0; c < width; c++)
            out[c] = f_lerp(a[c], b[c], s * s * (3 - 2 * s)) +
                     length * s * (1 - s) * ((1 - s) * leaving[c] - s * arriving[c]);
    } else if (t->path == VRRIGI_ROTATION) {
        quat_store(out, quat_slerp(quat_unit(quat_load(a)), quat_unit(quat_load(b)), s));
    } else {
        v3_store(out, v3_lerp(v3_load(a), v3_load(b), s));
    }
}

static vrrig_result read_tracks(vrrigi_gltf *gltf, vrrigi_rigged_nodes armature, const json_t *animation, track **out,
                                uint32_t *count)
{
    const json_t *channels = json_object_get(animation, "channels"), *samplers = json_object_get(animation, "samplers");
    const uint32_t node_count = vrrigi_gltf_count(gltf, "nodes");
    uint32_t *joints; // of each node, plus 1
    VRRIGI_SCRATCH(gltf->job, joints, node_count);
    for (uint32_t j = 0; j < armature.skeleton->joint_count; j++)
        joints[armature.nodes[j]] = j + 1;
    VRRIGI_SCRATCH(gltf->job, *out, json_array_size(channels));
    *count = 0;
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *channel = json_array_get(channels, i);
        track *t = &(*out)[*count];
        int32_t node;
        if (!read_target(channel, node_count, &node, &t->path) || joints[node] == 0)
            continue;
        t->joint = joints[node] - 1;
        VRRIGI_TRY(read_keys(gltf, json_array_get(samplers, (size_t)vrrigi_json_member_index(channel, "sampler")), t));
        ++*count;
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_animation_read_times(vrrigi_gltf *gltf, vrrigi_rigged_nodes armature, int32_t index, float **out,
                                         size_t *out_count)
{
    track *tracks;
    uint32_t count;
    VRRIGI_ABOUT(gltf->job, read_tracks(gltf, armature, vrrigi_gltf_item(gltf, "animations", index), &tracks, &count),
                 "animation %d", index);
    return merge_times(gltf->job, tracks, count, out, out_count);
}

vrrig_result vrrigi_animations_check(const vrrigi_gltf *gltf)
{
    vrrigi_allowance allowance = gltf->provenance.allowance;
    for (int32_t a = 0; a < (int32_t)vrrigi_gltf_count(gltf, "animations"); a++) {
        const json_t *animation = vrrigi_gltf_item(gltf, "animations", a);
        const json_t *channels = json_object_get(animation, "channels");
        uint64_t cost = vrrigi_gltf_count(gltf, "nodes");
        for (size_t i = 0; i < json_array_size(channels); i++) {
            const int32_t index = vrrigi_json_member_index(json_array_get(channels, i), "sampler");
            const json_t *sampler = json_array_get(json_object_get(animation, "samplers"), (size_t)index);
            const json_t *times = vrrigi_gltf_item(gltf, "accessors", vrrigi_json_member_index(sampler, "input"));
            const int32_t keys = vrrigi_json_member_index(times, "count");
            cost += keys > 0 ? (uint64_t)keys * KEY_COST : 0;
        }
        VRRIGI_TRY(vrrigi_spend(&allowance, cost, "animations", gltf->job->error));
    }
    return VRRIG_OK;
}

static vrrig_result read_animation(const vrrigi_gltf_scene *scene, const json_t *animation, vrrig_clip **out)
{
    vrrigi_job *job = scene->gltf->job;
    const uint32_t joint_count = scene->armature.skeleton->joint_count;
    track *tracks;
    uint32_t track_count;
    float *times;
    size_t frame_count;
    VRRIGI_TRY(read_tracks(scene->gltf, scene->armature, animation, &tracks, &track_count));
    VRRIGI_TRY(merge_times(job, tracks, track_count, &times, &frame_count));
    const uint64_t frame_cost = (uint64_t)joint_count * sizeof(vrrig_transform) + (uint64_t)track_count * KEY_COST;
    VRRIGI_TRY(vrrigi_gltf_spend(scene->gltf, frame_count * frame_cost, "frames"));
    VRRIGI_TRY(
        vrrigi_clip_allocate(job, joint_count, frame_count > UINT32_MAX ? UINT32_MAX : (uint32_t)frame_count, out));

    vrrig_clip *clip = *out;
    for (uint32_t f = 0; f < clip->frame_count; f++) {
        clip->times[f] = times[f];
        for (uint32_t j = 0; j < joint_count; j++)
            vrrigi_clip_pose(clip, f)[j] = scene->nodes[scene->armature.nodes[j]].local;
    }
    for (const track *t = tracks; t < tracks + track_count; t++) {
        VRRIGI_TRY(vrrigi_progress_pause(job));
        for (uint32_t f = 0, key = 0; f < clip->frame_count; f++) {
            while (key + 1 < t->key_count && t->times[key + 1] <= times[f])
                key++;
            evaluate(t, key, times[f], vrrigi_path_of(&vrrigi_clip_pose(clip, f)[t->joint], t->path));
        }
    }
    return vrrigi_clip_finish(clip, job->error);
}

vrrig_result vrrigi_animation_read(const vrrigi_gltf_scene *scene, int32_t index, vrrig_clip **out)
{
    VRRIGI_ABOUT(scene->gltf->job, read_animation(scene, vrrigi_gltf_item(scene->gltf, "animations", index), out),
                 "animation %d", index);
    return VRRIG_OK;
}

static void add_channel(vrrigi_gltf *gltf, json_t *animation, int32_t node, vrrigi_path path, int32_t times,
                        int32_t values)
{
    // A node that is animated may not have a matrix.
    const json_t *json = vrrigi_gltf_item(gltf, "nodes", node);
    vrrig_transform local;
    if (json_object_get(json, "matrix") && vrrigi_node_read_local(json, &local))
        vrrigi_node_write_local(gltf, node, &local);
    const int32_t sampler =
        vrrigi_gltf_append(gltf, animation, "samplers", json_pack("{sisi}", "input", times, "output", values));
    vrrigi_gltf_append(
        gltf, animation, "channels",
        json_pack("{sis{siss}}", "sampler", sampler, "target", "node", node, "path", vrrigi_path_name(path)));
}

// glTF's times are floats that rise and are not negative: a clip on a clock that does not fit them starts at 0.
static int32_t add_times(vrrigi_gltf *gltf, const vrrig_clip *clip, float *times)
{
    const double first = clip->times[0];
    bool fit = first >= 0;
    for (uint32_t f = 0; f < clip->frame_count; f++)
        fit &= clip->times[f] < FLT_MAX && fabs((float)clip->times[f] - clip->times[f]) < 5e-4;
    for (uint32_t f = 0; f < clip->frame_count; f++) {
        times[f] = (float)fmin(clip->times[f] - (fit ? 0 : first), FLT_MAX);
        if (f > 0 && times[f] <= times[f - 1])
            times[f] = nextafterf(times[f - 1], INFINITY);
    }
    return vrrigi_accessor_add_floats(gltf, times, clip->frame_count, 1, VRRIGI_USE_TIMES);
}

static bool leaves(const vrrig_clip *clip, uint32_t joint, vrrigi_path path, const vrrig_transform *local)
{
    for (uint32_t f = 0; f < clip->frame_count; f++)
        if (!vrrigi_path_agrees(&vrrigi_clip_pose(clip, f)[joint], local, path, 0))
            return true;
    return false;
}

static int32_t add_values(vrrigi_gltf *gltf, const vrrig_clip *clip, uint32_t joint, vrrigi_path path, float *values)
{
    const uint32_t width = vrrigi_path_width(path);
    for (uint32_t f = 0; f < clip->frame_count; f++) {
        float *value = values + (size_t)f * width;
        memcpy(value, vrrigi_path_of(&vrrigi_clip_pose(clip, f)[joint], path), width * sizeof *value);
        // Importers that turn keys into curves of four numbers need them on one side of the sphere.
        if (path == VRRIGI_ROTATION && f > 0 && quat_dot(quat_load(value), quat_load(value - 4)) < 0)
            quat_store(value, quat_scale(quat_load(value), -1));
    }
    return vrrigi_accessor_add_floats(gltf, values, clip->frame_count, width, VRRIGI_USE_DATA);
}

vrrig_result vrrigi_animation_write(vrrigi_gltf *gltf, json_t *animation, vrrigi_rigged_nodes armature,
                                    const vrrig_clip *clip, const bool *joints)
{
    float *values;
    VRRIGI_SCRATCH(gltf->job, values, 4 * (size_t)clip->frame_count);
    const int32_t times = add_times(gltf, clip, values);
    for (uint32_t j = 0; j < clip->joint_count; j++) {
        vrrig_transform local;
        VRRIGI_TRY(vrrigi_progress_pause(gltf->job));
        vrrigi_node_read_local(vrrigi_gltf_item(gltf, "nodes", armature.nodes[j]), &local);
        for (vrrigi_path path = 0; path < VRRIGI_PATH_COUNT && (!joints || joints[j]); path++)
            if (leaves(clip, j, path, &local))
                add_channel(gltf, animation, armature.nodes[j], path, times, add_values(gltf, clip, j, path, values));
    }
    // An animation needs a channel, even if it only stands still.
    const uint32_t last = clip->joint_count - 1;
    if (!joints && !json_object_get(animation, "channels"))
        add_channel(gltf, animation, armature.nodes[last], VRRIGI_ROTATION, times,
                    add_values(gltf, clip, last, VRRIGI_ROTATION, values));
    vrrigi_scratch_free(gltf->job, values);
    return vrrigi_gltf_result(gltf);
}

void vrrigi_animation_mark(const json_t *animation, uint32_t node_count, uint8_t *masks)
{
    const json_t *channels = json_object_get(animation, "channels");
    for (size_t i = 0; i < json_array_size(channels); i++) {
        int32_t node;
        vrrigi_path path;
        if (read_target(json_array_get(channels, i), node_count, &node, &path))
            masks[node] |= 1u << path;
    }
}

bool vrrigi_animation_release(vrrigi_gltf *gltf, json_t *animation, uint32_t node_count, const bool *nodes)
{
    json_t *channels = json_object_get(animation, "channels"), *kept = json_array();
    for (size_t i = 0; i < json_array_size(channels); i++) {
        int32_t node;
        vrrigi_path path;
        if (!read_target(json_array_get(channels, i), node_count, &node, &path) || !nodes[node])
            vrrigi_gltf_push(gltf, kept, json_incref(json_array_get(channels, i)));
    }
    const bool any = json_array_size(kept) < json_array_size(channels);
    vrrigi_gltf_set_array(gltf, animation, "channels", kept);
    return any;
}

// A part of a node's transform that is about to change. All animations share the one key that holds it as it was.
typedef struct hold {
    int32_t node;
    vrrigi_path path;
    int32_t value; // an accessor, once it is needed
} hold;

typedef struct holder {
    const vrrigi_gltf_scene *scene;
    hold *holds;
    uint32_t count;
    int32_t time;
    uint8_t *masks;
} holder;

static void add_hold(holder *h, json_t *animation, hold *held)
{
    vrrigi_gltf *gltf = h->scene->gltf;
    if (h->time == VRRIG_NONE)
        h->time = vrrigi_accessor_add_floats(gltf, &(float){0}, 1, 1, VRRIGI_USE_TIMES);
    if (held->value == VRRIG_NONE)
        held->value = vrrigi_accessor_add_floats(gltf, vrrigi_path_of(&h->scene->nodes[held->node].local, held->path),
                                                 1, vrrigi_path_width(held->path), VRRIGI_USE_DATA);
    add_channel(gltf, animation, held->node, held->path, h->time, held->value);
}

// Returns how many channels the animation needs, and adds them if asked.
static uint32_t hold_old_pose(holder *h, json_t *animation, bool adds)
{
    const vrrigi_gltf_scene *scene = h->scene;
    memset(h->masks, 0, scene->node_count);
    vrrigi_animation_mark(animation, scene->node_count, h->masks);
    bool moves_joints = false;
    for (uint32_t j = 0; j < scene->armature.skeleton->joint_count; j++)
        moves_joints |= h->masks[scene->armature.nodes[j]] != 0;
    uint32_t count = 0;
    for (hold *held = h->holds; held < h->holds + h->count && moves_joints; held++) {
        if (h->masks[held->node] >> held->path & 1)
            continue;
        count++;
        if (adds)
            add_hold(h, animation, held);
    }
    return count;
}

vrrig_result vrrigi_gltf_scene_pose(const vrrigi_gltf_scene *scene, const vrrig_transform *pose)
{
    vrrigi_gltf *gltf = scene->gltf;
    const int32_t animation_count = (int32_t)vrrigi_gltf_count(gltf, "animations"), *nodes = scene->armature.nodes;
    holder h = {.scene = scene, .time = VRRIG_NONE};
    VRRIGI_SCRATCH(gltf->job, h.masks, scene->node_count);
    VRRIGI_SCRATCH(gltf->job, h.holds, VRRIGI_PATH_COUNT * (size_t)scene->armature.skeleton->joint_count);
    for (uint32_t j = 0; j < scene->armature.skeleton->joint_count; j++)
        for (vrrigi_path path = 0; path < VRRIGI_PATH_COUNT; path++)
            if (!vrrigi_path_agrees(&pose[j], &scene->nodes[nodes[j]].local, path, 0))
                h.holds[h.count++] = (hold){nodes[j], path, VRRIG_NONE};

    // Counted first, so that too many are refused before any is made.
    vrrigi_allowance trial = gltf->provenance.allowance;
    for (int32_t a = 0; a < animation_count; a++) {
        const uint64_t count = hold_old_pose(&h, vrrigi_gltf_item(gltf, "animations", a), false);
        VRRIGI_TRY(vrrigi_spend(&trial, count * CHANNEL_COST, "animations", gltf->job->error));
    }
    for (int32_t a = 0; a < animation_count; a++) {
        hold_old_pose(&h, vrrigi_gltf_item(gltf, "animations", a), true);
        VRRIGI_TRY(vrrigi_progress_pause(gltf->job));
    }
    gltf->provenance.is_reposed = true;
    for (uint32_t j = 0; j < scene->armature.skeleton->joint_count; j++)
        vrrigi_node_write_local(gltf, scene->armature.nodes[j], &pose[j]);
    return vrrigi_gltf_result(gltf);
}
