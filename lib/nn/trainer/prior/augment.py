"""Varies what the data holds fixed, and mends what it has wrong."""

from dataclasses import dataclass

import numpy as np

from .. import quaternion as quat
from ..quaternion import Array
from . import bvh, habits
from .takes import STEPS, Dice, Library, interpolate

NATURAL_LEAN = 0.05  # by which a standing person's weight is ahead of the ankles
STILL_SPEED, LEAST_STILL_FRAMES = 0.05, 30


@dataclass
class Motion:
    """Every array ends in steps x lanes."""

    fresh: Array  # true on a take's first step
    rest: Array  # 3 x joints
    positions: Array  # 3 x joints
    rotations: Array  # 4 x joints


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
    lean = dice.normal(0.03, 0.03, 0.02) + dice.wander(0.5, 0.05, 0.1, 0.04) * dice.chance(0.35)
    turn_together(rotations, habits.ABOVE_HIPS, bvh.HIPS, lean)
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
    """A controller whose grip is not yet known reads as a bent wrist."""
    wand = dice.chance(0.16)
    tilt, roll = wand * dice.uniform(-0.6, 0.9), wand * dice.normal(0.5)[0]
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


def measure_lean(clip: bvh.Clip) -> Array:
    """How far hips and chest are ahead of the ankles, in each frame in which the performer stands still."""
    at = pose(np.repeat(clip.offsets[..., None], clip.pelvis.shape[1], 2), clip.pelvis, clip.rotations)
    speed = quat.length(np.diff(at[:, bvh.FOOT], prepend=np.inf)).max(0) * clip.rate
    ahead = at[:, [bvh.HIPS, bvh.CHEST]].mean(1) - at[:, bvh.FOOT].mean(1)
    leans = (ahead * quat.axes(clip.rotations[:, bvh.HIPS])[6:])[::2].sum(0)
    return np.asarray(leans[(speed < STILL_SPEED) & (at[1, bvh.HEAD] > 0.93 * bvh.HEAD_HEIGHT)])


def find_leans(performers: list[list[bvh.Clip]]) -> None:
    """Some studios' skeletons stand leaning forwards. A performer who never stands is taken to be like the rest."""
    leans = [np.concatenate([measure_lean(clip) for clip in clips]) for clips in performers]
    usual = np.concatenate([*leans, [NATURAL_LEAN]])
    for clips, own in zip(performers, leans, strict=True):
        for clip in clips:
            clip.lean = float(np.median(own if len(own) >= LEAST_STILL_FRAMES else usual)) - NATURAL_LEAN


def stand_upright(lean: Array, positions: Array, rotations: Array) -> None:
    """Takes the body back over its feet, which stay where they are."""
    back = -lean * quat.axes(rotations[:, bvh.HIPS])[6:] * ((positions[1, bvh.HIPS] - 0.4) / 0.35).clip(0, 1)
    back[1] = 0
    shares = np.ones(len(bvh.PARENTS), np.float32)
    shares[bvh.LOWER_LEG], shares[bvh.FOOT] = 0.5, 0
    positions += back[:, None] * shares[:, None, None]


def draw(library: Library, rng: np.random.Generator, lanes: int) -> tuple[Motion, Dice]:
    takes, clips, rows = library.schedule(rng, lanes)
    dice = Dice(rng, takes)
    frames = np.ascontiguousarray(np.moveaxis(interpolate(library.rows, rows), -1, 0))
    pelvis, rotations = frames[:3], quat.unit(frames[3:].reshape(4, -1, STEPS, lanes))
    own = np.take(library.offsets, clips, -1)
    mirror(dice.chance(0.5), own, pelvis, rotations)
    ankle = pelvis[1] + lowest_ankle(own, rotations)
    fresh, settled = np.diff(takes, axis=0, prepend=-1) != 0, dice.chance(habits.SETTLED)
    habits.hold_hands_in_front(dice, dice.uniform(0, 1) < np.where(settled, 0.75, habits.HANDS_IN_FRONT), rotations)
    vary_trunk(dice, rotations)
    vary_arms(dice, rotations)
    hold_controllers(dice, rotations)
    crouch(dice, pelvis, rotations)
    habits.settle(dice, settled, fresh, rotations)

    # Longer legs take longer strides, and the lower foot stays as high as it was.
    offsets = reshape_body(dice, own)
    rest = bvh.rest_positions(offsets)
    pelvis *= rest[1, bvh.FOOT[0]] / bvh.rest_positions(own)[1, bvh.FOOT[0]]
    pelvis[1] = ankle - lowest_ankle(offsets, rotations) + dice.normal(0.006)[0]
    positions = pose(offsets, pelvis, rotations)
    stand_upright(library.leans[clips] * ~settled, positions, rotations)
    habits.ground(settled, positions)
    return Motion(fresh, rest, positions, rotations), dice
