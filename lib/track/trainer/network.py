"""The network, its loss and its optimiser. lib/track/network.c runs the same layers."""

# The checks run without PyTorch.
# mypy: disable-error-code="import-not-found", allow-subclassing-any

import features
import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 192
MEMORY = 128
DROPOUT = 0.1
INPUT_LIMIT = 8.0  # standard deviations

# What a unit of error costs, in metres of joint error. A point counts for the joints that hang on it.
POINT_COSTS = torch.tensor([4, 1.5, 1.5, 2, 2, 0.3, 0.3, 1, 1, 2, 2])
ROTATION_COSTS = torch.tensor([0.3, 0.2, 0.3, 0.15, 0.02, 0.02, 0.15, 0.15])
HINGE_COST, REACH_COST, VELOCITY_COST, CONTACT_COST, CHANGE_COST = 0.15, 1.0, 0.1, 0.06, 1.5


class Prior(nn.Module):
    """Two dense layers, a GRU, and two dense layers."""

    input_mean: Tensor
    input_gain: Tensor
    output_mean: Tensor
    output_spread: Tensor

    def __init__(self, inputs: Tensor, targets: Tensor) -> None:
        """The examples only set the units of the inputs and outputs."""
        super().__init__()
        self.register_buffer("input_mean", inputs.mean((0, 1)))
        self.register_buffer("input_gain", 1 / inputs.std((0, 1)).clamp(min=0.02))
        self.register_buffer("output_mean", targets.mean((0, 1)))
        self.register_buffer("output_spread", targets.std((0, 1)))
        self.output_spread[features.CONTACTS] = 3  # logits
        self.embed = nn.Linear(features.INPUTS, WIDTH)
        self.encode = nn.Linear(WIDTH, WIDTH)
        self.recur = nn.GRU(WIDTH, MEMORY)
        self.decode = nn.Linear(WIDTH + MEMORY, WIDTH)
        self.answer = nn.Linear(WIDTH, features.OUTPUTS)

    def drop(self, x: Tensor) -> Tensor:
        """Dropout with one mask through time, so that the answers stay smooth."""
        return x * functional.dropout(torch.ones_like(x[:1]), DROPOUT, torch.is_grad_enabled())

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
    points, rotations, hinges, reaches, velocities, _ = (outputs - targets).split(sizes, -1)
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


def orthogonalise(matrix: Tensor) -> Tensor:
    """Brings every singular value near 1 by a quintic Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalise(matrix.T).T
    x: Tensor = matrix / (matrix.square().sum().sqrt() + 1e-12)
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


class Optimiser:
    """Orthogonalised momentum (Muon) for the matrices, and Adam for the biases."""

    MOMENTUM = 0.95
    DECAY = 0.12

    def __init__(self, prior: Prior) -> None:
        self.matrices = [p for p in prior.parameters() if p.ndim == 2]
        self.momenta = [torch.zeros_like(p) for p in self.matrices]
        self.adam = torch.optim.Adam([p for p in prior.parameters() if p.ndim == 1])

    def step(self, rate: float) -> None:
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        for matrix, momentum in zip(self.matrices, self.momenta, strict=True):
            assert matrix.grad is not None
            momentum.lerp_(matrix.grad, 1 - self.MOMENTUM)
            update = orthogonalise(matrix.grad.lerp(momentum, self.MOMENTUM))
            matrix.data.mul_(1 - rate * self.DECAY).sub_(update, alpha=rate * 0.2 * max(matrix.shape) ** 0.5)
