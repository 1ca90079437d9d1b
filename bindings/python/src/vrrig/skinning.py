"""Moves a mesh's vertices with its skeleton."""

from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _raw as raw
from ._arrays import Floats, fetch, output
from ._calls import Choices, call, describe
from ._handle import Mutable, locked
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
        count = mesh.vertex_count
        has_normals = mesh.normals is not None
        if out is None:
            out = Vertices(
                np.empty((count, 3), np.float32),
                np.empty((count, 3), np.float32) if has_normals else None,
                np.empty((count, 4), np.float32) if has_normals and mesh.tangents is not None else None,
            )
        streams: dict[str, object] = {}
        for name, target, width in zip(Vertices._fields, out, (3, 3, 4), strict=True):
            if target is not None:
                streams[name] = getattr(mesh, name)
                streams[f"out_{name}"] = output(name, target, np.float32, (count, width))
        call(raw.skin, self, weights, describe(raw.SkinDesc, raw.skin_desc_init, vertex_count=count, **streams))
        return out


def skin(mesh: Mesh, skeleton: Skeleton, weights: Weights, pose: ArrayLike, skinning: Skinning = "linear") -> Vertices:
    """Skins one pose. For many, keep a Palette."""
    palette = Palette(skeleton, skinning)
    palette.set_pose(pose)
    return palette.skin(mesh, weights)
