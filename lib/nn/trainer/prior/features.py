"""What the network sees and what it should answer. lib/track/past.c and prior.c build and read the same."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .. import quaternion as quat
from ..quaternion import Array
from . import bvh
from .augment import Motion
from .takes import TICK, Dice

HEADING_SECONDS = 0.25
TRAIL_SECONDS = 0.6

SENSED = [bvh.HEAD, *bvh.HAND, bvh.HIPS, *bvh.FOOT, bvh.CHEST]
# How often each set of trackers is worn; the remainder is any subset.
OUTFITS = (
    (0.44, [1, 1, 1, 0, 0, 0, 0]),
    (0.14, [1, 1, 1, 1, 0, 0, 0]),
    (0.13, [1, 1, 1, 0, 1, 1, 0]),
    (0.12, [1, 1, 1, 1, 1, 1, 0]),
    (0.05, [1, 1, 1, 1, 1, 1, 1]),
)
INERTIAL_SHARE = 0.15  # of the takes, in which the straps give rotations alone

PLACED = [bvh.HIPS, *bvh.UPPER_ARM, *bvh.LOWER_ARM, *bvh.HAND, *bvh.LOWER_LEG, *bvh.FOOT]
TURNED = [bvh.HIPS, bvh.SPINE, bvh.CHEST, bvh.NECK, *bvh.HAND, *bvh.FOOT]
INPUTS, OUTPUTS = 158, 105
POINTS, ROTATIONS, HINGES = slice(0, 33), slice(33, 81), slice(81, 93)
REACHES, FOOT_VELOCITIES, CONTACTS = slice(93, 97), slice(97, 103), slice(103, 105)


@dataclass
class Examples:
    """Steps x lanes x values."""

    fresh: Array
    inputs: Array
    targets: Array


class Sensed(NamedTuple):
    """Each ends in roles x steps x lanes."""

    positions: Array
    rotations: Array
    placed: Array
    turned: Array


def previous(values: Array, fresh: Array) -> Array:
    """The step before; a take's first step is its own."""
    return np.where(fresh, values, np.roll(values, 1, -2))


def flatten(values: Array) -> Array:
    """Components x items becomes one axis, item by item."""
    return values.swapaxes(0, 1).reshape(-1, *values.shape[2:])


def wear_trackers(dice: Dice) -> tuple[Array, Array]:
    """Which positions and which rotations are known."""
    worn = np.stack([dice.chance(odds) for odds in (1, 0.7, 0.7, 0.5, 0.5, 0.5, 0.4)])
    pick, low = dice.uniform(0, 1), 0.0
    for share, outfit in OUTFITS:
        np.copyto(worn, np.array(outfit, bool)[:, None, None], where=(pick >= low) & (pick < low + share))
        low += share
    worn &= (dice.wander(1, *[1] * len(SENSED)) < 1) | dice.chance(0.88)
    placed, turned = (worn & np.stack([dice.chance(0.8) | (pick < low) for _ in SENSED]) for _ in range(2))
    placed[3:] &= dice.chance(1 - INERTIAL_SHARE)
    placed[0] = turned[0] = True
    return placed, turned


def sense(motion: Motion, dice: Dice) -> tuple[Array, Array]:
    """The tracked joints, with shake and slipping straps. The chest's point is between the shoulders."""
    positions, rotations = motion.positions[:, SENSED], motion.rotations[:, SENSED]
    to_shoulders = motion.rest[:, bvh.UPPER_ARM].mean(1) - motion.rest[:, bvh.CHEST]
    positions[:, -1] += quat.rotate(rotations[:, -1], to_shoulders)
    noise = dice.uniform(-2.5, 1.5).clip(0)
    for role in range(len(SENSED)):
        error = dice.shake(*[0.001] * 3, *[0.0035] * 3)
        if role > 0:
            error += dice.wander(0.3, *[0.007] * 3, *[0.03] * 3)
        positions[:, role] += noise * error[:3]
        rotations[:, role] = quat.multiply(rotations[:, role], quat.from_vector(noise * error[3:]))
    return positions, rotations


def follow_head(position: Array, rotation: Array, fresh: Array) -> tuple[Array, Array]:
    """A heading and a point that trail the head's."""
    yaw, upright = 2 * np.arctan2(rotation[1], rotation[3]), rotation[1] ** 2 + rotation[3] ** 2
    heading, trail = yaw.copy(), position.copy()
    turn_share, move_share = (1 - float(np.exp(-TICK / s)) for s in (HEADING_SECONDS, TRAIL_SECONDS))
    for t in range(1, len(yaw)):
        ahead = (yaw[t] - heading[t - 1] + np.pi) % (2 * np.pi) - np.pi
        heading[t] = np.where(fresh[t], yaw[t], heading[t - 1] + turn_share * upright[t] * ahead)
        moved = trail[:, t - 1] + move_share * (position[:, t] - trail[:, t - 1])
        trail[:, t] = np.where(fresh[t], position[:, t], moved)
    return heading, trail


def unturn(heading: Array, v: Array) -> Array:
    cos, sin = np.cos(heading), np.sin(heading)
    return np.stack([cos * v[0] - sin * v[2], v[1], sin * v[0] + cos * v[2]])


def unturn_rotation(heading: Array, q: Array) -> Array:
    cos, sin = np.cos(heading / 2), np.sin(heading / 2)
    x, y, z, w = q
    return np.stack([cos * x - sin * z, cos * y - sin * w, cos * z + sin * x, cos * w + sin * y])


def proportions(rest: Array) -> Array:
    shoulder, elbow, wrist, socket, knee, ankle = (
        rest[:, joint[0]] - rest[:, bvh.HEAD]
        for joint in (bvh.UPPER_ARM, bvh.LOWER_ARM, bvh.HAND, bvh.UPPER_LEG, bvh.LOWER_LEG, bvh.FOOT)
    )
    bones = [elbow - shoulder, wrist - elbow, knee - socket, ankle - knee]
    half_widths = [(rest[0, left] - rest[0, right]) / 2 for left, right in (bvh.UPPER_ARM, bvh.UPPER_LEG)]
    return np.stack([*half_widths, *shoulder[1:], *socket[1:], ankle[2], *map(quat.length, bones)])


def describe(sensed: Sensed, rest: Array, fresh: Array) -> tuple[Array, Array, Array]:
    """The inputs, and the head point and heading that they are measured from."""
    positions, rotations, placed, turned = sensed
    head = positions[:, 0]
    heading, trail = follow_head(head, rotations[:, 0], fresh)
    relative = unturn(heading, positions - head[:, None])
    relative[1, 0] = head[1]
    velocity = (positions - previous(positions, fresh)) / TICK
    step = quat.multiply(rotations, quat.inverse(previous(rotations, fresh)))
    spin = step[:3] * np.copysign(np.float32(2 / TICK), step[3])
    per_role = [
        relative * placed,
        quat.axes(unturn_rotation(heading, rotations)) * turned,
        unturn(heading, velocity) * (placed & previous(placed, fresh)),
        unturn(heading, spin) * (turned & previous(turned, fresh)),
        np.stack([placed, turned]),
    ]
    values = [
        flatten(np.concatenate(per_role)),
        unturn(heading, velocity[:, 0] - previous(velocity[:, 0], fresh)) / TICK,
        unturn(heading, head - trail),
        (heading - previous(heading, fresh))[None] / TICK,
        proportions(rest),
    ]
    return np.concatenate(values), head, heading


def targets(motion: Motion, head: Array, heading: Array) -> Array:
    positions, rotations = motion.positions, motion.rotations
    points = unturn(heading, positions[:, PLACED] - head[:, None])
    points[1, -4:] += head[1]  # knees and ankles are measured from the floor
    arms, legs = (quat.axes(unturn_rotation(heading, rotations[:, j])) for j in (bvh.UPPER_ARM, bvh.UPPER_LEG))
    ankles = positions[:, bvh.FOOT]
    behind = (ankles - previous(ankles, motion.fresh)) / TICK
    ahead = np.where(np.roll(motion.fresh, -1, 0), behind, np.roll(behind, -1, -2))
    speed = quat.length(ahead + behind) / 2
    values = [
        flatten(points),
        flatten(quat.axes(unturn_rotation(heading, rotations[:, TURNED]))[:6]),
        flatten(np.concatenate([arms[3:6], legs[:3]], 1)),
        quat.length(positions[:, bvh.HAND + bvh.FOOT] - positions[:, bvh.UPPER_ARM + bvh.UPPER_LEG]),
        flatten(unturn(heading, ahead)),
        ((0.35 - speed) / 0.2).clip(0, 1) * ((0.22 - ankles[1]) / 0.06).clip(0, 1),
    ]
    return np.concatenate(values)


def examples(motion: Motion, dice: Dice) -> Examples:
    seen, head, heading = describe(Sensed(*sense(motion, dice), *wear_trackers(dice)), motion.rest, motion.fresh)
    pair = (np.moveaxis(values, 0, -1) for values in (seen, targets(motion, head, heading)))
    return Examples(motion.fresh, *(np.ascontiguousarray(values, np.float32) for values in pair))
