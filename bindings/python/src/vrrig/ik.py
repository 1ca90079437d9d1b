"""Inverse kinematics on any skeleton: two-bone limbs in closed form, and FABRIK for chains and trees."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _raw as raw
from ._arrays import Floats, Records
from ._calls import call, describe, fill
from ._handle import Mutable, locked
from .context import current_context
from .skeleton import Joint, Skeleton


@dataclass(frozen=True)
class Goal:
    """Where a joint should be, in model space. What is None is ignored, and a weight under 1 goes part of the way."""

    joint: Joint
    root: Joint  # The highest joint that may turn for this goal.
    position: ArrayLike | None = None
    rotation: ArrayLike | None = None
    _: KW_ONLY
    pole: ArrayLike | None = None  # A point for the elbow or knee to face.
    position_weight: float = 1
    rotation_weight: float = 1
    pole_weight: float = 1

    def _struct(self, skeleton: Skeleton) -> raw.IkGoal:
        return fill(
            raw.IkGoal(),
            joint=skeleton.index(self.joint),
            root=skeleton.index(self.root),
            position=self.position,
            rotation=self.rotation,
            pole=self.pole,
            position_weight=0 if self.position is None else self.position_weight,
            rotation_weight=0 if self.rotation is None else self.rotation_weight,
            pole_weight=0 if self.pole is None else self.pole_weight,
        )


@dataclass(frozen=True)
class Limit:
    """How far a joint may turn from rest: `axis` stays in a cone, and the turn about it in a range. By default, not."""

    joint: Joint
    _: KW_ONLY
    axis: ArrayLike | None = None  # In the joint's own axes; by default, towards its first child.
    centre: ArrayLike | None = None  # The middle of the cone; by default, `axis`.
    swing: float = 0  # The cone's half angle.
    twist: tuple[float, float] = (0, 0)

    def _struct(self, skeleton: Skeleton) -> raw.IkLimit:
        least, most = self.twist
        limit = fill(raw.IkLimit(), joint=skeleton.index(self.joint), axis=self.axis, centre=self.centre)
        return fill(limit, swing=self.swing, min_twist=least, max_twist=most)


class Solution(NamedTuple):
    pose: Records
    misses: Floats  # For each goal, the distance that is left to its position.


def solve_limb(
    skeleton: Skeleton,
    pose: ArrayLike,
    goal: Goal,
    *,
    middle: Joint | None = None,
    softness: float | None = None,
    max_bend: float | None = None,
    hinge: ArrayLike | None = None,
) -> Records:
    """Gives the pose with an arm or a leg solved exactly.

    `middle` is the elbow or knee, which bends about `hinge` by up to `max_bend`. Over the last share `softness` of its
    length, the limb straightens slowly instead of snapping.
    """
    desc = describe(
        raw.LimbDesc,
        raw.limb_desc_init,
        middle=None if middle is None else skeleton.index(middle),
        softness=softness,
        max_bend=max_bend,
        hinge=hinge,
    )
    result = skeleton._pose(pose).copy()
    call(raw.limb_solve, skeleton, desc, goal._struct(skeleton), result, len(result))
    return result


class IK(Mutable):
    """A FABRIK solver for one skeleton."""

    _kind, _destroy = raw.Ik, raw.ik_destroy

    def __init__(
        self,
        skeleton: Skeleton,
        limits: Iterable[Limit] = (),
        *,
        max_iterations: int | None = None,
        tolerance: float | None = None,
    ) -> None:
        structs = [limit._struct(skeleton) for limit in limits]
        desc = describe(
            raw.IkDesc,
            raw.ik_desc_init,
            max_iterations=max_iterations,
            tolerance=tolerance,
            limit_count=len(structs),
            limits=(raw.IkLimit * len(structs))(*structs),
        )
        call(raw.ik_create, current_context(), skeleton, desc, self)
        self._skeleton = skeleton

    @locked
    def solve(self, pose: ArrayLike, *goals: Goal) -> Solution:
        """Solves for all goals at once, starting from `pose`. Limits always hold; goals come next, and poles last."""
        structs = (raw.IkGoal * len(goals))(*(goal._struct(self._skeleton) for goal in goals))
        result, misses = self._skeleton._pose(pose).copy(), np.zeros(len(goals), np.float32)
        call(raw.ik_solve, self, structs, len(goals), result, len(result), misses)
        return Solution(result, misses)
