"""Motion between humanoids: retargeting, simulated trackers and error figures."""

import ctypes
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import NamedTuple

from . import _raw as raw
from ._arrays import Records
from ._calls import call, describe, fill, make
from .clip import Clip
from .context import current_context
from .progress import Progress, watch
from .recording import THREE_TRACKERS, Recording, Role, role_bits
from .skeleton import Skeleton


def retarget(
    source: Skeleton,
    clip: Clip,
    target: Skeleton,
    *,
    pin_feet: bool = True,
    find_floor: bool = True,
    in_place: bool = False,
    progress: Progress | None = None,
) -> Clip:
    """Makes a clip for `target` of one for `source`, frame for frame. Travel scales with the length of the legs."""
    desc = describe(
        raw.RetargetDesc, raw.retarget_desc_init, pin_feet=pin_feet, find_floor=find_floor, in_place=in_place
    )
    with watch(progress) as callback:
        return make(Clip, raw.clip_retarget, current_context(), source, clip, target, fill(desc, progress=callback))


class Simulation(NamedTuple):
    recording: Recording
    calibration: Records  # One frame of the same trackers, in a T-pose.


def simulate(
    skeleton: Skeleton,
    clip: Clip,
    roles: Iterable[Role | str] = THREE_TRACKERS,
    *,
    frame_rate: float | None = None,
    eye_height: float | None = None,
    noise: float | None = None,
    seed: int | None = None,
    find_floor: bool = True,
    progress: Progress | None = None,
) -> Simulation:
    """Straps trackers to a humanoid and records them. `noise` multiplies a shake of 1 mm and 0.2 degrees."""
    desc = describe(
        raw.SimulateDesc,
        raw.simulate_desc_init,
        roles=role_bits(roles),
        frame_rate=frame_rate,
        eye_height=eye_height,
        noise=noise,
        seed=seed,
        find_floor=find_floor,
    )
    recording, calibration = Recording._empty(), Recording._empty()
    with watch(progress) as callback:
        fill(desc, progress=callback)
        call(raw.clip_simulate, current_context(), skeleton, clip, desc, recording, calibration)
    return Simulation(recording, calibration[0])


@dataclass(frozen=True)
class MotionErrors:
    """Means over the frames and the body's bones, in metres, radians and seconds."""

    joints: float
    upper: float  # Above the hips.
    lower: float
    elbows: float
    hands: float
    rotation: float
    aim: float  # The rotation of the head and hands alone.
    velocity: float
    jitter: float  # Jerk over that of the true motion; 1 is lifelike.
    pops: float  # Frames a minute in which a joint jumps by 5 cm.
    slide: float  # A foot's speed over the ground while the true one is planted.


def compare(skeleton: Skeleton, truth: Clip, clip: Clip) -> MotionErrors:
    """How far a clip is from the true one, at the clip's times. Nothing is aligned first."""
    errors = raw.MotionErrors()
    call(raw.clip_compare, current_context(), skeleton, truth, clip, errors, ctypes.sizeof(errors))
    return read_errors(errors)


def read_errors(errors: raw.MotionErrors) -> MotionErrors:
    return MotionErrors(*(getattr(errors, field.name) for field in fields(MotionErrors)))
