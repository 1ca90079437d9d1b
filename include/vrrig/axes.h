/**
 * Converts between the conventions of the library and those of engines. Every call works in place, touches no element
 * unless it succeeds, and does not allocate.
 */
#ifndef VRRIG_AXES_H
#define VRRIG_AXES_H

#include <vrrig/recording.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Each engine's preset agrees with its glTF importer, so converted poses fit a character that was imported there. */
typedef uint32_t vrrig_axes;
enum {
    VRRIG_AXES_GLTF = 0,   /**< The library's own: right-handed, +Y up, metres; a character faces +Z. */
    VRRIG_AXES_OPENXR = 1, /**< The same space, so that nothing changes. A device looks along its -Z. */
    VRRIG_AXES_UNITY = 2,  /**< Left-handed, +Y up, metres: (-x, y, z). A character faces +Z, a device its +Z. */
    VRRIG_AXES_UNREAL = 3, /**< Left-handed, +Z up, centimetres: (x, z, y). A character faces +Y, a device its +X. */
    VRRIG_AXES_COUNT = 4
};

/** Three floats each: points, offsets and velocities. */
VRRIG_API vrrig_result vrrig_axes_convert_positions(vrrig_axes from, vrrig_axes to, float *positions, uint32_t count,
                                                    uint32_t stride, vrrig_error *error);

/** Three floats each, which keep their length: normals and other directions. */
VRRIG_API vrrig_result vrrig_axes_convert_directions(vrrig_axes from, vrrig_axes to, float *directions, uint32_t count,
                                                     uint32_t stride, vrrig_error *error);

/** Quaternions, x y z w, of joints and objects. A device's goes through vrrig_axes_convert_trackers. */
VRRIG_API vrrig_result vrrig_axes_convert_rotations(vrrig_axes from, vrrig_axes to, float *rotations, uint32_t count,
                                                    uint32_t stride, vrrig_error *error);

/** A pose, a rest pose or a stage. */
VRRIG_API vrrig_result vrrig_axes_convert_transforms(vrrig_axes from, vrrig_axes to, vrrig_transform *transforms,
                                                     uint32_t count, vrrig_error *error);

/** Headsets, controllers, trackers and hand joints, whose own axes each engine's OpenXR plugin also changes. */
VRRIG_API vrrig_result vrrig_axes_convert_trackers(vrrig_axes from, vrrig_axes to, vrrig_tracker *trackers,
                                                   uint32_t count, vrrig_error *error);

/** Three indices each. Orders them so that the same side is the front once the positions are converted. */
VRRIG_API vrrig_result vrrig_axes_convert_triangles(vrrig_axes from, vrrig_axes to, uint32_t *indices,
                                                    uint32_t triangle_count, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
