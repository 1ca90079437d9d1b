"""Reads a BVH file as motion of the 19-joint body that the prior is trained on."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .. import quaternion as quat
from ..quaternion import Array

HIPS, SPINE, CHEST, NECK, HEAD = range(5)
CLAVICLE, UPPER_ARM, LOWER_ARM, HAND, UPPER_LEG, LOWER_LEG, FOOT = (
    [joint, joint + 7] for joint in range(5, 12)
)  # each is [left, right]
PARENTS = [-1, 0, 1, 2, 3, 2, 5, 6, 7, 0, 9, 10, 2, 12, 13, 14, 0, 16, 17]
OTHER_SIDE = [*range(5), *range(12, 19), *range(5, 12)]

# Every body is scaled to this height of the head joint, and stands with its ankles this high.
HEAD_HEIGHT = 1.5
ANKLE_HEIGHT = 0.07

SIDE_PATTERNS = (r"[Ll]eft|^l[A-Z]|(^|[_.: ])[Ll]([_. ]|$)", r"[Rr]ight|^r[A-Z]|(^|[_.: ])[Rr]([_. ]|$)")


@dataclass
class Clip:
    """Rotations are in world space, away from a T-pose that faces +Z."""

    rate: float  # frames a second
    offsets: Array  # 3 x joints: each joint from its parent in the T-pose
    pelvis: Array  # 3 x frames: midway between the hip sockets
    rotations: Array  # 4 x joints x frames
    lean: float = 0  # by which its body is further ahead of its feet than a person's


@dataclass
class Hierarchy:
    names: list[str]
    parents: list[int]
    offsets: list[Array]
    channels: list[list[str]]

    def path(self, joint: int) -> list[int]:
        return [] if joint < 0 else [*self.path(self.parents[joint]), joint]

    def find(self, part: str, side: str = "") -> int:
        for joint, name in enumerate(self.names):
            if re.search(part, name, re.IGNORECASE) and re.search(side, name):
                return joint
        raise ValueError(f"no joint is named like '{part}'")


def parse_hierarchy(text: str) -> Hierarchy:
    tree, open_joints, words = Hierarchy([], [], [], []), [-1], text.split()
    for at, word in enumerate(words):
        if word in ("ROOT", "JOINT", "End"):
            tree.names.append(words[at + 1])
            tree.parents.append(open_joints[-1])
            tree.channels.append([])
            open_joints.append(len(tree.names) - 1)
        elif word == "OFFSET":
            tree.offsets.append(np.array(words[at + 1 : at + 4], float)[:, None])
        elif word == "CHANNELS":
            tree.channels[-1] = words[at + 2 : at + 2 + int(words[at + 1])]
        elif word == "}":
            open_joints.pop()
    return tree


def play(tree: Hierarchy, values: Array) -> tuple[Array, Array]:
    """World positions and rotations. Only the root's position channels count."""
    frames, columns = len(values), iter(values.T)
    positions, rotations = np.zeros((3, len(tree.names), frames)), np.zeros((4, len(tree.names), frames))
    for joint, parent in enumerate(tree.parents):
        turn = rotations[:, parent] if parent >= 0 else quat.from_vector(np.zeros((3, frames)))
        if parent >= 0:
            positions[:, joint] = positions[:, parent] + quat.rotate(turn, tree.offsets[joint])
        for channel in tree.channels[joint]:
            along = np.eye(3)["XYZ".index(channel[0].upper())][:, None] * next(columns)
            if channel.endswith("rotation"):
                turn = quat.multiply(turn, quat.from_vector(np.radians(along)))
            elif parent < 0:
                positions[:, joint] += along
        rotations[:, joint] = turn
    return positions, rotations


def find_body(tree: Hierarchy) -> list[int]:
    """The file's joint for each of ours: head, hands and feet by name, the rest by descent."""
    to_head = tree.path(tree.find("head$"))
    arms = [tree.path(tree.find("hand|wrist", side)) for side in SIDE_PATTERNS]
    legs = [tree.path(tree.find("foot|ankle", side)) for side in SIDE_PATTERNS]
    hips, chest = (len(set(to_head) & set(limb[0])) - 1 for limb in (legs, arms))
    trunk = [to_head[i] for i in (hips, (hips + chest + 1) // 2, chest, chest + 1, -1)]
    return trunk + arms[0][-4:] + legs[0][-3:] + arms[1][-4:] + legs[1][-3:]


def straightening(rest: Array) -> Array:
    """For each joint, the turn from the T-pose to the file's rest pose."""
    turns = quat.from_vector(np.zeros((3, len(PARENTS))))
    for side, sign in enumerate((1, -1)):
        for bones, along in (((UPPER_ARM, LOWER_ARM), [sign, 0, 0]), ((UPPER_LEG, LOWER_LEG), [0, -1, 0])):
            for joint in (bone[side] for bone in bones):
                turns[:, joint] = quat.between(np.array(along), rest[:, joint + 1] - rest[:, joint])
        turns[:, HAND[side]] = turns[:, LOWER_ARM[side]]
    return turns


def level_elbows(positions: Array, rotations: Array) -> None:
    """Rolls each arm's frames until its elbow bends straight forwards in the T-pose, as the solver's does."""
    for side, sign in enumerate((1, -1)):
        shoulder, elbow, wrist = (positions[:, joint[side]] for joint in (UPPER_ARM, LOWER_ARM, HAND))
        bend = quat.rotate(quat.inverse(rotations[:, UPPER_ARM[side]]), quat.cross(elbow - shoulder, wrist - elbow))
        _, y, z = -sign * bend.mean(1)
        bones = [UPPER_ARM[side], LOWER_ARM[side]]
        rotations[:, bones] = quat.multiply(rotations[:, bones], quat.from_vector(np.array([np.arctan2(z, y), 0, 0])))


def rest_positions(offsets: Array) -> Array:
    """The T-pose, from the pelvis."""
    rest = np.zeros_like(offsets)
    for joint, parent in enumerate(PARENTS[1:], 1):
        rest[:, joint] = rest[:, parent] + offsets[:, joint]
    return rest


def size_factor(offsets: Array) -> Array:
    """What brings a body to the standard height."""
    rest = rest_positions(offsets)
    return np.asarray((HEAD_HEIGHT - ANKLE_HEIGHT) / (rest[1, HEAD] - rest[1, FOOT].mean(0)))


def read(path: Path) -> Clip:
    """Raises ValueError for a file that is not a humanoid standing upright and facing +Z at rest."""
    head, _, motion = path.read_text().partition("MOTION")
    tree, words = parse_hierarchy(head), motion.split()
    body = find_body(tree)
    values = np.array(words[5:], float).reshape(-1, sum(map(len, tree.channels)))
    rest = play(tree, np.zeros_like(values[:1]))[0][:, body, 0]
    up, left = rest[:, HEAD] - rest[:, FOOT].mean(1), rest[:, HAND[0]] - rest[:, HAND[1]]
    if min(quat.unit(up)[1], quat.unit(left)[0]) < 0.9:
        raise ValueError("the rest pose does not stand along +Y facing +Z; use 'vrrig retarget' first")

    positions, rotations = (world[:, body] for world in play(tree, values))
    positions[:, HIPS] = positions[:, UPPER_LEG].mean(1)
    rotations = quat.multiply(rotations, straightening(rest)[..., None])
    level_elbows(positions, rotations)
    flipped = (rotations[..., 1:] * rotations[..., :-1]).sum(0) < 0
    rotations[..., 1:] *= np.cumprod(np.where(flipped, -1, 1), -1)
    offsets = quat.rotate(quat.inverse(rotations[:, PARENTS]), positions - positions[:, PARENTS]).mean(-1)
    offsets[:, HIPS] = 0

    size = size_factor(offsets)
    pelvis = positions[:, HIPS] * size
    pelvis[1] += ANKLE_HEIGHT - size * np.percentile(positions[1, FOOT].min(0), 25)
    offsets, pelvis, rotations = (values.astype(np.float32) for values in (offsets * size, pelvis, rotations))
    return Clip(1 / float(words[4]), offsets, pelvis, rotations)
