"""Twist joints, which spread a wrist's roll along the forearm so that the skin keeps its girth."""

from numpy.typing import ArrayLike

from . import _raw as raw
from ._arrays import Records
from ._calls import call, describe
from ._handle import Mutable, locked
from .context import current_context
from .mesh import Mesh
from .skeleton import Skeleton
from .weights import Weights


def add_twist_joints(
    mesh: Mesh,
    skeleton: Skeleton,
    weights: Weights,
    *,
    forearm_joints: int | None = None,
    upper_arm_joints: int | None = None,
    max_influences: int | None = None,
) -> tuple[Skeleton, Weights]:
    """Makes a copy of a rig with twist joints: by default one on each forearm. Old joints keep their indices."""
    desc = describe(
        raw.TwistDesc,
        raw.twist_desc_init,
        forearm_joints=forearm_joints,
        upper_arm_joints=upper_arm_joints,
        max_influences=max_influences,
    )
    results = Skeleton._empty(), Weights._empty()
    call(raw.twist_add, current_context(), mesh, skeleton, weights, desc, *results)
    return results


class Twister(Mutable):
    """Drives the twist joints of a rig. It remembers the last roll, so each avatar needs its own."""

    _kind, _destroy = raw.Twister, raw.twister_destroy

    def __init__(self, skeleton: Skeleton) -> None:
        call(raw.twister_create, current_context(), skeleton, self)
        self._skeleton = skeleton

    @property
    def joints(self) -> list[int]:
        """The twist joints that were found."""
        return [raw.twister_joint(self._pointer, index) for index in range(raw.twister_joint_count(self._pointer))]

    @locked
    def apply(self, pose: ArrayLike) -> Records:
        """Gives the pose with each twist joint turned by its share of the roll."""
        result = self._skeleton._pose(pose).copy()
        call(raw.twister_apply, self, result, len(result))
        return result

    @locked
    def reset(self) -> None:
        """Forgets the last roll, as after a cut."""
        raw.twister_reset(self._pointer)
