"""The body solver: poses a humanoid rig each frame from any subset of the tracker roles."""

import contextlib
import ctypes
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _raw as raw
from ._arrays import Floats, Records, array, output
from ._calls import Bytes, Choices, call, describe, encode, fill, make, span
from ._handle import Mutable, locked
from .clip import Clip
from .context import current_context
from .motion import MotionErrors, read_errors
from .network import Network
from .poses import TRANSFORM, as_transforms
from .progress import Progress, watch
from .recording import THREE_TRACKERS, TRACKER, Frame, Recording, Role, as_frames, role_bits
from .skeleton import Skeleton
from .springs import CAPSULE
from .world import Hit, Locomotion, Pin, Probe, read_locomotion, read_probe, write_hit, write_locomotion, write_pin

Estimator: TypeAlias = Literal["learned", "procedural"]
SolverIk: TypeAlias = Literal["passes", "fabrik"]
Grip: TypeAlias = Literal["auto", "hand", "touch", "index", "pico", "wand", "raw_touch", "custom"]
Region: TypeAlias = Literal["trunk", "head", "left_arm", "right_arm", "left_leg", "right_leg"]
Guide: TypeAlias = Literal["estimate", "goals"]
Posture: TypeAlias = Literal["standing", "bending", "squatting", "sitting", "lying"]

GUIDES = Choices(Guide, "GUIDE_{}")
ESTIMATORS = Choices(Estimator, "ESTIMATOR_{}")
SOLVER_IKS = Choices(SolverIk, "SOLVER_IK_{}")
GRIPS = Choices(Grip, "GRIP_{}")
REGIONS = Choices(Region, "REGION_{}")
POSTURES = Choices(Posture, "POSTURE_{}")


class Ground(NamedTuple):
    """The virtual ground under one foot."""

    height: float = 0  # Over the stage's floor, in the stage's units.
    normal: ArrayLike | None = None  # In world space; by default, level.


class FrameOptions(TypedDict, total=False):
    """What a frame may give the solver besides its trackers."""

    animation: ArrayLike  # The game's own pose, which joints that the solver does not drive keep.
    weights: Mapping[Region, float]  # From 0, the animation, to 1, the solver.
    stage: ArrayLike  # The transform of the floor that the player stands on, in world space.
    ground: tuple[Ground, Ground]  # Left and right.
    bare_hands: tuple[bool, bool]  # Which are tracked bare hands now, and hold no controller.
    locomotion: Locomotion  # How the game moves the stage; by default the solver guesses.
    hits: Sequence[Hit | None]  # The ground at each of the last status's probes.
    hand_pins: tuple[Pin | None, Pin | None]  # Left and right, like the next.
    foot_pins: tuple[Pin | None, Pin | None]


@dataclass(frozen=True)
class Foot:
    position: Floats  # The sole under the ankle, in world space.
    planted: bool
    landed: bool  # In the last frame.
    lifted: bool


def _no_transform() -> Records:
    return np.zeros((), TRANSFORM)


@dataclass(frozen=True)
class Status:
    """What the solver made of the last frame."""

    root: Records  # Where to place the avatar's model space.
    scale: float  # Fits the avatar's eye height to the player's.
    eye_height: float
    posture: Posture
    centre_of_mass: Floats
    balance: float  # Metres by which that point lies inside the feet's support.
    feet: tuple[Foot, Foot]  # Left and right.
    floor: float = 0  # The height at which the real floor seems to lie: what `set_floor` should be given.
    grip_tilt: float = 0  # By which the controllers' handles are taken to lean towards the fingertips.
    locomotion: Locomotion = field(default_factory=Locomotion)  # As it was given or guessed.
    probes: tuple[Probe, ...] = ()  # Rays to cast for the next frame's hits.
    world_scale: float = 1  # World units in one of the player's metres.
    origin: Records = field(default_factory=_no_transform)  # Devices that hang from it meet the avatar.
    camera: Records = field(default_factory=_no_transform)  # The headset as it hangs from there, in world space.
    teleports: int = 0  # Counts the jumps, snap turns and cuts so far, for `Packer.encode`.


def _foot(foot: raw.Foot) -> Foot:
    bits = raw.FOOT_PLANTED, raw.FOOT_LANDED, raw.FOOT_LIFTED
    return Foot(np.array(foot.position), *(bool(foot.flags & bit) for bit in bits))


class Solver(Mutable):
    """Drives one avatar. Until it is calibrated, it keeps a running estimate of the player's eye height."""

    _kind, _destroy = raw.Solver, raw.solver_destroy

    def __init__(
        self,
        skeleton: Skeleton,
        estimator: Estimator = "learned",
        *,
        hips_priority: float | None = None,
        shoulder_motion: float | None = None,
        view_offset: ArrayLike | None = None,
        grip_offset: ArrayLike | None = None,
        grip_rotation: ArrayLike | None = None,
        network: Network | None = None,
        ik: SolverIk = "passes",
        grip: Grip = "auto",
        arm_stretch: float | None = None,
        self_contact: bool = True,
        own_size: bool = False,
    ) -> None:
        """The skeleton is any humanoid. The estimator proposes the parts of the body that have no tracker."""
        desc = describe(
            raw.SolverDesc,
            raw.solver_desc_init,
            estimator=ESTIMATORS[estimator],
            hips_priority=hips_priority,
            shoulder_motion=shoulder_motion,
            view_offset=view_offset,
            grip_offset=grip_offset,
            grip_rotation=grip_rotation,
            network=network,
            ik=SOLVER_IKS[ik],
            grip=GRIPS[grip],
            arm_stretch=arm_stretch,
            self_contact=self_contact,
            own_size=own_size,
        )
        call(raw.solver_create, current_context(), skeleton, desc, self)
        self._skeleton = skeleton

    @locked
    def reset(self) -> None:
        """Forgets all motion, as after a cut. The calibration stays."""
        raw.solver_reset(self._pointer)

    def take_over(self, other: "Solver") -> None:
        """Goes on where another solver is, so that a player can change avatars in mid-stride."""
        with _all_locked({self, other}):
            call(raw.solver_take_over, self, other)

    @locked
    def set_capsules(self, capsules: ArrayLike) -> None:
        """Gives the avatar a body that its hands and elbows stay out of, such as that of `fit_capsules`."""
        given = array("capsules", capsules, CAPSULE, (None,))
        call(raw.solver_set_capsules, self, given, len(given))

    @locked
    def set_floor(self, height: float) -> None:
        """Says that the real floor lies so many metres over the stage's."""
        call(raw.solver_set_floor, self, height)

    @locked
    def calibrate(
        self, trackers: Frame | None = None, *, eye_height: float | None = None, seated: bool = False
    ) -> None:
        """Measures the player and the straps from a frame with the arms out and the palms down, or takes a height.

        With neither, it goes back to the running estimate. UnsuitableError has a message for the player.
        """
        standing = raw.CALIBRATE_HEIGHT if trackers is None else raw.CALIBRATE_T_POSE
        desc = describe(
            raw.CalibrationDesc,
            raw.calibration_desc_init,
            method=raw.CALIBRATE_SEATED if seated else standing,
            trackers=None if trackers is None else as_frames("trackers", trackers),
            eye_height=eye_height,
        )
        call(raw.solver_calibrate, self, desc)

    @property
    def calibration(self) -> bytes:
        """Describes the player, so it can be stored and assigned to a solver of any avatar, in any later version."""
        with self._lock:
            return encode(raw.solver_encode_calibration, self)

    @calibration.setter
    def calibration(self, data: Bytes) -> None:
        with self._lock:
            call(raw.solver_decode_calibration, self, *span(data))

    def _frame(
        self,
        trackers: Frame,
        delta_time: float,
        *,
        animation: ArrayLike | None = None,
        weights: Mapping[Region, float] | None = None,
        stage: ArrayLike | None = None,
        ground: tuple[Ground, Ground] | None = None,
        bare_hands: tuple[bool, bool] | None = None,
        locomotion: Locomotion | None = None,
        hits: Sequence[Hit | None] | None = None,
        hand_pins: tuple[Pin | None, Pin | None] | None = None,
        foot_pins: tuple[Pin | None, Pin | None] | None = None,
    ) -> raw.FrameDesc:
        frame = describe(
            raw.FrameDesc, raw.frame_desc_init, delta_time=delta_time, trackers=as_frames("trackers", trackers)
        )
        if bare_hands is not None:
            fill(frame, bare_hands=bare_hands)
        if locomotion is not None:
            fill(frame, locomotion=write_locomotion(locomotion))
        if hits:
            fill(frame, hits=list(map(write_hit, hits)))
        if hand_pins is not None:
            fill(frame, hand_pins=list(map(write_pin, hand_pins)))
        if foot_pins is not None:
            fill(frame, foot_pins=list(map(write_pin, foot_pins)))
        if animation is not None:
            fill(frame, animation=self._skeleton._pose(animation, "animation"))
        if stage is not None:
            fill(frame, stage=raw.Transform.from_buffer_copy(as_transforms("stage", stage, ()).tobytes()))
        if ground is not None:
            fill(frame, ground=[fill(raw.Ground(), height=height, normal=normal) for height, normal in ground])
        for region, weight in (weights or {}).items():
            frame.weights[REGIONS[region]] = weight
        return frame

    @locked
    def step(
        self, trackers: Frame, delta_time: float, *, out: Records | None = None, **options: Unpack[FrameOptions]
    ) -> Records:
        """Solves one frame, `delta_time` seconds after the last, and gives the pose: `out`, if that is given."""
        pose = output("out", out, TRANSFORM, (len(self._skeleton),))
        call(raw.solver_step, self, self._frame(trackers, delta_time, **options), pose, len(pose))
        return pose

    @locked
    def track(self, recording: Recording, *, progress: Progress | None = None) -> Clip:
        """Resets the solver and solves a whole recording. Play the clip at `status.scale`."""
        with watch(progress) as callback:
            desc = describe(raw.TrackDesc, raw.track_desc_init, progress=callback)
            return make(Clip, raw.solver_track, self, recording, desc)

    @locked
    def evaluate(
        self,
        truth: Clip,
        roles: Iterable[Role | str] = THREE_TRACKERS,
        *,
        frame_rate: float | None = None,
        noise: float | None = None,
        progress: Progress | None = None,
    ) -> tuple[MotionErrors, Clip]:
        """Straps trackers to a clip of the solver's skeleton, calibrates by them, solves, and compares."""
        errors, solved = raw.MotionErrors(), Clip._empty()
        desc = describe(
            raw.SimulateDesc, raw.simulate_desc_init, roles=role_bits(roles), frame_rate=frame_rate, noise=noise
        )
        with watch(progress) as callback:
            call(raw.solver_evaluate, self, truth, fill(desc, progress=callback), errors, ctypes.sizeof(errors), solved)
        return read_errors(errors), solved

    @locked
    def guide(self, which: Guide) -> Records:
        """A stage of the last frame, as a point for each role: what was proposed, or what the pose tried to meet."""
        points = np.empty(raw.ROLE_COUNT, TRACKER)
        call(raw.solver_get_guide, self, GUIDES[which], points, len(points))
        return points

    @property
    @locked
    def status(self) -> Status:
        status = raw.SolverStatus()
        call(raw.solver_get_status, self, status, ctypes.sizeof(status))
        return Status(
            root=np.frombuffer(status.root, TRANSFORM).reshape(()),
            scale=status.scale,
            eye_height=status.eye_height,
            posture=POSTURES.name(status.posture),
            centre_of_mass=np.array(status.centre_of_mass),
            balance=status.balance,
            feet=(_foot(status.feet[0]), _foot(status.feet[1])),
            floor=status.floor,
            grip_tilt=status.grip_tilt,
            locomotion=read_locomotion(status.locomotion),
            probes=tuple(map(read_probe, status.probes)),
            world_scale=status.world_scale,
            teleports=status.teleports,
            origin=np.frombuffer(status.origin, TRANSFORM).reshape(()),
            camera=np.frombuffer(status.camera, TRANSFORM).reshape(()),
        )


@contextlib.contextmanager
def _all_locked(solvers: Iterable[Solver]) -> Iterator[None]:
    with contextlib.ExitStack() as locks:
        for solver in sorted(solvers, key=id):  # Always in one order, so that two threads cannot wait for each other.
            locks.enter_context(solver._lock)
        yield


def step_many(
    solvers: Sequence[Solver],
    trackers: Sequence[Frame],
    delta_time: float,
    options: Sequence[FrameOptions] | None = None,
) -> list[Records]:
    """Steps different solvers, each with its own trackers and options, on the context's threads. Gives their poses."""
    count = len(solvers)
    entries = zip(solvers, trackers, [FrameOptions()] * count if options is None else options, strict=True)
    frames = [solver._frame(frame, delta_time, **extra) for solver, frame, extra in entries]
    poses = [np.empty(len(solver._skeleton), TRANSFORM) for solver in solvers]
    with _all_locked(solvers):
        call(
            raw.solver_step_many,
            current_context(),
            (raw.Solver * count)(*(solver._pointer.value for solver in solvers)),
            np.array([ctypes.addressof(frame) for frame in frames], np.uintp),
            np.array([pose.ctypes.data for pose in poses], np.uintp),
            np.array([len(pose) for pose in poses], np.uint32),
            count,
        )
    return poses
