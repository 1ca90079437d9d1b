// Makes a skeleton and a clip of a BVH file, which states neither its unit nor its up axis, nor whether position
// channels replace a joint's OFFSET or add to it. All three are told from the body and its motion.
#include <vrrig/files.h>

#include "io/bvh/bvh.h"
#include "io/bvh/parse.h"
#include "io/file.h"
#include "skeleton/humanoid.h"

#define SAMPLED_FRAMES 32

// From hip joint to ankle, in metres: an adult's, and what a known unit may make of it.
#define USUAL_LEG 0.85f
#define SHORTEST_LEG 0.62f
#define LONGEST_LEG 1.1f
#define LEG_PER_HEIGHT 0.5f

#define CENTIMETRE 0.01f // BVH's usual unit

typedef struct convention {
    bool roots_add, others_add; // position channels are relative to the OFFSET
    int up;                     // an axis of the file
    float metres_per_unit;
} convention;

// A frame past the last is the rest pose.
static vrrig_transform local_at(const vrrigi_bvh *bvh, const convention *c, uint32_t frame, uint32_t index)
{
    const vrrigi_bvh_joint *joint = &bvh->joints[index];
    const bool adds = joint->parent < 0 ? c->roots_add : c->others_add;
    vrrig_transform t = transform_make(joint->offset, QUAT_IDENTITY);
    quat rotation = QUAT_IDENTITY;
    for (uint32_t i = 0; i < joint->channel_count && frame < bvh->frame_count; i++) {
        const float value = bvh->values[(size_t)frame * bvh->channel_count + joint->first_channel + i];
        const int axis = joint->channels[i].axis;
        if (joint->channels[i].kind == VRRIGI_BVH_POSITION)
            t.position[axis] = value + (adds ? joint->offset.raw[axis] : 0);
        else if (joint->channels[i].kind == VRRIGI_BVH_SCALE)
            t.scale[axis] = value;
        else
            rotation = quat_mul(rotation, quat_about(axis == 0 ? V3_X : axis == 1 ? V3_Y : V3_Z, RADIANS(value)));
    }
    quat_store(t.rotation, rotation);
    return t;
}

typedef struct box {
    v3 low, high;
} box;

static box box_at(const vrrigi_bvh *bvh, const convention *c, uint32_t frame, m4 *worlds)
{
    box b = {v3_make(INFINITY, INFINITY, INFINITY), v3_make(-INFINITY, -INFINITY, -INFINITY)};
    for (uint32_t j = 0; j < bvh->joint_count; j++) {
        const vrrig_transform local = local_at(bvh, c, frame, j);
        const int32_t parent = bvh->joints[j].parent;
        worlds[j] = parent >= 0 ? m4_mul(worlds[parent], m4_from_transform(&local)) : m4_from_transform(&local);
        b = (box){v3_min(b.low, m4_position(worlds[j])), v3_max(b.high, m4_position(worlds[j]))};
    }
    return b;
}

static box mean_box(const vrrigi_bvh *bvh, const convention *c, m4 *worlds, v3 *out_lowest)
{
    const uint32_t count = u32_max(1, u32_min(bvh->frame_count, SAMPLED_FRAMES));
    box mean = {V3_ZERO, V3_ZERO};
    for (uint32_t i = 0; i < count; i++) {
        const box b = box_at(bvh, c, (uint32_t)((uint64_t)i * bvh->frame_count / count), worlds);
        *out_lowest = i > 0 ? v3_min(*out_lowest, b.low) : b.low;
        mean = (box){v3_add_scaled(mean.low, b.low, 1.0f / (float)count),
                     v3_add_scaled(mean.high, b.high, 1.0f / (float)count)};
    }
    return mean;
}

// Bones keep their length: so channels under the root stay near the OFFSET if they replace it, and else near zero.
// Returns a positive number for adding, and 0 if no joint tells.
static float evidence_for_adding(const vrrigi_bvh *bvh)
{
    float evidence = 0;
    for (uint32_t j = 0; j < bvh->joint_count && bvh->frame_count > 0; j++) {
        const vrrigi_bvh_joint *joint = &bvh->joints[j];
        for (uint32_t i = 0; i < joint->channel_count && joint->parent >= 0; i++) {
            const float value = bvh->values[joint->first_channel + i];
            if (joint->channels[i].kind == VRRIGI_BVH_POSITION)
                evidence += fabsf(value - joint->offset.raw[joint->channels[i].axis]) - fabsf(value);
        }
    }
    return evidence;
}

static bool stands_along_z(box b)
{
    return b.high.z - b.low.z > 1.5f * (b.high.y - b.low.y);
}

static float leg_length(const vrrig_skeleton *skeleton)
{
    const int32_t *leg = &skeleton->humanoid[VRRIG_BONE_LEFT_UPPER_LEG];
    if (leg[0] < 0 || leg[1] < 0 || leg[2] < 0)
        return 0;
    const v3 *at = skeleton->positions;
    return v3_distance(at[leg[0]], at[leg[1]]) + v3_distance(at[leg[1]], at[leg[2]]);
}

// A unit in use if one gives a likely body; else whatever makes it an adult's.
static float guess_unit(float leg)
{
    static const float units[] = {1,      CENTIMETRE, 0.1f, 0.001f, 0.0254f, 0.0254f / 0.45f /* the CMU database's */,
                                  0.3048f};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(units); i++)
        if (leg * units[i] >= SHORTEST_LEG && leg * units[i] <= LONGEST_LEG)
            return units[i];
    return leg > 1e-9f && isfinite(leg) ? USUAL_LEG / leg : 1;
}

static vrrig_transform converted(const convention *c, vrrig_transform t)
{
    const float *p = t.position, *q = t.rotation, *s = t.scale;
    if (c->up == 2)
        t = (vrrig_transform){{p[0], p[2], -p[1]}, {q[0], q[2], -q[1], q[3]}, {s[0], s[2], s[1]}};
    v3_store(t.position, v3_scale(v3_load(t.position), c->metres_per_unit));
    return t;
}

static vrrig_result create_skeleton(vrrigi_job *job, const vrrigi_bvh *bvh, const convention *c, vrrig_skeleton **out)
{
    int32_t *parents;
    vrrig_transform *rest;
    const char **names;
    uint8_t *deforms;
    VRRIGI_SCRATCH(job, parents, bvh->joint_count);
    VRRIGI_SCRATCH(job, rest, bvh->joint_count);
    VRRIGI_SCRATCH(job, names, bvh->joint_count);
    VRRIGI_SCRATCH(job, deforms, bvh->joint_count);
    for (uint32_t j = 0; j < bvh->joint_count; j++) {
        parents[j] = bvh->joints[j].parent;
        rest[j] = converted(c, local_at(bvh, c, bvh->frame_count, j));
        names[j] = *bvh->joints[j].name ? bvh->joints[j].name : NULL;
        deforms[j] = !bvh->joints[j].is_end;
    }
    const vrrig_skeleton_desc desc = {sizeof desc, bvh->joint_count, parents, rest, names, deforms, NULL};
    return vrrigi_skeleton_create(job, &desc, out);
}

static vrrig_result find_convention(const vrrigi_source *source, const vrrigi_bvh *bvh, convention *c)
{
    m4 *worlds;
    VRRIGI_SCRATCH(source->job, worlds, bvh->joint_count);
    const float evidence = evidence_for_adding(bvh);
    *c = (convention){.others_add = evidence > 0, .up = 1, .metres_per_unit = 1};
    v3 lowest = V3_ZERO;
    const box moving = mean_box(bvh, c, worlds, &lowest), resting = box_at(bvh, c, bvh->frame_count, worlds);
    if (source->desc.up_axis == VRRIG_UP_Z ||
        (source->desc.up_axis == VRRIG_UP_AUTO && stands_along_z(moving) && stands_along_z(resting)))
        c->up = 2;
    if (c->up == 2 && source->desc.up_axis == VRRIG_UP_AUTO)
        vrrigi_warn(source->job, "it seems to stand along Z, and was turned upright");

    // Without other evidence, the root's OFFSET is added if that brings a body from deep under the floor up to it.
    const float lift = bvh->joints[0].offset.raw[c->up], low = lowest.raw[c->up];
    const float height = moving.high.raw[c->up] - moving.low.raw[c->up];
    c->roots_add = evidence != 0 ? evidence > 0 : lift > height / 3 && fabsf(low + lift) < height / 6;

    vrrig_skeleton *unscaled;
    if (source->desc.metres_per_unit > 0) {
        c->metres_per_unit = (float)source->desc.metres_per_unit;
        return VRRIG_OK;
    }
    VRRIGI_TRY(create_skeleton(source->job, bvh, c, &unscaled));
    c->metres_per_unit =
        guess_unit(leg_length(unscaled) > 0 ? leg_length(unscaled)
                                            : LEG_PER_HEIGHT * v3_largest(v3_sub(resting.high, resting.low)));
    if (c->metres_per_unit != 1 && c->metres_per_unit != CENTIMETRE)
        vrrigi_warn(source->job, "from the size of the body, its unit was taken to be %.4g m",
                    (double)c->metres_per_unit);
    return VRRIG_OK;
}

static vrrig_result convert_frames(vrrigi_job *job, const vrrigi_bvh *bvh, const convention *c, vrrig_clip *clip)
{
    for (uint32_t f = 0; f < clip->frame_count; f++) {
        VRRIGI_TRY(vrrigi_progress_step(job, "converting", f, clip->frame_count));
        clip->times[f] = f * bvh->frame_time;
        for (uint32_t j = 0; j < bvh->joint_count; j++)
            vrrigi_clip_pose(clip, f)[j] = converted(c, local_at(bvh, c, f, j));
    }
    return vrrigi_clip_finish(clip, job->error);
}

vrrig_result vrrigi_bvh_read(vrrigi_source *source, vrrig_skeleton **out_skeleton, vrrig_clip **out_clip)
{
    vrrigi_job *job = source->job;
    vrrigi_bvh bvh;
    convention c;
    VRRIGI_STAGE(job, 0, 0.6f, vrrigi_bvh_parse(job, source->content, &bvh));
    VRRIGI_TRY(find_convention(source, &bvh, &c));
    VRRIGI_TRY(create_skeleton(job, &bvh, &c, out_skeleton));
    VRRIGI_TRY(vrrigi_clip_allocate(job, bvh.joint_count, u32_max(bvh.frame_count, 1), out_clip));
    VRRIGI_STAGE(job, 0.6f, 1, convert_frames(job, &bvh, &c, *out_clip));
    return vrrigi_progress(job, "converting", 1);
}

static vrrig_result read_for_caller(vrrigi_source *source, vrrig_skeleton **out_skeleton, vrrig_clip **out_clip)
{
    VRRIGI_REQUIRE(source->job->error, out_skeleton);
    VRRIGI_REQUIRE(source->job->error, out_clip);
    vrrig_skeleton *skeleton;
    vrrig_clip *clip;
    VRRIGI_TRY(vrrigi_bvh_read(source, &skeleton, &clip));
    *out_skeleton = vrrigi_retain(skeleton);
    *out_clip = vrrigi_retain(clip);
    return VRRIG_OK;
}

static vrrig_result load(vrrigi_job *job, const char *path, const vrrig_load_desc *desc, vrrig_skeleton **out_skeleton,
                         vrrig_clip **out_clip)
{
    vrrigi_source source;
    VRRIGI_TRY(vrrigi_source_from_file(job, path, desc, &source));
    return read_for_caller(&source, out_skeleton, out_clip);
}

static vrrig_result decode(vrrigi_job *job, const void *data, uint64_t size, const vrrig_load_desc *desc,
                           vrrig_skeleton **out_skeleton, vrrig_clip **out_clip)
{
    vrrigi_source source;
    VRRIGI_TRY(vrrigi_source_from_memory(job, data, size, desc, &source));
    return read_for_caller(&source, out_skeleton, out_clip);
}

vrrig_result vrrig_bvh_load(vrrig_context *context, const char *path, const vrrig_load_desc *desc,
                            vrrig_skeleton **out_skeleton, vrrig_clip **out_clip, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return vrrigi_file_blame(VRRIGI_RUN(&job, load(&job, path, desc, out_skeleton, out_clip)), path, error);
}

vrrig_result vrrig_bvh_decode(vrrig_context *context, const void *data, uint64_t size, const vrrig_load_desc *desc,
                              vrrig_skeleton **out_skeleton, vrrig_clip **out_clip, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, decode(&job, data, size, desc, out_skeleton, out_clip));
}
