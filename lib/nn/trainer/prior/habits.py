"""What players do and performers seldom did: hands held in front, standing about, sitting, kneeling and lying."""

import numpy as np

from .. import quaternion as quat
from ..quaternion import Array
from . import bvh
from .takes import STEPS, TICK, Dice

HANDS_IN_FRONT = 0.17  # of the takes that are not settled
SETTLED = 0.18
CHANGE_SECONDS = 1.6  # to sit down or get up

# Radians. Pitch is forwards; a thigh rises forwards from hanging, and then turns out.
#    odds  pelvis  trunk  thigh  knee   out    roll
POSTURES = np.array(
    [
        [9.0, 0.0, 0.0, -0.02, 0.07, 0.1, 0.0],  # standing
        [4.5, -0.15, 0.15, 1.5, 1.5, 0.2, 0.0],  # on a chair
        [1.0, -0.45, 0.45, 1.8, 0.5, 0.2, 0.0],  # on the floor
        [1.3, -0.25, 0.35, 1.75, 2.4, 0.9, 0.0],  # cross-legged
        [1.2, 0.0, 0.05, 0.05, 1.65, 0.1, 0.0],  # kneeling
        [1.2, 0.0, 0.1, 1.15, 2.7, 0.12, 0.0],  # on the heels
        [1.0, -1.5, 0.15, 1.8, 0.5, 0.1, 0.0],  # on the back
        [1.0, 0.0, 0.1, 0.7, 1.1, 0.0, 1.5],  # on one side
    ],
    np.float32,
)
LOWEST_KNEE, LOWEST_PELVIS = 0.06, 0.12

ABOVE_HIPS = [bvh.SPINE, bvh.CHEST, bvh.NECK, bvh.HEAD, *bvh.CLAVICLE, *bvh.UPPER_ARM, *bvh.LOWER_ARM, *bvh.HAND]


def about(axis: int, angle: Array) -> Array:
    turn = np.zeros((4, *angle.shape), np.float32)
    turn[axis], turn[3] = np.sin(angle / 2), np.cos(angle / 2)
    return turn


def compose(first: Array, *others: Array) -> Array:
    return quat.multiply(first, compose(*others)) if others else first


def hold_hands_in_front(dice: Dice, chosen: Array, rotations: Array) -> None:
    """Whatever the legs do."""
    liveliness, usual = dice.uniform(0.1, 1.4), dice.normal(0.25, 0.3)[:, chosen]
    for side, sign in enumerate((1, -1)):
        moves = liveliness * (dice.wander(0.5, 0.35, 0.15, 0.3, 0.4, 0.4) + dice.wander(1.7, 0.1, 0.05, 0.1, 0.15, 0.2))
        flex, spread, inwards, bend, roll = (moves + dice.normal(0.2, 0.1, 0.2, 0.3, 0.4))[:, chosen]
        upper = compose(
            rotations[:, bvh.CHEST][:, chosen],
            about(1, -sign * (0.25 + inwards)),
            about(0, -(0.35 + usual[0] + flex).clip(-0.5)),
            about(2, -sign * (1.3 - np.abs(spread))),
        )
        lower = quat.multiply(upper, about(1, -sign * (1.2 + usual[1] + bend).clip(0.1, 2.4)))
        hand = quat.multiply(lower, about(0, 0.4 + roll))
        for joint, turn in ((bvh.UPPER_ARM, upper), (bvh.LOWER_ARM, lower), (bvh.HAND, hand)):
            rotations[:, joint[side]][:, chosen] = turn


def settle(dice: Dice, chosen: Array, fresh: Array, rotations: Array) -> None:
    """Gives some takes legs that keep a posture, or go into it or out of it, under the performer's own upper body."""
    step = np.arange(STEPS)[:, None]
    seconds = (step - np.maximum.accumulate(step * fresh)) * TICK
    change = ((seconds - dice.uniform(-5, 3)) / CHANGE_SECONDS).clip(0, 1).astype(np.float32)
    change = np.where(dice.chance(0.15), 1 - change, change)[chosen]
    share = change * change * (3 - 2 * change)
    odds = POSTURES[:, 0].cumsum()
    posture = POSTURES[np.searchsorted(odds, dice.uniform(0, 0.999 * odds[-1])[chosen]), 1:].T
    pitch, trunk, thigh, knee, out, roll = POSTURES[0, 1:, None] * (1 - share) + posture * share
    loose = thigh.clip(0, 1) * (knee < 2)
    body = about(2, roll * np.sign(dice.normal(1)[0][chosen]))

    sway, look = dice.wander(0.35, 0.018, 0.02, 0.08)[:, chosen], dice.wander(0.6, 0.22, 0.45) * dice.uniform(0.2, 1.3)
    nod, glance = (look + dice.normal(0.15, 0.1))[:, chosen]
    pelvis = compose(body, about(1, sway[2] + 0.15 * glance), about(0, pitch))
    stoop = trunk + 0.5 * np.sin(np.pi * share) * (thigh > 0.1) + loose * dice.normal(0.15)[0][chosen]
    upper = compose(pelvis, about(1, 0.2 * glance), about(0, stoop), quat.inverse(rotations[:, bvh.HIPS][:, chosen]))
    for joint in ABOVE_HIPS:
        turn = quat.multiply(upper, rotations[:, joint][:, chosen])
        turn = compose(turn, about(1, 0.65 * glance), about(0, 0.12 + nod)) if joint == bvh.HEAD else turn
        rotations[:, joint][:, chosen] = turn
    rotations[:, bvh.HIPS][:, chosen] = pelvis

    for side, sign in enumerate((1, -1)):
        stride, bend, apart, toe_out = dice.normal(0.04, 0.25, 0.04, 0.12)[:, chosen]
        turned = compose(body, about(1, sign * (out + toe_out)), about(2, sign * np.abs(apart) + sway[0]))
        raised = thigh + stride + sway[1]
        upper_leg = compose(turned, about(0, -raised), about(1, sign * 1.3 * (out - 0.2).clip(0)))
        shin = knee + loose * bend
        lower_leg = quat.multiply(upper_leg, about(0, shin))
        off_floor = (np.abs(shin - raised) - 0.6).clip(0, 1)
        flat = compose(body, about(1, sign * (out + toe_out)))
        pointed = quat.multiply(lower_leg, about(0, 0.7 * off_floor))
        foot = quat.unit(flat + off_floor * (pointed * np.sign((flat * pointed).sum(0)) - flat))
        for pair, turn in ((bvh.UPPER_LEG, upper_leg), (bvh.LOWER_LEG, lower_leg), (bvh.FOOT, foot)):
            rotations[:, pair[side]][:, chosen] = turn


def ground(chosen: Array, positions: Array) -> None:
    """Rests the settled takes on the floor, with their feet in one place."""
    at = positions[..., chosen]
    floors = ((bvh.FOOT, bvh.ANKLE_HEIGHT), (bvh.LOWER_LEG, LOWEST_KNEE), ([bvh.HIPS, bvh.HEAD], LOWEST_PELVIS))
    shift = -at[:, bvh.FOOT].mean(1)
    shift[1] = np.max([height - at[1, joints].min(0) for joints, height in floors], 0)
    positions[..., chosen] = at + shift[:, None]
