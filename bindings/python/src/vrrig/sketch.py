"""Modelling by sketching: outlines become rigged shapes, which are posed, cut and merged."""

import ctypes
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _raw as raw
from ._arrays import Records, array, fetch, optional
from ._calls import Choices, call, describe, flags, query
from ._handle import Mutable, locked
from .context import current_context
from .mesh import Mesh
from .poses import TRANSFORM, as_transforms
from .progress import Progress, watch
from .skeleton import Joint, Skeleton
from .weights import Weights

Repair: TypeAlias = Literal["closed", "uncrossed", "thickened"]
CutStyle: TypeAlias = Literal["smooth", "sharp"]
MergeKind: TypeAlias = Literal["snap", "split", "connect"]

REPAIRS = Choices(Repair, "OUTLINE_{}")
CUT_STYLES = Choices(CutStyle, "CUT_{}")
MERGE_KINDS = Choices(MergeKind, "MERGE_{}")


class Shape(NamedTuple):
    """One of a sketch's shapes as it is now, which later edits leave as it is."""

    mesh: Mesh
    skeleton: Skeleton
    weights: Weights
    pose: Records
    posed_mesh: Mesh


class Sketch(Mutable):
    """A list of shapes, each one watertight surface with one skeleton. A failed edit changes nothing."""

    _kind, _destroy = raw.Sketch, raw.sketch_destroy

    def __init__(self) -> None:
        call(raw.sketch_create, current_context(), self)

    @locked
    def __len__(self) -> int:
        return int(query(raw.sketch_shape_count, self))

    def _number(self, shape: int) -> int:
        count = len(self)
        if not -count <= shape < count:
            raise IndexError(f"there is no shape {shape}: the sketch has {count}")
        return shape % count

    @locked
    def __getitem__(self, shape: int) -> Shape:
        """Here and below, a negative number counts from the last shape."""
        shape = self._number(shape)
        skeleton = Skeleton._share(query(raw.sketch_skeleton, self, shape))
        return Shape(
            Mesh._share(query(raw.sketch_mesh, self, shape)),
            skeleton,
            Weights._share(query(raw.sketch_weights, self, shape)),
            fetch(raw.sketch_get_pose, self, shape, dtype=TRANSFORM, shape=(len(skeleton),)),
            Mesh._share(query(raw.sketch_posed_mesh, self, shape)),
        )

    @locked
    def draw(
        self,
        points: ArrayLike,
        name: str | None = None,
        *,
        position: ArrayLike | None = None,
        rotation: ArrayLike | None = None,
        depth: float | None = None,
        smoothing: float | None = None,
        edge_length: float | None = None,
        bone_tolerance: float | None = None,
        max_bone_length: float | None = None,
        progress: Progress | None = None,
    ) -> set[Repair]:
        """Inflates a stroke of (x, y) points into a new last shape, and says what had to be mended in it."""
        stroke, repairs = array("points", points, np.float32, (None, 2)), ctypes.c_uint32()
        with watch(progress) as report:
            desc = describe(
                raw.OutlineDesc,
                raw.outline_desc_init,
                points=stroke,
                point_count=len(stroke),
                name=name,
                position=optional("position", position, np.float32, (3,)),
                rotation=optional("rotation", rotation, np.float32, (4,)),
                depth=depth,
                smoothing=smoothing,
                edge_length=edge_length,
                bone_tolerance=bone_tolerance,
                max_bone_length=max_bone_length,
                progress=report,
            )
            call(raw.sketch_draw, self, desc, repairs)
        return {REPAIRS.name(bit) for bit in REPAIRS.values.values() if repairs.value & bit}

    @locked
    def cut(
        self,
        shape: int,
        point: ArrayLike,
        normal: ArrayLike,
        style: CutStyle = "smooth",
        *,
        progress: Progress | None = None,
    ) -> None:
        """Cuts the limb nearest to a point. The part that the normal points to becomes a new last shape."""
        with watch(progress) as report:
            desc = describe(
                raw.CutDesc,
                raw.cut_desc_init,
                shape=self._number(shape),
                style=CUT_STYLES[style],
                point=array("point", point, np.float32, (3,)),
                normal=array("normal", normal, np.float32, (3,)),
                progress=report,
            )
            call(raw.sketch_cut, self, desc)

    @locked
    def merge(
        self,
        shape: int,
        joint: Joint,
        target: int,
        target_joint: Joint,
        kind: MergeKind = "snap",
        *,
        along: float | None = None,
        blend: float | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Hangs a shape from another. The whole takes the lower of their two numbers."""
        with watch(progress) as report:
            desc = describe(
                raw.MergeDesc,
                raw.merge_desc_init,
                kind=MERGE_KINDS[kind],
                shape=self._number(shape),
                joint=self[shape].skeleton.index(joint),
                target=self._number(target),
                target_joint=self[target].skeleton.index(target_joint),
                along=along,
                blend=blend,
                progress=report,
            )
            call(raw.sketch_merge, self, desc)

    @locked
    def copy(self, shape: int, mirror: ArrayLike | None = None) -> None:
        """Adds a copy of a shape as posed, perhaps mirrored in the plane ax + by + cz = d."""
        call(raw.sketch_copy, self, self._number(shape), optional("mirror", mirror, np.float32, (4,)))

    @locked
    def remove(self, shape: int) -> None:
        call(raw.sketch_remove, self, self._number(shape))

    @locked
    def set_pose(self, shape: int, pose: ArrayLike, *, continues: bool = False) -> None:
        """Joint 0 moves the whole shape. A pose that continues a drag is undone together with the last."""
        given, options = as_transforms("pose", pose, (None,)), flags((raw.SKETCH_POSE_CONTINUE, continues))
        call(raw.sketch_set_pose, self, self._number(shape), given, len(given), options)

    @locked
    def nearest_joint(self, shape: int, point: ArrayLike) -> int:
        place = array("point", point, np.float32, (3,))
        joint = int(query(raw.sketch_nearest_joint, self, self._number(shape), place))
        if joint == raw.NONE:
            raise ValueError("point is NaN or infinite")
        return joint

    @locked
    def undo(self) -> bool:
        return bool(query(raw.sketch_undo, self))

    @locked
    def redo(self) -> bool:
        return bool(query(raw.sketch_redo, self))

    @property
    @locked
    def undo_count(self) -> int:
        return int(query(raw.sketch_undo_count, self))

    @property
    @locked
    def redo_count(self) -> int:
        return int(query(raw.sketch_redo_count, self))

    @locked
    def extract(self) -> tuple[Mesh, Skeleton, Weights]:
        """All shapes as one character, at rest in their poses."""
        parts = Mesh._empty(), Skeleton._empty(), Weights._empty()
        call(raw.sketch_extract, self, *parts)
        return parts
