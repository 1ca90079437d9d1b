"""The network, and its loss. lib/weights/learned/network.c runs the same layers."""

from torch import Tensor, nn

from .samples import Samples

FEATURES = 48  # with their padding
LARGEST_GAIN = 4.0
L1_SHARE = 0.7


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first, self.second, self.last = nn.Linear(FEATURES, 32), nn.Linear(32, 16), nn.Linear(16, 1)
        nn.init.zeros_(self.last.weight)

    def forward(self, features: Tensor) -> Tensor:
        """The logarithm of the factor on each candidate's heat."""
        raw: Tensor = self.last(self.second(self.first(features).relu()).relu())[..., 0]
        return LARGEST_GAIN * raw / (LARGEST_GAIN + raw.abs())


def weigh(heats: Tensor, gains: Tensor) -> Tensor:
    weights = heats * gains.exp()
    return weights / weights.sum(1, keepdim=True)


def loss(batch: Samples, gains: Tensor) -> Tensor:
    posed, l1 = batch.errors(weigh(batch.heats, gains))
    return posed + L1_SHARE * l1
