"""A skeleton's motion."""

from functools import cached_property
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _raw as raw
from ._arrays import Records, array, fetch, frozen
from ._calls import call, describe
from ._handle import Data
from .context import current_context
from .poses import TRANSFORM, as_transforms


class Clip(Data):
    """A sequence of poses, each with its time. Never changes once made."""

    _kind, _destroy = raw.Clip, raw.clip_destroy

    def __init__(self, times: ArrayLike, poses: ArrayLike) -> None:
        """Copies strictly rising times in seconds, and (frames, joints) transforms."""
        seconds = array("times", times, np.float64, (None,))
        frames = as_transforms("poses", poses, (len(seconds), None))
        desc = describe(
            raw.ClipDesc,
            raw.clip_desc_init,
            frame_count=len(seconds),
            joint_count=frames.shape[1],
            times=seconds,
            poses=frames,
        )
        call(raw.clip_create, current_context(), desc, self)

    def __len__(self) -> int:
        return int(raw.clip_frame_count(self._pointer))

    def __getitem__(self, frame: SupportsIndex) -> Records:
        """A copy of one frame's pose."""
        return fetch(raw.clip_get_frame, self, range(len(self))[frame], dtype=TRANSFORM, shape=(self.joint_count,))

    def __repr__(self) -> str:
        return f"<vrrig.Clip: {len(self)} frames of {self.joint_count} joints, {self.duration:.2f} s>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Clip, (self.times, self.poses)

    @property
    def joint_count(self) -> int:
        return int(raw.clip_joint_count(self._pointer))

    @property
    def duration(self) -> float:
        """Seconds from the first frame to the last."""
        return float(raw.clip_frame_time(self._pointer, len(self) - 1) - raw.clip_frame_time(self._pointer, 0))

    @cached_property
    def times(self) -> NDArray[np.float64]:
        """(frames,)"""
        return frozen(fetch(raw.clip_get_times, self, dtype=np.float64, shape=(len(self),)))

    @cached_property
    def poses(self) -> Records:
        """(frames, joints) of TRANSFORM."""
        return frozen(fetch(raw.clip_get_poses, self, dtype=TRANSFORM, shape=(len(self), self.joint_count)))

    def sample(self, time: float) -> Records:
        """Interpolates the pose at a time, holding the first and last frames outside the clip."""
        return fetch(raw.clip_sample, self, time, dtype=TRANSFORM, shape=(self.joint_count,))
