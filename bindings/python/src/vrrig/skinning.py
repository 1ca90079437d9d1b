"""Moves a mesh's vertices with its skeleton."""

from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _raw as raw
from ._arrays import Floats, fetch, frozen, output
from ._calls import Choices, call, describe
from ._handle import Data, Mutable, locked
from .context import current_context
from .mesh import Mesh
from .poses import by_rows
from .skeleton import Skeleton
from .weights import Weights

Skinning: TypeAlias = Literal["linear", "dual_quat"]
SKINNINGS = Choices(Skinning, "SKINNING_{}")


class Vertices(NamedTuple):
    """A mesh's vertices in a pose. Normals and tangents are None where the mesh has none."""

    positions: Floats
    normals: Floats | None
    tangents: Floats | None


def _room_for(mesh: Mesh) -> Vertices:
    count, has_normals = mesh.vertex_count, mesh.normals is not None
    return Vertices(
        np.empty((count, 3), np.float32),
        np.empty((count, 3), np.float32) if has_normals else None,
        np.empty((count, 4), np.float32) if has_normals and mesh.tangents is not None else None,
    )


def _skin_desc(count: int, inputs: Mesh | None, out: Vertices) -> raw.SkinDesc:
    streams: dict[str, object] = {}
    for name, target, width in zip(Vertices._fields, out, (3, 3, 4), strict=True):
        if target is not None:
            streams[name] = getattr(inputs, name, None)
            streams[f"out_{name}"] = output(name, target, np.float32, (count, width))
    return describe(raw.SkinDesc, raw.skin_desc_init, vertex_count=count, **streams)


class Palette(Mutable):
    """One avatar's joints in one pose, ready to skin with. It starts at rest."""

    _kind, _destroy = raw.Palette, raw.palette_destroy

    def __init__(self, skeleton: Skeleton, skinning: Skinning = "linear") -> None:
        call(raw.palette_create, current_context(), skeleton, SKINNINGS[skinning], self)
        self._skeleton = skeleton

    @locked
    def set_pose(self, pose: ArrayLike) -> None:
        call(raw.palette_set_pose, self, self._skeleton._pose(pose), len(self._skeleton))

    @property
    @locked
    def matrices(self) -> Floats:
        """(n, 4, 4): for each joint, from a vertex at rest to its posed place. The translation is the last column."""
        return by_rows(fetch(raw.palette_get_matrices, self, dtype=np.float32, shape=(len(self._skeleton), 4, 4)))

    @locked
    def skin(self, mesh: Mesh, weights: Weights, *, out: Vertices | None = None) -> Vertices:
        """Skins all that the mesh has. Given `out`, such as the last result, it fills those of its arrays alone."""
        out = _room_for(mesh) if out is None else out
        call(raw.skin, self, weights, _skin_desc(mesh.vertex_count, mesh, out))
        return out


class Skinner(Data):
    """A mesh's vertices and weights, sorted so that they skin about twice as fast. Avatars may share one."""

    _kind, _destroy = raw.Skinner, raw.skinner_destroy

    def __init__(self, mesh: Mesh, weights: Weights) -> None:
        call(raw.skinner_create, current_context(), mesh, weights, self)
        self._mesh = mesh

    def __len__(self) -> int:
        return int(raw.skinner_vertex_count(self._pointer))

    @cached_property
    def remap(self) -> NDArray[np.uint32]:
        """The place in the results of each of the mesh's vertices, so their triangles are `remap[mesh.triangles]`."""
        return frozen(fetch(raw.skinner_get_remap, self, dtype=np.uint32, shape=(len(self),)))

    def apply(self, palette: Palette, *, out: Vertices | None = None) -> Vertices:
        """As `Palette.skin`, in the sorted order."""
        out = _room_for(self._mesh) if out is None else out
        with palette._lock:
            call(raw.skinner_apply, self, palette, _skin_desc(len(self), None, out))
        return out


def skin(mesh: Mesh, skeleton: Skeleton, weights: Weights, pose: ArrayLike, skinning: Skinning = "linear") -> Vertices:
    """Skins one pose. For many, keep a Palette."""
    palette = Palette(skeleton, skinning)
    palette.set_pose(pose)
    return palette.skin(mesh, weights)
