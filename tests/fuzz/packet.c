// Decodes any bytes as pose packets, alone and as a stream. Whatever pose comes out must be one.
#include "fuzz.h"

#include "packet/format.h"

#define MAX_PACKETS 80

// Mostly of the right size and version, and sealed, so that they get past the frame.
static size_t take_packet(fuzz_input *input, uint8_t *bytes)
{
    const uint32_t kind = take_below(input, 8);
    const size_t size = kind == 7  ? take_below(input, VRRIG_MAX_PACKET_SIZE + 1)
                        : kind % 2 ? VRRIG_MAX_PACKET_SIZE
                                   : VRRIG_BODY_PACKET_SIZE;
    for (uint32_t changes = take_below(input, 40); changes > 0; changes--) {
        const uint32_t at = take_below(input, VRRIG_MAX_PACKET_SIZE);
        bytes[at] = (uint8_t)take_below(input, 256);
    }
    if (kind < 6)
        bytes[0] = (uint8_t)((bytes[0] & 0xE0) | (kind % 2) << 4 | 1);
    if (size > 3 && take_below(input, 8) < 7)
        vrrigi_packet_seal(bytes, size);
    return size;
}

void fuzz_one(fuzz_input *input)
{
    const vrrig_skeleton *skeleton = take_skeleton(input);
    vrrig_packer *packer;
    vrrig_remote *remote;
    if (!skeleton || !succeeded(vrrig_packer_create(context, skeleton, &packer, &error)))
        return;
    keep(packer);
    if (!MUST_SUCCEED(vrrig_remote_create(context, skeleton, NULL, &remote, &error)))
        return;
    keep(remote);

    const uint32_t count = skeleton->joint_count;
    vrrig_transform *pose = allocate(count, sizeof *pose), root;
    uint8_t bytes[VRRIG_MAX_PACKET_SIZE] = {0};
    double now = 0;
    for (int i = 0; i < MAX_PACKETS && input->size > 0; i++) {
        const size_t size = take_packet(input, bytes);
        const uint8_t *exact = memcpy(allocate(size, 1), bytes, size);
        if (succeeded(vrrig_packer_decode(packer, exact, size, pose, count, &root, &error))) {
            check_pose(pose, count);
            check_pose(&root, 1);
        }
        const float step = take_float(input, 0.1f);
        now += isfinite(step) ? step : 0;
        succeeded(vrrig_remote_receive(remote, exact, size, now, &error));
        vrrig_remote_status status;
        if (succeeded(vrrig_remote_sample(remote, now, pose, count, &error)) &&
            succeeded(vrrig_remote_get_status(remote, &status, sizeof status, &error))) {
            check_pose(pose, count);
            check_pose(&status.root, 1);
        }
    }
}
