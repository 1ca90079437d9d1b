// Keeps a player's packets in order, and plays them along a cubic through the four nearest.
#include "core/abi.h"
#include "core/smoothing.h"
#include "packet/packer.h"
#include "packet/playhead.h"
#include "packet/seam.h"

#define KEYS 64 // the longest delay at 60 packets a second
#define LONGEST_DELAY 1.0f
#define ANOTHER_CLOCK 1.5 // seconds by which a packet is early or late when its sender has started again
#define LATEST_TIME 1e12  // seconds; a double still has milliseconds there
#define COASTING_SECONDS 0.1f

// Up to four packets and their shares.
typedef struct blend {
    double times[4];
    int keys[4];
    float weights[4];
} blend;

struct vrrig_remote {
    vrrigi_handle handle;
    vrrig_remote_desc desc;
    vrrig_packer *packer;
    vrrigi_playhead playhead;

    // In the order of their times. `slots` is a permutation, whose entries past `count` are free.
    int count;
    double times[KEYS];
    uint8_t slots[KEYS];
    vrrigi_snapshot snapshots[KEYS];
    bool has_fingers; // in any packet so far

    blend shown_blend;
    vrrigi_seam seam;
    bool is_shown;
    vrrig_remote_status status;
};

static const vrrig_remote_desc default_desc = {.size = sizeof default_desc};

void vrrig_remote_desc_init(vrrig_remote_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

static vrrig_result create(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_remote_desc *desc,
                           vrrig_remote **out)
{
    vrrig_remote *remote;
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_NEW_HANDLE(job, remote);
    remote->desc = default_desc;
    VRRIGI_TRY(vrrigi_desc_read(&remote->desc, sizeof remote->desc, desc, job->error));
    VRRIGI_TRY(vrrigi_range_check("delay", remote->desc.delay, 0, LONGEST_DELAY, job->error));
    VRRIGI_TRY(vrrig_packer_create(job->context, skeleton, &remote->packer, job->error));
    VRRIGI_TRY(vrrigi_adopt(job, remote->packer));
    VRRIGI_TRY(vrrigi_hold(job, remote, remote->packer));
    for (int i = 0; i < KEYS; i++)
        remote->slots[i] = (uint8_t)i;
    remote->status.root = transform_make(V3_ZERO, QUAT_IDENTITY);
    *out = vrrigi_retain(remote);
    return VRRIG_OK;
}

vrrig_result vrrig_remote_create(vrrig_context *context, const vrrig_skeleton *skeleton, const vrrig_remote_desc *desc,
                                 vrrig_remote **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, create(&job, skeleton, desc, out));
}

void vrrig_remote_destroy(vrrig_remote *remote)
{
    vrrigi_release(remote);
}

static const vrrigi_snapshot *key_at(const vrrig_remote *remote, int index)
{
    return &remote->snapshots[remote->slots[index]];
}

// How many keys are no later than the time.
static int count_until(const vrrig_remote *remote, double time)
{
    int count = remote->count;
    while (count > 0 && remote->times[count - 1] > time)
        count--;
    return count;
}

static void drop_oldest(vrrig_remote *remote)
{
    const uint8_t freed = remote->slots[0];
    remote->count--;
    memmove(remote->times, remote->times + 1, (KEYS - 1) * sizeof *remote->times);
    memmove(remote->slots, remote->slots + 1, KEYS - 1);
    remote->slots[KEYS - 1] = freed;
}

// A packet without fingers keeps those of its neighbour, so they can be sent less often.
static void insert(vrrig_remote *remote, double time, vrrigi_snapshot *snapshot)
{
    if (remote->count == KEYS)
        drop_oldest(remote);
    const int place = count_until(remote, time), after = remote->count - place;
    if (place > 0 && remote->times[place - 1] == time)
        return;
    const size_t finger_bytes = VRRIGI_PACKET_FINGER_BONES * sizeof(quat);
    quat *fingers = snapshot->rotations + VRRIGI_BODY_BONE_COUNT;
    if (!snapshot->has_fingers && remote->has_fingers)
        memcpy(fingers, key_at(remote, place > 0 ? place - 1 : 0)->rotations + VRRIGI_BODY_BONE_COUNT, finger_bytes);
    for (int slot = 0; snapshot->has_fingers && !remote->has_fingers && slot < KEYS; slot++)
        memcpy(remote->snapshots[slot].rotations + VRRIGI_BODY_BONE_COUNT, fingers, finger_bytes);
    remote->has_fingers |= snapshot->has_fingers;

    const uint8_t slot = remote->slots[remote->count++];
    memmove(remote->times + place + 1, remote->times + place, (size_t)after * sizeof *remote->times);
    memmove(remote->slots + place + 1, remote->slots + place, (size_t)after);
    remote->times[place] = time;
    remote->slots[place] = slot;
    remote->snapshots[slot] = *snapshot;
}

// The packet's clock starts again every few hours: its time is the one nearest to what is expected.
static double unwrap(const vrrig_remote *remote, uint32_t milliseconds, double now)
{
    const double expected = 1000 * (now - remote->playhead.least_lag);
    const double turns = remote->count ? floor((expected - milliseconds) / VRRIGI_PACKET_CLOCK + 0.5) : 0;
    return (milliseconds + turns * VRRIGI_PACKET_CLOCK) / 1000;
}

static vrrig_result check_time(double now, vrrig_error *error)
{
    return fabs(now) < LATEST_TIME ? VRRIG_OK
                                   : VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "now is %g, and must be in seconds", now);
}

vrrig_result vrrig_remote_receive(vrrig_remote *remote, const void *data, uint64_t size, double now, vrrig_error *error)
{
    vrrigi_snapshot snapshot = {0};
    VRRIGI_REQUIRE(error, remote);
    VRRIGI_TRY(check_time(now, error));
    VRRIGI_TRY(vrrigi_packet_read(data, size, &snapshot, error));
    vrrigi_playhead *playhead = &remote->playhead;
    const double time = unwrap(remote, snapshot.milliseconds, now), late = now - time - playhead->least_lag;
    if (remote->count > 0 && late > ANOTHER_CLOCK && fabs(now - playhead->heard) < ANOTHER_CLOCK)
        return VRRIG_OK;
    if (remote->count == 0 || fabs(late) > ANOTHER_CLOCK) {
        remote->count = 0;
        remote->is_shown = false;
        vrrigi_playhead_start(playhead, time, now);
    } else {
        vrrigi_playhead_hear(playhead, time, time - remote->times[remote->count - 1], now);
    }
    insert(remote, time, &snapshot);
    return VRRIG_OK;
}

// The next key one way or the other, unless there is none or a teleport lies between.
static int neighbour(const vrrig_remote *remote, int key, int way)
{
    const int next = key + way;
    return next >= 0 && next < remote->count && key_at(remote, next)->teleports == key_at(remote, key)->teleports ? next
                                                                                                                  : key;
}

// Hermite's cubic, with each tangent from the keys on either side. Past the last key the motion coasts to a stop.
static blend find_blend(const vrrig_remote *remote, double time)
{
    const int until = count_until(remote, time), from = until > 0 ? until - 1 : 0, to = neighbour(remote, from, 1);
    blend b = {.keys = {neighbour(remote, from, -1), from, to, neighbour(remote, to, 1)}};
    for (int i = 0; i < 4; i++)
        b.times[i] = remote->times[b.keys[i]];
    const float since = (float)fmax(time - b.times[1], 0), span = (float)(b.times[2] - b.times[1]);
    float out, in = 0, across = 0;
    if (to == from) {
        out = b.keys[0] == from ? 0 : COASTING_SECONDS * vrrigi_ease(since, COASTING_SECONDS);
    } else {
        // A long gap is crossed without a longer run-up.
        const float t = since / span, run_up = f_min(span, 3 * COASTING_SECONDS);
        across = t * t * (3 - 2 * t);
        out = run_up * t * f_square(1 - t);
        in = run_up * t * t * (t - 1) / (float)(b.times[3] - b.times[1]);
    }
    out /= f_max((float)(b.times[2] - b.times[0]), 1e-3f);
    const float weights[4] = {-out, 1 - across - in, across + out, in};
    memcpy(b.weights, weights, sizeof weights);
    return b;
}

// Adds the turn that lies on the same side as `like`.
static quat add_turn(quat sum, quat turn, quat like, float weight)
{
    return glms_quat_add(sum, quat_scale(turn, quat_dot(turn, like) < 0 ? -weight : weight));
}

static void mix(const vrrig_remote *remote, const blend *b, vrrigi_snapshot *out)
{
    const vrrigi_snapshot *base = key_at(remote, b->keys[1]);
    out->has_fingers = remote->has_fingers;
    out->teleports = base->teleports;
    out->leg_length = base->leg_length;
    out->pelvis = base->pelvis;
    const int count = vrrigi_snapshot_count(out);
    for (int i = 0; i < count; i++)
        out->rotations[i] = quat_scale(base->rotations[i], b->weights[1]);
    for (int k = 0; k < 4; k++) {
        if (k == 1)
            continue;
        const vrrigi_snapshot *key = key_at(remote, b->keys[k]);
        out->pelvis = v3_add_scaled(out->pelvis, v3_sub(key->pelvis, base->pelvis), b->weights[k]);
        for (int i = 0; i < count; i++)
            out->rotations[i] = add_turn(out->rotations[i], key->rotations[i], base->rotations[i], b->weights[k]);
    }
    for (int i = 0; i < count; i++)
        out->rotations[i] = quat_unit(out->rotations[i]);
}

// New packets may have moved the moment that was last shown.
static void mend(vrrig_remote *remote, const vrrigi_snapshot *pose, float elapsed)
{
    const blend b = find_blend(remote, remote->status.time);
    bool is_same = true;
    for (int i = 0; i < 4; i++)
        is_same &= b.times[i] == remote->shown_blend.times[i];
    if (is_same)
        return;
    vrrigi_snapshot was;
    mix(remote, &b, &was);
    vrrigi_seam_join(&remote->seam, &was, pose, elapsed);
}

vrrig_result vrrig_remote_sample(vrrig_remote *remote, double now, vrrig_transform *out, uint32_t capacity,
                                 vrrig_error *error)
{
    VRRIGI_REQUIRE(error, remote);
    const vrrig_skeleton *skeleton = remote->packer->skeleton;
    VRRIGI_REQUIRE_ROOM(error, out, capacity, skeleton->joint_count, "joints");
    VRRIGI_TRY(check_time(now, error));
    if (remote->count == 0)
        return vrrig_skeleton_get_rest(skeleton, out, capacity, error);

    const double time = vrrigi_playhead_move(&remote->playhead, remote->desc.delay, now);
    const float elapsed = (float)fmin(fmax(time - remote->status.time, 0), LONGEST_DELAY);
    const blend b = find_blend(remote, time);
    vrrigi_snapshot pose;
    mix(remote, &b, &pose);
    if (remote->is_shown && pose.teleports == remote->seam.shown.teleports)
        mend(remote, &pose, elapsed);
    else
        vrrigi_seam_cut(&remote->seam);
    remote->shown_blend = b;
    remote->is_shown = true;
    const vrrigi_snapshot *shown = vrrigi_seam_show(&remote->seam, &pose, elapsed);
    remote->status = (vrrig_remote_status){.root = vrrigi_packer_pose(remote->packer, shown, out),
                                           .time = time,
                                           .delay = (float)(remote->playhead.lag - remote->playhead.least_lag),
                                           .starved = (float)fmax(time - remote->times[remote->count - 1], 0),
                                           .has_pose = 1};
    return VRRIG_OK;
}

vrrig_result vrrig_remote_get_status(const vrrig_remote *remote, vrrig_remote_status *out, uint32_t size,
                                     vrrig_error *error)
{
    VRRIGI_REQUIRE(error, remote);
    VRRIGI_REQUIRE(error, out);
    memset(out, 0, size);
    memcpy(out, &remote->status, size < sizeof *out ? size : sizeof *out);
    return VRRIG_OK;
}
