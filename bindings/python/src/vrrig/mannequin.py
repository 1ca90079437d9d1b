"""Generated people, which let a program or a test run with no file."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _raw as raw
from ._arrays import Records
from ._calls import call, describe
from .clip import Clip
from .context import current_context
from .mesh import Mesh
from .recording import THREE_TRACKERS, Recording, Role, role_bits
from .skeleton import Skeleton
from .weights import Weights


class MannequinMaterial(IntEnum):
    SKIN = raw.MANNEQUIN_SKIN
    HAIR = raw.MANNEQUIN_HAIR
    DRESS = raw.MANNEQUIN_DRESS
    WHITE = raw.MANNEQUIN_WHITE
    RIBBON = raw.MANNEQUIN_RIBBON
    LEATHER = raw.MANNEQUIN_LEATHER
    IRIS = raw.MANNEQUIN_IRIS


class Performance(NamedTuple):
    clip: Clip  # The true motion.
    recording: Recording  # The trackers in the same frames.
    calibration: Records  # One frame of the same trackers, in a T-pose.


class Mannequin:
    """A body with its true rig, standing on y = 0 at the origin and facing +Z."""

    mesh: Mesh
    skeleton: Skeleton
    weights: Weights

    def __init__(
        self,
        *,
        detail: int | None = None,
        height: float | None = None,
        build: float | None = None,
        feminine: float | None = None,
        leg_length: float | None = None,
        arm_length: float | None = None,
        shoulder_width: float | None = None,
        hip_width: float | None = None,
        head_size: float | None = None,
        arm_angle: float | None = None,
        leg_angle: float | None = None,
        cartoon: float | None = None,
        dressed: bool = False,
    ) -> None:
        """`detail` goes from 0 to 3, `build` from -1 to 1, and `feminine` and `cartoon` from 0 to 1.

        Proportions are factors. `dressed` adds a dress, boots, eyes and long hair.
        """
        self._body = describe(
            raw.MannequinDesc,
            raw.mannequin_desc_init,
            detail=detail,
            height=height,
            build=build,
            feminine=feminine,
            leg_length=leg_length,
            arm_length=arm_length,
            shoulder_width=shoulder_width,
            hip_width=hip_width,
            head_size=head_size,
            arm_angle=arm_angle,
            leg_angle=leg_angle,
            cartoon=cartoon,
            dressed=dressed,
        )
        self.mesh, self.skeleton, self.weights = Mesh._empty(), Skeleton._empty(), Weights._empty()
        call(raw.mannequin_create, current_context(), self._body, self.mesh, self.skeleton, self.weights)

    @property
    def materials(self) -> NDArray[np.uint8]:
        """A MannequinMaterial for each vertex."""
        if self.mesh.uvs is None:
            return np.full(len(self.mesh.positions), MannequinMaterial.SKIN, np.uint8)
        return (self.mesh.uvs[:, 0] * len(MannequinMaterial)).astype(np.uint8)

    def perform(
        self,
        roles: Iterable[Role | str] = THREE_TRACKERS,
        *,
        frame_rate: float | None = None,
        duration: float | None = None,
    ) -> Performance:
        """Waves, walks, crouches and rolls its wrists, every 14 seconds, with a tracker in each of those roles."""
        desc = describe(
            raw.PerformanceDesc,
            raw.performance_desc_init,
            roles=role_bits(roles),
            frame_rate=frame_rate,
            duration=duration,
        )
        clip, recording, calibration = Clip._empty(), Recording._empty(), Recording._empty()
        call(raw.mannequin_perform, current_context(), self._body, desc, clip, recording, calibration)
        return Performance(clip, recording, calibration[0])
