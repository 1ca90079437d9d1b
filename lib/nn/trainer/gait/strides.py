"""Cuts motion capture into strides, and measures each as lib/gait/style.h describes a style."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from .. import quaternion as quat
from ..prior import bvh, takes
from ..quaternion import Array

RATE = 120  # frames a second, after resampling
SLOWEST_RATE = 20  # a clip with fewer frames a second misses a running foot's contact
KEYS = 9  # of a curve
BALL = np.array([0, -0.05, 0.13])[:, None]  # from the ankle
LEG = 0.82  # the length that all is scaled to
SHORTEST_PHASE = 0.08  # seconds; a shorter stance or swing is noise


@dataclass
class Stride:
    """From one landing of a foot to its next. Those of right feet are mirrored."""

    speed: float  # negative when backwards
    crouch: float  # of the pelvis, from standing
    values: dict[str, Array]


@dataclass
class Body:
    pelvis: Array
    head: Array
    hips: Array  # their axes, as 3 x 3 x frames
    ankles: list[Array]
    feet: list[Array]  # rotations


def resample(clip: bvh.Clip) -> Body:
    at = np.arange(1, clip.pelvis.shape[1] - 2, clip.rate / RATE)[:-1]
    rotations = quat.unit(takes.interpolate(clip.rotations.T, at).T)
    size = LEG / quat.length(clip.offsets[:, [bvh.LOWER_LEG[0], bvh.FOOT[0]]]).sum()
    points = [takes.interpolate(clip.pelvis.T, at).T * size]
    for joint, parent in enumerate(bvh.PARENTS[1:], 1):
        points.append(points[parent] + size * quat.rotate(rotations[:, parent], clip.offsets[:, joint, None]))
    hips = quat.axes(rotations[:, bvh.HIPS]).reshape(3, 3, -1)
    return Body(points[0], points[bvh.HEAD], hips, [points[j] for j in bvh.FOOT], [rotations[:, j] for j in bvh.FOOT])


def level_speed(points: Array) -> Array:
    return quat.length(np.gradient(points[::2], axis=1)) * RATE


def stances(body: Body, side: int) -> list[tuple[int, int]]:
    """The frames at which a foot lands and lifts: it stands while its heel or its ball is much slower than the body."""
    ankle = body.ankles[side]
    speed = np.minimum(level_speed(ankle), level_speed(ankle + quat.rotate(body.feet[side], BALL)))
    changes = np.diff((speed < 0.1 + 0.45 * level_speed(body.pelvis)).astype(int))
    landings, lifts = np.flatnonzero(changes > 0), np.flatnonzero(changes < 0)
    found = zip(landings, lifts[lifts > landings[0]], strict=False) if len(landings) else ()
    return [(int(land), int(lift)) for land, lift in found]


def keys(values: Array) -> Array:
    return np.asarray(np.interp(np.linspace(0, len(values) - 1, KEYS), np.arange(len(values)), values))


def wave(values: Array, cycles: int) -> Array:
    """The parts that go as the cosine and the sine, so many times a stride."""
    angle = 2 * np.pi * cycles * np.arange(len(values)) / len(values)
    steady = values - np.linspace(values[0], values[-1], len(values))
    return np.array([2 * (steady * np.cos(angle)).mean(), 2 * (steady * np.sin(angle)).mean()])


def measure(body: Body, side: int, land: int, lift: int, end: int) -> Stride | None:
    """None unless the stride is a steady one on level ground, forwards or backwards."""
    span, stance, seconds, mirror = slice(land, end + 1), lift - land, (end - land) / RATE, 1 - 2 * side
    pelvis, ankle, hips = body.pelvis[:, span], body.ankles[side][:, span], body.hips[..., span]
    way = (pelvis[:, -1] - pelvis[:, 0]) * [1, 0, 1]
    length, facing = float(quat.length(way)), float(quat.unit(way) @ hips[2].mean(1))
    stepped = ankle[:, -1] - ankle[:, 0]
    is_steady = quat.length(stepped - way) < 0.15 * length and hips[0, :, 0] @ hips[0, :, -1] > 0.95
    is_stride = SHORTEST_PHASE < stance / RATE < seconds - SHORTEST_PHASE and seconds < 2.2 and length > 0.2
    if not (is_steady and is_stride and abs(facing) > 0.8 and abs(stepped[1]) < 0.04):
        return None

    ahead = quat.unit(way) * np.sign(facing)
    left = mirror * np.array([ahead[2], 0, -ahead[0]])
    toes = quat.rotate(body.feet[side][:, span], np.array([0, 0, 1.0])[:, None])
    pitch = np.arctan2(-toes[1], ahead @ toes)
    pitch -= pitch[stance // 3]  # a foot lies flat here
    flat = ankle[:, stance // 3]
    swung = quat.unit(way) @ (ankle[:, stance:] - ankle[:, stance, None])
    progress = swung / swung[-1]
    trunk = body.head[:, span] - pelvis
    drop = LEG + flat[1] - pelvis[1]
    values = {
        "step_rate": 2 / seconds,
        "duty": stance / RATE / seconds,
        "lead": quat.unit(way) @ (flat - pelvis[:, 0]) / (length * stance / RATE / seconds),
        "half_width": left @ (flat - pelvis.mean(1) + way * (0.5 - stance / 3 / (end - land))),
        "lean": np.arctan2(ahead @ trunk, trunk[1]).mean(),
        "drop": drop.mean(),
        "bob": wave(drop, 2),
        "sway": wave(left @ pelvis, 1),
        "yaw": wave(left @ hips[2], 1),
        "roll": wave(mirror * hips[0, 1], 1),
        "stance_pitch": keys(pitch[: stance + 1]),
        "swing_pitch": keys(pitch[stance:]),
        "swing_surge": keys(progress - np.linspace(0, 1, len(progress))) * (end - land) / stance,
        "swing_lift": keys(ankle[1, stance:] - np.linspace(ankle[1, stance], ankle[1, -1], len(progress))),
    }
    speed = np.sign(facing) * length / seconds
    return Stride(float(speed), float(drop.mean()), {name: np.asarray(value) for name, value in values.items()})


def find(clip: bvh.Clip) -> Iterator[Stride]:
    if clip.rate < SLOWEST_RATE or clip.pelvis.shape[1] < clip.rate:
        return
    body = resample(clip)
    for side in range(2):
        for (land, lift), (end, _) in pairwise(stances(body, side)):
            if stride := measure(body, side, land, lift, end):
                yield stride
