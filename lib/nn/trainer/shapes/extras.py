"""What is no part of a body and looks like a limb: wings, tails, packs, weapons and pedestals."""

import numpy as np

from .body import CROWN, ELBOW, HEAD, NECK, PELVIS, RIGHT, SHOULDER, TIP, WAIST, WRIST, Body, Part
from .mesh import Dice, Mesh, X, Y, Z, ball, between, curve, join, line, ring, sheet, tube, turn, unit


def wing(dice: Dice, span: float) -> Mesh:
    """From the origin along +X: feathered, a bat's, an insect's, or a thick stylised one."""
    kind = dice.pick(("feathers", "membrane", "lobes"))
    edge = curve(np.zeros(3), X + dice(0, 1.5) * Y, X + dice(-1.5, 0.3) * Y, span, 7)
    bone = tube(edge, span * dice(0.015, 0.06) * np.linspace(1, 0.3, 7), sides=5)
    trailing = [
        unit(X * at**2 * dice(0.6, 1) - Y * (1.1 - at)) * span * dice(0.35, 0.5) for at in np.linspace(0.1, 1, 7)
    ]
    tips = edge + np.array(trailing) * dice(0.6, 1.8)
    if kind == "membrane":
        tips[1::2] += 0.3 * (edge - tips)[1::2]
        return join([bone, sheet(np.stack([edge, (edge + tips) / 2, tips]))])
    if kind == "feathers":
        widths = span * dice(0.06, 0.13) * np.array([0.7, 1, 0.9, 0.2])
        return join([bone, *(tube(line(a, b, 4), widths, 0.2, sides=4) for a, b in zip(edge, tips, strict=True))])
    lobes = []
    for index in range(dice.count(1, 3)):
        end = turn(-Z * index * dice(0.4, 0.9)) @ X * span * 0.8**index
        widths = span * dice.ratio(0.08, 0.3) * dice.profile(7, 0.15, 0.8, 1, dice(0.6, 1.1), 0.15)
        lobes.append(tube(line(np.zeros(3), end, 7), widths, dice.ratio(0.05, 0.35)))
    return join(lobes)


def wings(body: Body, dice: Dice) -> None:
    centre, half = body.box(WAIST)
    height = body.joints[SHOULDER, 1] + dice.pick((dice(-0.3, 0.05), dice(-0.9, -0.3)), (5, 1)) * (
        body.joints[NECK, 1] - body.joints[PELVIS, 1]
    )
    root = np.array([half[0] * dice(0, 0.5), height, centre[2] - half[2] * dice(0.7, 1.2)])
    placed = wing(dice, body.size() * dice.ratio(0.18, 0.85)).moved(
        turn(Y * dice(0, 0.9)) @ turn(Z * dice(-0.6, 0.8)), root
    )
    body.add(placed, WAIST, Part.WING, both=True)


def tail(body: Body, dice: Dice) -> None:
    """Thin, bushy or a lizard's; hanging, level or curled up; sometimes several."""
    centre, half = body.box(PELVIS)
    root = body.joints[PELVIS] * Y + (centre[2] - 0.7 * half[2]) * Z + dice(-0.03, 0.05) * body.size() * Y
    reach, count = body.size() * dice(0.2, 0.85), dice.pick((1, dice.count(2, 5)), (7, 1))
    radii = (
        body.size()
        * dice.ratio(0.012, 0.09)
        * dice.profile(10, *dice.pick(((1, 0.6, 0.1), (0.3, 1, 1, 0.15), (0.6, 0.6, 0.5))))
    )
    for fan in np.linspace(-1, 1, count) * (count > 1):
        first = np.array([fan, dice(-3, 0.4), -1]) + dice.normal(0.15, 0, 0)
        last = dice.pick((first, Y, -Y, -Z)) + dice.normal(0.4, 0.2, 0.2) + fan * X
        path = curve(root, first, last, reach, 10)
        path[:, 1] = np.maximum(path[:, 1], body.mesh.vertices[:, 1].min() + radii)
        body.add(tube(path, radii, across=X), PELVIS, Part.TAIL)


def weapon(dice: Dice, size: float) -> Mesh:
    """Held at the origin, along +Y: a sword, a staff, an axe, a gun or a bow."""
    kind, reach, grip = (
        dice.pick(("sword", "staff", "axe", "gun", "bow"), (3, 2, 2, 1.5, 0.7)),
        size * dice(0.25, 0.8),
        size * dice(0.007, 0.02),
    )
    if kind == "gun":
        return join(
            [
                ball(reach * 0.2 * Y, [grip * dice(1, 3), reach * 0.4, grip * dice(1, 4)], 0.3, 5),
                tube(line(0 * Y, 0.8 * reach * Y), grip),
            ]
        )
    if kind == "bow":
        return tube(curve(-0.6 * reach * Y - 0.15 * reach * X, Y + 0.6 * X, Y - 0.6 * X, 1.3 * reach), grip, sides=5)
    pieces = [tube(line(-reach * (dice(0.3, 0.9) if kind == "staff" else 0.15) * Y, reach * Y), grip, sides=5)]
    if kind == "sword":
        pieces += [
            tube(
                line(0.1 * reach * Y, 1.1 * reach * Y, 4),
                np.array([1, 1, 0.9, 0]) * size * dice.ratio(0.015, 0.07),
                0.2,
                sides=4,
            )
        ]
        pieces += [ball(0.1 * reach * Y, [size * dice(0.02, 0.08), grip, grip], rows=4)]
    else:
        pieces += [
            ball(
                reach * (Y + dice(0, 0.1) * X),
                size * np.array([dice(0.03, 0.13), dice(0.03, 0.1), dice(0.01, 0.06)]),
                dice.squareness(),
                5,
            )
        ]
    return join(pieces).moved(turn(Y * dice(0, 3)), 0)


def prop(body: Body, dice: Dice) -> None:
    """After posing, so that a staff can stand upright."""
    side = dice.pick((0, RIGHT))
    elbow, wrist, tip = body.joints[[ELBOW + side, WRIST + side, TIP + side]]
    if dice.chance(0.22):
        held = ball(
            body.radii[ELBOW] * Z,
            body.size() * np.array([dice(0.08, 0.2), dice(0.1, 0.28), dice(0.01, 0.05)]),
            dice.squareness(),
        )
        held = held.moved(turn(Y * dice(0, 1.5) * np.sign(wrist[0])), 0)
    else:
        way = dice.pick((Y, Z, -Y, unit(wrist - elbow), Y + Z), (3, 3, 1, 1.5, 1)) + dice.normal(0.15, 0.15, 0.15)
        held = weapon(dice, body.size()).moved(between(Y, unit(way)), 0)
    body.add(held.moved(np.eye(3), (wrist + tip) / 2), WRIST + side, Part.PROP)


def pack(body: Body, dice: Dice) -> None:
    """A rucksack, a shell, or a weapon slung across the back."""
    centre, half = body.box(WAIST)
    if dice.chance(0.4):
        slung = weapon(dice, body.size()).moved(turn(Z * dice(-3.14, 3.14)), centre - 1.2 * half * Z)
        body.add(slung, WAIST, Part.WING, both=dice.chance(0.2))
        return
    radii = half * [dice(0.6, 1.5), dice(0.6, 1.6), dice(0.5, 1.6)]
    body.add(
        ball(centre - (half[2] + 0.7 * radii[2]) * Z + half[1] * dice(-0.3, 0.6) * Y, radii, dice.squareness()),
        WAIST,
        Part.WING,
    )


def pedestal(body: Body, dice: Dice) -> None:
    """A disc, a slab, a mound or steps, which the feet may sink into. After posing."""
    vertices, size = body.mesh.vertices[body.parts == Part.BODY], body.size()
    top = (body.joints[PELVIS] + dice.normal(0.02, 0, 0.03) * size) * [1, 0, 1] + Y * (
        vertices[:, 1].min() + size * dice(-0.002, 0.025)
    )
    width, height, flat = size * dice(0.15, 0.5), size * dice.ratio(0.015, 0.25), dice(0.6, 1.1)
    if dice.chance(0.35):
        base = ball(top - height / 2 * Y, [width, height / 2, width * flat], dice(0.5, 1), 9)
    else:
        radii = width * dice.profile(5, *dice.pick(((1, 1), (1.2, 0.9), (1.1, 0.7, 0.7, 1))), wobble=dice(0, 0.1))
        base = tube(
            line(top - height * Y, top, 5), radii, flat, sides=dice.pick((16, 16, 6, 8)), squareness=dice.squareness()
        )
    body.add(base, PELVIS, Part.PEDESTAL)


def floater(body: Body, dice: Dice) -> None:
    """A halo, or a pet or a drone that hovers nearby."""
    size = body.size()
    if dice.chance(0.35):
        hoop = ring(13, end=2 * np.pi + 1e-3) @ np.stack([X, Z]) * body.box(HEAD)[1][0] * dice(0.7, 2)
        halo = tube(hoop, size * dice(0.005, 0.02), across=Y, sides=4)
        body.add(halo.moved(turn(X * dice(-1.6, 0)), body.joints[CROWN] + size * dice(0, 0.1) * Y), HEAD, Part.HEADGEAR)
        return
    place = body.joints[NECK] + size * (
        dice.pick((-1, 1)) * dice(0.2, 0.6) * X + dice(-0.7, 0.3) * Y + dice(-0.3, 0.2) * Z
    )
    pet = ball(place, size * dice.ratio(0.03, 0.12) * np.exp(dice.normal(0.4, 0.4, 0.4)), dice.squareness(), 5)
    body.add(pet, WAIST, Part.WING, both=dice.chance(0.3))
