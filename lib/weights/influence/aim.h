// Which way each joint's bone points, where the rig's axes tell.
#pragma once

#include "skeleton/skeleton.h"

// Most tools run a bone along one of its joint's axes. If this rig does, gives that direction for every joint, leaves
// and forks included, and returns true. Otherwise, as when all rotations are the same, leaves `aims` alone.
bool vrrigi_aims_from_axes(const vrrig_skeleton *skeleton, v3 *aims);
