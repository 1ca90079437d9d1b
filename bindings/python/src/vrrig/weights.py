"""Which joints move each vertex, and by how much."""

from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _raw as raw
from ._arrays import Floats, array, fetch, frozen, optional
from ._calls import Bytes, Path, call, describe, encode, make, path_bytes, span
from ._handle import Shared
from .context import current_context
from .mesh import Mesh
from .progress import Progress, watch
from .skeleton import Skeleton


class Weights(Shared):
    """Never changes once made. A vertex's weights sum to 1, heaviest first; unused places hold joint 0 and weight 0."""

    _kind, _destroy, _retain = raw.Weights, raw.weights_destroy, raw.weights_retain

    def __init__(self, joints: ArrayLike, values: ArrayLike, joint_count: int) -> None:
        """Copies two (vertices, influences) arrays, with up to 8 influences in any order and at any scale."""
        indices = array("joints", joints, np.uint16, (None, None))
        desc = describe(
            raw.WeightsDesc,
            raw.weights_desc_init,
            vertex_count=indices.shape[0],
            influences=indices.shape[1],
            joint_count=joint_count,
            joints=indices,
            weights=array("values", values, np.float32, indices.shape),
        )
        call(raw.weights_create, current_context(), desc, self)

    @classmethod
    def from_dense(cls, matrix: ArrayLike, max_influences: int = 4) -> Self:
        """Keeps the heaviest few in each row of a (vertices, joints) matrix."""
        dense = array("matrix", matrix, np.float32, (None, None))
        # By magnitude, with NaN as the greatest, so that the library sees a bad weight and refuses it.
        joints = np.argsort(np.abs(dense), axis=1)[:, ::-1][:, : max(max_influences, 0)]
        return cls(joints, np.take_along_axis(dense, joints, axis=1), dense.shape[1])

    @classmethod
    def load(cls, path: Path, mesh: Mesh, skeleton: Skeleton) -> Self:
        """Reads CSV with the columns vertex, joint (by name) and weight."""
        return make(cls, raw.weights_load, current_context(), path_bytes(path), mesh, skeleton)

    @classmethod
    def from_bytes(cls, data: Bytes, mesh: Mesh, skeleton: Skeleton) -> Self:
        return make(cls, raw.weights_decode, current_context(), *span(data), mesh, skeleton)

    def save(self, path: Path, mesh: Mesh, skeleton: Skeleton) -> None:
        """Writes CSV, whole or not at all."""
        call(raw.weights_save, current_context(), self, mesh, skeleton, path_bytes(path))

    def to_bytes(self, mesh: Mesh, skeleton: Skeleton) -> bytes:
        return encode(raw.weights_encode, current_context(), self, mesh, skeleton)

    def __repr__(self) -> str:
        return f"<vrrig.Weights: {self.vertex_count} vertices, {self.influences} of {self.joint_count} joints each>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Weights, (self.joints, self.values, self.joint_count)

    @property
    def vertex_count(self) -> int:
        return int(raw.weights_vertex_count(self._pointer))

    @property
    def joint_count(self) -> int:
        """Of the skeleton that the joints belong to."""
        return int(raw.weights_joint_count(self._pointer))

    @property
    def influences(self) -> int:
        """Places a vertex."""
        return int(raw.weights_influences(self._pointer))

    @cached_property
    def joints(self) -> NDArray[np.uint16]:
        """(vertices, influences)"""
        shape = (self.vertex_count, self.influences)
        return frozen(fetch(raw.weights_get_joints, self, dtype=np.uint16, shape=shape, strided=True))

    @cached_property
    def values(self) -> Floats:
        """(vertices, influences)"""
        shape = (self.vertex_count, self.influences)
        return frozen(fetch(raw.weights_get_weights, self, dtype=np.float32, shape=shape, strided=True))

    def to_dense(self) -> Floats:
        """(vertices, joints)"""
        dense = np.zeros((self.vertex_count, self.joint_count), np.float32)
        vertices, places = np.nonzero(self.values)
        dense[vertices, self.joints[vertices, places]] = self.values[vertices, places]
        return dense

    def quantized(self, dtype: DTypeLike = np.uint8) -> NDArray[np.unsignedinteger[Any]]:
        """The values as uint8 or uint16, summing to exactly 255 or 65535 a vertex."""
        if np.dtype(dtype) not in (np.uint8, np.uint16):
            raise TypeError(f"weights are quantized to uint8 or uint16, not {np.dtype(dtype)}")
        getter = raw.weights_get_unorm8 if np.dtype(dtype) == np.uint8 else raw.weights_get_unorm16
        return fetch(getter, self, dtype=dtype, shape=(self.vertex_count, self.influences), strided=True)

    def limited(self, max_influences: int) -> "Weights":
        """With at most so many weights a vertex. A joint fades out before another comes in."""
        return make(Weights, raw.weights_limit, current_context(), self, max_influences)

    def pruned(self, threshold: float) -> "Weights":
        """Without the weights below a threshold, but with each vertex's heaviest."""
        return make(Weights, raw.weights_prune, current_context(), self, threshold)

    def rounded(self, bits: int) -> "Weights":
        """Rounded to steps of 8 or 16 bits, which an engine can then pack without loss."""
        return make(Weights, raw.weights_round, current_context(), self, bits)

    def smoothed(
        self,
        mesh: Mesh,
        radius: float | None = None,
        *,
        selected: ArrayLike | None = None,
        progress: Progress | None = None,
    ) -> "Weights":
        """Blurred along the surface over `radius` metres, everywhere or where the mask `selected` is true."""
        mask = optional("selected", selected, np.bool_, (mesh.vertex_count,))
        with watch(progress) as callback:
            desc = describe(raw.SmoothDesc, raw.smooth_desc_init, radius=radius, selected=mask, progress=callback)
            return make(Weights, raw.weights_smooth, current_context(), mesh, self, desc)

    def mirrored(
        self,
        mesh: Mesh,
        skeleton: Skeleton,
        *,
        normal: ArrayLike | None = None,
        point: ArrayLike | None = None,
        share: float | None = None,
    ) -> "Weights":
        """With the side that `normal` points to, by default the left, copied to the other. A share of 0.5 averages."""
        desc = describe(raw.MirrorDesc, raw.mirror_desc_init, normal=normal, point=point, share=share)
        return make(Weights, raw.weights_mirror, current_context(), mesh, skeleton, self, desc)

    def with_rigid_piece(self, mesh: Mesh, vertex: int, joint: int | None = None) -> "Weights":
        """With the connected piece that holds a vertex bound to one joint: by default, that which has most of it."""
        owner = raw.NONE if joint is None else joint
        return make(Weights, raw.weights_bind_piece, current_context(), mesh, self, vertex, owner)
