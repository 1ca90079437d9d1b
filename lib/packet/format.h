// The bytes of a pose packet, which docs/packets.md lays out.
#pragma once

#include <vrrig/packet.h>

#include "humanoid/t_pose.h"

#define VRRIGI_PACKET_FINGER_BONES 30
#define VRRIGI_PACKET_BONES (VRRIGI_BODY_BONE_COUNT + VRRIGI_PACKET_FINGER_BONES)
#define VRRIGI_PACKET_CLOCK (1u << 24) // milliseconds, after which the time starts again

// A pose that suits any humanoid.
typedef struct vrrigi_snapshot {
    // Canonical, in the order of vrrigi_packet_bone: the body's in the shared space, and the fingers' from their hand.
    quat rotations[VRRIGI_PACKET_BONES];
    v3 pelvis; // between the hip joints
    float leg_length;
    uint32_t milliseconds, teleports;
    bool has_fingers;
} vrrigi_snapshot;

vrrig_bone vrrigi_packet_bone(int index);

static inline int vrrigi_snapshot_count(const vrrigi_snapshot *snapshot)
{
    return snapshot->has_fingers ? VRRIGI_PACKET_BONES : VRRIGI_BODY_BONE_COUNT;
}

// `bytes` has room for the packet.
VRRIGI_CHECKED vrrig_result vrrigi_packet_write(const vrrigi_snapshot *snapshot, uint8_t *bytes, vrrig_error *error);

// Whatever it accepts is finite. Leaves the fingers as they are unless the packet has them.
VRRIGI_CHECKED vrrig_result vrrigi_packet_read(const void *data, uint64_t size, vrrigi_snapshot *out,
                                               vrrig_error *error);

// Sets the last three bytes to the checksum of the others. A fuzzer uses it to get past that.
void vrrigi_packet_seal(uint8_t *bytes, size_t size);
