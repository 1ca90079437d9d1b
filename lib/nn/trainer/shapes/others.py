"""Shapes that are no humanoids: simple four-legged animals, furniture, and lumps."""

import numpy as np

from .mesh import Dice, Mesh, X, Y, Z, ball, curve, join, line, tube, turn


def beast(dice: Dice) -> Mesh:
    height, girth, width = dice(0.3, 1.1), dice(0.1, 0.35), dice(0.6, 1)
    pieces = [
        tube(
            line(height * Y - 0.6 * Z, height * Y + 0.6 * Z, 6),
            girth * dice.profile(6, 0.7, 1, 0.9, 1.1, 0.7),
            width,
            X,
        )
    ]
    leg = dice(0.03, 0.1) * dice.profile(4, 1.5, 1, 0.7)
    for z in (-0.45, 0.45):
        top = np.array([girth * dice(0.6, 1.3), height, z])
        limb = tube(line(top, top * [dice(1, 1.6), 0, 1], 4) + np.outer([0, 1, -1, 0], dice(0, 0.08) * Z), leg)
        pieces += [limb, limb.mirrored()]
    neck = curve(height * Y + 0.5 * Z, Z + dice(0, 2) * Y, Z + dice(0, 1) * Y, dice(0.25, 0.8), 4)
    pieces += [
        tube(neck, girth * dice(0.4, 0.8), across=X),
        ball(neck[-1], girth * np.array([0.7, 0.7, dice(0.8, 1.5)]) * dice(0.8, 1.4)),
    ]
    if dice.chance(0.8):
        pieces.append(
            tube(
                curve(height * Y - 0.55 * Z, dice(-2, 1) * Y - Z, dice(-2, 1) * Y - Z, dice(0.2, 0.9)),
                dice(0.015, 0.07),
                across=X,
            )
        )
    return join(pieces)


def furniture(dice: Dice) -> Mesh:
    """A stool, a table, a bench or a chair."""
    half, height, leg = np.array([dice(0.2, 0.6), dice(0.015, 0.12), dice(0.2, 0.6)]), dice(0.3, 1), dice(0.015, 0.07)
    squareness, splay, inset = dice.pick((0.1, 0.1, 1, 0.5)), dice.pick((1, dice(1, 1.5))), dice(0.65, 0.95)
    corners = [half * [x, 0, z] * inset for x in (-1, 1) for z in (-1, 1)]
    corners = dice.pick((corners, [turn(Y * at * 2.09) @ corners[0] * 0.7 for at in range(3)], [0 * Y]), (8, 1, 1))
    pieces = [
        ball(height * Y, half, squareness),
        *(tube(line(at * splay, at + height * Y), leg, squareness=squareness) for at in corners),
    ]
    if dice.chance(0.3):
        pieces += [
            tube(line(a + 0.3 * height * Y, b + 0.3 * height * Y), 0.6 * leg, across=Y)
            for a, b in zip(corners, corners[1:], strict=False)
        ]
    if dice.chance(0.5):
        back, rise = height * Y - half * Z * inset, dice(0.3, 0.9)
        pieces.append(ball(back + rise * Y * dice(0.5, 0.8), [half[0], rise * dice(0.15, 0.5), leg], 0.1))
        pieces += [
            tube(line(back + x * half * X * inset, back + x * half * X * inset + rise * Y), leg) for x in (-1, 1)
        ]
    return join(pieces)


def lump(dice: Dice) -> Mesh:
    """A box, a ball, a vase or a rod, or a heap of them."""
    pieces = []
    for index in range(dice.pick((1, dice.count(2, 5)))):
        radii, squareness = (
            np.exp(dice.normal(1, 1, 1) * dice.pick((0, 0.5, 2), (2, 5, 2))),
            dice.pick((0.02, dice.squareness())),
        )
        vase = tube(
            line(-radii * Y, radii * Y, 8), radii[0] * dice.profile(8, 0.6, 0.6, 0.6, 0.6, wobble=0.6), sides=12
        )
        pieces.append(
            dice.pick((ball(0, radii, squareness), vase), (2, 1)).moved(
                turn(dice.normal(1, 1, 1) * (index > 0)), dice.normal(1, 1, 1)
            )
        )
    return join(pieces)
