"""What the two networks are trained to do."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from ..shapes.body import CROWN, ENDS, HEAD, JOINT_COUNT, NECK
from . import views
from .confidence import is_good
from .model import MAP_SIDE, TURN_COUNT, USUAL_ERROR, Model, pixel_centres, read_maps

IMPORTANCE = torch.tensor([{NECK: 0.5, HEAD: 0.8}.get(j, 0.4 if j in ENDS else 1) for j in range(NECK, JOINT_COUNT)])
LIMBS = [joint - NECK for joint in range(CROWN, JOINT_COUNT) if joint not in ENDS]


def stacked(examples: Sequence[views.View | views.Glimpse]) -> list[Tensor]:
    columns = [torch.from_numpy(np.array(column)).float() for column in zip(*examples, strict=True)]
    return [column.permute(0, 3, 1, 2) if column.ndim == 4 else column for column in columns]


def glance_loss(model: Model, glimpses: Sequence[views.Glimpse]) -> Tensor:
    images, turns, kinds = stacked(glimpses)
    scores = model.glance(images)
    return cross_entropy(scores[:, :TURN_COUNT], turns.long(), ignore_index=-1) + cross_entropy(
        scores[:, TURN_COUNT:], kinds.long()
    )


def distance(a: Tensor, b: Tensor) -> Tensor:
    return ((a - b).square().sum(-1) + 1e-6).sqrt()


def look_loss(model: Model, examples: Sequence[views.View]) -> Tensor:
    images, markers, joints, known, traits, _ = stacked(examples)
    maps, scores = model.look(images, markers)
    heat, votes, doubts = read_maps(maps)
    shares = heat.exp()
    error = distance((shares[..., None] * votes).sum(1), joints)
    # Each pixel's own vote counts too, since the library listens only to those near the hottest.
    scatter = (shares * distance(votes, joints[:, None])).sum(1)
    near = (-(MAP_SIDE * distance(pixel_centres()[:, None, :2], joints[:, None, :, :2]) / 0.7).square() / 2).softmax(1)
    doubt = (shares.detach() * doubts).sum(1)
    surprise = error.detach() / USUAL_ERROR * (-doubt).exp() + doubt  # of a Laplace distribution
    losses = 15 * error + 10 * scatter - 0.1 * (near * heat).sum(1) + 0.06 * surprise
    return (losses * known * IMPORTANCE).mean() + 0.3 * binary_cross_entropy_with_logits(scores, traits)


def judge(model: Model, examples: Sequence[views.View]) -> str:
    """The limbs' mean error in percent of the size, and the share of good rigs, from one look."""
    images, markers, joints, known, _, sizes = stacked(examples)
    heat, votes, _ = read_maps(model.look(images, markers)[0])
    errors = (100 * distance((heat.exp()[..., None] * votes).sum(1), joints) * known / sizes[:, None])[:, LIMBS]
    return f"{errors.mean():.2f} %, {np.mean([is_good(row) for row in errors.numpy()]):.0%} good"
