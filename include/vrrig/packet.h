/**
 * Other players: a humanoid's pose as a small packet, and a buffer that plays packets back smoothly.
 *
 * A packet stands alone, means the same on every platform, and suits any humanoid rig. Send it by any transport that
 * keeps a message whole; it may be late, lost, repeated or out of order. One thread uses a handle at a time, and only
 * creating one allocates. Skeletons must suit vrrig_skeleton_get_t_pose.
 */
#ifndef VRRIG_PACKET_H
#define VRRIG_PACKET_H

#include <vrrig/skeleton.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Bytes in a packet without fingers, and with them. */
#define VRRIG_BODY_PACKET_SIZE 80
#define VRRIG_MAX_PACKET_SIZE 112

/** Turns the poses of one rig into packets, and back. */
typedef struct vrrig_packer vrrig_packer;

VRRIG_API vrrig_result vrrig_packer_create(vrrig_context *context, const vrrig_skeleton *skeleton, vrrig_packer **out,
                                           vrrig_error *error);
VRRIG_API void vrrig_packer_destroy(vrrig_packer *packer);

typedef struct vrrig_packet_desc {
    uint32_t size;
    uint32_t fingers; /**< 1 sends them too. Default 0. */
    double time;      /**< Seconds, on any steady clock of the sender's. */
    /** Model space in a space that both sides share: the solver's status has it. Default: the identity. */
    vrrig_transform root;
    /** A count of teleports and snap turns, as in the solver's status. Nothing is blended across one. Default 0. */
    uint32_t teleports;
    uint32_t reserved; /**< 0. */
} vrrig_packet_desc;

VRRIG_API void vrrig_packet_desc_init(vrrig_packet_desc *desc, uint32_t size);

/**
 * Packs the rotations of the body's bones, where the hips are and how large the avatar is. Eyes, jaw, stretched arms
 * and other joints are left out. `out_size` always receives the number of bytes: pass a NULL buffer to ask for it.
 *
 * @return VRRIG_ERROR_LIMIT for hips over 16,000 leg lengths (13 km) from the origin along an axis.
 */
VRRIG_API vrrig_result vrrig_packer_encode(const vrrig_packer *packer, const vrrig_transform *pose,
                                           uint32_t joint_count, const vrrig_packet_desc *desc, void *buffer,
                                           uint64_t capacity, uint64_t *out_size, vrrig_error *error);

/**
 * Gives a transform for each joint, with twist joints driven and what the packet lacks at rest. `out_root` places the
 * model, and sizes its legs to the sender's. `capacity` counts joints.
 *
 * @return VRRIG_ERROR_DATA for a damaged packet, and VRRIG_ERROR_UNSUPPORTED for one of a later version.
 */
VRRIG_API vrrig_result vrrig_packer_decode(vrrig_packer *packer, const void *data, uint64_t size, vrrig_transform *out,
                                           uint32_t capacity, vrrig_transform *out_root, vrrig_error *error);

/** Another player's avatar: it keeps their latest packets, and plays them a little late so as to blend between them. */
typedef struct vrrig_remote vrrig_remote;

typedef struct vrrig_remote_desc {
    uint32_t size;
    /** Seconds behind the quickest packets, up to 1. Default 0: enough for their rate and jitter, and one loss. */
    float delay;
} vrrig_remote_desc;

VRRIG_API void vrrig_remote_desc_init(vrrig_remote_desc *desc, uint32_t size);

VRRIG_API vrrig_result vrrig_remote_create(vrrig_context *context, const vrrig_skeleton *skeleton,
                                           const vrrig_remote_desc *desc, vrrig_remote **out, vrrig_error *error);
VRRIG_API void vrrig_remote_destroy(vrrig_remote *remote);

/**
 * Takes a packet as it arrives. `now` is in seconds, on a steady clock of the receiver's that need not agree with the
 * sender's. A repeated or stale packet is dropped, which is no error; a damaged one is refused as in decoding.
 */
VRRIG_API vrrig_result vrrig_remote_receive(vrrig_remote *remote, const void *data, uint64_t size, double now,
                                            vrrig_error *error);

/**
 * Gives the pose to draw at `now`, as decoding does; the status has its root. When packets run out the motion eases to
 * a stop. Before the first it is the rest pose. `capacity` counts joints.
 */
VRRIG_API vrrig_result vrrig_remote_sample(vrrig_remote *remote, double now, vrrig_transform *out, uint32_t capacity,
                                           vrrig_error *error);

/** Of the last sample. */
typedef struct vrrig_remote_status {
    vrrig_transform root; /**< Model space in the shared space. */
    double time;          /**< The moment shown, on the sender's clock less some multiple of 16,777.216 s. */
    float delay;          /**< Seconds behind the quickest packets. */
    float starved;        /**< Seconds past the newest packet, or 0. A player who starves for long has gone. */
    uint32_t has_pose;    /**< 0 until a packet has come: hide the avatar till then. */
    uint32_t reserved;    /**< 0. */
} vrrig_remote_status;

/** `size` is `sizeof *out`. */
VRRIG_API vrrig_result vrrig_remote_get_status(const vrrig_remote *remote, vrrig_remote_status *out, uint32_t size,
                                               vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
