"""What VR hardware reports: one frame of trackers, and a series of such frames."""

import enum
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Self, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _raw as raw
from ._arrays import Records, Shape, array, fetch, frozen
from ._calls import Bytes, Path, call, describe, encode, make, path_bytes, span, text
from ._handle import Data
from .context import current_context
from .poses import broadcast
from .skeleton import BONES

TRACKER: np.dtype[Any] = np.dtype(raw.Tracker)
"""The fields `position`, `rotation` and `flags`, which are bits of Tracked. All zeros is an absent tracker."""

_ROLE_NAMES = [text(raw.role_name(role)) for role in range(raw.ROLE_COUNT)]


class Tracked(enum.IntFlag):
    """The values are those of OpenXR's valid bits."""

    ROTATION = raw.TRACKED_ROTATION
    POSITION = raw.TRACKED_POSITION
    BOTH = raw.TRACKED_BOTH


class Role(enum.IntEnum):
    """Where a tracker is worn, and so its index in a frame."""

    HEAD = raw.ROLE_HEAD
    LEFT_HAND = raw.ROLE_LEFT_HAND
    RIGHT_HAND = raw.ROLE_RIGHT_HAND
    HIPS = raw.ROLE_HIPS
    LEFT_FOOT = raw.ROLE_LEFT_FOOT
    RIGHT_FOOT = raw.ROLE_RIGHT_FOOT
    CHEST = raw.ROLE_CHEST
    LEFT_UPPER_ARM = raw.ROLE_LEFT_UPPER_ARM
    RIGHT_UPPER_ARM = raw.ROLE_RIGHT_UPPER_ARM
    LEFT_UPPER_LEG = raw.ROLE_LEFT_UPPER_LEG
    RIGHT_UPPER_LEG = raw.ROLE_RIGHT_UPPER_LEG
    LEFT_LOWER_ARM = raw.ROLE_LEFT_LOWER_ARM
    RIGHT_LOWER_ARM = raw.ROLE_RIGHT_LOWER_ARM
    LEFT_LOWER_LEG = raw.ROLE_LEFT_LOWER_LEG
    RIGHT_LOWER_LEG = raw.ROLE_RIGHT_LOWER_LEG

    @classmethod
    def of(cls, role: int | str) -> Self:
        """Finds one by its number, or by its name in files, such as "leftHand"."""
        if isinstance(role, str) and role not in _ROLE_NAMES:
            raise ValueError(f"{role!r} is none of {', '.join(_ROLE_NAMES)}")
        return cls(_ROLE_NAMES.index(role) if isinstance(role, str) else role)

    @property
    def bone(self) -> str:
        """The humanoid bone that it is worn on."""
        return BONES[int(raw.role_bone(self))]


THREE_TRACKERS = tuple(role for role in Role if raw.THREE_TRACKERS >> role & 1)
SIX_TRACKERS = tuple(role for role in Role if raw.SIX_TRACKERS >> role & 1)


def role_bits(roles: Iterable[Role | str]) -> int:
    return sum({1 << Role.of(role) for role in roles})


Frame: TypeAlias = ArrayLike | Mapping[Any, tuple[ArrayLike, ArrayLike]]
"""A TRACKER for each Role, or a (position, rotation) for each role that is worn, keyed by the Role or its name."""


def trackers(position: ArrayLike = (np.nan,) * 3, rotation: ArrayLike = (np.nan,) * 4) -> Records:
    """An array of TRACKER from its parts, which broadcast. A part that is left out or is NaN is not tracked."""
    result = broadcast(TRACKER, position=position, rotation=rotation)
    for name, bit in ("position", raw.TRACKED_POSITION), ("rotation", raw.TRACKED_ROTATION):
        tracked = np.isfinite(result[name]).all(axis=-1)
        result[name] = np.where(tracked[..., None], result[name], 0)
        result["flags"] += tracked * np.uint32(bit)
    return result


def as_trackers(name: str, value: ArrayLike, shape: Shape | None) -> Records:
    """Also takes plain numbers, seven to a tracker."""
    given: Any = np.asarray(value)
    if not given.dtype.names:
        numbers = array(name, given, np.float32, (*(given.shape[:-1] if shape is None else shape), 7))
        given = trackers(numbers[..., :3], numbers[..., 3:])
    return array(name, given, TRACKER, shape)


def as_frames(name: str, value: Frame, shape: tuple[int, ...] = ()) -> Records:
    if not isinstance(value, Mapping):
        return as_trackers(name, value, (*shape, len(Role)))
    frames = np.zeros((*shape, len(Role)), TRACKER)
    for role, (position, rotation) in value.items():
        frames[..., Role.of(role)] = trackers(position, rotation)
    return frames


def assign_roles(known: Frame, positions: ArrayLike) -> list[Role]:
    """Tells where up to 12 unlabelled trackers are worn, from their (n, 3) positions as the player holds a T-pose.

    `known` holds the headset, and any others whose roles are known. UnsuitableError has a message for the player.
    """
    unlabelled = trackers(array("positions", positions, np.float32, (None, 3)))
    roles = np.empty(len(unlabelled), np.uint32)
    call(raw.roles_assign, as_frames("known", known), unlabelled, len(unlabelled), roles)
    return [Role(int(role)) for role in roles]


class Recording(Data):
    """A sequence of frames of trackers, each with its time. Never changes once made."""

    _kind, _destroy = raw.Recording, raw.recording_destroy

    def __init__(self, times: ArrayLike, trackers: Frame) -> None:
        """Copies strictly rising times in seconds, and (frames, roles) trackers or {role: (positions, rotations)}."""
        seconds = array("times", times, np.float64, (None,))
        frames = as_frames("trackers", trackers, seconds.shape)
        desc = describe(
            raw.RecordingDesc, raw.recording_desc_init, frame_count=len(seconds), times=seconds, trackers=frames
        )
        call(raw.recording_create, current_context(), desc, self)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Reads CSV with the columns time, role, x, y, z, qx, qy, qz and qw."""
        return make(cls, raw.recording_load, current_context(), path_bytes(path))

    @classmethod
    def from_bytes(cls, data: Bytes) -> Self:
        return make(cls, raw.recording_decode, current_context(), *span(data))

    def save(self, path: Path) -> None:
        """Writes CSV, whole or not at all."""
        call(raw.recording_save, current_context(), self, path_bytes(path))

    def to_bytes(self) -> bytes:
        return encode(raw.recording_encode, current_context(), self)

    def __len__(self) -> int:
        return int(raw.recording_frame_count(self._pointer))

    def __getitem__(self, frame: SupportsIndex) -> Records:
        """A copy of one frame."""
        return fetch(raw.recording_get_frame, self, range(len(self))[frame], dtype=TRACKER, shape=(len(Role),))

    def __repr__(self) -> str:
        return f"<vrrig.Recording: {len(self)} frames, {self.duration:.2f} s>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Recording, (self.times, self.trackers)

    @property
    def duration(self) -> float:
        """Seconds from the first frame to the last."""
        first, last = (raw.recording_frame_time(self._pointer, frame) for frame in (0, len(self) - 1))
        return float(last - first)

    @cached_property
    def times(self) -> NDArray[np.float64]:
        """(frames,)"""
        return frozen(fetch(raw.recording_get_times, self, dtype=np.float64, shape=(len(self),)))

    @cached_property
    def trackers(self) -> Records:
        """(frames, roles) of TRACKER."""
        return frozen(fetch(raw.recording_get_trackers, self, dtype=TRACKER, shape=(len(self), len(Role))))
