"""The network, and its loss. lib/weights/learned/network.c runs the same layers."""

from torch import Tensor, nn

from ..native import BLEND_FEATURES
from .samples import Samples
from .wardrobe import Wardrobe

LARGEST_GAIN = 4.0
L1_SHARE = 0.7


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.wardrobe = Wardrobe()
        self.first, self.last = nn.Linear(BLEND_FEATURES, 64), nn.Linear(32, 1)
        self.second, self.rivals = nn.Linear(64, 32), nn.Linear(64, 32)
        nn.init.zeros_(self.last.weight)

    def forward(self, features: Tensor, heats: Tensor) -> Tensor:
        """The logarithm of the factor on each candidate's heat. Each is judged beside the mean of them all."""
        states = self.first(features).relu()
        mean = (states * (heats / heats.sum(-1, keepdim=True))[..., None]).sum(-2, keepdim=True)
        raw: Tensor = self.last((self.second(states) + self.rivals(mean)).relu())[..., 0]
        return LARGEST_GAIN * raw / (LARGEST_GAIN + raw.abs())


def weigh(heats: Tensor, gains: Tensor) -> Tensor:
    weights = heats * gains.exp()
    return weights / weights.sum(1, keepdim=True)


def loss(batch: Samples, gains: Tensor) -> Tensor:
    posed, l1 = batch.errors(weigh(batch.heats, gains))
    return posed + L1_SHARE * l1
