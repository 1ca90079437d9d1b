"""The network that tells a body from what hangs from it. lib/weights/wardrobe/network.c runs the same layers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ..native import FLECK_FEATURES
from ..quaternion import Array
from ..shapes.body import Part

WIDTH = 64
ROUNDS = (0, 1, 2, 3, 4, 2, 1, 0)  # the kind of pool in each
REGION_SCORES, REGION_COUNT = 16, 16  # where a fleck's scores for the regions start


class Flecks(NamedTuple):
    """Of one shape."""

    areas: Array
    pools: Array  # flecks x kinds
    features: Array
    guesses: Array  # a bit for each part that it may be
    regions: Array  # its weights on each, as it sees them


class Batch(NamedTuple):
    """The same for several shapes, whose pools are numbered apart."""

    areas: Tensor
    pools: Tensor
    features: Tensor
    guesses: Tensor
    regions: Tensor


def gather(shapes: Sequence[Flecks]) -> Batch:
    firsts = np.cumsum([0 * shapes[0].pools[0]] + [shape.pools.max(0) + 1 for shape in shapes], 0)
    apart = [shape._replace(pools=shape.pools + first) for shape, first in zip(shapes, firsts, strict=False)]
    areas, pools, features, guesses, regions = (torch.from_numpy(np.concatenate(c)) for c in zip(*apart, strict=True))
    return Batch(areas, pools.long(), features.float(), guesses, regions.float())


def sum_by(pools: Tensor, values: Tensor) -> Tensor:
    return values.new_zeros(int(pools.max()) + 1, *values.shape[1:]).index_add(0, pools, values)


class Wardrobe(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(FLECK_FEATURES, WIDTH)
        self.pooled = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in ROUNDS)
        self.own = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in ROUNDS)
        self.last = nn.Linear(WIDTH, REGION_SCORES + REGION_COUNT)

    def forward(self, batch: Batch) -> Tensor:
        states = self.first(batch.features).relu()
        for kind, pooled, own in zip(ROUNDS, self.pooled, self.own, strict=True):
            pools = batch.pools[:, kind].contiguous()
            shares = batch.areas / sum_by(pools, batch.areas)[pools]
            means = pooled(sum_by(pools, shares[:, None] * states)).relu()
            states = (states + own(states + means.index_select(0, pools))).relu()
        scores: Tensor = self.last(states)
        return scores


def allowed_parts(batch: Batch) -> Tensor:
    return (batch.guesses[:, None] >> torch.arange(len(Part))) % 2 > 0


def importance(batch: Batch) -> Tensor:
    """Between its area and 1, so that a thin cord counts too. Each shape's add up to the same."""
    shapes, roots = batch.pools[:, -1], batch.areas.sqrt()
    return roots / sum_by(shapes, roots)[shapes] / (shapes.max() + 1)


def loss(batch: Batch, scores: Tensor) -> Tensor:
    parts, regions = scores[:, : len(Part)].log_softmax(1), scores[:, REGION_SCORES:].log_softmax(1)
    surprise = -parts.masked_fill(~allowed_parts(batch), -torch.inf).logsumexp(1) - 0.5 * (batch.regions * regions).sum(
        1
    )
    return surprise @ importance(batch)


def judge(batch: Batch, scores: Tensor) -> str:
    right = allowed_parts(batch).gather(1, scores[:, : len(Part)].argmax(1, keepdim=True))[:, 0].float()
    astray = batch.regions.gather(1, scores[:, REGION_SCORES:].argmax(1, keepdim=True))[:, 0] < 0.05
    return f"{right @ importance(batch):.1%} right, {astray.float() @ importance(batch):.1%} in a wrong region"
