"""Other players: a humanoid's pose as a small packet, and a buffer that plays packets back smoothly."""

import ctypes
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import _raw as raw
from ._arrays import Records, output
from ._calls import Bytes, call, describe, encode, span
from ._handle import Mutable, locked
from .context import current_context
from .poses import TRANSFORM, as_transforms
from .skeleton import Skeleton


class Packer(Mutable):
    """Turns the poses of one rig into packets, and back. A packet stands alone, and suits any humanoid."""

    _kind, _destroy = raw.Packer, raw.packer_destroy

    def __init__(self, skeleton: Skeleton) -> None:
        call(raw.packer_create, current_context(), skeleton, self)
        self._skeleton = skeleton

    @locked
    def encode(
        self, pose: ArrayLike, time: float, root: ArrayLike | None = None, *, fingers: bool = False, teleports: int = 0
    ) -> bytes:
        """`time` is in seconds on any steady clock. Nothing is blended across a change in the count of `teleports`."""
        given = self._skeleton._pose(pose)
        place = None if root is None else raw.Transform.from_buffer_copy(as_transforms("root", root, ()).tobytes())
        desc = describe(
            raw.PacketDesc, raw.packet_desc_init, time=time, root=place, fingers=fingers, teleports=teleports
        )
        return encode(raw.packer_encode, self, given, len(given), desc)

    @locked
    def decode(self, packet: Bytes) -> tuple[Records, Records]:
        """Gives the pose, and the root that places it. DataError refuses a damaged packet."""
        pose, root = np.empty(len(self._skeleton), TRANSFORM), np.empty((), TRANSFORM)
        call(raw.packer_decode, self, *span(packet), pose, len(pose), root)
        return pose, root


@dataclass(frozen=True)
class RemoteStatus:
    """Of the last sample."""

    root: Records  # Where to place the avatar's model space.
    time: float  # The moment shown, on the sender's clock.
    delay: float  # Seconds behind the quickest packets.
    starved: float  # Seconds past the newest packet.
    has_pose: bool  # False until a packet has come.


class Remote(Mutable):
    """Another player's avatar: it keeps their latest packets, and plays them a little late to blend between them."""

    _kind, _destroy = raw.Remote, raw.remote_destroy

    def __init__(self, skeleton: Skeleton, *, delay: float | None = None) -> None:
        """By default the delay follows the packets' rate and jitter."""
        desc = describe(raw.RemoteDesc, raw.remote_desc_init, delay=delay)
        call(raw.remote_create, current_context(), skeleton, desc, self)
        self._skeleton = skeleton

    @locked
    def receive(self, packet: Bytes, now: float) -> None:
        """Takes a packet as it arrives. `now` is in seconds, on any steady clock. DataError refuses a damaged one."""
        call(raw.remote_receive, self, *span(packet), now)

    @locked
    def sample(self, now: float, *, out: Records | None = None) -> Records:
        """Gives the pose to draw: `out`, if that is given. The status has its root."""
        pose = output("out", out, TRANSFORM, (len(self._skeleton),))
        call(raw.remote_sample, self, now, pose, len(pose))
        return pose

    @property
    @locked
    def status(self) -> RemoteStatus:
        status = raw.RemoteStatus()
        call(raw.remote_get_status, self, status, ctypes.sizeof(status))
        root = np.frombuffer(status.root, TRANSFORM).reshape(())
        return RemoteStatus(root, status.time, status.delay, status.starved, bool(status.has_pose))
