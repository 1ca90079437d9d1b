"""The wearer's own view: eyes that look at a target, and a body without its head."""

import ctypes
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _raw as raw
from ._arrays import Floats, Records, array, fetch
from ._calls import call, describe
from ._handle import Data
from .context import current_context
from .mesh import Mesh
from .skeleton import Skeleton
from .weights import Weights

WAYS = {"inwards": raw.GAZE_INWARDS, "outwards": raw.GAZE_OUTWARDS, "down": raw.GAZE_DOWN, "up": raw.GAZE_UP}


class GazeRange(NamedTuple):
    limit: float  # The target's angle past which the eyes turn no farther.
    turn: float  # How far they have turned by then, or the expression's weight.


class GazeOptions(TypedDict):
    """VRM's lookAt, as `Gaze` takes it."""

    by_expression: bool
    origin: Floats
    ranges: dict[str, GazeRange]


def gaze_options(desc: raw.GazeDesc) -> GazeOptions:
    ranges = {name: GazeRange(desc.limits[way], desc.turns[way]) for name, way in WAYS.items()}
    return GazeOptions(by_expression=bool(desc.by_expression), origin=np.array(desc.origin, np.float32), ranges=ranges)


class Gaze(Data):
    """Turns a skeleton's eyes to a target. `Model.gaze()` makes one with a VRM's own options."""

    _kind, _destroy = raw.Gaze, raw.gaze_destroy

    def __init__(
        self,
        skeleton: Skeleton,
        *,
        by_expression: bool | None = None,
        origin: ArrayLike | None = None,
        ranges: dict[str, GazeRange] | None = None,
    ) -> None:
        """`origin` is in the head joint's space. `ranges` may have the keys inwards, outwards, down and up."""
        desc = describe(raw.GazeDesc, raw.gaze_desc_init, by_expression=by_expression, origin=origin)
        for name, (limit, turn) in (ranges or {}).items():
            if name not in WAYS:
                raise ValueError(f"{name!r} is none of {', '.join(map(repr, WAYS))}")
            desc.limits[WAYS[name]], desc.turns[WAYS[name]] = limit, turn
        call(raw.gaze_create, current_context(), skeleton, desc, self)
        self._skeleton = skeleton

    def apply(self, pose: ArrayLike, target: ArrayLike) -> tuple[Records, Floats]:
        """The pose with its eyes on a point in model space, and the weights of looking left, right, down and up."""
        result, expressions = self._skeleton._pose(pose).copy(), np.empty(raw.GAZE_EXPRESSION_COUNT, np.float32)
        call(raw.gaze_apply, self, array("target", target, np.float32, (3,)), result, len(result), expressions)
        return result, expressions


def first_person(weights: Weights, skeleton: Skeleton) -> NDArray[np.bool_]:
    """For each vertex, whether the wearer should see it: not the head, nor what hangs from that."""
    return fetch(raw.weights_get_first_person, weights, skeleton, dtype=np.bool_, shape=(weights.vertex_count,))


def select_triangles(mesh: Mesh, mask: ArrayLike) -> NDArray[np.uint32]:
    """The triangles whose three vertices are all true in the mask."""
    chosen = array("mask", mask, np.bool_, (mesh.vertex_count,))
    triangles, count = np.empty((mesh.triangle_count, 3), np.uint32), ctypes.c_uint32()
    call(raw.mesh_select_triangles, mesh, chosen, len(chosen), triangles, len(triangles), count)
    return triangles[: count.value]
