"""Levels of detail of a skinned mesh, which keep the edge loops that its joints need in order to bend."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from . import _raw as raw
from ._arrays import fetch, frozen
from ._calls import call, describe, fill
from ._handle import Data
from .context import current_context
from .mesh import Mesh
from .progress import Progress, watch
from .skeleton import Skeleton
from .weights import Weights


def reduce_joints(mesh: Mesh, skeleton: Skeleton, weights: Weights, max_joints: int) -> tuple[Skeleton, Weights]:
    """Makes a copy of a rig with fewer joints, for a far avatar. Those that move the least skin go first."""
    results = Skeleton._empty(), Weights._empty()
    call(raw.lod_reduce_joints, current_context(), mesh, skeleton, weights, max_joints, *results)
    return results


class Lod(Data):
    """A simpler mesh and its weights. Its vertices are some of the original's, unmoved."""

    _kind, _destroy = raw.Lod, raw.lod_destroy

    def __init__(
        self,
        mesh: Mesh,
        skeleton: Skeleton,
        weights: Weights,
        ratio: float | None = None,
        *,
        max_error: float | None = None,
        max_influences: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Aims for `ratio` of the triangles, and stops short rather than stray by `max_error` of the longest side."""
        desc = describe(raw.LodDesc, raw.lod_desc_init, ratio=ratio, max_error=max_error, max_influences=max_influences)
        with watch(progress) as callback:
            call(raw.lod_create, current_context(), mesh, skeleton, weights, fill(desc, progress=callback), self)

    def __repr__(self) -> str:
        return f"<vrrig.Lod: {self.mesh.triangle_count} triangles, error {self.error:.2g}>"

    @cached_property
    def mesh(self) -> Mesh:
        return Mesh._share(raw.lod_mesh(self._pointer))

    @cached_property
    def weights(self) -> Weights:
        return Weights._share(raw.lod_weights(self._pointer))

    @property
    def error(self) -> float:
        """An estimate of how far the surface strayed, as a part of the longest side."""
        return float(raw.lod_error(self._pointer))

    @cached_property
    def sources(self) -> NDArray[np.uint32]:
        """The original's index of each vertex: what `Model.set_mesh` takes."""
        return frozen(fetch(raw.lod_get_sources, self, dtype=np.uint32, shape=(self.mesh.vertex_count,)))
