"""What is worn on the body and hides its joints: skirts, robes, capes, sleeves, boots and armour."""

import numpy as np

from .body import (
    ANKLE,
    CROWN,
    ELBOW,
    HEAD,
    HIP,
    JOINT_COUNT,
    KNEE,
    NECK,
    PELVIS,
    RIGHT,
    SHOULDER,
    TOE,
    WAIST,
    WRIST,
    Body,
    Part,
)
from .mesh import Dice, X, Y, Z, ball, curve, join, lathe, length, line, sheet, tube, unit


def skirt(body: Body, dice: Dice) -> None:
    """From a miniskirt to a ball gown, or a coat that is open in front. Under a long one the legs may be missing."""
    joints, (centre, half) = body.joints, body.box(PELVIS)
    top, floor = joints[WAIST, 1] + dice(-0.03, 0.12) * body.size(), joints[TOE, 1]
    hem = joints[HIP, 1] + (floor - joints[HIP, 1]) * dice.pick((dice(0.15, 0.5), dice(0.5, 0.95), 1.02), (3, 3, 1.5))
    drop, hips = np.linspace(0, 1, 7), max(half[0], joints[HIP, 0] + body.radii[HIP])
    legs = np.interp(hem, joints[[ANKLE, KNEE, HIP], 1], joints[[ANKLE, KNEE, HIP], 0]) + body.radii[HIP]
    flare = drop ** dice.ratio(0.4, 1.5) * (max(legs - hips, 0) + body.size() * dice.ratio(0.015, 0.28))
    gap = dice(0.2, 1.5) * dice.chance(0.3)
    path = centre * Z + np.outer(top + (hem - top) * drop, Y)
    points = lathe(
        path,
        hips * dice(0.85, 1.05) + flare,
        max(half[2], body.radii[HIP]) + flare * dice(0.5, 1),
        20,
        dice(0.7, 1),
        gap,
    )
    pleats = 1 + np.outer(drop, (-1) ** np.arange(20) * dice(0, 0.08))
    points = path[:, None] + (points - path[:, None]) * pleats[..., None]
    points[-1, :, 1] += dice.rng.random(20) * (top - hem) * dice(0, 0.25) * dice.chance(0.3)
    if not gap and dice.chance(0.4):
        hidden = (body.weights[:, [HIP, KNEE, HIP + RIGHT, KNEE + RIGHT]].sum(1) > 0.5) & (
            body.mesh.vertices[:, 1] > hem + 0.03 * body.size()
        )
        body.mesh = body.mesh._replace(triangles=body.mesh.triangles[~hidden[body.mesh.triangles].all(1)])
    mesh = sheet(points, not gap)
    follows, left = np.repeat(drop, 20) ** 0.5 * 0.8, (0.5 + mesh.vertices[:, 0] / (2 * hips)).clip(0, 1)
    weights = np.zeros((len(follows), JOINT_COUNT))
    weights[:, PELVIS], weights[:, HIP], weights[:, HIP + RIGHT] = 1 - follows, follows * left, follows * (1 - left)
    body.add_weighted(mesh, weights, Part.SKIRT)


def cape(body: Body, dice: Dice) -> None:
    joints, (centre, half) = body.joints, body.box(WAIST)
    drop, top = np.linspace(0, 1, 7), max(joints[NECK, 1], joints[SHOULDER, 1] + body.radii[SHOULDER])
    fall, shoulders = (top - joints[TOE, 1]) * dice(0.25, 1), joints[SHOULDER, 0] * dice(0.9, 1.4)
    widths = shoulders * np.minimum(0.4 + 5 * drop, 1) + drop * fall * dice(0, 0.4)
    depths = half[2] * np.minimum(0.7 + 4 * drop, 1.3) + drop * fall * dice(0, 0.35)
    points = lathe(centre * Z + np.outer(top - fall * drop, Y), widths, depths, 14, dice(0.6, 1), dice(0.9, 2.1))
    points[..., 2] += np.outer(drop, dice.rng.normal(size=14) * dice(0, 0.02) * body.size())
    points[-1, :, 1] += dice.rng.random(14) * fall * dice(0, 0.15)
    body.add(sheet(points), WAIST, Part.CAPE)


def sleeves(body: Body, dice: Dice) -> None:
    """Bells, puffs, or a kimono's hanging ones."""
    bone = dice.pick((SHOULDER, ELBOW), (1, 3))
    start, end = body.joints[bone], body.joints[bone + 1]
    path = line(start, start + (end - start) * dice(0.6, 1.35), 4)
    radii = body.radii[bone] * dice.profile(4, *dice.pick(((1.1, 1.5, dice(1.8, 3.5)), (1.2, 2.2, 1.2))))
    hang = body.size() * dice(0.02, 0.14) * dice.chance(0.35) * np.linspace(0.3, 1, 4) * abs(unit(end - start)[0])
    body.add(tube(path - np.outer(hang, Y), radii + hang, radii / (radii + hang)), bone, both=True)


def cuffs(body: Body, dice: Dice) -> None:
    """Boots, greaves, gauntlets, bracelets or baggy trousers."""
    bone = dice.pick((ELBOW, KNEE, HIP), (2, 3, 1))
    start, end = body.joints[bone], body.joints[bone + 1]
    path = line(start + (end - start) * dice(-0.1, 0.8), start + (end - start) * dice(0.85, 1.1), 4)
    radii = body.radii[bone] * dice(1.15, 2) * dice.profile(4, 1, 1, 1, wobble=0.25)
    body.add(tube(path, radii, squareness=dice.squareness()), bone, both=dice.chance(0.9))


def pads(body: Body, dice: Dice) -> None:
    """Pauldrons, knee pads, pouches or a belly, now and then with spikes."""
    joint, bone, out = dice.pick(
        (
            (SHOULDER, SHOULDER, Y),
            (KNEE, KNEE, Z),
            (HIP, PELVIS, np.array([1.5, 0, 0])),
            (ELBOW, ELBOW, -Z),
            (WAIST, WAIST, Z),
            (WRIST, WRIST, Y),
        ),
        (5, 1.5, 2, 1, 1.5, 0.5),
    )
    radius = min(body.radii[joint] * dice(0.8, 2.3 if joint == SHOULDER else 1.3), 0.2 * body.size())
    centre = body.joints[joint] + body.radii[joint] * dice(0.2, 1) * out
    pieces = [ball(centre, radius * np.exp(dice.normal(0.25, 0.25, 0.15)), dice.squareness(), 5)]
    for _ in range(dice.count(1, 3) * dice.chance(0.3)):
        way = out + dice.normal(0.6, 0.4, 0.4)
        pieces.append(
            tube(curve(centre, way, way + Y, radius * dice(1.5, 3.5), 3), np.array([0.5, 0.35, 0]) * radius, sides=4)
        )
    body.add(join(pieces), bone, both=joint != WAIST and dice.chance(0.8))


def collar(body: Body, dice: Dice) -> None:
    """A scarf, a mane or a hump that hides the neck."""
    neck, width = body.joints[NECK], body.joints[SHOULDER, 0] * dice(0.5, 1.1)
    tall = length(body.joints[NECK + 1] - neck) + body.size() * dice(0.01, 0.06)
    body.add(ball(neck - Z * width * dice(0, 0.6), [width, tall, width * dice(0.7, 1)]), WAIST)


def cords(body: Body, dice: Dice) -> None:
    """Ribbons, tassels or straps that dangle from a sleeve or a belt, and belong to it."""
    bone = dice.pick((ELBOW, SHOULDER, PELVIS), (3, 1.5, 1.5))
    start, end = body.joints[bone], body.joints[bone + 1]
    for _ in range(dice.count(1, 4)):
        out = unit(dice.normal(1, 0, 1)) if bone == PELVIS else -Y * dice(0.8, 2)
        root = start + (end - start) * dice(0.2, 1) + out * body.radii[bone]
        path = curve(root, 0.3 * out - Y, dice.normal(0.1, 0, 0.1) - Y, body.size() * dice(0.05, 0.25), 5)
        body.add(tube(path, body.size() * dice.ratio(0.003, 0.015), dice(0.2, 1), sides=4), bone, both=True)


def gear(body: Body, dice: Dice) -> None:
    """Holsters, plates, fins or twigs that stand out from a limb. They look as if they hung, and belong to the limb."""
    bone, both = dice.pick((HIP, ELBOW, SHOULDER, KNEE), (4, 2, 2, 1)), dice.chance(0.7)
    start, end, radius = body.joints[bone], body.joints[bone + 1], body.radii[bone]
    along, is_twig = unit(end - start), dice.chance(0.4 if bone != HIP else 0.1)
    for _ in range(dice.count(1, 5 if is_twig else 2)):
        way = dice.normal(0.5, 0.3, 0.6) + (X if bone in (HIP, KNEE) else Y)
        out, share = unit(way - along * (way @ along)), dice(0, 0.7)
        root, width = start + (end - start) * share + out * radius * dice(0.8, 1.5), radius * dice(0.25, 0.9)
        if is_twig:
            path = curve(root - out * radius / 2, out, out + Y + dice.normal(0.5, 0.5, 0.5), radius * dice(2, 6), 5)
            mesh = tube(path, width * dice.profile(5, 0.3, 0.3, dice(0.3, 1.3), 0.1), dice(0.1, 1), sides=4)
        else:
            path = line(root, root + (end - start) * dice(0.25, 1 - share) + out * radius * dice(0, 0.5), 3)
            mesh = tube(path, width, dice(0.15, 0.8), out, squareness=dice(0.2, 0.6))
        body.add(mesh, bone, both=both)


def smock(body: Body, dice: Dice) -> None:
    """A loose shell round the trunk, which follows it: a tunic, an apron, or a poncho with a hood."""
    joints, (centre, half), (_, skull) = body.joints, body.box(WAIST, PELVIS), body.box(HEAD)
    top = (
        joints[CROWN, 1] if dice.chance(0.3) else joints[NECK, 1] + (joints[WAIST, 1] - joints[NECK, 1]) * dice(0, 0.5)
    )
    heights = np.linspace(top, joints[HIP, 1] + (joints[KNEE, 1] - joints[HIP, 1]) * dice(-0.3, 0.15), 9)
    on_trunk = (heights < joints[SHOULDER, 1] + body.radii[SHOULDER])[:, None]
    girths = np.where(on_trunk, half, skull) * dice(1.05, 1.4) * dice.profile(9, 0.9, 1, 1.15, wobble=0.07)[:, None]
    gap = dice(0.2, 0.9) * dice.chance(0.3)
    mesh = sheet(lathe(centre * Z + np.outer(heights, Y), girths[:, 0], girths[:, 2], 14, dice(0.6, 1), gap), not gap)
    owners = np.select([heights > joints[NECK, 1], heights > joints[WAIST, 1]], [HEAD, WAIST], PELVIS)
    body.add_weighted(mesh, np.eye(JOINT_COUNT)[owners.repeat(14)], Part.BODY)
