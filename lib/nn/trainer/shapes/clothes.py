"""What is worn on the body and hides its joints: skirts, robes, capes, sleeves, boots and armour."""

import numpy as np

from .body import ANKLE, ELBOW, HIP, JOINT_COUNT, KNEE, NECK, PELVIS, RIGHT, SHOULDER, TOE, WAIST, WRIST, Body, Part
from .mesh import Dice, Y, Z, ball, curve, join, lathe, length, line, sheet, tube, unit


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
