"""A tree of named joints with a rest pose, and the humanoid bones by which the library understands it."""

import ctypes
import operator
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from types import MappingProxyType
from typing import Any, Self, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _raw as raw
from ._arrays import Floats, Records, array, fetch, frozen, optional
from ._calls import c_string, call, describe, query, text
from ._handle import Shared
from .context import current_context
from .errors import ArgumentError, NoSuchJoint, UnsuitableError
from .poses import TRANSFORM, as_transforms, by_rows, transforms

Joint: TypeAlias = str | SupportsIndex
"""A joint's index, its name, or the name of the humanoid bone that it serves as."""

BONES: tuple[str, ...] = tuple(text(raw.bone_name(bone)) for bone in range(raw.BONE_COUNT))
"""The names of VRM 1.0's 55 humanoid bones, such as "leftUpperArm"."""


def _humanoid_table(humanoid: Mapping[str, int]) -> NDArray[Any]:
    joints = [raw.NONE] * len(BONES)
    for name, joint in humanoid.items():
        bone = query(raw.bone_find, name)
        if bone == raw.NONE:
            raise ValueError(f"{name!r} is no humanoid bone")
        joints[bone] = joint
    return array("humanoid", joints, np.int32)


class Skeleton(Shared):
    """Never changes once made. Parents come first. The rest pose is the one in which the mesh is bound."""

    _kind, _destroy, _retain = raw.Skeleton, raw.skeleton_destroy, raw.skeleton_retain

    def __init__(
        self,
        parents: ArrayLike,
        rest: ArrayLike,
        names: Sequence[str] | None = None,
        *,
        deforms: ArrayLike | None = None,
        humanoid: Mapping[str, int] | None = None,
    ) -> None:
        """A root's parent is -1. `humanoid` maps bones to joints; by default it is found from names and hierarchy."""
        tree = array("parents", parents, np.int32, (None,))
        count = len(tree)
        if names is not None and len(names) != count:
            raise ValueError(f"there are {len(names)} names for {count} joints")
        desc = describe(
            raw.SkeletonDesc,
            raw.skeleton_desc_init,
            joint_count=count,
            parents=tree,
            rest=as_transforms("rest", rest, (count,)),
            names=None if names is None else (ctypes.c_char_p * count)(*map(c_string, names)),
            deforms=optional("deforms", deforms, np.bool_, (count,)),
            humanoid=None if humanoid is None else _humanoid_table(humanoid),
        )
        call(raw.skeleton_create, current_context(), desc, self)

    @classmethod
    def from_positions(cls, parents: ArrayLike, positions: ArrayLike, names: Sequence[str] | None = None) -> Self:
        """Makes one from (n, 3) positions in model space. No joint is turned."""
        tree = array("parents", parents, np.int32, (None,))
        points = array("positions", positions, np.float32, (len(tree), 3))
        origins = np.where(tree[:, None] >= 0, points.take(tree, axis=0, mode="clip"), 0)
        return cls(tree, transforms(points - origins), names)

    def __len__(self) -> int:
        return int(raw.skeleton_joint_count(self._pointer))

    def __repr__(self) -> str:
        return f"<vrrig.Skeleton: {len(self)} joints{', humanoid' * self.is_humanoid}>"

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(Skeleton, deforms=self.deforms, humanoid=dict(self.humanoid))
        return make, (self.parents, self.rest, self.names)

    def index(self, joint: Joint) -> int:
        """Finds a joint by its index, its name or, failing that, its humanoid bone; else raises a LookupError."""
        if not isinstance(joint, str):
            if not 0 <= operator.index(joint) < len(self):
                raise IndexError(f"there is no joint {joint} among {len(self)}")
            return operator.index(joint)
        if (exact := int(query(raw.skeleton_find_joint, self, joint))) != raw.NONE:
            return exact
        found = ctypes.c_uint32()
        try:
            call(raw.skeleton_lookup_joint, self, joint, found)
        except ArgumentError as error:
            raise NoSuchJoint(joint, error) from None
        return found.value

    def _each(self, function: Any) -> list[Any]:
        return [function(self._pointer, joint) for joint in range(len(self))]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(map(text, self._each(raw.skeleton_joint_name)))

    @cached_property
    def parents(self) -> NDArray[np.int32]:
        """-1 for a root."""
        return frozen(np.array(self._each(raw.skeleton_joint_parent), np.int32))

    @cached_property
    def deforms(self) -> NDArray[np.bool_]:
        """Whether each joint may take skin weight."""
        return frozen(np.array(self._each(raw.skeleton_joint_deforms), np.bool_))

    @cached_property
    def humanoid(self) -> Mapping[str, int]:
        """The joint of each humanoid bone that has one."""
        joints = {name: raw.skeleton_find_bone(self._pointer, bone) for bone, name in enumerate(BONES)}
        return MappingProxyType({name: joint for name, joint in joints.items() if joint != raw.NONE})

    def check_humanoid(self) -> None:
        """Raises UnsuitableError, naming the bone, unless the hips, spine, head and limbs are all mapped."""
        call(raw.skeleton_check_humanoid, self)

    @property
    def is_humanoid(self) -> bool:
        try:
            self.check_humanoid()
        except UnsuitableError:
            return False
        return True

    @cached_property
    def rest(self) -> Records:
        """The rest pose. Copy it to make another pose."""
        return frozen(fetch(raw.skeleton_get_rest, self, dtype=TRANSFORM, shape=(len(self),)))

    @cached_property
    def t_pose(self) -> Records:
        """A humanoid's T-pose: standing on y = 0 and facing +Z, with straight limbs and the palms down."""
        return frozen(fetch(raw.skeleton_get_t_pose, self, dtype=TRANSFORM, shape=(len(self),)))

    def matrices(self, pose: ArrayLike | None = None) -> Floats:
        """(n, 4, 4): each joint in model space, in a pose or at rest. The translation is the last column."""
        given = None if pose is None else self._pose(pose)
        return by_rows(fetch(raw.skeleton_get_matrices, self, given, dtype=np.float32, shape=(len(self), 4, 4)))

    def positions(self, pose: ArrayLike | None = None) -> Floats:
        """(n, 3): each joint in model space, in a pose or at rest."""
        return self.matrices(pose)[:, :3, 3].copy()

    def _pose(self, pose: ArrayLike, name: str = "pose") -> Records:
        return as_transforms(name, pose, (len(self),))
