"""Skin weights for a mesh and a skeleton."""

import ctypes
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _raw as raw
from ._arrays import optional
from ._calls import Choices, call, describe, make
from ._handle import Data
from .context import current_context
from .mesh import Mesh
from .network import Network
from .progress import Progress, watch
from .skeleton import Skeleton
from .weights import Weights

BindMethod: TypeAlias = Literal["auto", "heat", "voxel"]
PieceSource: TypeAlias = Literal["follows_surface", "rigid", "nearest_bone"]

METHODS = Choices(BindMethod, "BIND_{}")
SOURCES = Choices(PieceSource, "PIECE_{}")


@dataclass(frozen=True)
class Piece:
    """A connected piece of a mesh that no bone could see, and what it was given."""

    first_vertex: int
    vertex_count: int
    source: PieceSource
    joint: int  # The one that got most of its weight.
    share: float  # That joint's mean weight on it.


class BoundWeights(Weights):
    """Weights, with what `bind` has to say about them."""

    pieces: tuple[Piece, ...] = ()


class _Report(Data):
    _kind, _destroy = raw.BindReport, raw.bind_report_destroy

    def pieces(self) -> tuple[Piece, ...]:
        pieces = (raw.Piece * int(raw.bind_report_piece_count(self._pointer)))()
        call(raw.bind_report_get_pieces, self, pieces, len(pieces))
        return tuple(Piece(p.first_vertex, p.vertex_count, SOURCES.name(p.source), p.joint, p.share) for p in pieces)


def bind(
    mesh: Mesh,
    skeleton: Skeleton,
    method: BindMethod = "auto",
    *,
    max_influences: int | None = None,
    stiffness: float | None = None,
    resolution: int | None = None,
    alpha: float | None = None,
    previous: Weights | None = None,
    locked_vertices: ArrayLike | None = None,
    locked_joints: ArrayLike | None = None,
    network: Network | None = None,
    progress: Progress | None = None,
) -> BoundWeights:
    """Finds weights for the skeleton's rest pose.

    `stiffness` narrows the blends of "auto" and "heat". `resolution` and `alpha` are the voxel method's cells along
    the longest side and its hardness. The locks are masks of what keeps its weights from `previous`.
    """
    weights, report = BoundWeights._empty(), _Report._empty()
    with watch(progress) as callback:
        desc = describe(
            raw.BindDesc,
            raw.bind_desc_init,
            method=METHODS[method],
            max_influences=max_influences,
            stiffness=stiffness,
            resolution=resolution,
            alpha=alpha,
            previous=previous,
            network=network,
            locked_vertices=optional("locked_vertices", locked_vertices, np.bool_, (mesh.vertex_count,)),
            locked_joints=optional("locked_joints", locked_joints, np.bool_, (len(skeleton),)),
            progress=callback,
        )
        call(raw.weights_bind, current_context(), mesh, skeleton, desc, weights, report)
    weights.pieces = report.pieces()
    return weights


class Geodesics(Data):
    """The voxel method's distances from vertices to bones, kept so that a new alpha costs no new search."""

    _kind, _destroy = raw.Geodesics, raw.geodesics_destroy

    def __init__(
        self, mesh: Mesh, skeleton: Skeleton, *, resolution: int | None = None, progress: Progress | None = None
    ) -> None:
        with watch(progress) as callback:
            desc = describe(raw.BindDesc, raw.bind_desc_init, resolution=resolution, progress=callback)
            call(raw.geodesics_create, current_context(), mesh, skeleton, desc, self)

    def bind(self, *, alpha: float | None = None, max_influences: int | None = None) -> Weights:
        """Gives the weights that `vrrig.bind` would with the voxel method and these options."""
        desc = describe(raw.BindDesc, raw.bind_desc_init, alpha=alpha, max_influences=max_influences)
        return make(Weights, raw.geodesics_bind, self, desc.alpha, desc.max_influences)


class Transfer(NamedTuple):
    weights: Weights
    matched: float  # The part of the target's area that took the source's weights; the rest was filled in.


def transfer(
    source: Mesh,
    weights: Weights,
    target: Mesh,
    *,
    max_influences: int | None = None,
    max_distance: float | None = None,
    max_angle: float | None = None,
    progress: Progress | None = None,
) -> Transfer:
    """Copies a body's weights to a garment in the same space and pose.

    A vertex matches within `max_distance`, a part of the source's longest side, and `max_angle` between the normals.
    """
    result, matched = Weights._empty(), ctypes.c_float()
    with watch(progress) as callback:
        desc = describe(
            raw.TransferDesc,
            raw.transfer_desc_init,
            max_influences=max_influences,
            max_distance=max_distance,
            max_angle=max_angle,
            progress=callback,
        )
        call(raw.weights_transfer, current_context(), source, weights, target, desc, result, matched)
    return Transfer(result, matched.value)
