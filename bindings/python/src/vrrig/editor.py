"""Editing a skeleton, and giving it the names and joint axes that an engine expects."""

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _raw as raw
from ._arrays import array, fetch, optional
from ._calls import Choices, call, flags, make
from ._handle import Mutable, locked
from .context import current_context
from .skeleton import Joint, Skeleton
from .weights import Weights

Names: TypeAlias = Literal["vrm", "mixamo", "unity", "unreal", "bvh"]
JointAxes: TypeAlias = Literal["model", "bone"]

NAMES = Choices(Names, "NAMES_{}")
JOINT_AXES = Choices(JointAxes, "JOINT_AXES_{}")


class Editor(Mutable):
    """A skeleton under revision. Positions are in model space, at rest. A failed edit changes nothing."""

    _kind, _destroy = raw.Editor, raw.editor_destroy

    def __init__(self, skeleton: Skeleton) -> None:
        call(raw.editor_create, current_context(), skeleton, self)

    @property
    @locked
    def skeleton(self) -> Skeleton:
        """The skeleton so far, which later edits leave as it is."""
        return Skeleton._share(raw.editor_skeleton(self._pointer))

    @property
    @locked
    def sources(self) -> NDArray[np.int32]:
        """Each joint's index in the skeleton that editing began with, or -1: what `Model.set_rig` takes."""
        return fetch(raw.editor_get_sources, self, dtype=np.int32, shape=(len(self.skeleton),))

    @locked
    def carry_weights(self, weights: Weights) -> Weights:
        """Carries weights over from the first skeleton. A removed joint's go upwards, and added joints get none."""
        return make(Weights, raw.editor_carry_weights, self, weights)

    def _parent(self, parent: Joint | None) -> int:
        return raw.NONE if parent is None else self.skeleton.index(parent)

    @locked
    def add(
        self, name: str, parent: Joint | None, position: ArrayLike, *, relative: bool = False, deforms: bool = True
    ) -> None:
        """Adds a last joint. A relative position is an offset from the parent."""
        options = flags((raw.EDIT_RELATIVE, relative), (raw.EDIT_NO_WEIGHT, not deforms))
        call(raw.editor_add, self, name, self._parent(parent), array("position", position, np.float32, (3,)), options)

    @locked
    def move(self, joint: Joint, position: ArrayLike, *, relative: bool = False, subtree: bool = False) -> None:
        """Moves a joint to a position or by an offset, alone or with all that hangs from it."""
        options = flags((raw.EDIT_RELATIVE, relative), (raw.EDIT_SUBTREE, subtree))
        call(raw.editor_move, self, self.skeleton.index(joint), array("position", position, np.float32, (3,)), options)

    @locked
    def remove(self, joint: Joint, *, subtree: bool = False) -> None:
        """Removes a joint. Its children pass to its parent, or go with it."""
        call(raw.editor_remove, self, self.skeleton.index(joint), flags((raw.EDIT_SUBTREE, subtree)))

    @locked
    def rename(self, joint: Joint, name: str) -> None:
        call(raw.editor_rename, self, self.skeleton.index(joint), name)

    @locked
    def reparent(self, joint: Joint, parent: Joint | None) -> None:
        call(raw.editor_reparent, self, self.skeleton.index(joint), self._parent(parent))

    @locked
    def mirror(self, joint: Joint, plane: ArrayLike | None = None) -> None:
        """Makes the twin of a subtree its mirror image in ax + by + cz = d, or a plane that it finds."""
        call(raw.editor_mirror, self, self.skeleton.index(joint), optional("plane", plane, np.float32, (4,)))

    @locked
    def set_names(self, names: Names) -> None:
        """Renames a humanoid's joints by a convention."""
        call(raw.editor_set_names, self, NAMES[names])

    @locked
    def set_axes(self, axes: JointAxes) -> None:
        """Gives every joint the axes of model space, or +Y along its bone."""
        call(raw.editor_set_axes, self, JOINT_AXES[axes])
