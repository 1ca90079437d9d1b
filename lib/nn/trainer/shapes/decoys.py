"""Spoils a shape until only markers can tell where its joints are."""

import numpy as np

from .body import HEAD, HIP, JOINT_COUNT, RIGHT, SHOULDER, Body
from .mesh import MIRROR, Dice, Mesh, ball, join, turn


def with_decoys(mesh: Mesh, body: Body, dice: Dice) -> Mesh:
    """Copies of its limbs and its head in other places, and lumps that swallow joints."""
    pieces = [mesh]
    for bones, odds in (
        (range(SHOULDER, SHOULDER + 3), 0.6),
        (range(HIP, HIP + 3), 0.35),
        (range(HEAD, HEAD + 1), 0.3),
    ):
        if not dice.chance(odds):
            continue
        swing = turn(dice.normal(0.3, 0.3, 0.9)) * dice(0.8, 1.3)
        root = body.joints[bones[0]] + dice.normal(0.02, 0.2, 0.04) * body.size()
        copy = body.without(*set(range(JOINT_COUNT)) - set(bones)).mesh.moved(
            swing, root - swing @ body.joints[bones[0]]
        )
        pieces += [copy, copy.mirrored()]
    for _ in range(dice.count(0, 3)):
        centre = body.joints[dice.count(0, SHOULDER + RIGHT - 1)] + dice.normal(0.05, 0.05, 0.03) * body.size()
        radii = body.size() * 0.14 * np.exp(dice.normal(0.5, 0.5, 0.4))
        pieces += [ball(centre * side, radii, dice.squareness()) for side in (1, MIRROR)]
    return join(pieces)
