"""Vertices of rigged characters as the library describes them, and how far a choice of weights is from the rigger's."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .. import native
from ..quaternion import Array

# Turns the root of the quadratic form into per cent of the size, for joints that turn 15 degrees about each axis.
POSED_SCALE = float(100 * np.radians(15) * np.sqrt(np.pi / 2))


@dataclass
class Samples:
    """A row a vertex, and within it a place for each candidate joint.

    Turning a joint a little moves a vertex by its distance from the joint times its weight on the joint's subtree. So
    the mean squared error of weights w over random poses is w'Gw - 2 b'w + c, with G, b and c as below.
    """

    features: Tensor
    heats: Tensor
    truth: Tensor
    gram: Tensor
    linear: Tensor
    constant: Tensor

    def take(self, rows: Tensor) -> "Samples":
        return Samples(*(getattr(self, field.name)[rows] for field in fields(self)))

    def errors(self, weights: Tensor) -> tuple[Tensor, Tensor]:
        """The mean posed error, and the mean L1 error."""
        pull = torch.einsum("vab,vb->va", self.gram, weights) - 2 * self.linear
        posed = (((pull * weights).sum(1) + self.constant).clamp(min=0) + 1e-7).sqrt()
        l1 = (weights - self.truth).abs().sum(1) + 1 - self.truth.sum(1)
        return POSED_SCALE * posed.mean(), l1.mean()


def join(parts: list[Samples]) -> Samples:
    return Samples(*(torch.cat([getattr(part, field.name) for part in parts]) for field in fields(Samples)))


def moved_by(joints: Array) -> Array:
    """For each joint, which deforming joints move it."""
    moved = np.diag(joints[:, 1])
    for joint, parent in enumerate(joints[:, 0].astype(int)):
        if parent >= 0:
            moved[joint] += moved[parent]
    return moved


def load(character: Path, network: bytes, count: int) -> Samples | None:
    """Of the network, only the wardrobe's part is used. A flat list of joints teaches nothing."""
    joints, rows = native.blends(character, network, count)
    joint_count = len(joints)
    if np.bincount(joints[:, 0].astype(int) + 1).max() > joint_count / 2:
        return None
    points, own, heats, described = np.split(rows, np.cumsum([3, 2 * native.INFLUENCES, 2 * native.CANDIDATES]), 1)

    truth = np.zeros((count, joint_count), np.float32)
    np.add.at(truth, (np.arange(count)[:, None], own[:, ::2].astype(int)), own[:, 1::2])
    chosen, moved = heats[:, ::2].astype(int), moved_by(joints)
    levers = np.linalg.norm(points[:, None] - joints[:, 2:], axis=2)
    ours, theirs = moved[chosen] * levers[:, None], truth @ moved * levers
    return Samples(
        features=torch.tensor(described.reshape(count, native.CANDIDATES, -1)),
        heats=torch.tensor(heats[:, 1::2]),
        truth=torch.tensor(np.take_along_axis(truth, chosen, 1) * (heats[:, 1::2] > 0)),
        gram=torch.tensor(ours @ ours.transpose(0, 2, 1)),
        linear=torch.tensor(np.einsum("vaj,vj->va", ours, theirs)),
        constant=torch.tensor((theirs**2).sum(1)),
    )
