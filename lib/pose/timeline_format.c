// The stored timeline: the joints' names, then each key's slot, time, pose and pins. A pin is its chain's end joint.
#include "pose/timeline.h"

#include "core/stored.h"

#define TRANSFORM_FLOATS ((size_t)10)
_Static_assert(sizeof(vrrig_transform) == 4 * TRANSFORM_FLOATS, "a transform is stored as its floats");

static const vrrigi_stored_kind stored_kind = {"VRTL", 1, "timeline"};

static void put_key(vrrigi_writer *writer, const vrrigi_puppet *puppet, const vrrigi_keyframe *key)
{
    uint64_t time;
    uint32_t pin_count = 0;
    memcpy(&time, &key->time, sizeof time);
    vrrigi_put_u32(writer, key->slot);
    vrrigi_put_u32(writer, (uint32_t)time);
    vrrigi_put_u32(writer, (uint32_t)(time >> 32));
    vrrigi_put_array(writer, key->still->pose, TRANSFORM_FLOATS * puppet->skeleton->joint_count, 4);
    for (uint32_t i = 0; i < puppet->chain_count; i++)
        pin_count += key->still->pinned[i];
    vrrigi_put_u32(writer, pin_count);
    for (uint32_t i = 0; i < puppet->chain_count; i++)
        if (key->still->pinned[i])
            vrrigi_put_u32(writer, (uint32_t)puppet->chains[i].end);
}

static void put_timeline(vrrigi_writer *writer, const void *thing)
{
    const vrrig_timeline *timeline = thing;
    const vrrigi_puppet *puppet = timeline->mover.puppet;
    const vrrigi_reel *reel = vrrigi_timeline_reel(timeline);
    vrrigi_put_u32(writer, puppet->skeleton->joint_count);
    for (uint32_t joint = 0; joint < puppet->skeleton->joint_count; joint++)
        vrrigi_put_text(writer, puppet->skeleton->names[joint]);
    vrrigi_put_u32(writer, reel->key_count);
    for (uint32_t i = 0; i < reel->key_count; i++)
        put_key(writer, puppet, &reel->keys[i]);
}

vrrig_result vrrig_timeline_encode(const vrrig_timeline *timeline, void *buffer, uint64_t capacity, uint64_t *out_size,
                                   vrrig_error *error)
{
    VRRIGI_REQUIRE(error, timeline);
    return vrrigi_stored_encode(&stored_kind, put_timeline, timeline, buffer, capacity, out_size, error);
}

// The skeleton's joint for each stored one.
typedef struct joint_map {
    uint32_t count;
    uint32_t *joints;
} joint_map;

// Names that repeat are matched in their order.
static vrrig_result get_joints(vrrigi_job *job, vrrigi_reader *reader, const vrrig_skeleton *skeleton, joint_map *map)
{
    uint8_t *taken;
    map->count = vrrigi_get_count(reader, 1);
    VRRIGI_TRY(vrrigi_stored_check(reader, map->count <= VRRIG_MAX_JOINTS));
    VRRIGI_SCRATCH(job, map->joints, map->count);
    VRRIGI_SCRATCH(job, taken, skeleton->joint_count);
    for (uint32_t i = 0; i < map->count; i++) {
        const char *name = vrrigi_get_text(reader);
        VRRIGI_TRY(vrrigi_stored_check(reader, true));
        uint32_t joint = 0;
        while (joint < skeleton->joint_count && (taken[joint] || strcmp(skeleton->names[joint], name) != 0))
            joint++;
        if (joint == skeleton->joint_count)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                               "the timeline is for another character: this one has no joint \"%s\"", name);
        taken[joint] = 1;
        map->joints[i] = joint;
    }
    return VRRIG_OK;
}

static vrrig_result get_still(vrrigi_job *job, vrrigi_reader *reader, const vrrigi_puppet *puppet, joint_map map,
                              const vrrigi_still **out)
{
    vrrigi_still *still;
    VRRIGI_TRY(vrrigi_still_create(job, puppet, &still));
    for (uint32_t i = 0; i < map.count; i++) {
        vrrig_transform *transform = &still->pose[map.joints[i]];
        vrrigi_get_floats(reader, transform, TRANSFORM_FLOATS);
        VRRIGI_TRY(vrrigi_stored_check(reader, quat_is_usable(quat_load(transform->rotation))));
        quat_store(transform->rotation, quat_settle(quat_load(transform->rotation)));
    }
    for (uint32_t pins = vrrigi_get_count(reader, 4); pins > 0; pins--) {
        const uint32_t end = vrrigi_get_u32(reader);
        VRRIGI_TRY(vrrigi_stored_check(reader, end < map.count));
        for (uint32_t i = 0; i < puppet->chain_count; i++)
            still->pinned[i] |= puppet->chains[i].end == (int32_t)map.joints[end];
    }
    *out = still;
    return vrrigi_stored_blame(reader, vrrigi_puppet_check_pose(puppet, still->pose, job->error));
}

static bool may_follow(const vrrigi_keyframe *key, const vrrigi_keyframe *before)
{
    if (key->slot >= VRRIG_TIMELINE_SLOTS || !(key->time >= 0 && key->time <= VRRIGI_LAST_KEY_TIME))
        return false;
    return !before || key->slot > before->slot ||
           (key->slot == before->slot && key->time - before->time >= VRRIGI_LEAST_KEY_GAP);
}

vrrig_result vrrigi_timeline_decode(vrrigi_job *job, const void *data, uint64_t size, vrrig_poser *poser,
                                    vrrig_timeline **out)
{
    vrrigi_reader reader;
    joint_map map;
    vrrigi_keyframe *keys;
    VRRIGI_REQUIRE(job->error, poser);
    VRRIGI_TRY(vrrigi_stored_open(&stored_kind, data, size, &reader, job->error));
    VRRIGI_TRY(get_joints(job, &reader, poser->puppet->skeleton, &map));
    const uint32_t key_count = vrrigi_get_count(&reader, 16 + map.count * sizeof(vrrig_transform));
    VRRIGI_TRY(vrrigi_stored_check(&reader, key_count <= VRRIG_MAX_KEYS));
    VRRIGI_SCRATCH(job, keys, key_count);
    for (uint32_t i = 0; i < key_count; i++) {
        keys[i].slot = vrrigi_get_u32(&reader);
        uint64_t time = vrrigi_get_u32(&reader);
        time |= (uint64_t)vrrigi_get_u32(&reader) << 32;
        memcpy(&keys[i].time, &time, sizeof time);
        VRRIGI_TRY(vrrigi_stored_check(&reader, may_follow(&keys[i], i > 0 ? &keys[i - 1] : NULL)));
        VRRIGI_TRY(get_still(job, &reader, poser->puppet, map, &keys[i].still));
    }
    VRRIGI_TRY(vrrigi_stored_close(&reader));
    return vrrigi_timeline_create(job, poser, (vrrigi_keys){keys, key_count}, out);
}

vrrig_result vrrig_timeline_decode(vrrig_context *context, const void *data, uint64_t size, vrrig_poser *poser,
                                   vrrig_timeline **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, vrrigi_timeline_decode(&job, data, size, poser, out));
}
