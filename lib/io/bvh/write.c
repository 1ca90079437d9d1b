// Writes BVH, whose joints have the world's axes at rest, no scale, and Euler angles.
#include <vrrig/files.h>

#include "io/bvh/bvh.h"
#include "io/file.h"
#include "io/numbering.h"

#define UNITS_PER_METRE 100
#define DECIMALS 5
#define MAX_INDENT 40
#define STILL_FRAME_TIME (1.0 / 30)

// A joint that strays this many metres from its offset gets position channels.
#define STRAY 1e-5f

typedef struct joint {
    quat turn; // of the current frame: in the world, away from rest
    v3 offset; // of the current frame: from the parent, in the parent's turned axes
    v3 rest_offset;
    double angles[3];                     // of the last frame written
    int32_t parent, first_child, sibling; // among those that are written
    bool skipped, is_end, slides;
} joint;

typedef struct writer {
    vrrigi_bytes *out;
    const vrrig_skeleton *skeleton;
    const vrrig_clip *clip;
    joint *joints;
    uint32_t *order; // depth first
    uint32_t count;
    vrrig_transform *pose;
    m4 *worlds;
    uint32_t frame_count;
    double frame_time;
} writer;

static void link_joints(writer *w)
{
    const vrrig_skeleton *skeleton = w->skeleton;
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        w->joints[j].first_child = w->joints[j].sibling = VRRIG_NONE;
    for (int32_t j = (int32_t)skeleton->joint_count; j-- > 0;) {
        if (skeleton->parents[j] >= 0) {
            w->joints[j].sibling = w->joints[skeleton->parents[j]].first_child;
            w->joints[skeleton->parents[j]].first_child = j;
        }
    }
    for (int32_t j = 0; j < (int32_t)skeleton->joint_count; j++) {
        joint *own = &w->joints[j];
        const int32_t parent = skeleton->parents[j];
        bool is_bone = skeleton->deforms[j];
        for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
            is_bone |= skeleton->humanoid[bone] == j;
        // What only holds the skeleton is left out, so that the root is the hips, as BVH's readers expect.
        own->parent = parent >= 0 && !w->joints[parent].skipped ? parent : VRRIG_NONE;
        own->skipped = !is_bone && own->parent < 0 && own->first_child >= 0 && w->joints[own->first_child].sibling < 0;
        own->is_end = !is_bone && own->parent >= 0 && own->first_child < 0 && own->sibling < 0 &&
                      w->joints[parent].first_child == j;
        own->slides = own->parent < 0;
        own->rest_offset = v3_sub(skeleton->positions[j], own->parent >= 0 ? skeleton->positions[parent] : V3_ZERO);
    }
}

static void take_frame(const writer *w, uint32_t frame)
{
    const vrrig_skeleton *skeleton = w->skeleton;
    const vrrig_transform *pose = w->clip ? vrrigi_clip_pose(w->clip, frame) : skeleton->rest;
    const double time = w->clip ? w->clip->times[0] + frame * w->frame_time : 0;
    if (w->clip && fabs(w->clip->times[frame] - time) > 1e-3 * w->frame_time) {
        (void)vrrig_clip_sample(w->clip, time, w->pose, skeleton->joint_count, NULL);
        pose = w->pose;
    }
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        joint *own = &w->joints[j];
        const m4 local = m4_from_transform(&pose[j]);
        w->worlds[j] = skeleton->parents[j] >= 0 ? m4_mul(w->worlds[skeleton->parents[j]], local) : local;
        own->turn = quat_mul(m4_rotation(w->worlds[j]), quat_inverse(m4_rotation(skeleton->bind[j])));
        // From the local position, so that a walk far from the origin does not blur the offsets.
        own->offset = own->parent < 0 ? m4_position(w->worlds[j])
                                      : quat_unrotate(w->joints[own->parent].turn,
                                                      m4_direction(w->worlds[own->parent], m4_position(local)));
    }
}

static void find_sliding_joints(const writer *w)
{
    for (uint32_t f = 0; f < w->frame_count; f++) {
        take_frame(w, f);
        for (joint *own = w->joints; own < w->joints + w->skeleton->joint_count; own++)
            own->slides |= v3_distance(own->offset, own->rest_offset) > STRAY * (1 + v3_length(own->rest_offset));
    }
}

static void put_line(const writer *w, uint32_t depth, const char *text)
{
    vrrigi_bytes_text(w->out, "\n");
    for (uint32_t i = 0; i < u32_min(depth, MAX_INDENT); i++)
        vrrigi_bytes_text(w->out, "\t");
    vrrigi_bytes_text(w->out, text);
}

static void put_number(const writer *w, double value)
{
    if (w->out->result == VRRIG_OK && !isfinite(value))
        w->out->result = VRRIGI_FAIL(w->out->job->error, VRRIG_ERROR_DATA, "a joint's place is NaN or infinite");
    if (w->out->result != VRRIG_OK)
        return;
    vrrigi_bytes_text(w->out, w->out->data[w->out->size - 1] == '\n' ? "" : " ");
    vrrigi_bytes_fixed(w->out, value, DECIMALS);
}

static void put_vector(const writer *w, v3 metres)
{
    for (int axis = 0; axis < 3; axis++)
        put_number(w, (double)metres.raw[axis] * UNITS_PER_METRE);
}

static void put_end(const writer *w, uint32_t depth, v3 offset)
{
    put_line(w, depth, "End Site");
    put_line(w, depth, "{");
    put_line(w, depth + 1, "OFFSET");
    put_vector(w, offset);
    put_line(w, depth, "}");
}

static void open_joint(const writer *w, const joint *own, const char *name, uint32_t depth)
{
    put_line(w, depth, own->parent < 0 ? "ROOT " : "JOINT ");
    vrrigi_bytes_text(w->out, name);
    put_line(w, depth, "{");
    put_line(w, depth + 1, "OFFSET");
    put_vector(w, own->rest_offset);
    put_line(w, depth + 1, own->slides ? "CHANNELS 6 Xposition Yposition Zposition" : "CHANNELS 3");
    vrrigi_bytes_text(w->out, " Zrotation Xrotation Yrotation");
    if (own->first_child < 0)
        put_end(w, depth + 1, own->parent < 0 ? V3_ZERO : v3_scale(own->rest_offset, 0.5f));
}

static void put_tree(writer *w, int32_t root, const char *const *names)
{
    uint32_t depth = 0;
    for (int32_t j = root;;) {
        const joint *own = &w->joints[j];
        if (own->is_end) {
            put_end(w, depth, own->rest_offset);
        } else {
            w->order[w->count++] = (uint32_t)j;
            open_joint(w, own, names[j], depth);
            if (own->first_child >= 0) {
                j = own->first_child;
                depth++;
                continue;
            }
            put_line(w, depth, "}");
        }
        for (; j != root && w->joints[j].sibling < 0; j = w->joints[j].parent)
            put_line(w, --depth, "}");
        if (j == root)
            return;
        j = w->joints[j].sibling;
    }
}

// Most readers take a name to be one word, and each only once.
static vrrig_result make_names(vrrigi_job *job, const vrrig_skeleton *skeleton, vrrigi_numbering *out)
{
    const char **words;
    VRRIGI_SCRATCH(job, words, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        char *word;
        VRRIGI_SET(word, vrrigi_string_copy(job, &job->scratch, *skeleton->names[j] ? skeleton->names[j] : "joint"));
        for (char *c = word; *c; c++)
            if ((uint8_t)*c <= ' ' || *c == '{' || *c == '}')
                *c = '_';
        words[j] = word;
    }
    return vrrigi_number_uniquely(job, words, skeleton->joint_count, out);
}

// Degrees about Z, X and Y. The last is found from what the first leaves, which stays exact where X is a right angle.
static void to_angles(quat q, double out[3])
{
    const v3 x = quat_rotate(q, V3_X), y = quat_rotate(q, V3_Y), z = quat_rotate(q, V3_Z);
    const double about_z = atan2(-(double)y.x, y.y), c = cos(about_z), s = sin(about_z), degrees = 45 / atan(1);
    out[0] = about_z * degrees;
    out[1] = atan2(y.z, hypot((double)y.x, y.y)) * degrees;
    out[2] = atan2(c * z.x + s * z.y, c * x.x + s * x.y) * degrees;
}

// Of all the angles that give the same turn, takes those nearest to the last frame's, so that curves are smooth.
static void follow_angles(quat q, double last[3])
{
    double first[3], second[3], first_gap = 0, second_gap = 0;
    to_angles(q, first);
    for (int i = 0; i < 3; i++) {
        second[i] = last[i] + remainder(180 + (i == 1 ? -first[i] : first[i]) - last[i], 360);
        first[i] = last[i] + remainder(first[i] - last[i], 360);
        first_gap += fabs(first[i] - last[i]);
        second_gap += fabs(second[i] - last[i]);
    }
    memcpy(last, second_gap < first_gap ? second : first, sizeof first);
}

static void put_motion(const writer *w)
{
    vrrigi_bytes_text(w->out, "\nMOTION\nFrames: ");
    vrrigi_bytes_fixed(w->out, w->frame_count, 0);
    vrrigi_bytes_text(w->out, "\nFrame Time: ");
    vrrigi_bytes_fixed(w->out, w->frame_time, 9);
    for (uint32_t f = 0; f < w->frame_count; f++) {
        take_frame(w, f);
        vrrigi_bytes_text(w->out, "\n");
        for (uint32_t i = 0; i < w->count; i++) {
            joint *own = &w->joints[w->order[i]];
            if (own->slides)
                put_vector(w, own->offset);
            follow_angles(own->parent < 0 ? own->turn : quat_mul(quat_inverse(w->joints[own->parent].turn), own->turn),
                          own->angles);
            for (int k = 0; k < 3; k++)
                put_number(w, own->angles[k]);
        }
    }
    vrrigi_bytes_text(w->out, "\n");
}

vrrig_result vrrigi_bvh_write(const vrrig_skeleton *skeleton, const vrrig_clip *clip, vrrigi_bytes *out)
{
    vrrigi_job *job = out->job;
    writer w = {.out = out, .skeleton = skeleton, .clip = clip, .frame_count = clip ? clip->frame_count : 1};
    w.frame_time = clip && w.frame_count > 1 ? (clip->times[w.frame_count - 1] - clip->times[0]) / (w.frame_count - 1)
                                             : STILL_FRAME_TIME;
    if (!(w.frame_time >= 1e-6 && w.frame_time <= 1e6))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                           "the clip's frames are too near or too far apart for BVH");
    vrrigi_numbering names;
    VRRIGI_SCRATCH(job, w.joints, skeleton->joint_count);
    VRRIGI_SCRATCH(job, w.order, skeleton->joint_count);
    VRRIGI_SCRATCH(job, w.pose, skeleton->joint_count);
    VRRIGI_SCRATCH(job, w.worlds, skeleton->joint_count);
    VRRIGI_TRY(make_names(job, skeleton, &names));
    link_joints(&w);
    find_sliding_joints(&w);

    vrrigi_bytes_text(out, "HIERARCHY");
    for (int32_t j = 0; j < (int32_t)skeleton->joint_count; j++)
        if (w.joints[j].parent < 0 && !w.joints[j].skipped)
            put_tree(&w, j, names.names);
    put_motion(&w);
    return out->result;
}

static vrrig_result save(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_clip *clip, vrrigi_sink sink)
{
    VRRIGI_REQUIRE(job->error, skeleton);
    if (clip && clip->joint_count != skeleton->joint_count)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the clip is for %u joints, and the skeleton has %u",
                           clip->joint_count, skeleton->joint_count);
    vrrigi_bytes out = {.job = job};
    VRRIGI_TRY(vrrigi_bvh_write(skeleton, clip, &out));
    return vrrigi_bytes_deliver(&out, sink);
}

vrrig_result vrrig_bvh_save(vrrig_context *context, const vrrig_skeleton *skeleton, const vrrig_clip *clip,
                            const char *path, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, save(&job, skeleton, clip, (vrrigi_sink){.path = path}));
}

vrrig_result vrrig_bvh_encode(vrrig_context *context, const vrrig_skeleton *skeleton, const vrrig_clip *clip,
                              void *buffer, uint64_t capacity, uint64_t *out_size, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, save(&job, skeleton, clip, (vrrigi_sink){NULL, buffer, capacity, out_size}));
}
