"""Other builds: proportions from chibi to hulk, swapped heads, mascots, and bodies of tubes, boxes and balls."""

from dataclasses import replace

import numpy as np

from .body import (
    ANKLE,
    CROWN,
    ELBOW,
    ENDS,
    HEAD,
    HIP,
    JOINT_COUNT,
    KNEE,
    NECK,
    PELVIS,
    RIGHT,
    SHOULDER,
    TIP,
    TOE,
    WAIST,
    WRIST,
    Body,
    Part,
)
from .mesh import Dice, Mesh, X, Y, Z, ball, length, line, tube, unit

# Factors on the length and the girth of head, trunk, arms, hands, legs and feet, at their most extreme.
STYLES = {
    "own": ((1, 1), (1, 1), (1, 1), (1, 1), (1, 1), (1, 1)),
    "chibi": ((3, 3.3), (0.8, 1.1), (0.7, 1.2), (0.9, 1.2), (0.5, 1.15), (0.9, 1.2)),
    "anime": ((1.3, 1.45), (0.85, 0.75), (0.92, 0.75), (0.85, 0.8), (1.12, 0.85), (0.85, 0.85)),
    "hulk": ((0.85, 0.9), (1.2, 1.8), (1.3, 2.1), (1.6, 2), (0.75, 1.5), (1.4, 1.6)),
    "lanky": ((1, 1), (1, 0.7), (1.3, 0.6), (1.4, 1), (1.25, 0.6), (1.2, 0.9)),
    "stout": ((1.3, 1.4), (1, 1.9), (0.9, 1.4), (1, 1.3), (0.6, 1.5), (1.1, 1.4)),
}
GROUPS = ((HEAD,), (PELVIS, WAIST), (SHOULDER, ELBOW), (WRIST,), (HIP, KNEE), (ANKLE,))


def is_big_headed(body: Body) -> bool:
    return bool(body.joints[CROWN, 1] - body.joints[HEAD, 1] > 0.25 * body.size())


def reproportion(body: Body, dice: Dice) -> Body:
    style = dice.pick(list(STYLES), (9, 0.3, 1, 1, 2, 0.3) if is_big_headed(body) else (7, 2.2, 3, 2.5, 1, 1))
    strength, spread = dice(0.25, 1), dice(0.02, 0.16)
    factors = np.ones((JOINT_COUNT, 2))
    for joints, extreme in zip(GROUPS, STYLES[style], strict=True):
        shared = np.array(extreme) ** strength * np.exp(dice.normal(spread, 1.3 * spread))
        for joint in joints:
            factors[joint] = shared * np.exp(dice.normal(0.04, spread))
    factors[NECK] = np.exp(dice.normal(0.25, 0.1)) * [1, factors[WAIST, 1]]
    factors[SHOULDER + RIGHT :] = factors[SHOULDER : SHOULDER + RIGHT]
    if dice.chance(0.04):  # one arm is a claw or a club
        side = dice.pick((0, RIGHT))
        factors[dice.pick((SHOULDER, ELBOW, ELBOW, WRIST)) + side : TIP + side] *= dice(1.2, 2.4) * np.exp(
            dice.normal(0.1, 0.2)
        )

    matrices = np.tile(np.eye(3), (JOINT_COUNT, 1, 1))
    for joint in set(range(JOINT_COUNT)) - set(ENDS):
        along = Y if joint <= HEAD else unit(body.joints[joint + 1] - body.joints[joint])
        stretch, girth = factors[joint]
        matrices[joint] = girth * np.eye(3) + (stretch - girth) * np.outer(along, along)
    matrices[: HEAD + 1, 2] *= np.exp(dice.normal(0.12))
    return replace(body.deformed(matrices), radii=body.radii * factors[:, 1])


def swap_head(body: Body, donor: Body, dice: Dice) -> Body:
    head = donor.without(*set(range(JOINT_COUNT)) - {HEAD})
    if not len(head.mesh.triangles):
        return body
    scale = (body.box(HEAD)[1].mean() / donor.box(HEAD)[1].mean()) ** dice(0.5, 1)
    swapped = replace(body.without(HEAD), joints=body.joints.copy())
    swapped.add(head.mesh.moved(scale * np.eye(3), body.joints[HEAD] - scale * donor.joints[HEAD]), HEAD)
    swapped.joints[CROWN] = body.joints[HEAD] + scale * (donor.joints[CROWN] - donor.joints[HEAD])
    return swapped


def make_mascot(body: Body, dice: Dice) -> Body:
    """A fruit, a box or a bottle with limbs: trunk and head are one thing, which may swallow the limbs' roots."""
    if dice.chance(0.5):  # a fat one, with its shoulders at its sides and stubs for arms
        matrices = np.tile(np.eye(3), (JOINT_COUNT, 1, 1))
        matrices[WAIST, 0, 0] = dice(1.2, 2.6)
        matrices[[SHOULDER, ELBOW, SHOULDER + RIGHT, ELBOW + RIGHT], 0, 0] = dice(0.4, 1)
        body = body.deformed(matrices)
    joints = body.joints.copy()
    bottom = joints[HIP] + dice(-0.05, 0.75) * (joints[KNEE] - joints[HIP])
    joints[CROWN, 1] = joints[HEAD, 1] + dice(0.5, 2) * (joints[CROWN, 1] - joints[HEAD, 1])
    path = line(bottom * [0, 1, 1], joints[CROWN], 12)
    path += np.outer(np.linspace(-1, 1, 12) ** 2 - 0.3, dice.normal(0.04, 0, 0.06) * dice.chance(0.4) * body.size())
    width = joints[SHOULDER, 0] + dice(-0.3, 0.9) * length(joints[ELBOW] - joints[SHOULDER])
    knots = dice.pick(
        (
            (1, 1, 1),
            (0.4, 1, 1.1, 1, 0.7, 0.1),
            (0.9, 1.3, 1, 0.6, 0.3),
            (0.5, 0.8, 0.9, 1, 2, 1.5, 0.3),
            (0.2, 0.8, 1.2, 1.1, 0.3),
        )
    )
    shell = tube(
        path,
        width * dice.profile(12, *knots, wobble=0.18),
        dice.pick((dice(0.7, 1.1), dice(0.2, 0.6))),
        Z,
        14,
        dice.squareness(),
    )
    mascot = replace(body.without(PELVIS, WAIST, NECK, HEAD), joints=joints)
    weights = np.zeros((len(shell.vertices), JOINT_COUNT))
    for joint in range(CROWN):
        weights[:, joint] = np.interp(
            shell.vertices[:, 1], np.maximum.accumulate(joints[:CROWN, 1]), np.arange(CROWN) == joint
        )
    mascot.add_weighted(shell, weights, Part.BODY)
    return mascot


def add_hand(body: Body, dice: Dice, radius: float) -> None:
    wrist, tip = body.joints[WRIST], body.joints[TIP]
    reach, along = length(tip - wrist), unit(tip - wrist)
    breadth, fingers = max(reach * dice(0.2, 0.36), radius * dice(0.9, 1.4)), dice.pick((0, 2, 3, 4), (3, 1, 2, 5))
    palm = line(wrist, wrist + (tip - wrist) * (0.55 if fingers else 1), 4)
    body.add(tube(palm, dice.profile(4, radius, breadth, breadth, 0.7 * breadth), dice(0.35, 1), Y), WRIST, both=True)
    digits = [
        (palm[-1] + 0.8 * breadth * at * Z, tip + breadth * at * dice(0.8, 1.8) * Z)
        for at in np.linspace(-1, 1, fingers)
    ]
    for start, end in digits + [(palm[1], palm[1] + 0.55 * reach * unit(along + Z - dice(0, 0.8) * Y))] * dice.chance(
        0.8
    ):
        body.add(tube(line(start, end), breadth * 0.8 / max(fingers, 2), across=Y, sides=5), WRIST, both=True)


def add_foot(body: Body, dice: Dice, radius: float) -> None:
    ankle, toe = body.joints[ANKLE], body.joints[TOE]
    height = max(ankle[1] - toe[1], radius)
    heel = ankle - 0.6 * height * Y - radius * dice(0.8, 1.5) * Z
    foot = tube(
        line(heel, toe, 4),
        dice.profile(4, 1, 1.2, 1.3, 0.8) * radius * dice(0.9, 1.5),
        dice(0.5, 1),
        Y,
        squareness=dice.squareness(),
    )
    body.add(foot, ANKLE, both=True)
    body.add(tube(line(ankle, ankle - height * Y), radius), ANKLE, both=True)


def add_stub(body: Body, joint: int, radius: float, dice: Dice) -> None:
    """A rag doll's or a biscuit's limb just ends, with no hand or foot."""
    along = unit(body.joints[joint] - body.joints[joint - 1])
    tip = body.joints[joint] + along * radius * (dice(1, 3) if joint == WRIST else dice(0.1, 0.8))
    body.add(tube(line(body.joints[joint], tip, 3), radius * np.array([1, 0.95, 0.5])), joint, both=True)
    body.joints[joint + 1] = tip + Z * radius * (joint != WRIST)
    body.joints[joint + 1 + RIGHT] = body.joints[joint + 1] * [-1, 1, 1]


def rebuild(body: Body, dice: Dice, keeps_trunk: bool) -> Body:
    """The same joints in generated limbs, and in a generated trunk unless it is kept: a puppet or a robot."""
    left = body.joints[SHOULDER : SHOULDER + RIGHT]
    joints = np.concatenate([body.joints[:SHOULDER], left, left * [-1, 1, 1]])
    limbs = range(SHOULDER, JOINT_COUNT) if keeps_trunk else range(JOINT_COUNT)
    built = replace(body.without(*limbs), joints=joints, radii=body.radii.copy())
    squareness, thickness = dice.squareness(), dice.pick((dice(0.8, 1.4), dice(0.25, 0.7)), (3, 1))
    plain, jointed, sides = dice.chance(0.3), dice.chance(0.35), dice.pick((8, 8, 4, 6))
    is_doll = plain and dice.chance(0.5)
    for root in (SHOULDER, HIP):
        radius = body.radii[root] * thickness * dice(0.85, 1.15)
        knots = np.full(5, radius) if plain else radius * dice.profile(5, 1.1, 1.05, 0.8, 0.85, 0.55)
        built.radii[[root, root + 1, root + RIGHT, root + 1 + RIGHT]] = radius
        inner = joints[root] * [0.4, 1, 1] + radius * Y * (root == HIP)
        built.add(tube(line(inner, joints[root]), knots[0], sides=sides), root, both=True)
        for bone, radii in ((root, knots[:3]), (root + 1, knots[2:])):
            path = line(joints[bone], joints[bone + 1], 3)
            path[[0, 2]] += jointed * np.outer([0.12, -0.12], path[2] - path[0])
            built.add(tube(path, radii, dice(0.85, 1.15), Z, sides, squareness), bone, both=True)
            built.add(ball(joints[bone], radii[0] * dice(0.6, 1.3) ** jointed, rows=5), bone, both=True)
        if is_doll:
            add_stub(built, root + 2, knots[-1], dice)
            continue
        (add_hand if root == SHOULDER else add_foot)(built, dice, max(knots[-1], body.radii[root + 1] * dice(0.3, 0.8)))
    if not keeps_trunk:
        add_trunk(built, dice, squareness)
    return built


def add_trunk(body: Body, dice: Dice, squareness: float) -> None:
    joints, flat = body.joints, dice(0.5, 1)
    hips, shoulders = joints[HIP, 0] + body.radii[HIP], joints[SHOULDER, 0]
    widths = dice.profile(
        7, 0.7 * hips, hips, hips * dice(0.4, 1.3), shoulders * 0.85, shoulders, shoulders * dice(0.4, 1)
    )
    top = joints[NECK] * [0, 0, 1] + Y * max(joints[NECK, 1], joints[SHOULDER, 1] + body.radii[SHOULDER] / 2)
    path = line(joints[PELVIS] - Y * body.radii[HIP] * dice(0.3, 1.2), top, 7)
    body.add(tube(path[:3], widths[:3], flat, Z, 12, squareness), PELVIS)
    body.add(tube(path[2:], widths[2:], flat, Z, 12, squareness), WAIST)
    body.add(tube(line(top, joints[HEAD]), shoulders * dice(0.12, 0.45)), NECK)
    chin = joints[HEAD] - 0.15 * (joints[CROWN] - joints[HEAD])
    half = max(joints[CROWN, 1] - chin[1], 0.02) / 2
    body.add(ball((chin + joints[CROWN]) / 2, half * (Y + X * dice(0.7, 1.3) + Z * dice(0.8, 1.2)), squareness), HEAD)
    if dice.chance(0.6):
        body.add(ball(chin + half * (0.7 * Y + Z), half * dice(0.1, 0.5), rows=4), HEAD)


def roughen(mesh: Mesh, dice: Dice) -> Mesh:
    """Lumps, and now and then holes."""
    waves = dice.rng.normal(size=(3, 3)) * dice(15, 60) / np.ptp(mesh.vertices[:, 1])
    lumps = np.sin(mesh.vertices @ waves) * dice(0, 0.006) * np.ptp(mesh.vertices[:, 1])
    return Mesh(mesh.vertices + lumps, mesh.triangles[dice.rng.random(len(mesh.triangles)) > dice(-0.1, 0.1)])
