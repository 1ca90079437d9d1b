"""The C declarations, without their prefix. Generated from the headers by `python3 -m bindings.generator`."""

import ctypes as c
from typing import Final

from ._library import Opaque, bind

# core.h
VERSION_MAJOR: Final = 1
VERSION_MINOR: Final = 1
VERSION_PATCH: Final = 0
VERSION: Final = 10100
NONE: Final = -1
OK: Final = 0
ERROR_ARGUMENT: Final = 1
ERROR_DATA: Final = 2
ERROR_CAPACITY: Final = 3
ERROR_MEMORY: Final = 4
ERROR_LIMIT: Final = 5
ERROR_FILE: Final = 6
ERROR_UNSUPPORTED: Final = 7
ERROR_UNSUITABLE: Final = 8
ERROR_CANCELLED: Final = 9


class Error(c.Structure):
    _fields_ = [
        ("code", c.c_int32),
        ("message", c.c_char * 508),
    ]


class Transform(c.Structure):
    _fields_ = [
        ("position", c.c_float * 3),
        ("rotation", c.c_float * 4),
        ("scale", c.c_float * 3),
    ]


class Matrix(c.Structure):
    _fields_ = [
        ("m", c.c_float * 16),
    ]


ProgressFn = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_char_p, c.c_float)
AllocateFn = c.CFUNCTYPE(c.c_void_p, c.c_void_p, c.c_uint64, c.c_uint32)
FreeFn = c.CFUNCTYPE(None, c.c_void_p, c.c_void_p, c.c_uint64)
TaskFn = c.CFUNCTYPE(None, c.c_void_p, c.c_uint32)
ParallelForFn = c.CFUNCTYPE(None, c.c_void_p, TaskFn, c.c_void_p, c.c_uint32)


class Context(Opaque):
    pass


MAX_THREADS: Final = 64


class ContextDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("thread_count", c.c_uint32),
        ("memory_limit", c.c_uint64),
        ("allocate", AllocateFn),
        ("free", FreeFn),
        ("parallel_for", ParallelForFn),
        ("user", c.c_void_p),
    ]


version = bind("vrrig_version", c.c_uint32)
context_desc_init = bind("vrrig_context_desc_init", None, c.c_void_p, c.c_uint32)
context_create = bind("vrrig_context_create", c.c_int32, c.c_void_p, c.POINTER(Context), c.c_void_p)
context_destroy = bind("vrrig_context_destroy", None, Context)
context_memory_used = bind("vrrig_context_memory_used", c.c_uint64, Context)

# humanoid.h
BONE_HIPS: Final = 0
BONE_SPINE: Final = 1
BONE_CHEST: Final = 2
BONE_UPPER_CHEST: Final = 3
BONE_NECK: Final = 4
BONE_HEAD: Final = 5
BONE_JAW: Final = 6
BONE_LEFT_EYE: Final = 7
BONE_LEFT_UPPER_LEG: Final = 8
BONE_LEFT_LOWER_LEG: Final = 9
BONE_LEFT_FOOT: Final = 10
BONE_LEFT_TOES: Final = 11
BONE_LEFT_SHOULDER: Final = 12
BONE_LEFT_UPPER_ARM: Final = 13
BONE_LEFT_LOWER_ARM: Final = 14
BONE_LEFT_HAND: Final = 15
BONE_LEFT_THUMB_METACARPAL: Final = 16
BONE_LEFT_THUMB_PROXIMAL: Final = 17
BONE_LEFT_THUMB_DISTAL: Final = 18
BONE_LEFT_INDEX_PROXIMAL: Final = 19
BONE_LEFT_INDEX_INTERMEDIATE: Final = 20
BONE_LEFT_INDEX_DISTAL: Final = 21
BONE_LEFT_MIDDLE_PROXIMAL: Final = 22
BONE_LEFT_MIDDLE_INTERMEDIATE: Final = 23
BONE_LEFT_MIDDLE_DISTAL: Final = 24
BONE_LEFT_RING_PROXIMAL: Final = 25
BONE_LEFT_RING_INTERMEDIATE: Final = 26
BONE_LEFT_RING_DISTAL: Final = 27
BONE_LEFT_LITTLE_PROXIMAL: Final = 28
BONE_LEFT_LITTLE_INTERMEDIATE: Final = 29
BONE_LEFT_LITTLE_DISTAL: Final = 30
BONE_RIGHT_EYE: Final = 31
BONE_RIGHT_UPPER_LEG: Final = 32
BONE_RIGHT_LOWER_LEG: Final = 33
BONE_RIGHT_FOOT: Final = 34
BONE_RIGHT_TOES: Final = 35
BONE_RIGHT_SHOULDER: Final = 36
BONE_RIGHT_UPPER_ARM: Final = 37
BONE_RIGHT_LOWER_ARM: Final = 38
BONE_RIGHT_HAND: Final = 39
BONE_RIGHT_THUMB_METACARPAL: Final = 40
BONE_RIGHT_THUMB_PROXIMAL: Final = 41
BONE_RIGHT_THUMB_DISTAL: Final = 42
BONE_RIGHT_INDEX_PROXIMAL: Final = 43
BONE_RIGHT_INDEX_INTERMEDIATE: Final = 44
BONE_RIGHT_INDEX_DISTAL: Final = 45
BONE_RIGHT_MIDDLE_PROXIMAL: Final = 46
BONE_RIGHT_MIDDLE_INTERMEDIATE: Final = 47
BONE_RIGHT_MIDDLE_DISTAL: Final = 48
BONE_RIGHT_RING_PROXIMAL: Final = 49
BONE_RIGHT_RING_INTERMEDIATE: Final = 50
BONE_RIGHT_RING_DISTAL: Final = 51
BONE_RIGHT_LITTLE_PROXIMAL: Final = 52
BONE_RIGHT_LITTLE_INTERMEDIATE: Final = 53
BONE_RIGHT_LITTLE_DISTAL: Final = 54
BONE_COUNT: Final = 55
BONES_PER_SIDE: Final = 24
bone_name = bind("vrrig_bone_name", c.c_char_p, c.c_uint32)
bone_find = bind("vrrig_bone_find", c.c_int32, c.c_char_p)

# recording.h
ROLE_HEAD: Final = 0
ROLE_LEFT_HAND: Final = 1
ROLE_RIGHT_HAND: Final = 2
ROLE_HIPS: Final = 3
ROLE_LEFT_FOOT: Final = 4
ROLE_RIGHT_FOOT: Final = 5
ROLE_CHEST: Final = 6
ROLE_LEFT_UPPER_ARM: Final = 7
ROLE_RIGHT_UPPER_ARM: Final = 8
ROLE_LEFT_UPPER_LEG: Final = 9
ROLE_RIGHT_UPPER_LEG: Final = 10
ROLE_LEFT_LOWER_ARM: Final = 11
ROLE_RIGHT_LOWER_ARM: Final = 12
ROLE_LEFT_LOWER_LEG: Final = 13
ROLE_RIGHT_LOWER_LEG: Final = 14
ROLE_COUNT: Final = 15
THREE_TRACKERS: Final = 7
SIX_TRACKERS: Final = 63
TRACKED_ROTATION: Final = 1
TRACKED_POSITION: Final = 2
TRACKED_BOTH: Final = 3


class Tracker(c.Structure):
    _fields_ = [
        ("position", c.c_float * 3),
        ("rotation", c.c_float * 4),
        ("flags", c.c_uint32),
    ]


role_bone = bind("vrrig_role_bone", c.c_int32, c.c_uint32)
role_name = bind("vrrig_role_name", c.c_char_p, c.c_uint32)


class Recording(Opaque):
    pass


class RecordingDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("frame_count", c.c_uint32),
        ("times", c.c_void_p),
        ("trackers", c.c_void_p),
    ]


recording_desc_init = bind("vrrig_recording_desc_init", None, c.c_void_p, c.c_uint32)
recording_create = bind("vrrig_recording_create", c.c_int32, Context, c.c_void_p, c.POINTER(Recording), c.c_void_p)
recording_destroy = bind("vrrig_recording_destroy", None, Recording)
recording_frame_count = bind("vrrig_recording_frame_count", c.c_uint32, Recording)
recording_frame_time = bind("vrrig_recording_frame_time", c.c_double, Recording, c.c_uint32)
recording_get_times = bind("vrrig_recording_get_times", c.c_int32, Recording, c.c_void_p, c.c_uint32, c.c_void_p)
recording_get_trackers = bind("vrrig_recording_get_trackers", c.c_int32, Recording, c.c_void_p, c.c_uint32, c.c_void_p)
recording_get_frame = bind(
    "vrrig_recording_get_frame",
    c.c_int32,
    Recording,
    c.c_uint32,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
)

# axes.h
AXES_GLTF: Final = 0
AXES_OPENXR: Final = 1
AXES_UNITY: Final = 2
AXES_UNREAL: Final = 3
AXES_COUNT: Final = 4
axes_convert_positions = bind(
    "vrrig_axes_convert_positions",
    c.c_int32,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
)
axes_convert_directions = bind(
    "vrrig_axes_convert_directions",
    c.c_int32,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
)
axes_convert_rotations = bind(
    "vrrig_axes_convert_rotations",
    c.c_int32,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
)
axes_convert_transforms = bind(
    "vrrig_axes_convert_transforms",
    c.c_int32,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
)
axes_convert_trackers = bind(
    "vrrig_axes_convert_trackers",
    c.c_int32,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
)
axes_convert_triangles = bind(
    "vrrig_axes_convert_triangles",
    c.c_int32,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
)


# mesh.h
class Mesh(Opaque):
    pass


MAX_VERTICES: Final = 50000000
MAX_TRIANGLES: Final = 100000000
ATTRIBUTE_POSITION: Final = 0
ATTRIBUTE_NORMAL: Final = 1
ATTRIBUTE_TANGENT: Final = 2
ATTRIBUTE_UV: Final = 3
ATTRIBUTE_COUNT: Final = 4


class MeshDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("vertex_count", c.c_uint32),
        ("triangle_count", c.c_uint32),
        ("index_size", c.c_uint32),
        ("indices", c.c_void_p),
        ("positions", c.c_void_p),
        ("normals", c.c_void_p),
        ("tangents", c.c_void_p),
        ("uvs", c.c_void_p),
        ("position_stride", c.c_uint32),
        ("normal_stride", c.c_uint32),
        ("tangent_stride", c.c_uint32),
        ("uv_stride", c.c_uint32),
    ]


mesh_desc_init = bind("vrrig_mesh_desc_init", None, c.c_void_p, c.c_uint32)
mesh_create = bind("vrrig_mesh_create", c.c_int32, Context, c.c_void_p, c.POINTER(Mesh), c.c_void_p)
mesh_destroy = bind("vrrig_mesh_destroy", None, Mesh)
mesh_retain = bind("vrrig_mesh_retain", Mesh, Mesh)
mesh_vertex_count = bind("vrrig_mesh_vertex_count", c.c_uint32, Mesh)
mesh_triangle_count = bind("vrrig_mesh_triangle_count", c.c_uint32, Mesh)
mesh_has_attribute = bind("vrrig_mesh_has_attribute", c.c_uint32, Mesh, c.c_uint32)
mesh_get_attribute = bind(
    "vrrig_mesh_get_attribute",
    c.c_int32,
    Mesh,
    c.c_uint32,
    c.c_void_p,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
)
mesh_get_triangles = bind("vrrig_mesh_get_triangles", c.c_int32, Mesh, c.c_void_p, c.c_uint32, c.c_void_p)
mesh_get_bounds = bind("vrrig_mesh_get_bounds", c.c_int32, Mesh, c.c_void_p, c.c_void_p, c.c_void_p)


# network.h
class Network(Opaque):
    pass


MAX_NETWORK_WIDTH: Final = 4096
NETWORK_PRIOR: Final = 1
NETWORK_BLEND: Final = 2
NETWORK_FINDER: Final = 3
network_decode = bind(
    "vrrig_network_decode",
    c.c_int32,
    Context,
    c.c_void_p,
    c.c_uint64,
    c.POINTER(Network),
    c.c_void_p,
)
network_destroy = bind("vrrig_network_destroy", None, Network)
network_get_kind = bind("vrrig_network_get_kind", c.c_uint32, Network)


# skeleton.h
class Skeleton(Opaque):
    pass


MAX_JOINTS: Final = 16384


class SkeletonDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("joint_count", c.c_uint32),
        ("parents", c.c_void_p),
        ("rest", c.c_void_p),
        ("names", c.c_void_p),
        ("deforms", c.c_void_p),
        ("humanoid", c.c_void_p),
    ]


skeleton_desc_init = bind("vrrig_skeleton_desc_init", None, c.c_void_p, c.c_uint32)
skeleton_create = bind("vrrig_skeleton_create", c.c_int32, Context, c.c_void_p, c.POINTER(Skeleton), c.c_void_p)
skeleton_destroy = bind("vrrig_skeleton_destroy", None, Skeleton)
skeleton_retain = bind("vrrig_skeleton_retain", Skeleton, Skeleton)
skeleton_joint_count = bind("vrrig_skeleton_joint_count", c.c_uint32, Skeleton)
skeleton_joint_name = bind("vrrig_skeleton_joint_name", c.c_char_p, Skeleton, c.c_uint32)
skeleton_joint_parent = bind("vrrig_skeleton_joint_parent", c.c_int32, Skeleton, c.c_uint32)
skeleton_joint_deforms = bind("vrrig_skeleton_joint_deforms", c.c_uint32, Skeleton, c.c_uint32)
skeleton_find_joint = bind("vrrig_skeleton_find_joint", c.c_int32, Skeleton, c.c_char_p)
skeleton_lookup_joint = bind("vrrig_skeleton_lookup_joint", c.c_int32, Skeleton, c.c_char_p, c.c_void_p, c.c_void_p)
skeleton_find_bone = bind("vrrig_skeleton_find_bone", c.c_int32, Skeleton, c.c_uint32)
skeleton_check_humanoid = bind("vrrig_skeleton_check_humanoid", c.c_int32, Skeleton, c.c_void_p)
skeleton_get_rest = bind("vrrig_skeleton_get_rest", c.c_int32, Skeleton, c.c_void_p, c.c_uint32, c.c_void_p)
skeleton_get_matrices = bind(
    "vrrig_skeleton_get_matrices",
    c.c_int32,
    Skeleton,
    c.c_void_p,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
)


# weights.h
class Weights(Opaque):
    pass


MAX_INFLUENCES: Final = 8


class WeightsDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("vertex_count", c.c_uint32),
        ("joint_count", c.c_uint32),
        ("influences", c.c_uint32),
        ("joints", c.c_void_p),
        ("weights", c.c_void_p),
        ("joint_stride", c.c_uint32),
        ("weight_stride", c.c_uint32),
    ]


weights_desc_init = bind("vrrig_weights_desc_init", None, c.c_void_p, c.c_uint32)
weights_create = bind("vrrig_weights_create", c.c_int32, Context, c.c_void_p, c.POINTER(Weights), c.c_void_p)
weights_destroy = bind("vrrig_weights_destroy", None, Weights)
weights_retain = bind("vrrig_weights_retain", Weights, Weights)
weights_vertex_count = bind("vrrig_weights_vertex_count", c.c_uint32, Weights)
weights_joint_count = bind("vrrig_weights_joint_count", c.c_uint32, Weights)
weights_influences = bind("vrrig_weights_influences", c.c_uint32, Weights)
weights_get_joints = bind(
    "vrrig_weights_get_joints",
    c.c_int32,
    Weights,
    c.c_void_p,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
)
weights_get_weights = bind(
    "vrrig_weights_get_weights",
    c.c_int32,
    Weights,
    c.c_void_p,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
)

# bind.h
BIND_AUTO: Final = 0
BIND_HEAT: Final = 1
BIND_VOXEL: Final = 2
BIND_METHOD_COUNT: Final = 3


class BindDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("method", c.c_uint32),
        ("max_influences", c.c_uint32),
        ("stiffness", c.c_float),
        ("resolution", c.c_uint32),
        ("alpha", c.c_float),
        ("previous", Weights),
        ("locked_vertices", c.c_void_p),
        ("locked_joints", c.c_void_p),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
        ("network", Network),
    ]


class BindReport(Opaque):
    pass


PIECE_FOLLOWS_SURFACE: Final = 0
PIECE_RIGID: Final = 1
PIECE_NEAREST_BONE: Final = 2


class Piece(c.Structure):
    _fields_ = [
        ("first_vertex", c.c_uint32),
        ("vertex_count", c.c_uint32),
        ("source", c.c_uint32),
        ("joint", c.c_uint32),
        ("share", c.c_float),
    ]


bind_desc_init = bind("vrrig_bind_desc_init", None, c.c_void_p, c.c_uint32)
weights_bind = bind(
    "vrrig_weights_bind",
    c.c_int32,
    Context,
    Mesh,
    Skeleton,
    c.c_void_p,
    c.POINTER(Weights),
    c.POINTER(BindReport),
    c.c_void_p,
)
bind_report_destroy = bind("vrrig_bind_report_destroy", None, BindReport)
bind_report_piece_count = bind("vrrig_bind_report_piece_count", c.c_uint32, BindReport)
bind_report_get_pieces = bind("vrrig_bind_report_get_pieces", c.c_int32, BindReport, c.c_void_p, c.c_uint32, c.c_void_p)


class Geodesics(Opaque):
    pass


geodesics_create = bind(
    "vrrig_geodesics_create",
    c.c_int32,
    Context,
    Mesh,
    Skeleton,
    c.c_void_p,
    c.POINTER(Geodesics),
    c.c_void_p,
)
geodesics_destroy = bind("vrrig_geodesics_destroy", None, Geodesics)
geodesics_bind = bind(
    "vrrig_geodesics_bind",
    c.c_int32,
    Geodesics,
    c.c_float,
    c.c_uint32,
    c.POINTER(Weights),
    c.c_void_p,
)


# rig.h
class Rig(Opaque):
    pass


TEMPLATE_HUMANOID: Final = 0
TEMPLATE_QUADRUPED: Final = 1
TEMPLATE_NONE: Final = 2
TEMPLATE_CUSTOM: Final = 3
RIG_NO_WEIGHTS: Final = 1
RIG_NO_FINGERS: Final = 2
RIG_NO_EYES: Final = 4
RIG_FORCE: Final = 8
RIG_MIRROR_HINTS: Final = 16
FINDER_AUTO: Final = 0
FINDER_LEARNED: Final = 1
FINDER_EMBEDDING: Final = 2
MAX_FINGERS: Final = 5
PENALTY_SHORT_CHAIN: Final = 0
PENALTY_JOINT_DIRECTION: Final = 1
PENALTY_ASYMMETRY: Final = 2
PENALTY_SHARED_PATH: Final = 3
PENALTY_RAISED_FOOT: Final = 4
PENALTY_COLLAPSED_CHAIN: Final = 5
PENALTY_BONE_DIRECTION: Final = 6
PENALTY_BLUNT_TIP: Final = 7
PENALTY_SHORT_CUT: Final = 8
PENALTY_COUNT: Final = 9
DOUBTFUL: Final = 0.5


class Hint(c.Structure):
    _fields_ = [
        ("joint", c.c_char_p),
        ("position", c.c_float * 3),
        ("reserved", c.c_uint32),
    ]


class RigDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("template_kind", c.c_uint32),
        ("custom", Skeleton),
        ("hints", c.c_void_p),
        ("hint_count", c.c_uint32),
        ("flags", c.c_uint32),
        ("up", c.c_float * 3),
        ("forward", c.c_float * 3),
        ("twist_joints", c.c_uint32),
        ("penalty_weights", c.c_float * 9),
        ("bind", c.c_void_p),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
        ("network", Network),
        ("finder", c.c_uint32),
        ("finger_count", c.c_uint32),
    ]


rig_desc_init = bind("vrrig_rig_desc_init", None, c.c_void_p, c.c_uint32)
rig_create = bind("vrrig_rig_create", c.c_int32, Context, Mesh, c.c_void_p, c.POINTER(Rig), c.c_void_p)
rig_destroy = bind("vrrig_rig_destroy", None, Rig)
template_suggest = bind("vrrig_template_suggest", c.c_int32, Context, Mesh, Network, c.c_void_p, c.c_void_p)
rig_retain = bind("vrrig_rig_retain", Rig, Rig)
rig_skeleton = bind("vrrig_rig_skeleton", Skeleton, Rig)
rig_weights = bind("vrrig_rig_weights", Weights, Rig)
rig_confidence = bind("vrrig_rig_confidence", c.c_float, Rig)
rig_joint_confidence = bind("vrrig_rig_joint_confidence", c.c_float, Rig, c.c_uint32)
rig_doubt = bind("vrrig_rig_doubt", c.c_char_p, Rig)
rig_remark = bind("vrrig_rig_remark", c.c_char_p, Rig, c.c_uint32)
rig_get_axes = bind("vrrig_rig_get_axes", None, Rig, c.c_void_p, c.c_void_p)
rig_penalty = bind("vrrig_rig_penalty", c.c_float, Rig, c.c_uint32)


class PenaltyExample(c.Structure):
    _fields_ = [
        ("penalties", c.c_float * 9),
        ("character", c.c_uint32),
        ("good", c.c_uint32),
    ]


penalty_fit = bind("vrrig_penalty_fit", c.c_int32, Context, c.c_void_p, c.c_uint32, c.c_void_p, c.c_void_p, c.c_void_p)


# body.h
class Body(Opaque):
    pass


class BodyFit(Opaque):
    pass


class Reshaper(Opaque):
    pass


MAX_BODY_EXAMPLES: Final = 1000
MAX_BODY_COMPONENTS: Final = 200
MEASURE_HEIGHT: Final = 0
MEASURE_WEIGHT: Final = 1
MEASURE_CHEST: Final = 2
MEASURE_WAIST: Final = 3
MEASURE_HIPS: Final = 4
MEASURE_THIGH: Final = 5
MEASURE_UPPER_ARM: Final = 6
MEASURE_ARM_LENGTH: Final = 7
MEASURE_LEG_LENGTH: Final = 8
MEASURE_SHOULDERS: Final = 9
MEASURE_COUNT: Final = 10
measure_name = bind("vrrig_measure_name", c.c_char_p, c.c_uint32)
BODY_KEEP_NAMES: Final = 1


class BodyDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("example_count", c.c_uint32),
        ("mesh", Mesh),
        ("skeleton", Skeleton),
        ("weights", Weights),
        ("positions", c.c_void_p),
        ("joints", c.c_void_p),
        ("max_components", c.c_uint32),
        ("flags", c.c_uint32),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


body_desc_init = bind("vrrig_body_desc_init", None, c.c_void_p, c.c_uint32)
body_create = bind("vrrig_body_create", c.c_int32, Context, c.c_void_p, c.POINTER(Body), c.c_void_p)
body_destroy = bind("vrrig_body_destroy", None, Body)
body_load = bind("vrrig_body_load", c.c_int32, Context, c.c_char_p, c.POINTER(Body), c.c_void_p)
body_decode = bind("vrrig_body_decode", c.c_int32, Context, c.c_void_p, c.c_uint64, c.POINTER(Body), c.c_void_p)
body_save = bind("vrrig_body_save", c.c_int32, Body, c.c_char_p, c.c_void_p)
body_encode = bind("vrrig_body_encode", c.c_int32, Body, c.c_void_p, c.c_uint64, c.c_void_p, c.c_void_p)
body_component_count = bind("vrrig_body_component_count", c.c_uint32, Body)
body_fit_create = bind(
    "vrrig_body_fit_create",
    c.c_int32,
    Context,
    Body,
    Mesh,
    c.c_void_p,
    c.POINTER(BodyFit),
    c.c_void_p,
)
body_fit_destroy = bind("vrrig_body_fit_destroy", None, BodyFit)
body_fit_rig = bind("vrrig_body_fit_rig", Rig, BodyFit)
body_fit_mesh = bind("vrrig_body_fit_mesh", Mesh, BodyFit)
body_fit_error = bind("vrrig_body_fit_error", c.c_float, BodyFit)
body_fit_measure = bind("vrrig_body_fit_measure", c.c_float, BodyFit, c.c_uint32)


class ReshaperDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("reserved", c.c_uint32),
        ("skeleton", Skeleton),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


reshaper_desc_init = bind("vrrig_reshaper_desc_init", None, c.c_void_p, c.c_uint32)
reshaper_create = bind(
    "vrrig_reshaper_create",
    c.c_int32,
    Context,
    BodyFit,
    c.c_void_p,
    c.POINTER(Reshaper),
    c.c_void_p,
)
reshaper_destroy = bind("vrrig_reshaper_destroy", None, Reshaper)
reshaper_apply = bind(
    "vrrig_reshaper_apply",
    c.c_int32,
    Reshaper,
    c.c_void_p,
    c.c_uint32,
    c.POINTER(Mesh),
    c.POINTER(Skeleton),
    c.c_void_p,
    c.c_void_p,
)


# clip.h
class Clip(Opaque):
    pass


MAX_FRAMES: Final = 10000000


class ClipDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("joint_count", c.c_uint32),
        ("frame_count", c.c_uint32),
        ("reserved", c.c_uint32),
        ("times", c.c_void_p),
        ("poses", c.c_void_p),
    ]


clip_desc_init = bind("vrrig_clip_desc_init", None, c.c_void_p, c.c_uint32)
clip_create = bind("vrrig_clip_create", c.c_int32, Context, c.c_void_p, c.POINTER(Clip), c.c_void_p)
clip_destroy = bind("vrrig_clip_destroy", None, Clip)
clip_joint_count = bind("vrrig_clip_joint_count", c.c_uint32, Clip)
clip_frame_count = bind("vrrig_clip_frame_count", c.c_uint32, Clip)
clip_frame_time = bind("vrrig_clip_frame_time", c.c_double, Clip, c.c_uint32)
clip_get_times = bind("vrrig_clip_get_times", c.c_int32, Clip, c.c_void_p, c.c_uint32, c.c_void_p)
clip_get_poses = bind("vrrig_clip_get_poses", c.c_int32, Clip, c.c_void_p, c.c_uint32, c.c_void_p)
clip_get_frame = bind("vrrig_clip_get_frame", c.c_int32, Clip, c.c_uint32, c.c_void_p, c.c_uint32, c.c_void_p)
clip_sample = bind("vrrig_clip_sample", c.c_int32, Clip, c.c_double, c.c_void_p, c.c_uint32, c.c_void_p)


# ik.h
class IkGoal(c.Structure):
    _fields_ = [
        ("joint", c.c_uint32),
        ("root", c.c_uint32),
        ("position", c.c_float * 3),
        ("position_weight", c.c_float),
        ("rotation", c.c_float * 4),
        ("rotation_weight", c.c_float),
        ("pole", c.c_float * 3),
        ("pole_weight", c.c_float),
    ]


class LimbDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("middle", c.c_int32),
        ("softness", c.c_float),
        ("max_bend", c.c_float),
        ("hinge", c.c_float * 3),
    ]


limb_desc_init = bind("vrrig_limb_desc_init", None, c.c_void_p, c.c_uint32)
limb_solve = bind("vrrig_limb_solve", c.c_int32, Skeleton, c.c_void_p, c.c_void_p, c.c_void_p, c.c_uint32, c.c_void_p)


class IkLimit(c.Structure):
    _fields_ = [
        ("joint", c.c_uint32),
        ("axis", c.c_float * 3),
        ("centre", c.c_float * 3),
        ("swing", c.c_float),
        ("min_twist", c.c_float),
        ("max_twist", c.c_float),
    ]


class Ik(Opaque):
    pass


class IkDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("max_iterations", c.c_uint32),
        ("tolerance", c.c_float),
        ("limit_count", c.c_uint32),
        ("limits", c.c_void_p),
    ]


ik_desc_init = bind("vrrig_ik_desc_init", None, c.c_void_p, c.c_uint32)
ik_create = bind("vrrig_ik_create", c.c_int32, Context, Skeleton, c.c_void_p, c.POINTER(Ik), c.c_void_p)
ik_destroy = bind("vrrig_ik_destroy", None, Ik)
ik_solve = bind("vrrig_ik_solve", c.c_int32, Ik, c.c_void_p, c.c_uint32, c.c_void_p, c.c_uint32, c.c_void_p, c.c_void_p)


# poser.h
class Poser(Opaque):
    pass


MAX_POSER_CHAINS: Final = 120
HANDLE_ROOT: Final = 0
HANDLE_END: Final = 1
HANDLE_BEND: Final = 2
HANDLE_AIM: Final = 3


class PoseHandle(c.Structure):
    _fields_ = [
        ("position", c.c_float * 3),
        ("rotation", c.c_float * 4),
        ("radius", c.c_float),
        ("kind", c.c_uint32),
        ("joint", c.c_uint32),
        ("pinned", c.c_uint32),
    ]


class Chain(c.Structure):
    _fields_ = [
        ("root", c.c_uint32),
        ("end", c.c_uint32),
    ]


class PoserDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("chain_count", c.c_uint32),
        ("chains", c.c_void_p),
        ("limits", c.c_void_p),
        ("limit_count", c.c_uint32),
        ("reserved", c.c_uint32),
    ]


poser_desc_init = bind("vrrig_poser_desc_init", None, c.c_void_p, c.c_uint32)
poser_create = bind("vrrig_poser_create", c.c_int32, Context, Skeleton, c.c_void_p, c.POINTER(Poser), c.c_void_p)
poser_destroy = bind("vrrig_poser_destroy", None, Poser)
poser_handle_count = bind("vrrig_poser_handle_count", c.c_uint32, Poser)
poser_handle_name = bind("vrrig_poser_handle_name", c.c_char_p, Poser, c.c_uint32)
poser_find_handle = bind("vrrig_poser_find_handle", c.c_int32, Poser, c.c_char_p)
poser_get_handles = bind("vrrig_poser_get_handles", c.c_int32, Poser, c.c_void_p, c.c_uint32, c.c_void_p)
poser_get_pose = bind("vrrig_poser_get_pose", c.c_int32, Poser, c.c_void_p, c.c_uint32, c.c_void_p)
poser_set_pose = bind("vrrig_poser_set_pose", c.c_int32, Poser, c.c_void_p, c.c_uint32, c.c_void_p)
poser_move = bind("vrrig_poser_move", c.c_int32, Poser, c.c_uint32, c.c_void_p, c.c_void_p, c.c_void_p)
poser_end_drag = bind("vrrig_poser_end_drag", None, Poser)
poser_pin = bind("vrrig_poser_pin", c.c_int32, Poser, c.c_uint32, c.c_uint32, c.c_void_p)
poser_undo = bind("vrrig_poser_undo", c.c_uint32, Poser)
poser_redo = bind("vrrig_poser_redo", c.c_uint32, Poser)
poser_undo_count = bind("vrrig_poser_undo_count", c.c_uint32, Poser)
poser_redo_count = bind("vrrig_poser_redo_count", c.c_uint32, Poser)


# cursor.h
class Cursor(Opaque):
    pass


CURSOR_GRAB: Final = 1
CURSOR_TURN: Final = 2


class CursorInput(c.Structure):
    _fields_ = [
        ("position", c.c_float * 3),
        ("rotation", c.c_float * 4),
        ("distance", c.c_float),
        ("radius", c.c_float),
        ("buttons", c.c_uint32),
    ]


CURSOR_IDLE: Final = 0
CURSOR_HOVERING: Final = 1
CURSOR_GRABBED: Final = 2
CURSOR_DRAGGING: Final = 3
CURSOR_RELEASED: Final = 4


class CursorState(c.Structure):
    _fields_ = [
        ("position", c.c_float * 3),
        ("phase", c.c_uint32),
        ("handle", c.c_int32),
    ]


cursor_create = bind("vrrig_cursor_create", c.c_int32, Context, Poser, c.POINTER(Cursor), c.c_void_p)
cursor_destroy = bind("vrrig_cursor_destroy", None, Cursor)
cursor_place = bind("vrrig_cursor_place", c.c_int32, Cursor, c.c_void_p, c.c_void_p, c.c_void_p, c.c_float, c.c_void_p)
cursor_get_placement = bind("vrrig_cursor_get_placement", c.c_int32, Cursor, c.c_void_p, c.c_void_p)
cursor_update = bind("vrrig_cursor_update", c.c_int32, Cursor, c.c_void_p, c.c_void_p, c.c_void_p)


# edit.h
class Editor(Opaque):
    pass


EDIT_SUBTREE: Final = 1
EDIT_RELATIVE: Final = 2
EDIT_NO_WEIGHT: Final = 4
NAMES_VRM: Final = 0
NAMES_MIXAMO: Final = 1
NAMES_UNITY: Final = 2
NAMES_UNREAL: Final = 3
NAMES_BVH: Final = 4
JOINT_AXES_MODEL: Final = 0
JOINT_AXES_BONE: Final = 1
editor_create = bind("vrrig_editor_create", c.c_int32, Context, Skeleton, c.POINTER(Editor), c.c_void_p)
editor_destroy = bind("vrrig_editor_destroy", None, Editor)
editor_skeleton = bind("vrrig_editor_skeleton", Skeleton, Editor)
editor_get_sources = bind("vrrig_editor_get_sources", c.c_int32, Editor, c.c_void_p, c.c_uint32, c.c_void_p)
editor_carry_weights = bind("vrrig_editor_carry_weights", c.c_int32, Editor, Weights, c.POINTER(Weights), c.c_void_p)
editor_add = bind("vrrig_editor_add", c.c_int32, Editor, c.c_char_p, c.c_int32, c.c_void_p, c.c_uint32, c.c_void_p)
editor_move = bind("vrrig_editor_move", c.c_int32, Editor, c.c_uint32, c.c_void_p, c.c_uint32, c.c_void_p)
editor_remove = bind("vrrig_editor_remove", c.c_int32, Editor, c.c_uint32, c.c_uint32, c.c_void_p)
editor_rename = bind("vrrig_editor_rename", c.c_int32, Editor, c.c_uint32, c.c_char_p, c.c_void_p)
editor_reparent = bind("vrrig_editor_reparent", c.c_int32, Editor, c.c_uint32, c.c_int32, c.c_void_p)
editor_mirror = bind("vrrig_editor_mirror", c.c_int32, Editor, c.c_uint32, c.c_void_p, c.c_void_p)
editor_set_names = bind("vrrig_editor_set_names", c.c_int32, Editor, c.c_uint32, c.c_void_p)
editor_set_axes = bind("vrrig_editor_set_axes", c.c_int32, Editor, c.c_uint32, c.c_void_p)

# spring.h
MAX_COLLIDERS: Final = 4096
MAX_SPRING_CONTACTS: Final = 1000000
CENTER_MODEL: Final = -2


class Capsule(c.Structure):
    _fields_ = [
        ("joint", c.c_int32),
        ("start", c.c_float * 3),
        ("end", c.c_float * 3),
        ("radius", c.c_float),
    ]


class Spring(c.Structure):
    _fields_ = [
        ("joint", c.c_uint32),
        ("tail_joint", c.c_int32),
        ("tail", c.c_float * 3),
        ("center", c.c_int32),
        ("stiffness", c.c_float),
        ("drag", c.c_float),
        ("gravity", c.c_float * 3),
        ("radius", c.c_float),
        ("first_contact", c.c_uint32),
        ("contact_count", c.c_uint32),
    ]


class Springs(Opaque):
    pass


class SpringsDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("spring_count", c.c_uint32),
        ("collider_count", c.c_uint32),
        ("contact_count", c.c_uint32),
        ("springs", c.c_void_p),
        ("colliders", c.c_void_p),
        ("contacts", c.c_void_p),
    ]


springs_desc_init = bind("vrrig_springs_desc_init", None, c.c_void_p, c.c_uint32)
springs_create = bind("vrrig_springs_create", c.c_int32, Context, Skeleton, c.c_void_p, c.POINTER(Springs), c.c_void_p)
springs_destroy = bind("vrrig_springs_destroy", None, Springs)
springs_count = bind("vrrig_springs_count", c.c_uint32, Springs)
springs_collider_count = bind("vrrig_springs_collider_count", c.c_uint32, Springs)
springs_contact_count = bind("vrrig_springs_contact_count", c.c_uint32, Springs)
springs_get = bind("vrrig_springs_get", c.c_int32, Springs, c.c_void_p, c.c_uint32, c.c_void_p)
springs_get_colliders = bind("vrrig_springs_get_colliders", c.c_int32, Springs, c.c_void_p, c.c_uint32, c.c_void_p)
springs_get_contacts = bind("vrrig_springs_get_contacts", c.c_int32, Springs, c.c_void_p, c.c_uint32, c.c_void_p)


class Swinger(Opaque):
    pass


class SwingerDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("rate", c.c_float),
    ]


swinger_desc_init = bind("vrrig_swinger_desc_init", None, c.c_void_p, c.c_uint32)
swinger_create = bind("vrrig_swinger_create", c.c_int32, Context, Springs, c.c_void_p, c.POINTER(Swinger), c.c_void_p)
swinger_destroy = bind("vrrig_swinger_destroy", None, Swinger)
swinger_step = bind("vrrig_swinger_step", c.c_int32, Swinger, c.c_void_p, c.c_float, c.c_void_p, c.c_uint32, c.c_void_p)
swinger_reset = bind("vrrig_swinger_reset", None, Swinger)
clip_swing = bind("vrrig_clip_swing", c.c_int32, Context, Springs, Clip, c.POINTER(Clip), c.c_void_p)

# view.h
GAZE_INWARDS: Final = 0
GAZE_OUTWARDS: Final = 1
GAZE_DOWN: Final = 2
GAZE_UP: Final = 3
GAZE_WAY_COUNT: Final = 4
GAZE_EXPRESSION_COUNT: Final = 4


class GazeDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("by_expression", c.c_uint32),
        ("origin", c.c_float * 3),
        ("limits", c.c_float * 4),
        ("turns", c.c_float * 4),
    ]


class Gaze(Opaque):
    pass


gaze_desc_init = bind("vrrig_gaze_desc_init", None, c.c_void_p, c.c_uint32)
gaze_create = bind("vrrig_gaze_create", c.c_int32, Context, Skeleton, c.c_void_p, c.POINTER(Gaze), c.c_void_p)
gaze_destroy = bind("vrrig_gaze_destroy", None, Gaze)
gaze_apply = bind("vrrig_gaze_apply", c.c_int32, Gaze, c.c_void_p, c.c_void_p, c.c_uint32, c.c_void_p, c.c_void_p)
weights_get_first_person = bind(
    "vrrig_weights_get_first_person",
    c.c_int32,
    Weights,
    Skeleton,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
)
mesh_select_triangles = bind(
    "vrrig_mesh_select_triangles",
    c.c_int32,
    Mesh,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
    c.c_void_p,
)


# model.h
class Model(Opaque):
    pass


MAX_FILE_SIZE: Final = 2000000000
MAX_NODES: Final = 250000
MAX_JSON_DEPTH: Final = 64
FREE_EXPANSION: Final = 64000000
MAX_EXPANSION: Final = 64
FORMAT_AUTO: Final = 0
FORMAT_GLB: Final = 1
FORMAT_GLTF: Final = 2
FORMAT_VRM: Final = 3
FORMAT_BVH: Final = 4
FORMAT_OBJ: Final = 5
FORMAT_STL: Final = 6
FORMAT_PLY: Final = 7
FORMAT_FBX: Final = 8
FORMAT_COLLADA: Final = 9
READER_ASSIMP: Final = 1
READER_DRACO: Final = 2
optional_readers = bind("vrrig_optional_readers", c.c_uint32)
LOAD_OUTSIDE_FOLDER: Final = 1
LOAD_TRUSTED: Final = 2
UP_AUTO: Final = 0
UP_Y: Final = 1
UP_Z: Final = 2


class NamedFile(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("data", c.c_void_p),
        ("length", c.c_uint64),
    ]


class LoadDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("format", c.c_uint32),
        ("flags", c.c_uint32),
        ("up_axis", c.c_uint32),
        ("metres_per_unit", c.c_double),
        ("folder", c.c_char_p),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
        ("files", c.c_void_p),
        ("file_count", c.c_uint32),
        ("reserved", c.c_uint32),
    ]


SAVE_NO_SECONDARY: Final = 1


class SaveDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("format", c.c_uint32),
        ("title", c.c_char_p),
        ("author", c.c_char_p),
        ("flags", c.c_uint32),
        ("reserved", c.c_uint32),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


load_desc_init = bind("vrrig_load_desc_init", None, c.c_void_p, c.c_uint32)
save_desc_init = bind("vrrig_save_desc_init", None, c.c_void_p, c.c_uint32)
model_load = bind("vrrig_model_load", c.c_int32, Context, c.c_char_p, c.c_void_p, c.POINTER(Model), c.c_void_p)
model_decode = bind(
    "vrrig_model_decode",
    c.c_int32,
    Context,
    c.c_void_p,
    c.c_uint64,
    c.c_void_p,
    c.POINTER(Model),
    c.c_void_p,
)
model_create = bind("vrrig_model_create", c.c_int32, Context, Mesh, c.POINTER(Model), c.c_void_p)
model_destroy = bind("vrrig_model_destroy", None, Model)
model_save = bind("vrrig_model_save", c.c_int32, Model, c.c_char_p, c.c_void_p, c.c_void_p)
model_encode = bind("vrrig_model_encode", c.c_int32, Model, c.c_void_p, c.c_void_p, c.c_uint64, c.c_void_p, c.c_void_p)
model_format = bind("vrrig_model_format", c.c_uint32, Model)
model_warnings = bind("vrrig_model_warnings", c.c_char_p, Model)
model_linked_file = bind("vrrig_model_linked_file", c.c_char_p, Model, c.c_uint32)


class Stature(c.Structure):
    _fields_ = [
        ("height", c.c_float),
        ("likely_height", c.c_float),
        ("is_upright", c.c_uint32),
    ]


model_get_stature = bind("vrrig_model_get_stature", c.c_int32, Model, c.c_void_p, c.c_uint32, c.c_void_p)
model_mesh = bind("vrrig_model_mesh", Mesh, Model)
model_get_axes = bind("vrrig_model_get_axes", None, Model, c.c_void_p, c.c_void_p)
model_skeleton = bind("vrrig_model_skeleton", Skeleton, Model)
model_weights = bind("vrrig_model_weights", Weights, Model)
model_clip_count = bind("vrrig_model_clip_count", c.c_uint32, Model)
model_clip_name = bind("vrrig_model_clip_name", c.c_char_p, Model, c.c_uint32)
model_measure_clip = bind("vrrig_model_measure_clip", c.c_int32, Model, c.c_uint32, c.c_void_p, c.c_void_p, c.c_void_p)
model_extract_clip = bind("vrrig_model_extract_clip", c.c_int32, Model, c.c_uint32, c.POINTER(Clip), c.c_void_p)
model_add_clip = bind("vrrig_model_add_clip", c.c_int32, Model, Clip, c.c_char_p, c.c_void_p)
model_extract_springs = bind("vrrig_model_extract_springs", c.c_int32, Model, c.POINTER(Springs), c.c_void_p)
model_set_springs = bind("vrrig_model_set_springs", c.c_int32, Model, Springs, c.c_void_p)
model_get_gaze = bind("vrrig_model_get_gaze", None, Model, c.c_void_p, c.c_uint32)
model_get_first_person = bind("vrrig_model_get_first_person", c.c_int32, Model, c.c_void_p, c.c_uint32, c.c_void_p)
model_set_rig = bind("vrrig_model_set_rig", c.c_int32, Model, Skeleton, Weights, c.c_void_p, c.c_void_p)
model_set_rest_pose = bind("vrrig_model_set_rest_pose", c.c_int32, Model, c.c_void_p, c.c_uint32, c.c_void_p)
model_set_mesh = bind("vrrig_model_set_mesh", c.c_int32, Model, Mesh, c.c_void_p, c.c_void_p)
model_scale = bind("vrrig_model_scale", c.c_int32, Model, c.c_float, c.c_void_p)
model_turn = bind("vrrig_model_turn", c.c_int32, Model, c.c_void_p, c.c_void_p, c.c_void_p)


# timeline.h
class Timeline(Opaque):
    pass


TIMELINE_SLOTS: Final = 16
MAX_KEYS: Final = 4096
NEXT_KEY: Final = -1
timeline_create = bind("vrrig_timeline_create", c.c_int32, Context, Poser, c.POINTER(Timeline), c.c_void_p)
timeline_destroy = bind("vrrig_timeline_destroy", None, Timeline)
timeline_key_count = bind("vrrig_timeline_key_count", c.c_uint32, Timeline, c.c_uint32)
timeline_key_time = bind("vrrig_timeline_key_time", c.c_double, Timeline, c.c_uint32, c.c_uint32)
timeline_add = bind("vrrig_timeline_add", c.c_int32, Timeline, c.c_uint32, c.c_double, c.c_void_p, c.c_void_p)
timeline_replace = bind("vrrig_timeline_replace", c.c_int32, Timeline, c.c_uint32, c.c_uint32, c.c_void_p)
timeline_remove = bind("vrrig_timeline_remove", c.c_int32, Timeline, c.c_uint32, c.c_uint32, c.c_void_p)
timeline_retime = bind(
    "vrrig_timeline_retime",
    c.c_int32,
    Timeline,
    c.c_uint32,
    c.c_uint32,
    c.c_double,
    c.c_void_p,
    c.c_void_p,
)
timeline_recall = bind("vrrig_timeline_recall", c.c_int32, Timeline, c.c_uint32, c.c_uint32, c.c_void_p)
timeline_undo = bind("vrrig_timeline_undo", c.c_uint32, Timeline)
timeline_redo = bind("vrrig_timeline_redo", c.c_uint32, Timeline)
timeline_undo_count = bind("vrrig_timeline_undo_count", c.c_uint32, Timeline)
timeline_redo_count = bind("vrrig_timeline_redo_count", c.c_uint32, Timeline)
timeline_sample = bind(
    "vrrig_timeline_sample",
    c.c_int32,
    Timeline,
    c.c_uint32,
    c.c_double,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
)
timeline_bake = bind("vrrig_timeline_bake", c.c_int32, Timeline, c.c_uint32, c.c_float, c.POINTER(Clip), c.c_void_p)
timeline_encode = bind("vrrig_timeline_encode", c.c_int32, Timeline, c.c_void_p, c.c_uint64, c.c_void_p, c.c_void_p)
timeline_decode = bind(
    "vrrig_timeline_decode",
    c.c_int32,
    Context,
    c.c_void_p,
    c.c_uint64,
    Poser,
    c.POINTER(Timeline),
    c.c_void_p,
)

# files.h
file_save = bind("vrrig_file_save", c.c_int32, Context, c.c_char_p, c.c_void_p, c.c_uint64, c.c_void_p)
file_check_output = bind("vrrig_file_check_output", c.c_int32, Context, c.c_char_p, c.c_char_p, c.c_void_p)
text_decode = bind(
    "vrrig_text_decode",
    c.c_int32,
    Context,
    c.c_void_p,
    c.c_uint64,
    c.c_void_p,
    c.c_uint64,
    c.c_void_p,
    c.c_void_p,
)
bvh_load = bind(
    "vrrig_bvh_load",
    c.c_int32,
    Context,
    c.c_char_p,
    c.c_void_p,
    c.POINTER(Skeleton),
    c.POINTER(Clip),
    c.c_void_p,
)
bvh_decode = bind(
    "vrrig_bvh_decode",
    c.c_int32,
    Context,
    c.c_void_p,
    c.c_uint64,
    c.c_void_p,
    c.POINTER(Skeleton),
    c.POINTER(Clip),
    c.c_void_p,
)
bvh_save = bind("vrrig_bvh_save", c.c_int32, Context, Skeleton, Clip, c.c_char_p, c.c_void_p)
bvh_encode = bind(
    "vrrig_bvh_encode",
    c.c_int32,
    Context,
    Skeleton,
    Clip,
    c.c_void_p,
    c.c_uint64,
    c.c_void_p,
    c.c_void_p,
)
recording_load = bind("vrrig_recording_load", c.c_int32, Context, c.c_char_p, c.POINTER(Recording), c.c_void_p)
recording_decode = bind(
    "vrrig_recording_decode",
    c.c_int32,
    Context,
    c.c_void_p,
    c.c_uint64,
    c.POINTER(Recording),
    c.c_void_p,
)
recording_save = bind("vrrig_recording_save", c.c_int32, Context, Recording, c.c_char_p, c.c_void_p)
recording_encode = bind(
    "vrrig_recording_encode",
    c.c_int32,
    Context,
    Recording,
    c.c_void_p,
    c.c_uint64,
    c.c_void_p,
    c.c_void_p,
)
weights_load = bind(
    "vrrig_weights_load",
    c.c_int32,
    Context,
    c.c_char_p,
    Mesh,
    Skeleton,
    c.POINTER(Weights),
    c.c_void_p,
)
weights_decode = bind(
    "vrrig_weights_decode",
    c.c_int32,
    Context,
    c.c_void_p,
    c.c_uint64,
    Mesh,
    Skeleton,
    c.POINTER(Weights),
    c.c_void_p,
)
weights_save = bind("vrrig_weights_save", c.c_int32, Context, Weights, Mesh, Skeleton, c.c_char_p, c.c_void_p)
weights_encode = bind(
    "vrrig_weights_encode",
    c.c_int32,
    Context,
    Weights,
    Mesh,
    Skeleton,
    c.c_void_p,
    c.c_uint64,
    c.c_void_p,
    c.c_void_p,
)
timeline_load = bind("vrrig_timeline_load", c.c_int32, Context, c.c_char_p, Poser, c.POINTER(Timeline), c.c_void_p)
timeline_save = bind("vrrig_timeline_save", c.c_int32, Timeline, c.c_char_p, c.c_void_p)
network_load = bind("vrrig_network_load", c.c_int32, Context, c.c_char_p, c.POINTER(Network), c.c_void_p)

# hands.h
HAND_JOINT_COUNT: Final = 26
FINGER_COUNT: Final = 5


class Hands(Opaque):
    pass


hands_create = bind("vrrig_hands_create", c.c_int32, Context, Skeleton, c.POINTER(Hands), c.c_void_p)
hands_destroy = bind("vrrig_hands_destroy", None, Hands)
hands_follow = bind("vrrig_hands_follow", c.c_int32, Hands, c.c_uint32, c.c_void_p, c.c_void_p, c.c_uint32, c.c_void_p)
hands_curl = bind(
    "vrrig_hands_curl",
    c.c_int32,
    Hands,
    c.c_uint32,
    c.c_void_p,
    c.c_void_p,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
)
hands_find_grip = bind("vrrig_hands_find_grip", c.c_int32, c.c_uint32, c.c_void_p, c.c_void_p, c.c_void_p)


# lod.h
class Lod(Opaque):
    pass


class LodDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("ratio", c.c_float),
        ("max_error", c.c_float),
        ("max_influences", c.c_uint32),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


lod_desc_init = bind("vrrig_lod_desc_init", None, c.c_void_p, c.c_uint32)
lod_create = bind(
    "vrrig_lod_create",
    c.c_int32,
    Context,
    Mesh,
    Skeleton,
    Weights,
    c.c_void_p,
    c.POINTER(Lod),
    c.c_void_p,
)
lod_destroy = bind("vrrig_lod_destroy", None, Lod)
lod_mesh = bind("vrrig_lod_mesh", Mesh, Lod)
lod_weights = bind("vrrig_lod_weights", Weights, Lod)
lod_error = bind("vrrig_lod_error", c.c_float, Lod)
lod_get_sources = bind("vrrig_lod_get_sources", c.c_int32, Lod, c.c_void_p, c.c_uint32, c.c_void_p)
lod_reduce_joints = bind(
    "vrrig_lod_reduce_joints",
    c.c_int32,
    Context,
    Mesh,
    Skeleton,
    Weights,
    c.c_uint32,
    c.POINTER(Skeleton),
    c.POINTER(Weights),
    c.c_void_p,
)

# mannequin.h
MANNEQUIN_SKIN: Final = 0
MANNEQUIN_HAIR: Final = 1
MANNEQUIN_DRESS: Final = 2
MANNEQUIN_WHITE: Final = 3
MANNEQUIN_RIBBON: Final = 4
MANNEQUIN_LEATHER: Final = 5
MANNEQUIN_IRIS: Final = 6
MANNEQUIN_MATERIAL_COUNT: Final = 7


class MannequinDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("detail", c.c_uint32),
        ("height", c.c_float),
        ("build", c.c_float),
        ("feminine", c.c_float),
        ("leg_length", c.c_float),
        ("arm_length", c.c_float),
        ("shoulder_width", c.c_float),
        ("hip_width", c.c_float),
        ("head_size", c.c_float),
        ("arm_angle", c.c_float),
        ("leg_angle", c.c_float),
        ("cartoon", c.c_float),
        ("dressed", c.c_uint32),
    ]


mannequin_desc_init = bind("vrrig_mannequin_desc_init", None, c.c_void_p, c.c_uint32)
mannequin_create = bind(
    "vrrig_mannequin_create",
    c.c_int32,
    Context,
    c.c_void_p,
    c.POINTER(Mesh),
    c.POINTER(Skeleton),
    c.POINTER(Weights),
    c.c_void_p,
)


class PerformanceDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("roles", c.c_uint32),
        ("frame_rate", c.c_float),
        ("duration", c.c_float),
    ]


performance_desc_init = bind("vrrig_performance_desc_init", None, c.c_void_p, c.c_uint32)
mannequin_perform = bind(
    "vrrig_mannequin_perform",
    c.c_int32,
    Context,
    c.c_void_p,
    c.c_void_p,
    c.POINTER(Clip),
    c.POINTER(Recording),
    c.POINTER(Recording),
    c.c_void_p,
)

# motion.h
skeleton_get_t_pose = bind("vrrig_skeleton_get_t_pose", c.c_int32, Skeleton, c.c_void_p, c.c_uint32, c.c_void_p)


class RetargetDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("pin_feet", c.c_uint32),
        ("find_floor", c.c_uint32),
        ("in_place", c.c_uint32),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


retarget_desc_init = bind("vrrig_retarget_desc_init", None, c.c_void_p, c.c_uint32)
clip_retarget = bind(
    "vrrig_clip_retarget",
    c.c_int32,
    Context,
    Skeleton,
    Clip,
    Skeleton,
    c.c_void_p,
    c.POINTER(Clip),
    c.c_void_p,
)


class SimulateDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("roles", c.c_uint32),
        ("frame_rate", c.c_float),
        ("eye_height", c.c_float),
        ("noise", c.c_float),
        ("seed", c.c_uint32),
        ("find_floor", c.c_uint32),
        ("reserved", c.c_uint32),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


simulate_desc_init = bind("vrrig_simulate_desc_init", None, c.c_void_p, c.c_uint32)
clip_simulate = bind(
    "vrrig_clip_simulate",
    c.c_int32,
    Context,
    Skeleton,
    Clip,
    c.c_void_p,
    c.POINTER(Recording),
    c.POINTER(Recording),
    c.c_void_p,
)


class MotionErrors(c.Structure):
    _fields_ = [
        ("joints", c.c_float),
        ("upper", c.c_float),
        ("lower", c.c_float),
        ("elbows", c.c_float),
        ("hands", c.c_float),
        ("rotation", c.c_float),
        ("aim", c.c_float),
        ("velocity", c.c_float),
        ("jitter", c.c_float),
        ("pops", c.c_float),
        ("slide", c.c_float),
    ]


clip_compare = bind("vrrig_clip_compare", c.c_int32, Context, Skeleton, Clip, Clip, c.c_void_p, c.c_uint32, c.c_void_p)

# packet.h
BODY_PACKET_SIZE: Final = 80
MAX_PACKET_SIZE: Final = 112


class Packer(Opaque):
    pass


packer_create = bind("vrrig_packer_create", c.c_int32, Context, Skeleton, c.POINTER(Packer), c.c_void_p)
packer_destroy = bind("vrrig_packer_destroy", None, Packer)


class PacketDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("fingers", c.c_uint32),
        ("time", c.c_double),
        ("root", Transform),
        ("teleports", c.c_uint32),
        ("reserved", c.c_uint32),
    ]


packet_desc_init = bind("vrrig_packet_desc_init", None, c.c_void_p, c.c_uint32)
packer_encode = bind(
    "vrrig_packer_encode",
    c.c_int32,
    Packer,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
    c.c_void_p,
    c.c_uint64,
    c.c_void_p,
    c.c_void_p,
)
packer_decode = bind(
    "vrrig_packer_decode",
    c.c_int32,
    Packer,
    c.c_void_p,
    c.c_uint64,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
    c.c_void_p,
)


class Remote(Opaque):
    pass


class RemoteDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("delay", c.c_float),
    ]


remote_desc_init = bind("vrrig_remote_desc_init", None, c.c_void_p, c.c_uint32)
remote_create = bind("vrrig_remote_create", c.c_int32, Context, Skeleton, c.c_void_p, c.POINTER(Remote), c.c_void_p)
remote_destroy = bind("vrrig_remote_destroy", None, Remote)
remote_receive = bind("vrrig_remote_receive", c.c_int32, Remote, c.c_void_p, c.c_uint64, c.c_double, c.c_void_p)
remote_sample = bind("vrrig_remote_sample", c.c_int32, Remote, c.c_double, c.c_void_p, c.c_uint32, c.c_void_p)


class RemoteStatus(c.Structure):
    _fields_ = [
        ("root", Transform),
        ("time", c.c_double),
        ("delay", c.c_float),
        ("starved", c.c_float),
        ("has_pose", c.c_uint32),
        ("reserved", c.c_uint32),
    ]


remote_get_status = bind("vrrig_remote_get_status", c.c_int32, Remote, c.c_void_p, c.c_uint32, c.c_void_p)

# paint.h
weights_limit = bind("vrrig_weights_limit", c.c_int32, Context, Weights, c.c_uint32, c.POINTER(Weights), c.c_void_p)
weights_prune = bind("vrrig_weights_prune", c.c_int32, Context, Weights, c.c_float, c.POINTER(Weights), c.c_void_p)


class SmoothDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("radius", c.c_float),
        ("selected", c.c_void_p),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


smooth_desc_init = bind("vrrig_smooth_desc_init", None, c.c_void_p, c.c_uint32)
weights_smooth = bind(
    "vrrig_weights_smooth",
    c.c_int32,
    Context,
    Mesh,
    Weights,
    c.c_void_p,
    c.POINTER(Weights),
    c.c_void_p,
)


class MirrorDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("normal", c.c_float * 3),
        ("point", c.c_float * 3),
        ("share", c.c_float),
    ]


mirror_desc_init = bind("vrrig_mirror_desc_init", None, c.c_void_p, c.c_uint32)
weights_mirror = bind(
    "vrrig_weights_mirror",
    c.c_int32,
    Context,
    Mesh,
    Skeleton,
    Weights,
    c.c_void_p,
    c.POINTER(Weights),
    c.c_void_p,
)
weights_bind_piece = bind(
    "vrrig_weights_bind_piece",
    c.c_int32,
    Context,
    Mesh,
    Weights,
    c.c_uint32,
    c.c_int32,
    c.POINTER(Weights),
    c.c_void_p,
)
weights_round = bind("vrrig_weights_round", c.c_int32, Context, Weights, c.c_uint32, c.POINTER(Weights), c.c_void_p)
weights_get_unorm8 = bind(
    "vrrig_weights_get_unorm8",
    c.c_int32,
    Weights,
    c.c_void_p,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
)
weights_get_unorm16 = bind(
    "vrrig_weights_get_unorm16",
    c.c_int32,
    Weights,
    c.c_void_p,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
)


# parts.h
class Parts(Opaque):
    pass


class PartsFit(Opaque):
    pass


MAX_PART_SOURCES: Final = 1000
PART_TORSO: Final = 0
PART_LEFT_ARM: Final = 1
PART_RIGHT_ARM: Final = 2
PART_LEFT_LEG: Final = 3
PART_RIGHT_LEG: Final = 4
PART_COUNT: Final = 5
part_name = bind("vrrig_part_name", c.c_char_p, c.c_uint32)


class PartSource(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("mesh", Mesh),
        ("skeleton", Skeleton),
        ("weights", Weights),
    ]


class PartsDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("source_count", c.c_uint32),
        ("sources", c.c_void_p),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


parts_desc_init = bind("vrrig_parts_desc_init", None, c.c_void_p, c.c_uint32)
parts_create = bind("vrrig_parts_create", c.c_int32, Context, c.c_void_p, c.POINTER(Parts), c.c_void_p)
parts_destroy = bind("vrrig_parts_destroy", None, Parts)
parts_load = bind("vrrig_parts_load", c.c_int32, Context, c.c_char_p, c.POINTER(Parts), c.c_void_p)
parts_decode = bind("vrrig_parts_decode", c.c_int32, Context, c.c_void_p, c.c_uint64, c.POINTER(Parts), c.c_void_p)
parts_save = bind("vrrig_parts_save", c.c_int32, Parts, c.c_char_p, c.c_void_p)
parts_encode = bind("vrrig_parts_encode", c.c_int32, Parts, c.c_void_p, c.c_uint64, c.c_void_p, c.c_void_p)
parts_source_count = bind("vrrig_parts_source_count", c.c_uint32, Parts)
parts_source_name = bind("vrrig_parts_source_name", c.c_char_p, Parts, c.c_uint32)
parts_fit_create = bind(
    "vrrig_parts_fit_create",
    c.c_int32,
    Context,
    Parts,
    Mesh,
    c.c_void_p,
    c.POINTER(PartsFit),
    c.c_void_p,
)
parts_fit_destroy = bind("vrrig_parts_fit_destroy", None, PartsFit)
parts_fit_source = bind("vrrig_parts_fit_source", c.c_int32, PartsFit, c.c_uint32, c.c_uint32)
parts_fit_error = bind("vrrig_parts_fit_error", c.c_float, PartsFit, c.c_uint32, c.c_uint32)
ASSEMBLY_KEEP_NAMES: Final = 1


class AssemblyDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("sources", c.c_int32 * 5),
        ("flags", c.c_uint32),
        ("reserved", c.c_uint32),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


assembly_desc_init = bind("vrrig_assembly_desc_init", None, c.c_void_p, c.c_uint32)
parts_fit_assemble = bind("vrrig_parts_fit_assemble", c.c_int32, PartsFit, c.c_void_p, c.POINTER(Rig), c.c_void_p)

# roles.h
roles_assign = bind("vrrig_roles_assign", c.c_int32, c.c_void_p, c.c_void_p, c.c_uint32, c.c_void_p, c.c_void_p)


# silhouette.h
class Silhouette(Opaque):
    pass


class CurvePoint(c.Structure):
    _fields_ = [
        ("position", c.c_float * 3),
        ("radius", c.c_float),
        ("parent", c.c_int32),
        ("part", c.c_uint32),
    ]


class SilhouetteDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("resolution", c.c_uint32),
        ("min_limb_length", c.c_float),
        ("bone_tolerance", c.c_float),
        ("max_bone_length", c.c_float),
        ("reserved", c.c_uint32),
        ("joint_template", Skeleton),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


silhouette_desc_init = bind("vrrig_silhouette_desc_init", None, c.c_void_p, c.c_uint32)
silhouette_create = bind(
    "vrrig_silhouette_create",
    c.c_int32,
    Context,
    Mesh,
    c.c_void_p,
    c.POINTER(Silhouette),
    c.c_void_p,
)
silhouette_destroy = bind("vrrig_silhouette_destroy", None, Silhouette)
silhouette_point_count = bind("vrrig_silhouette_point_count", c.c_uint32, Silhouette)
silhouette_part_count = bind("vrrig_silhouette_part_count", c.c_uint32, Silhouette)
silhouette_get_points = bind("vrrig_silhouette_get_points", c.c_int32, Silhouette, c.c_void_p, c.c_uint32, c.c_void_p)
silhouette_get_labels = bind(
    "vrrig_silhouette_get_labels",
    c.c_int32,
    Silhouette,
    c.c_void_p,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
)
silhouette_skeleton = bind("vrrig_silhouette_skeleton", Skeleton, Silhouette)
silhouette_confidence = bind("vrrig_silhouette_confidence", c.c_float, Silhouette)
silhouette_joint_confidence = bind("vrrig_silhouette_joint_confidence", c.c_float, Silhouette, c.c_uint32)


# sketch.h
class Sketch(Opaque):
    pass


MAX_OUTLINE_POINTS: Final = 100000
MAX_SHAPES: Final = 1024
MAX_SHAPE_VERTICES: Final = 500000
MAX_SHAPE_JOINTS: Final = 1024
OUTLINE_CLOSED: Final = 1
OUTLINE_UNCROSSED: Final = 2
OUTLINE_THICKENED: Final = 4


class OutlineDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("point_count", c.c_uint32),
        ("points", c.c_void_p),
        ("name", c.c_char_p),
        ("point_stride", c.c_uint32),
        ("position", c.c_float * 3),
        ("rotation", c.c_float * 4),
        ("depth", c.c_float),
        ("smoothing", c.c_float),
        ("edge_length", c.c_float),
        ("bone_tolerance", c.c_float),
        ("max_bone_length", c.c_float),
        ("reserved", c.c_uint32),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


CUT_SMOOTH: Final = 0
CUT_SHARP: Final = 1


class CutDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("shape", c.c_uint32),
        ("style", c.c_uint32),
        ("point", c.c_float * 3),
        ("normal", c.c_float * 3),
        ("reserved", c.c_uint32),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


MERGE_SNAP: Final = 0
MERGE_SPLIT: Final = 1
MERGE_CONNECT: Final = 2


class MergeDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("kind", c.c_uint32),
        ("shape", c.c_uint32),
        ("joint", c.c_uint32),
        ("target", c.c_uint32),
        ("target_joint", c.c_uint32),
        ("along", c.c_float),
        ("blend", c.c_float),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


SKETCH_POSE_CONTINUE: Final = 1
outline_desc_init = bind("vrrig_outline_desc_init", None, c.c_void_p, c.c_uint32)
cut_desc_init = bind("vrrig_cut_desc_init", None, c.c_void_p, c.c_uint32)
merge_desc_init = bind("vrrig_merge_desc_init", None, c.c_void_p, c.c_uint32)
sketch_create = bind("vrrig_sketch_create", c.c_int32, Context, c.POINTER(Sketch), c.c_void_p)
sketch_destroy = bind("vrrig_sketch_destroy", None, Sketch)
sketch_draw = bind("vrrig_sketch_draw", c.c_int32, Sketch, c.c_void_p, c.c_void_p, c.c_void_p)
sketch_cut = bind("vrrig_sketch_cut", c.c_int32, Sketch, c.c_void_p, c.c_void_p)
sketch_merge = bind("vrrig_sketch_merge", c.c_int32, Sketch, c.c_void_p, c.c_void_p)
sketch_copy = bind("vrrig_sketch_copy", c.c_int32, Sketch, c.c_uint32, c.c_void_p, c.c_void_p)
sketch_remove = bind("vrrig_sketch_remove", c.c_int32, Sketch, c.c_uint32, c.c_void_p)
sketch_set_pose = bind(
    "vrrig_sketch_set_pose",
    c.c_int32,
    Sketch,
    c.c_uint32,
    c.c_void_p,
    c.c_uint32,
    c.c_uint32,
    c.c_void_p,
)
sketch_get_pose = bind("vrrig_sketch_get_pose", c.c_int32, Sketch, c.c_uint32, c.c_void_p, c.c_uint32, c.c_void_p)
sketch_undo = bind("vrrig_sketch_undo", c.c_uint32, Sketch)
sketch_redo = bind("vrrig_sketch_redo", c.c_uint32, Sketch)
sketch_undo_count = bind("vrrig_sketch_undo_count", c.c_uint32, Sketch)
sketch_redo_count = bind("vrrig_sketch_redo_count", c.c_uint32, Sketch)
sketch_shape_count = bind("vrrig_sketch_shape_count", c.c_uint32, Sketch)
sketch_nearest_joint = bind("vrrig_sketch_nearest_joint", c.c_int32, Sketch, c.c_uint32, c.c_void_p)
sketch_mesh = bind("vrrig_sketch_mesh", Mesh, Sketch, c.c_uint32)
sketch_posed_mesh = bind("vrrig_sketch_posed_mesh", Mesh, Sketch, c.c_uint32)
sketch_skeleton = bind("vrrig_sketch_skeleton", Skeleton, Sketch, c.c_uint32)
sketch_weights = bind("vrrig_sketch_weights", Weights, Sketch, c.c_uint32)
sketch_extract = bind(
    "vrrig_sketch_extract",
    c.c_int32,
    Sketch,
    c.POINTER(Mesh),
    c.POINTER(Skeleton),
    c.POINTER(Weights),
    c.c_void_p,
)

# skin.h
SKINNING_LINEAR: Final = 0
SKINNING_DUAL_QUAT: Final = 1


class Palette(Opaque):
    pass


palette_create = bind("vrrig_palette_create", c.c_int32, Context, Skeleton, c.c_uint32, c.POINTER(Palette), c.c_void_p)
palette_destroy = bind("vrrig_palette_destroy", None, Palette)
palette_set_pose = bind("vrrig_palette_set_pose", c.c_int32, Palette, c.c_void_p, c.c_uint32, c.c_void_p)
palette_get_matrices = bind("vrrig_palette_get_matrices", c.c_int32, Palette, c.c_void_p, c.c_uint32, c.c_void_p)


class SkinDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("vertex_count", c.c_uint32),
        ("first", c.c_uint32),
        ("end", c.c_uint32),
        ("positions", c.c_void_p),
        ("normals", c.c_void_p),
        ("tangents", c.c_void_p),
        ("out_positions", c.c_void_p),
        ("out_normals", c.c_void_p),
        ("out_tangents", c.c_void_p),
        ("position_stride", c.c_uint32),
        ("normal_stride", c.c_uint32),
        ("tangent_stride", c.c_uint32),
        ("out_position_stride", c.c_uint32),
        ("out_normal_stride", c.c_uint32),
        ("out_tangent_stride", c.c_uint32),
    ]


skin_desc_init = bind("vrrig_skin_desc_init", None, c.c_void_p, c.c_uint32)
skin = bind("vrrig_skin", c.c_int32, Palette, Weights, c.c_void_p, c.c_void_p)


class Skinner(Opaque):
    pass


skinner_create = bind("vrrig_skinner_create", c.c_int32, Context, Mesh, Weights, c.POINTER(Skinner), c.c_void_p)
skinner_destroy = bind("vrrig_skinner_destroy", None, Skinner)
skinner_vertex_count = bind("vrrig_skinner_vertex_count", c.c_uint32, Skinner)
skinner_get_remap = bind("vrrig_skinner_get_remap", c.c_int32, Skinner, c.c_void_p, c.c_uint32, c.c_void_p)
skinner_apply = bind("vrrig_skinner_apply", c.c_int32, Skinner, Palette, c.c_void_p, c.c_void_p)


# solver.h
class Solver(Opaque):
    pass


ESTIMATOR_LEARNED: Final = 0
ESTIMATOR_PROCEDURAL: Final = 1
SOLVER_IK_PASSES: Final = 0
SOLVER_IK_FABRIK: Final = 1
GRIP_AUTO: Final = 0
GRIP_HAND: Final = 1
GRIP_TOUCH: Final = 2
GRIP_INDEX: Final = 3
GRIP_PICO: Final = 4
GRIP_WAND: Final = 5
GRIP_RAW_TOUCH: Final = 6
GRIP_CUSTOM: Final = 7


class SolverDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("estimator", c.c_uint32),
        ("hips_priority", c.c_float),
        ("shoulder_motion", c.c_float),
        ("view_offset", c.c_float * 3),
        ("grip_offset", c.c_float * 3),
        ("grip_rotation", c.c_float * 4),
        ("network", Network),
        ("ik", c.c_uint32),
        ("grip", c.c_uint32),
        ("arm_stretch", c.c_float),
        ("self_contact", c.c_uint32),
        ("own_size", c.c_uint32),
        ("reserved", c.c_uint32),
    ]


solver_desc_init = bind("vrrig_solver_desc_init", None, c.c_void_p, c.c_uint32)
solver_create = bind("vrrig_solver_create", c.c_int32, Context, Skeleton, c.c_void_p, c.POINTER(Solver), c.c_void_p)
solver_destroy = bind("vrrig_solver_destroy", None, Solver)
solver_reset = bind("vrrig_solver_reset", None, Solver)
solver_take_over = bind("vrrig_solver_take_over", c.c_int32, Solver, Solver, c.c_void_p)
MAX_SOLVER_CAPSULES: Final = 32
solver_set_capsules = bind("vrrig_solver_set_capsules", c.c_int32, Solver, c.c_void_p, c.c_uint32, c.c_void_p)
solver_set_floor = bind("vrrig_solver_set_floor", c.c_int32, Solver, c.c_float, c.c_void_p)
CALIBRATE_T_POSE: Final = 0
CALIBRATE_HEIGHT: Final = 1
CALIBRATE_SEATED: Final = 2


class CalibrationDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("method", c.c_uint32),
        ("trackers", c.c_void_p),
        ("eye_height", c.c_float),
        ("reserved", c.c_uint32),
    ]


calibration_desc_init = bind("vrrig_calibration_desc_init", None, c.c_void_p, c.c_uint32)
solver_calibrate = bind("vrrig_solver_calibrate", c.c_int32, Solver, c.c_void_p, c.c_void_p)
solver_encode_calibration = bind(
    "vrrig_solver_encode_calibration",
    c.c_int32,
    Solver,
    c.c_void_p,
    c.c_uint64,
    c.c_void_p,
    c.c_void_p,
)
solver_decode_calibration = bind(
    "vrrig_solver_decode_calibration",
    c.c_int32,
    Solver,
    c.c_void_p,
    c.c_uint64,
    c.c_void_p,
)
REGION_TRUNK: Final = 0
REGION_HEAD: Final = 1
REGION_LEFT_ARM: Final = 2
REGION_RIGHT_ARM: Final = 3
REGION_LEFT_LEG: Final = 4
REGION_RIGHT_LEG: Final = 5
REGION_COUNT: Final = 6
SUPPORT_UNKNOWN: Final = 0
SUPPORT_GROUND: Final = 1
SUPPORT_AIR: Final = 2
SUPPORT_CLIMB: Final = 3
SUPPORT_SEAT: Final = 4


class Locomotion(c.Structure):
    _fields_ = [
        ("support", c.c_uint32),
        ("velocity", c.c_float * 3),
        ("turn", c.c_float),
    ]


PROBE_COUNT: Final = 4


class Probe(c.Structure):
    _fields_ = [
        ("origin", c.c_float * 3),
        ("direction", c.c_float * 3),
        ("length", c.c_float),
    ]


class Hit(c.Structure):
    _fields_ = [
        ("point", c.c_float * 3),
        ("normal", c.c_float * 3),
    ]


class Pin(c.Structure):
    _fields_ = [
        ("position", c.c_float * 3),
        ("rotation", c.c_float * 4),
        ("weight", c.c_float),
    ]


class Ground(c.Structure):
    _fields_ = [
        ("height", c.c_float),
        ("normal", c.c_float * 3),
    ]


class FrameDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("delta_time", c.c_float),
        ("trackers", c.c_void_p),
        ("animation", c.c_void_p),
        ("stage", Transform),
        ("ground", Ground * 2),
        ("weights", c.c_float * 6),
        ("bare_hands", c.c_uint32 * 2),
        ("locomotion", Locomotion),
        ("hits", Hit * 4),
        ("hand_pins", Pin * 2),
        ("foot_pins", Pin * 2),
        ("reserved", c.c_uint32),
    ]


frame_desc_init = bind("vrrig_frame_desc_init", None, c.c_void_p, c.c_uint32)
solver_step = bind("vrrig_solver_step", c.c_int32, Solver, c.c_void_p, c.c_void_p, c.c_uint32, c.c_void_p)
solver_step_many = bind(
    "vrrig_solver_step_many",
    c.c_int32,
    Context,
    c.POINTER(Solver),
    c.c_void_p,
    c.c_void_p,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
)


class TrackDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("reserved", c.c_uint32),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


track_desc_init = bind("vrrig_track_desc_init", None, c.c_void_p, c.c_uint32)
solver_track = bind("vrrig_solver_track", c.c_int32, Solver, Recording, c.c_void_p, c.POINTER(Clip), c.c_void_p)
POSTURE_STANDING: Final = 0
POSTURE_BENDING: Final = 1
POSTURE_SQUATTING: Final = 2
POSTURE_SITTING: Final = 3
POSTURE_LYING: Final = 4
FOOT_PLANTED: Final = 1
FOOT_LANDED: Final = 2
FOOT_LIFTED: Final = 4


class Foot(c.Structure):
    _fields_ = [
        ("position", c.c_float * 3),
        ("flags", c.c_uint32),
    ]


class SolverStatus(c.Structure):
    _fields_ = [
        ("root", Transform),
        ("scale", c.c_float),
        ("eye_height", c.c_float),
        ("posture", c.c_uint32),
        ("centre_of_mass", c.c_float * 3),
        ("balance", c.c_float),
        ("feet", Foot * 2),
        ("floor", c.c_float),
        ("grip_tilt", c.c_float),
        ("locomotion", Locomotion),
        ("probes", Probe * 4),
        ("world_scale", c.c_float),
        ("origin", Transform),
        ("camera", Transform),
        ("teleports", c.c_uint32),
    ]


solver_get_status = bind("vrrig_solver_get_status", c.c_int32, Solver, c.c_void_p, c.c_uint32, c.c_void_p)
GUIDE_ESTIMATE: Final = 0
GUIDE_GOALS: Final = 1
solver_get_guide = bind("vrrig_solver_get_guide", c.c_int32, Solver, c.c_uint32, c.c_void_p, c.c_uint32, c.c_void_p)


# transfer.h
class TransferDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("max_influences", c.c_uint32),
        ("max_distance", c.c_float),
        ("max_angle", c.c_float),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


transfer_desc_init = bind("vrrig_transfer_desc_init", None, c.c_void_p, c.c_uint32)
weights_transfer = bind(
    "vrrig_weights_transfer",
    c.c_int32,
    Context,
    Mesh,
    Weights,
    Mesh,
    c.c_void_p,
    c.POINTER(Weights),
    c.c_void_p,
    c.c_void_p,
)

# twist.h
MAX_TWIST_JOINTS: Final = 8


class TwistDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("forearm_joints", c.c_uint32),
        ("upper_arm_joints", c.c_uint32),
        ("max_influences", c.c_uint32),
    ]


twist_desc_init = bind("vrrig_twist_desc_init", None, c.c_void_p, c.c_uint32)
twist_add = bind(
    "vrrig_twist_add",
    c.c_int32,
    Context,
    Mesh,
    Skeleton,
    Weights,
    c.c_void_p,
    c.POINTER(Skeleton),
    c.POINTER(Weights),
    c.c_void_p,
)


class Twister(Opaque):
    pass


twister_create = bind("vrrig_twister_create", c.c_int32, Context, Skeleton, c.POINTER(Twister), c.c_void_p)
twister_destroy = bind("vrrig_twister_destroy", None, Twister)
twister_joint_count = bind("vrrig_twister_joint_count", c.c_uint32, Twister)
twister_joint = bind("vrrig_twister_joint", c.c_int32, Twister, c.c_uint32)
twister_apply = bind("vrrig_twister_apply", c.c_int32, Twister, c.c_void_p, c.c_uint32, c.c_void_p)
twister_reset = bind("vrrig_twister_reset", None, Twister)

# wardrobe.h
GARB_BODY: Final = 0
GARB_HAIR: Final = 1
GARB_HEADGEAR: Final = 2
GARB_SKIRT: Final = 3
GARB_CAPE: Final = 4
GARB_TAIL: Final = 5
GARB_WING: Final = 6
GARB_PROP: Final = 7
GARB_PEDESTAL: Final = 8
GARB_EAR: Final = 9
GARB_COUNT: Final = 10
mesh_find_garbs = bind(
    "vrrig_mesh_find_garbs",
    c.c_int32,
    Context,
    Mesh,
    Skeleton,
    Network,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
)
BODY_CAPSULE_COUNT: Final = 12
capsules_fit = bind(
    "vrrig_capsules_fit",
    c.c_int32,
    Context,
    Mesh,
    Skeleton,
    Weights,
    c.c_void_p,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
)
secondary_add = bind(
    "vrrig_secondary_add",
    c.c_int32,
    Context,
    Mesh,
    Skeleton,
    Weights,
    c.c_void_p,
    c.POINTER(Skeleton),
    c.POINTER(Weights),
    c.POINTER(Springs),
    c.c_void_p,
)

# workflow.h
PREPARE_T_POSE: Final = 1
PREPARE_SET_AXES: Final = 2
PREPARE_KEEP_AXES: Final = 4
PREPARE_SET_NAMES: Final = 8
PREPARE_SECONDARY: Final = 16
PREPARE_NO_SECONDARY: Final = 32


class PrepareDesc(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("flags", c.c_uint32),
        ("names", c.c_uint32),
        ("axes", c.c_uint32),
        ("height", c.c_float),
        ("reserved", c.c_uint32),
        ("progress", ProgressFn),
        ("progress_user", c.c_void_p),
    ]


prepare_desc_init = bind("vrrig_prepare_desc_init", None, c.c_void_p, c.c_uint32)
model_rig = bind("vrrig_model_rig", c.c_int32, Model, c.c_void_p, c.c_void_p, c.POINTER(Rig), c.c_void_p)


class RigErrors(c.Structure):
    _fields_ = [
        ("limbs", c.c_float),
        ("worst", c.c_float),
        ("good", c.c_uint32),
        ("fingers", c.c_float),
        ("posed", c.c_float),
    ]


model_evaluate_rig = bind(
    "vrrig_model_evaluate_rig",
    c.c_int32,
    Model,
    c.c_void_p,
    c.c_void_p,
    c.c_uint32,
    c.POINTER(Rig),
    c.c_void_p,
)
model_prepare = bind("vrrig_model_prepare", c.c_int32, Model, c.c_void_p, c.c_void_p)
model_make_template = bind("vrrig_model_make_template", c.c_int32, Model, c.POINTER(Skeleton), c.c_void_p)
model_apply_editor = bind("vrrig_model_apply_editor", c.c_int32, Model, Editor, Weights, c.c_void_p)
model_track = bind("vrrig_model_track", c.c_int32, Model, Solver, Recording, c.c_void_p, c.c_char_p, c.c_void_p)
model_bake_springs = bind("vrrig_model_bake_springs", c.c_int32, Model, c.c_uint32, c.c_void_p)
model_fit_player = bind("vrrig_model_fit_player", c.c_int32, Model, c.c_float, c.c_void_p)
solver_evaluate = bind(
    "vrrig_solver_evaluate",
    c.c_int32,
    Solver,
    Clip,
    c.c_void_p,
    c.c_void_p,
    c.c_uint32,
    c.POINTER(Clip),
    c.c_void_p,
)
model_reshape = bind(
    "vrrig_model_reshape",
    c.c_int32,
    Model,
    BodyFit,
    c.c_void_p,
    c.c_void_p,
    c.c_uint32,
    c.c_void_p,
    c.c_void_p,
)
body_create_from_models = bind(
    "vrrig_body_create_from_models",
    c.c_int32,
    Context,
    c.POINTER(Model),
    c.c_uint32,
    c.c_void_p,
    c.POINTER(Body),
    c.c_void_p,
)
