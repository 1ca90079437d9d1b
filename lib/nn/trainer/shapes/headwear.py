"""What grows on a head or is worn there: hair, ears, horns and hats."""

import numpy as np

from ..quaternion import Array
from .body import ANKLE, HEAD, Body, Part
from .mesh import Dice, Mesh, X, Y, Z, ball, curve, join, lathe, line, sheet, tube, turn, unit


def hair_length(body: Body, dice: Dice, top: float) -> float:
    return float(dice.pick((dice(0.15, 0.5), dice(0.5, 1.05))) * (top - body.joints[ANKLE, 1]))


def tress(dice: Dice, path: Array, thickness: float) -> Mesh:
    """One smooth lock, a braid, or a bunch of flat strands."""
    count, kind = len(path), dice.pick(("smooth", "braid", "strands"), (3, 1, 2.5))
    radii = thickness * dice.profile(
        count, *dice.pick(((0.4, 1, 0.9, 0.6, 0.1), (0.3, 0.7, 1, 0.9, 0.2), (0.6, 0.7, 0.7, 0.6, 0.5)))
    )
    if kind != "strands":
        lumps = 1 + 0.3 * (kind == "braid") * (-1) ** np.arange(count)
        return tube(path, radii * lumps, dice(0.4, 1.2))
    spread = radii[:, None] + np.linspace(0, dice(0, 1.5), count)[:, None] * thickness
    strands = [path + spread * dice.normal(0.5, 0.2, 0.5) for _ in range(dice.count(3, 6))]
    return join([strand(dice, each, radii) for each in strands])


def strand(dice: Dice, path: Array, radii: Array) -> Mesh:
    kept = len(path) - dice.count(0, 2)
    return tube(path[:kept], radii[:kept] * dice(0.3, 0.7), dice(0.1, 0.6), unit(Z + dice.normal(0.6, 0, 0)), 4)


def twin_tails(body: Body, dice: Dice) -> None:
    centre, half = body.box(HEAD)
    root = centre + half * [dice(0.7, 1.1), dice(-0.4, 0.9), dice(-0.8, 0.1)]
    first, last = np.array([1, dice(-2.5, 1), dice(-0.6, 0.1)]), np.array([dice(-0.1, 0.5), -1, dice(-0.35, 0.15)])
    path = curve(root, first, last, hair_length(body, dice, root[1]), 12, dice.ratio(1, 8))
    body.add(tress(dice, path, body.size() * dice.ratio(0.02, 0.1)), HEAD, Part.HAIR, both=dice.chance(0.88))


def ponytail(body: Body, dice: Dice) -> None:
    centre, half = body.box(HEAD)
    root = centre + half * [0, dice(-0.5, 0.9), -0.9]
    last = np.array([dice.normal(0.2)[0], -1, dice(-0.35, 0)])
    path = curve(root, np.array([0, dice(-1, 1), -1]), last, hair_length(body, dice, root[1]), 12, dice.ratio(2, 8))
    body.add(tress(dice, path, body.size() * dice.ratio(0.02, 0.08)), HEAD, Part.HAIR)


def loose_hair(body: Body, dice: Dice) -> None:
    """A curtain round the back of the head, whole or in strands."""
    centre, half = body.box(HEAD)
    half, fall = (
        half * dice(1.05, 1.3),
        dice.pick((half[1] * dice(0.6, 1.6), hair_length(body, dice, centre[1])), (1, 2)),
    )
    drop = np.linspace(0, 1, 6)
    heights = np.concatenate([half[1] * np.array([1, 0.9, 0.55]), -fall * drop])
    flare = np.concatenate([[0.05, 0.55, 0.9], 1 + drop * dice(-0.3, 1) * fall * 0.4 / half[0]]).clip(0.05)
    setback = np.concatenate([[0, 0, 0], np.minimum(drop * fall / half[1] / 2, 1)]) * body.size() * dice(0.02, 0.12)
    points = lathe(
        centre + np.outer(heights, Y) - np.outer(setback, Z),
        half[0] * flare,
        half[2] * flare ** dice(0, 1),
        15,
        gap=dice(0.8, 1.7),
    )
    points[-2:, :, 1] += np.outer([0.3, 1], dice.rng.random(15) * fall * dice(0, 0.3))
    if dice.chance(0.5):
        body.add(sheet(points), HEAD, Part.HAIR)
    else:
        radii = half[0] * dice.profile(9, 0.3, 0.6, 0.6, 0.6, 0.15)
        body.add(join([strand(dice, points[:, i], radii) for i in range(15)]), HEAD, Part.HAIR)
    if dice.chance(0.5):
        temple = centre + half * [0.85, 0.3, 0.6]
        lock = curve(temple, 0.1 * X - Y, dice(0, 0.4) * Z - Y, min(fall * dice(0.4, 1), 0.4 * body.size()))
        body.add(tress(dice, lock, half[0] * dice(0.15, 0.35)), HEAD, Part.HAIR, both=True)


def spikes(body: Body, dice: Dice) -> None:
    """Spiky hair, a crest, leaves or flames."""
    centre, half = body.box(HEAD)
    ways = [unit(dice.normal(1, 0.6, 0.7) + Y - 0.3 * Z) for _ in range(dice.count(3, 12))]
    reach, width = half.mean() * dice(1.3, 3), half.mean() * dice(0.2, 0.6)
    body.add(
        join([tube(line(centre, centre + reach * way, 3), [width, width, 0], sides=4) for way in ways]),
        HEAD,
        Part.HEADGEAR,
    )


def ears(body: Body, dice: Dice) -> None:
    """Of a cat, a rabbit, an elf or a mouse; or horns."""
    centre, half = body.box(HEAD)
    angle, reach = dice(0.2, 1.7), min(half.mean() * dice.ratio(0.7, 3.5), 0.5 * body.size())
    out = np.array([np.sin(angle), np.cos(angle), dice(-0.3, 0.1)])
    path = curve(
        centre + 0.8 * half * out, out, dice.pick((out, Y, X - Y, X, Y - X)) + dice.normal(0, 0, 0.3), reach, 7
    )
    knots = dice.pick(((1, 0.6, 0), (0.4, 1, 0.9, 0.2), (0.3, 0.9, 1, 0.8, 0.2)))
    flat = dice.ratio(0.15, 1)
    ear = tube(path, reach * dice.ratio(0.12, 0.55) * dice.profile(7, *knots), flat)
    body.add(ear, HEAD, Part.EAR if flat < 0.55 else Part.HEADGEAR, both=True)


def hat(body: Body, dice: Dice) -> None:
    """A crown with or without a brim; a helmet, a hood or an afro; or two buns."""
    centre, half = body.box(HEAD)
    if dice.chance(0.3):
        place, scale = dice.pick(((0.2 * Y, dice(1.1, 1.6)), (X + 0.8 * Y, dice(0.3, 0.7))), (2, 1))
        body.add(ball(centre + half * place, half * scale, dice.squareness()), HEAD, Part.HEADGEAR, both=scale < 1)
        return
    width, rise = half[[0, 2]].mean() * dice(0.9, 1.2), min(half[1] * dice.ratio(0.6, 4), 0.45 * body.size())
    brim = min(width * dice.pick((1, dice(1.3, 3.2))), 0.45 * body.size())
    heights = np.concatenate([[dice(-0.25, 0.1) * brim], np.linspace(0, rise, 5)])
    radii = np.concatenate(
        [[brim], width * dice.profile(5, *dice.pick(((1, 0.4, 0), (1, 1, 1), (1, 1, 0.4), (1, 1.6, 1))))]
    )
    body.add(
        tube(np.outer(heights, Y), radii, sides=12).moved(
            turn(dice.normal(0.2, 0, 0.12)), centre + half * Y * dice(0.2, 0.8)
        ),
        HEAD,
        Part.HEADGEAR,
    )
