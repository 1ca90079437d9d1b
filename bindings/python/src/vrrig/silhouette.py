"""The skeleton of any shape, from its silhouettes."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from . import _raw as raw
from ._arrays import Floats, Records, fetch, frozen
from ._calls import call, describe
from ._handle import Data
from .context import current_context
from .mesh import Mesh
from .progress import Progress, watch
from .skeleton import Skeleton


class Silhouette(Data):
    """A curve skeleton, the part that each vertex belongs to, and joints. All is in the mesh's space."""

    _kind, _destroy = raw.Silhouette, raw.silhouette_destroy

    def __init__(
        self,
        mesh: Mesh,
        template: Skeleton | None = None,
        *,
        resolution: int | None = None,
        min_limb_length: float | None = None,
        bone_tolerance: float | None = None,
        max_bone_length: float | None = None,
        progress: Progress | None = None,
    ) -> None:
        """A template is laid along the curves. Lengths are fractions of the mesh's longest side."""
        with watch(progress) as callback:
            desc = describe(
                raw.SilhouetteDesc,
                raw.silhouette_desc_init,
                joint_template=template,
                resolution=resolution,
                min_limb_length=min_limb_length,
                bone_tolerance=bone_tolerance,
                max_bone_length=max_bone_length,
                progress=callback,
            )
            call(raw.silhouette_create, current_context(), mesh, desc, self)
        self._vertex_count = mesh.vertex_count

    def __repr__(self) -> str:
        return f"<vrrig.Silhouette: {self.part_count} parts, confidence {self.confidence:.2f}>"

    @property
    def part_count(self) -> int:
        return int(raw.silhouette_part_count(self._pointer))

    @cached_property
    def points(self) -> Records:
        """The curve skeleton, a tree: the fields `position`, `radius`, `parent` and `part`."""
        shape = (raw.silhouette_point_count(self._pointer),)
        return frozen(fetch(raw.silhouette_get_points, self, dtype=np.dtype(raw.CurvePoint), shape=shape))

    @cached_property
    def labels(self) -> NDArray[np.uint32]:
        """The part of each vertex."""
        shape = (self._vertex_count,)
        return frozen(fetch(raw.silhouette_get_labels, self, dtype=np.uint32, shape=shape, strided=True))

    @cached_property
    def skeleton(self) -> Skeleton:
        return Skeleton._share(raw.silhouette_skeleton(self._pointer))

    @property
    def confidence(self) -> float:
        """From 0, a guess, to 1: how well the shape bears out the skeleton."""
        return float(raw.silhouette_confidence(self._pointer))

    @cached_property
    def joint_confidence(self) -> Floats:
        values = [raw.silhouette_joint_confidence(self._pointer, joint) for joint in range(len(self.skeleton))]
        return frozen(np.array(values, np.float32))
