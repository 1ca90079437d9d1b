// Reads a stored timeline for the mannequin, plays it, and goes on posing from a key.
#include "fuzz.h"

void fuzz_one(fuzz_input *input)
{
    const uint8_t *bytes = take_sealed(input);

    vrrig_skeleton *skeleton;
    vrrig_poser *poser;
    vrrig_timeline *timeline;
    if (!MUST_SUCCEED(vrrig_mannequin_create(context, NULL, NULL, &skeleton, NULL, &error)) ||
        !MUST_SUCCEED(vrrig_poser_create(context, keep(skeleton), NULL, &poser, &error)) ||
        !succeeded(vrrig_timeline_decode(context, bytes, input->size, keep(poser), &timeline, &error)))
        return;
    keep(timeline);

    const uint32_t joint_count = vrrig_skeleton_joint_count(skeleton);
    vrrig_transform *pose = allocate(joint_count, sizeof *pose);
    for (uint32_t slot = 0; slot < VRRIG_TIMELINE_SLOTS; slot++) {
        for (uint32_t key = 0; key < vrrig_timeline_key_count(timeline, slot); key++) {
            const double time = vrrig_timeline_key_time(timeline, slot, key) + 0.1;
            CHECK(succeeded(vrrig_timeline_sample(timeline, slot, time, pose, joint_count, &error)));
            check_pose(pose, joint_count);
            CHECK(succeeded(vrrig_timeline_recall(timeline, slot, key, &error)));
            const float target[3] = {0.2f, 1, 0.3f};
            if (succeeded(vrrig_poser_move(poser, (uint32_t)(input->size + bytes[input->size - 1]) % 15, target, NULL,
                                           &error)) &&
                succeeded(vrrig_poser_get_pose(poser, pose, joint_count, &error)))
                check_pose(pose, joint_count);
        }
    }
}
