"""Rigs 3D characters, and drives them from VR trackers.

    model = vrrig.load("hero.obj")
    model.rig()
    model.save("hero.glb")

Space is glTF's: metres, right-handed, +Y up, and a character faces +Z. Angles are radians, and quaternions x y z w.
An option that is None takes the library's default.
"""

from . import _raw, axes, bvh
from .binding import BoundWeights, Geodesics, Piece, Transfer, bind, transfer
from .body import Body, BodyFit, Reshaped, Reshaper
from .clip import Clip
from .context import Context, current_context
from .editor import Editor
from .errors import (
    ArgumentError,
    DataError,
    DoubtfulRigWarning,
    Error,
    FileError,
    LimitError,
    OutOfMemoryError,
    UnsuitableError,
    UnsupportedError,
)
from .hands import Hands, find_grip
from .ik import IK, Goal, Limit, Solution, solve_limb
from .lod import Lod, reduce_joints
from .mannequin import Mannequin, MannequinMaterial, Performance
from .mesh import Mesh
from .model import LoadOptions, Model, Stature, check_output, decode_text, load, optional_readers, save_bytes
from .motion import MotionErrors, Simulation, compare, retarget, simulate
from .network import Network
from .packets import Packer, Remote, RemoteStatus
from .parts import Parts, PartsFit
from .poses import TRANSFORM, transforms
from .posing import Cursor, CursorState, PoseHandle, Poser
from .progress import Progress
from .recording import SIX_TRACKERS, THREE_TRACKERS, TRACKER, Frame, Recording, Role, Tracked, assign_roles, trackers
from .rigging import Rig, RigErrors, fit_penalty_weights, suggest_template
from .silhouette import Silhouette
from .skeleton import BONES, Joint, Skeleton
from .sketch import Shape, Sketch
from .skinning import Palette, Skinner, Vertices, skin
from .solver import Foot, FrameOptions, Ground, Solver, Status, step_many
from .springs import CAPSULE, SPRING, Springs, Swinger
from .timeline import Timeline
from .twist import Twister, add_twist_joints
from .view import Gaze, GazeRange, first_person, select_triangles
from .wardrobe import Garb, add_secondary_joints, find_garbs, fit_capsules
from .weights import Weights
from .world import Hit, Locomotion, Pin, Probe

_version = _raw.version()
__version__: str = f"{_version // 10000}.{_version // 100 % 100}.{_version % 100}"
"""That of the library that was loaded."""

__all__ = [
    "ArgumentError",
    "BONES",
    "Body",
    "BodyFit",
    "BoundWeights",
    "CAPSULE",
    "Clip",
    "Context",
    "Cursor",
    "CursorState",
    "DataError",
    "DoubtfulRigWarning",
    "Editor",
    "Error",
    "FileError",
    "Foot",
    "Frame",
    "FrameOptions",
    "Garb",
    "Gaze",
    "GazeRange",
    "Geodesics",
    "Goal",
    "Ground",
    "Hands",
    "IK",
    "Joint",
    "Limit",
    "LimitError",
    "LoadOptions",
    "Lod",
    "Hit",
    "Locomotion",
    "Pin",
    "Probe",
    "Packer",
    "Remote",
    "RemoteStatus",
    "reduce_joints",
    "Mannequin",
    "MannequinMaterial",
    "Mesh",
    "Model",
    "MotionErrors",
    "Network",
    "OutOfMemoryError",
    "Palette",
    "Parts",
    "PartsFit",
    "Performance",
    "Piece",
    "PoseHandle",
    "Poser",
    "Progress",
    "Recording",
    "Reshaped",
    "Reshaper",
    "Rig",
    "RigErrors",
    "Role",
    "SIX_TRACKERS",
    "SPRING",
    "Shape",
    "Silhouette",
    "Simulation",
    "Skeleton",
    "Sketch",
    "Skinner",
    "Solution",
    "Solver",
    "Springs",
    "Status",
    "Swinger",
    "THREE_TRACKERS",
    "TRACKER",
    "TRANSFORM",
    "Timeline",
    "Tracked",
    "Transfer",
    "Twister",
    "UnsuitableError",
    "UnsupportedError",
    "Vertices",
    "Weights",
    "add_secondary_joints",
    "add_twist_joints",
    "assign_roles",
    "axes",
    "bind",
    "bvh",
    "compare",
    "current_context",
    "find_garbs",
    "find_grip",
    "first_person",
    "fit_capsules",
    "fit_penalty_weights",
    "load",
    "retarget",
    "save_bytes",
    "Stature",
    "check_output",
    "decode_text",
    "optional_readers",
    "select_triangles",
    "simulate",
    "skin",
    "solve_limb",
    "step_many",
    "suggest_template",
    "trackers",
    "transfer",
    "transforms",
]
