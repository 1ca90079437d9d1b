"""What a game tells the body solver of its world: how it moves the player, where the ground is, and what is held."""

from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _raw as raw
from ._arrays import Floats
from ._calls import Choices, fill

Support: TypeAlias = Literal["unknown", "ground", "air", "climb", "seat"]

SUPPORTS = Choices(Support, "SUPPORT_{}")


class Locomotion(NamedTuple):
    """How the game moves the player, which it does by moving the stage and the trackers together."""

    support: Support = "unknown"
    velocity: ArrayLike = (0, 0, 0)  # In world units a second, without a platform's own.
    turn: float = 0  # Radians a second, to the left.


class Probe(NamedTuple):
    """A ray to cast, in world space."""

    origin: Floats
    direction: Floats
    length: float


class Hit(NamedTuple):
    """Where a probe met the ground."""

    point: ArrayLike
    normal: ArrayLike = (0, 1, 0)


class Pin(NamedTuple):
    """Holds a hand's grip, or the sole under an ankle, at a place in world space."""

    position: ArrayLike
    rotation: ArrayLike | None = None  # By default it is left free.
    weight: float = 1


def write_locomotion(given: Locomotion) -> raw.Locomotion:
    return fill(raw.Locomotion(), support=SUPPORTS[given.support], velocity=given.velocity, turn=given.turn)


def write_hit(hit: Hit | None) -> raw.Hit:
    return raw.Hit() if hit is None else fill(raw.Hit(), point=hit.point, normal=hit.normal)


def write_pin(pin: Pin | None) -> raw.Pin:
    return (
        raw.Pin() if pin is None else fill(raw.Pin(), position=pin.position, rotation=pin.rotation, weight=pin.weight)
    )


def read_locomotion(found: raw.Locomotion) -> Locomotion:
    return Locomotion(SUPPORTS.name(found.support), np.array(found.velocity), found.turn)


def read_probe(probe: raw.Probe) -> Probe:
    return Probe(np.array(probe.origin), np.array(probe.direction), probe.length)
