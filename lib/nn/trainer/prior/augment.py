"""Draws stretches of motion from clips, and varies what the data holds fixed.

A draw is an array of lanes by time. Each lane is a run of takes, and a take is a stretch of one clip
with its own speed, mirroring, body, habits and trackers. Takes start on multiples of CHUNK.
"""

from dataclasses import dataclass

import numpy as np

from .. import quaternion as quat
from ..quaternion import Array
from . import bvh

TICK = 0.05  # seconds between the network's steps
CHUNK = 40  # steps that a gradient flows through
CHUNKS = 4  # in a lane
STEPS = CHUNK * CHUNKS
FASTEST = 1.25
BACKWARDS = 0.06  # the share of takes that play in reverse; the data has little walking backwards


@dataclass
class Motion:
    """Every array ends in steps x lanes."""

    fresh: Array  # true on a take's first step
    rest: Array  # 3 x joints
    positions: Array  # 3 x joints
    rotations: Array  # 4 x joints


class Dice:
    """Random numbers that hold for a take, or that wander through it."""

    def __init__(self, rng: np.random.Generator, takes: Array) -> None:
        self.rng, self.takes, self.count = rng, takes, int(takes.max()) + 1

    def uniform(self, low: float, high: float) -> Array:
        return np.asarray(self.rng.uniform(low, high, self.count).astype(np.float32)[self.takes])

    def chance(self, probability: float) -> Array:
        return self.uniform(0, 1) < probability

    def normal(self, *spread: float) -> Array:
        values = self.rng.normal(size=(len(spread), self.count)) * np.array(spread)[:, None]
        return np.asarray(values.astype(np.float32)[:, self.takes])

    def shake(self, *spread: float) -> Array:
        values = self.rng.standard_normal((len(spread), *self.takes.shape), np.float32)
        return values * np.array(spread, np.float32)[:, None, None]

    def wander(self, hertz: float, *spread: float) -> Array:
        at = np.arange(STEPS) * TICK * hertz + self.rng.uniform(1, 2)
        knots = self.rng.standard_normal((int(at[-1]) + 3, len(spread), self.takes.shape[1]), np.float32)
        return np.moveaxis(interpolate(knots * np.array(spread, np.float32)[:, None], at), 0, 1)


def interpolate(rows: Array, at: Array) -> Array:
    """Catmull-Rom through rows, at fractional indices."""
    index = at.astype(int)
    t = (at - index).astype(np.float32).reshape(at.shape + (1,) * (rows.ndim - 1))
    weights = (t * (t * (2 - t) - 1), t * t * (3 * t - 5) + 2, t * (t * (4 - 3 * t) + 1), t * t * (t - 1))
    return np.asarray(sum(rows[index + k - 1] * (weight / 2) for k, weight in enumerate(weights)))


class Library:
    """All clips' frames in one array."""

    def __init__(self, clips: list[bvh.Clip], weights: list[float]) -> None:
        rows = [np.vstack([c.pelvis, c.rotations.reshape(-1, c.pelvis.shape[1])]).T for c in clips]
        self.rows = np.ascontiguousarray(np.concatenate(rows))
        self.frames = np.array([len(row) for row in rows])
        self.starts = np.cumsum(self.frames) - self.frames
        self.rates = np.array([clip.rate for clip in clips])
        self.offsets = np.stack([clip.offsets for clip in clips], -1)
        self.chunks = ((self.frames - 4) / self.rates / (CHUNK * TICK * FASTEST)).astype(int)
        if not (self.chunks > 0).any():
            raise ValueError(f"no clip lasts {CHUNK * TICK * FASTEST} seconds")
        share = np.array(weights) * self.frames / self.rates / self.chunks.clip(1, CHUNKS)
        self.odds = np.cumsum(share * (self.chunks > 0))

    def schedule(self, rng: np.random.Generator, lanes: int) -> tuple[Array, Array, Array]:
        """The take, the clip and the fractional row of each step in each lane."""
        takes, clips = np.zeros((2, STEPS, lanes), int)
        rows, take = np.zeros((STEPS, lanes)), 0
        for lane in range(lanes):
            step = 0
            while step < STEPS:
                clip = int(np.searchsorted(self.odds, rng.uniform(0, self.odds[-1]), "right"))
                count = min(self.chunks[clip] * CHUNK, STEPS - step)
                stride = self.rates[clip] * TICK * FASTEST ** rng.uniform(-1, 1)
                first = self.starts[clip] + 1 + rng.uniform(0, self.frames[clip] - 4 - stride * (count - 1))
                span = slice(step, step + count), lane
                order = np.arange(count)[:: -1 if rng.random() < BACKWARDS else 1]
                takes[span], clips[span], rows[span] = take, clip, first + stride * order
                step, take = step + count, take + 1
        return takes, clips, rows


def mirror(where: Array, offsets: Array, pelvis: Array, rotations: Array) -> None:
    sign = np.where(where, np.float32(-1), np.float32(1))
    for per_joint in (offsets, rotations):
        np.copyto(per_joint, per_joint[:, bvh.OTHER_SIDE], where=where)
    offsets[0] *= sign
    pelvis[0] *= sign
    rotations[1:3] *= sign


def reshape_body(dice: Dice, offsets: Array) -> Array:
    """Other proportions, at the standard height."""
    strength = dice.uniform(-0.6, 1.4).clip(0, 1)
    shaped = offsets.copy()

    def stretch(joints: list[int], low: float, high: float) -> None:
        shaped[:, joints] *= 1 + strength * dice.uniform(low - 1, high - 1)

    stretch(bvh.LOWER_LEG, 0.95, 1.25)
    stretch(bvh.FOOT, 0.85, 1.08)
    stretch(bvh.UPPER_LEG, 0.8, 1.3)
    stretch(bvh.UPPER_ARM, 0.9, 2.0)
    stretch(bvh.LOWER_ARM, 0.85, 1.15)
    stretch(bvh.HAND, 0.85, 1.2)
    stretch([bvh.SPINE, bvh.CHEST], 0.8, 1.15)
    stretch([bvh.HEAD], 0.8, 2.2)
    for joints in ([bvh.SPINE], [bvh.NECK], [bvh.HEAD], bvh.CLAVICLE):
        shaped[:, joints] += (strength * dice.normal(0, 0.012, 0.018))[:, None]
    return np.asarray(shaped * bvh.size_factor(shaped))


def turn_locally(rotations: Array, joint: int, vector: Array) -> None:
    rotations[:, joint] = quat.multiply(rotations[:, joint], quat.from_vector(vector))


def turn_together(rotations: Array, joints: list[int], frame: int, vector: Array) -> None:
    """Turns the joints as one, by a vector given in the axes of joint `frame`."""
    turn = quat.from_vector(quat.rotate(rotations[:, frame], vector))
    rotations[:, joints] = quat.multiply(turn[:, None], rotations[:, joints])


def vary_trunk(dice: Dice, rotations: Array) -> None:
    """A carriage of trunk and head that hides who performs."""
    upper = [bvh.SPINE, bvh.CHEST, bvh.NECK, bvh.HEAD, *bvh.CLAVICLE, *bvh.UPPER_ARM, *bvh.LOWER_ARM, *bvh.HAND]
    lean = dice.normal(0.03, 0.03, 0.02) + dice.wander(0.5, 0.05, 0.1, 0.04) * dice.chance(0.35)
    turn_together(rotations, upper, bvh.HIPS, lean)
    glances = dice.wander(0.7, 0.15, 0.25, 0.04) * dice.chance(0.25)
    turn_locally(rotations, bvh.HEAD, dice.normal(0.07, 0.03, 0.02) + glances)


def vary_arms(dice: Dice, rotations: Array) -> None:
    """Wrists that bend, elbows that straighten and clavicles that move, none of which the data has."""
    rhythm, straightening = dice.uniform(-0.6, 0.35).clip(0), dice.uniform(-0.5, 0.5).clip(0)
    for side, sign in enumerate((1, -1)):
        arm = [bvh.UPPER_ARM[side], bvh.LOWER_ARM[side], bvh.HAND[side]]
        bend = dice.wander(1.5, 0.08, 0.16, 0.25) * dice.uniform(0.5, 1.3)
        turn_locally(rotations, arm[2], bend + dice.normal(0.2, 0.15, 0.2) * dice.chance(0.4))

        elbow = 2 * np.arccos(np.abs((rotations[:, arm[0]] * rotations[:, arm[1]]).sum(0)).clip(0, 1))
        opening = np.minimum(straightening * (1.5 - elbow).clip(0, 1), 0.9 * elbow)
        turn_together(rotations, arm[1:], arm[0], np.stack([0 * elbow, sign * opening, 0 * elbow]))
        sway = dice.normal(0.06, 0.06, 0.05) + dice.wander(0.6, 0.15, 0.15, 0.12) * dice.chance(0.4)
        turn_together(rotations, arm, bvh.HIPS, sway)

        local = quat.multiply(quat.inverse(rotations[:, bvh.CHEST]), rotations[:, arm[0]])
        _, rise, forward = sign * quat.axes(local)[:3]
        follow = np.stack([0 * rise, -forward, (rise + 0.5).clip(0)])
        turn_locally(rotations, bvh.CLAVICLE[side], sign * rhythm * follow)


def hold_controllers(dice: Dice, rotations: Array) -> None:
    """A wand that points along the forearm reads as a wrist bent far towards the little finger."""
    wand = dice.chance(0.16)
    tilt, roll = wand * dice.uniform(0.3, 1.5), wand * dice.normal(0.7)[0]
    for side, sign in enumerate((1, -1)):
        rolled = roll + wand * dice.wander(0.5, 0.4)[0]
        turn_locally(rotations, bvh.HAND[side], np.stack([rolled, 0 * roll, 0 * roll]))
        turn_locally(rotations, bvh.HAND[side], np.stack([0 * tilt, sign * tilt, 0 * tilt]))
        turn_locally(rotations, bvh.HAND[side], dice.wander(0.5, 1, 1, 1) * dice.chance(0.03))


def crouch(dice: Dice, pelvis: Array, rotations: Array) -> None:
    """Does some upright takes on bent knees, as players do behind cover. The caller lowers the pelvis."""
    chosen = dice.uniform(0.15, 0.8) * dice.chance(0.1)
    depth = chosen * ((pelvis[1] - 0.65) / 0.15).clip(0, 1)
    zero, splay = 0 * depth, depth * dice.uniform(0, 0.6)
    for side, sign in enumerate((1, -1)):
        thigh, shin = bvh.UPPER_LEG[side], bvh.LOWER_LEG[side]
        turn_together(rotations, [shin], thigh, np.stack([0.7 * depth, zero, zero]))
        turn_locally(rotations, thigh, np.stack([-depth, zero, zero]))
        turn_together(rotations, [thigh, shin], bvh.HIPS, np.stack([zero, sign * splay, sign * splay / 3]))
        turn_together(rotations, [bvh.FOOT[side]], bvh.HIPS, np.stack([zero, sign * splay * 0.7, zero]))
    lean = np.stack([depth * dice.uniform(0.1, 1.1), zero, zero])
    turn_together(rotations, [bvh.HEAD], bvh.HIPS, lean * dice.uniform(0, 0.6))
    turn_together(rotations, [bvh.HIPS, bvh.SPINE, bvh.CHEST, bvh.NECK, *bvh.CLAVICLE], bvh.HIPS, lean)
    pelvis[::2] *= np.cos(0.85 * chosen)


def pose(offsets: Array, pelvis: Array, rotations: Array) -> Array:
    positions = np.empty_like(offsets)
    positions[:, bvh.HIPS] = pelvis
    for joint, parent in enumerate(bvh.PARENTS[1:], 1):
        positions[:, joint] = positions[:, parent] + quat.rotate(rotations[:, parent], offsets[:, joint])
    return positions


def lowest_ankle(offsets: Array, rotations: Array) -> Array:
    """Its height over the pelvis."""
    bones = ((bvh.UPPER_LEG, [bvh.HIPS] * 2), (bvh.LOWER_LEG, bvh.UPPER_LEG), (bvh.FOOT, bvh.LOWER_LEG))
    heights = [quat.rotate(rotations[:, parent], offsets[:, joint])[1] for joint, parent in bones]
    return np.asarray(np.sum(heights, 0).min(0))


def draw(library: Library, rng: np.random.Generator, lanes: int) -> tuple[Motion, Dice]:
    takes, clips, rows = library.schedule(rng, lanes)
    dice = Dice(rng, takes)
    frames = np.ascontiguousarray(np.moveaxis(interpolate(library.rows, rows), -1, 0))
    pelvis, rotations = frames[:3], quat.unit(frames[3:].reshape(4, -1, STEPS, lanes))
    own = np.take(library.offsets, clips, -1)
    mirror(dice.chance(0.5), own, pelvis, rotations)
    ankle = pelvis[1] + lowest_ankle(own, rotations)
    vary_trunk(dice, rotations)
    vary_arms(dice, rotations)
    hold_controllers(dice, rotations)
    crouch(dice, pelvis, rotations)

    # Longer legs take longer strides, and the lower foot stays as high as it was.
    offsets = reshape_body(dice, own)
    rest = bvh.rest_positions(offsets)
    pelvis *= rest[1, bvh.FOOT[0]] / bvh.rest_positions(own)[1, bvh.FOOT[0]]
    pelvis[1] = ankle - lowest_ankle(offsets, rotations) + dice.normal(0.006)[0]
    fresh = np.diff(takes, axis=0, prepend=-1) != 0
    return Motion(fresh, rest, pose(offsets, pelvis, rotations), rotations), dice
