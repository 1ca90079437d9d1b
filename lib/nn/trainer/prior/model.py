"""The network and its loss. lib/track/network.c runs the same layers."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import features

WIDTH = 192
MEMORY = 128
DROPOUT = 0.1
INPUT_LIMIT = 8.0  # standard deviations

# What a unit of error costs, in metres of joint error. A point counts for the joints that hang on it.
POINT_COSTS = torch.tensor([4, 1.5, 1.5, 2, 2, 0.3, 0.3, 1, 1, 2, 2])
ROTATION_COSTS = torch.tensor([0.3, 0.2, 0.3, 0.15, 0.02, 0.02, 0.15, 0.15])
HINGE_COST, REACH_COST, VELOCITY_COST, CONTACT_COST, CHANGE_COST = 0.15, 1.0, 0.1, 0.06, 1.5


class Model(nn.Module):
    """Two dense layers, a GRU, and two dense layers."""

    input_mean: Tensor
    input_gain: Tensor
    output_mean: Tensor
    output_spread: Tensor

    def __init__(self) -> None:
        super().__init__()
        for name in ("input_mean", "input_gain"):
            self.register_buffer(name, torch.zeros(features.INPUTS))
        for name in ("output_mean", "output_spread"):
            self.register_buffer(name, torch.zeros(features.OUTPUTS))
        self.embed = nn.Linear(features.INPUTS, WIDTH)
        self.encode = nn.Linear(WIDTH, WIDTH)
        self.recur = nn.GRU(WIDTH, MEMORY)
        self.decode = nn.Linear(WIDTH + MEMORY, WIDTH)
        self.answer = nn.Linear(WIDTH, features.OUTPUTS)

    def set_units(self, inputs: Tensor, targets: Tensor) -> None:
        self.input_mean, self.input_gain = inputs.mean((0, 1)), 1 / inputs.std((0, 1)).clamp(min=0.02)
        self.output_mean, self.output_spread = targets.mean((0, 1)), targets.std((0, 1))
        self.output_spread[features.CONTACTS] = 3  # logits

    def drop(self, x: Tensor) -> Tensor:
        """Dropout with one mask through time, so that the answers stay smooth."""
        return x * functional.dropout(torch.ones_like(x[:1]), DROPOUT, self.training)

    def forward(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        x = ((inputs - self.input_mean) * self.input_gain).clamp(-INPUT_LIMIT, INPUT_LIMIT)
        x = functional.silu(self.embed(x))
        x = x + functional.silu(self.encode(x))
        memory, state = self.recur(self.drop(x), state)
        x = x + functional.silu(self.decode(torch.cat([x, self.drop(memory)], -1)))
        return self.answer(x) * self.output_spread + self.output_mean, state


def distances(error: Tensor, width: int) -> Tensor:
    """The mean length of each run of `width` values."""
    squares = error.square().reshape(*error.shape[:2], -1, width).sum(-1)
    return (squares + 1e-6).sqrt().mean((0, 1))


def loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """Distances, not their squares: where the trackers leave doubt, the median pose is the better guess."""
    parts = (features.POINTS, features.ROTATIONS, features.HINGES, features.REACHES, features.FOOT_VELOCITIES)
    sizes = [part.stop - part.start for part in (*parts, features.CONTACTS)]
    points, rotations, hinges, reaches, velocities, _ = torch.split(outputs - targets, sizes, -1)
    contacts = functional.binary_cross_entropy_with_logits(
        outputs[..., features.CONTACTS], targets[..., features.CONTACTS]
    )
    return (
        (distances(points, 3) + CHANGE_COST * distances(points.diff(dim=0), 3)) @ POINT_COSTS
        + distances(rotations, 6) @ ROTATION_COSTS
        + HINGE_COST * distances(hinges, 3).sum()
        + REACH_COST * distances(reaches, 1).sum()
        + VELOCITY_COST * distances(velocities, 3).sum()
        + CONTACT_COST * 2 * contacts
    )
