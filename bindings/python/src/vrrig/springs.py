"""Spring bones: hair, skirts and tails that swing, as VRM gives them."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _raw as raw
from ._arrays import Records, array, fetch, frozen
from ._calls import call, describe, make
from ._handle import Data, Mutable, locked
from .clip import Clip
from .context import current_context
from .poses import as_transforms
from .skeleton import Skeleton

SPRING: np.dtype[Any] = np.dtype(raw.Spring)
"""The fields of vrrig_spring, such as `joint`, `tail_joint`, `center`, `stiffness`, `drag` and `gravity`."""

CAPSULE: np.dtype[Any] = np.dtype(raw.Capsule)
"""The fields `joint`, `start` and `end`, which are in that joint's space, and `radius`."""


class Springs(Data):
    """The springs and colliders of one skeleton. Never changes once made."""

    _kind, _destroy = raw.Springs, raw.springs_destroy

    def __init__(
        self, skeleton: Skeleton, springs: ArrayLike, colliders: ArrayLike | None = None, contacts: ArrayLike = ()
    ) -> None:
        """Copies arrays of SPRING and CAPSULE. Each spring names its part of `contacts`, which index the colliders."""
        joints = array("springs", springs, SPRING, (None,))
        capsules = np.zeros(0, CAPSULE) if colliders is None else array("colliders", colliders, CAPSULE, (None,))
        indices = array("contacts", contacts, np.uint32, (None,))
        desc = describe(
            raw.SpringsDesc,
            raw.springs_desc_init,
            spring_count=len(joints),
            collider_count=len(capsules),
            contact_count=len(indices),
            springs=joints,
            colliders=capsules,
            contacts=indices,
        )
        call(raw.springs_create, current_context(), skeleton, desc, self)

    def __len__(self) -> int:
        return int(raw.springs_count(self._pointer))

    def __repr__(self) -> str:
        return f"<vrrig.Springs: {len(self)} springs, {len(self.colliders)} colliders>"

    @cached_property
    def springs(self) -> Records:
        return frozen(fetch(raw.springs_get, self, dtype=SPRING, shape=(len(self),)))

    @cached_property
    def colliders(self) -> Records:
        count = raw.springs_collider_count(self._pointer)
        return frozen(fetch(raw.springs_get_colliders, self, dtype=CAPSULE, shape=(count,)))

    @cached_property
    def contacts(self) -> NDArray[np.uint32]:
        count = raw.springs_contact_count(self._pointer)
        return frozen(fetch(raw.springs_get_contacts, self, dtype=np.uint32, shape=(count,)))

    def bake(self, clip: Clip) -> Clip:
        """Makes a copy of a clip in which the springs swing."""
        return make(Clip, raw.clip_swing, current_context(), self, clip)


class Swinger(Mutable):
    """One avatar's springs in motion."""

    _kind, _destroy = raw.Swinger, raw.swinger_destroy

    def __init__(self, springs: Springs, *, rate: float | None = None) -> None:
        """`rate` is the ticks a second, by default 60, whatever the frame rate."""
        desc = describe(raw.SwingerDesc, raw.swinger_desc_init, rate=rate)
        call(raw.swinger_create, current_context(), springs, desc, self)

    @locked
    def step(self, pose: ArrayLike, delta_time: float, placement: ArrayLike | None = None) -> Records:
        """Advances time, and gives the pose with its springs swung. `placement` puts the model in the world."""
        result = as_transforms("pose", pose, None).copy()
        if result.ndim != 1:
            raise ValueError(f"pose must be one transform a joint, not of shape {result.shape}")
        where = None if placement is None else as_transforms("placement", placement, ())
        call(raw.swinger_step, self, where, delta_time, result, len(result))
        return result

    @locked
    def reset(self) -> None:
        """Forgets all motion."""
        raw.swinger_reset(self._pointer)
