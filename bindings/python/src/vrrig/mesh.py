"""A character's triangles at rest."""

from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _raw as raw
from ._arrays import Floats, array, fetch, frozen, optional
from ._calls import call, describe
from ._handle import Shared
from .context import current_context


class Mesh(Shared):
    """Never changes once made. It may be open, in many pieces, split at seams and wound any way."""

    _kind, _destroy, _retain = raw.Mesh, raw.mesh_destroy, raw.mesh_retain

    def __init__(
        self,
        positions: ArrayLike,
        triangles: ArrayLike | None = None,
        *,
        normals: ArrayLike | None = None,
        tangents: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
    ) -> None:
        """Copies (n, 3) positions and (m, 3) indices. Without indices, each three vertices are a triangle."""
        points = array("positions", positions, np.float32, (None, 3))
        indices = optional("triangles", triangles, np.uint32, (None, 3))
        count = len(points)
        if indices is None and count % 3:
            raise ValueError(f"{count} vertices without indices make no whole number of triangles")
        desc = describe(
            raw.MeshDesc,
            raw.mesh_desc_init,
            vertex_count=count,
            triangle_count=count // 3 if indices is None else len(indices),
            indices=indices,
            positions=points,
            normals=optional("normals", normals, np.float32, (count, 3)),
            tangents=optional("tangents", tangents, np.float32, (count, 4)),
            uvs=optional("uvs", uvs, np.float32, (count, 2)),
        )
        call(raw.mesh_create, current_context(), desc, self)

    def __repr__(self) -> str:
        return f"<vrrig.Mesh: {self.vertex_count} vertices, {self.triangle_count} triangles>"

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(Mesh, normals=self.normals, tangents=self.tangents, uvs=self.uvs)
        return make, (self.positions, self.triangles)

    @property
    def vertex_count(self) -> int:
        return int(raw.mesh_vertex_count(self._pointer))

    @property
    def triangle_count(self) -> int:
        return int(raw.mesh_triangle_count(self._pointer))

    def _attribute(self, attribute: int, width: int) -> Floats:
        shape = (self.vertex_count, width)
        return frozen(fetch(raw.mesh_get_attribute, self, attribute, dtype=np.float32, shape=shape, strided=True))

    def _optional(self, attribute: int, width: int) -> Floats | None:
        return self._attribute(attribute, width) if raw.mesh_has_attribute(self._pointer, attribute) else None

    @cached_property
    def positions(self) -> Floats:
        """(n, 3)"""
        return self._attribute(raw.ATTRIBUTE_POSITION, 3)

    @cached_property
    def normals(self) -> Floats | None:
        """(n, 3)"""
        return self._optional(raw.ATTRIBUTE_NORMAL, 3)

    @cached_property
    def tangents(self) -> Floats | None:
        """(n, 4): a direction, and the sign of the bitangent."""
        return self._optional(raw.ATTRIBUTE_TANGENT, 4)

    @cached_property
    def uvs(self) -> Floats | None:
        """(n, 2)"""
        return self._optional(raw.ATTRIBUTE_UV, 2)

    @cached_property
    def triangles(self) -> NDArray[np.uint32]:
        """(m, 3)"""
        return frozen(fetch(raw.mesh_get_triangles, self, dtype=np.uint32, shape=(self.triangle_count, 3)))

    @cached_property
    def bounds(self) -> Floats:
        """(2, 3): the lowest and the highest corner."""
        corners = np.empty((2, 3), np.float32)
        call(raw.mesh_get_bounds, self, corners[0], corners[1])
        return frozen(corners)
