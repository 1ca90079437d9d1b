"""Poses that characters are modelled in: a T or an A at any angle, arms down, or a moment of real motion."""

from pathlib import Path

import numpy as np

from .. import quaternion as quat
from ..prior import bvh
from ..quaternion import Array
from .body import ANKLE, ELBOW, HEAD, HIP, JOINT_COUNT, KNEE, NECK, PARENTS, PELVIS, RIGHT, SHOULDER, WAIST, WRIST, Body
from .mesh import MIRROR, Dice, X, Y, Z, between, length, turn, unit

SECONDS_BETWEEN_POSES = 1.5
UPRIGHT = 0.85  # the least height of the chest's up axis, and of the pelvis in metres over 0.9
TRUNK = {PELVIS: bvh.HIPS, WAIST: bvh.CHEST, NECK: bvh.NECK, HEAD: bvh.HEAD}
LIMBS = {SHOULDER: bvh.UPPER_ARM, ELBOW: bvh.LOWER_ARM, HIP: bvh.UPPER_LEG, KNEE: bvh.LOWER_LEG}


def read_poses(folder: Path) -> Array:
    """Poses x joints x 3 x 3: the turns away from a T-pose in standing moments, with the hips facing +Z."""
    found = []
    for path in sorted(folder.rglob("*.bvh")):
        try:
            clip = bvh.read(path)
        except (ValueError, IndexError):
            continue
        frames = slice(None, None, int(clip.rate * SECONDS_BETWEEN_POSES))
        turns = quat.axes(clip.rotations[..., frames]).reshape(3, 3, len(bvh.PARENTS), -1).T
        for pose, height in zip(turns, clip.pelvis[1, frames], strict=True):
            if min(pose[bvh.CHEST, 1, 1], height / 0.9) > UPRIGHT:
                found.append(turn(-Y * np.arctan2(pose[bvh.HIPS, 0, 2], pose[bvh.HIPS, 2, 2])) @ pose)
    if not found:
        raise ValueError(f"{folder} has no usable BVH file")
    return np.array(found)


def steepest_arm(body: Body) -> float:
    """How far below level an arm can hang before it sinks into the trunk."""
    joints = body.joints
    flank = max(body.box(PELVIS)[1][0], 0.9 * body.box(WAIST)[1][0]) + 0.6 * body.radii[ELBOW]
    return float(
        np.arccos(np.clip((flank - joints[SHOULDER, 0]) / length(joints[WRIST] - joints[SHOULDER]), 0.02, 0.9))
    )


def rest_directions(body: Body, dice: Dice) -> dict[int, Array]:
    """Where the left limbs' bones point; those left out stay as they are."""
    ways, steepest = {}, steepest_arm(body)
    if dice.chance(0.8):
        drop = min(
            dice.pick((dice(-0.08, 0.1), dice(0.1, 1.1), dice(1.1, 1.55), dice(-0.7, 0)), (2.5, 5, 2.5, 0.2)), steepest
        )
        upper = turn(Y * dice.normal(0.12)[0]) @ turn(-Z * drop) @ X
        bend = dice.pick((dice(0, 0.15), dice(0.15, 0.9)), (3, 2))
        ways = {SHOULDER: upper, ELBOW: unit(upper + np.tan(bend) * unit(Z + dice.normal(0.2, 0.4, 0)))}
    if dice.chance(0.6):
        together = -np.arcsin(
            np.clip(
                (body.joints[HIP, 0] - 0.8 * body.radii[KNEE]) / length(body.joints[ANKLE] - body.joints[HIP]), 0, 0.2
            )
        )
        splay, crouch = (
            dice.pick((together, dice(together, 0.1), dice(0.1, 0.35)), (1, 2, 1)),
            dice(0.1, 0.7) * dice.chance(0.18),
        )
        ways[HIP] = unit(splay * X - Y + crouch * (Z + dice(0, 0.5) * X))
        ways[KNEE] = unit(splay * dice(0.3, 1) * X - Y - (crouch + dice(0, 0.1)) * Z)
    return ways


def pose(body: Body, dice: Dice, poses: Array) -> Body:
    turns = np.tile(np.eye(3), (JOINT_COUNT, 1, 1))
    left = rest_directions(body, dice)
    right = rest_directions(body, dice) if dice.chance(0.06) else left
    ways = left | {joint + RIGHT: way * MIRROR for joint, way in right.items()}
    if dice.chance(0.16):
        moment, share = poses[dice.count(0, len(poses) - 1)], min(dice(0.3, 1.5), 1)
        for joint, theirs in TRUNK.items():
            turns[joint] = between(Y, moment[theirs] @ Y, share) @ turn(Y * moment[theirs, 0, 2] * share / 2)
        for joint, sides in LIMBS.items():
            for side, sign, theirs in zip((0, RIGHT), (1, -1), sides, strict=True):
                way = moment[theirs] @ (sign * X if joint < HIP else -Y)
                own = unit(body.joints[joint + side + 1] - body.joints[joint + side])
                ways[joint + side] = unit(
                    own * (1 - share) + way * share + sign * X * np.cos(steepest_arm(body)) * (joint < HIP)
                )
    elif dice.chance(0.15):
        turns[WAIST] = turns[NECK] = turn(X * dice(0.1, 0.6))  # hunched

    roll, toe_out = dice.normal(0.5)[0] * dice.chance(0.4), dice(-0.1, 0.5) * dice.chance(0.4)
    droop, heel = dice.normal(0.15)[0], dice(0.2, 0.7) * dice.chance(0.12)
    for joint in range(SHOULDER, JOINT_COUNT):
        sign, kind = (1, joint) if joint < SHOULDER + RIGHT else (-1, joint - RIGHT)
        turns[joint] = turns[PARENTS[joint]] if kind not in (SHOULDER, HIP) else np.eye(3)
        if joint in ways:
            turns[joint] = (
                between(turns[joint] @ unit(body.joints[joint + 1] - body.joints[joint]), ways[joint]) @ turns[joint]
            )
        if kind == WRIST:
            turns[joint] = turns[joint] @ turn(
                sign * (roll * unit(body.joints[joint] - body.joints[joint - 1]) + droop * Z)
            )
        if kind == ANKLE:
            turns[joint] = turn(sign * toe_out * Y) @ turn(heel * X)
    return body.deformed(turns)
