// Between a rig's own joints and the snapshot that a packet holds.
#pragma once

#include <vrrig/twist.h>

#include "packet/format.h"
#include "track/zigzag.h"

struct vrrig_packer {
    vrrigi_handle handle;
    const vrrig_skeleton *skeleton;
    vrrigi_t_pose avatar;
    vrrigi_zigzag zigzags[VRRIGI_LIMB_COUNT];
    vrrig_twister *twister;
};

// Writes every joint, and returns the root.
vrrig_transform vrrigi_packer_pose(vrrig_packer *packer, const vrrigi_snapshot *snapshot, vrrig_transform *out);
