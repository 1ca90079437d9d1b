"""Fingers, from hand tracking or from the curl values of a controller."""

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _raw as raw
from ._arrays import Records, array, optional
from ._calls import Choices, call
from ._handle import Data
from .context import current_context
from .recording import TRACKER, as_trackers
from .skeleton import Skeleton

Side: TypeAlias = Literal["left", "right"]
HANDS = Choices(Side, "ROLE_{}_HAND")


def _joints(joints: ArrayLike) -> Records:
    return as_trackers("joints", joints, (raw.HAND_JOINT_COUNT,))


class Hands(Data):
    """Poses a humanoid's fingers and nothing else, so it can follow the body solver or any animation."""

    _kind, _destroy = raw.Hands, raw.hands_destroy

    def __init__(self, skeleton: Skeleton) -> None:
        call(raw.hands_create, current_context(), skeleton, self)
        self._skeleton = skeleton

    def follow(self, pose: ArrayLike, side: Side, joints: ArrayLike) -> Records:
        """Gives the pose with one hand's fingers pointed as OpenXR's 26 hand joints are, which are trackers."""
        result = self._skeleton._pose(pose).copy()
        call(raw.hands_follow, self, HANDS[side], _joints(joints), result, len(result))
        return result

    def curl(self, pose: ArrayLike, side: Side, curls: ArrayLike, splays: ArrayLike | None = None) -> Records:
        """Gives the pose with five fingers, thumb first, curled from 0 to 1 and splayed from -1 to 1."""
        result, shape = self._skeleton._pose(pose).copy(), (raw.FINGER_COUNT,)
        amounts = array("curls", curls, np.float32, shape), optional("splays", splays, np.float32, shape)
        call(raw.hands_curl, self, HANDS[side], *amounts, result, len(result))
        return result


def find_grip(side: Side, joints: ArrayLike) -> Records:
    """The tracker that a controller in a tracked hand would be, which is what the body solver takes."""
    grip = np.zeros((), TRACKER)
    call(raw.hands_find_grip, HANDS[side], _joints(joints), grip)
    return grip
