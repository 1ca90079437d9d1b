"""Two networks in one file, which lib/autorig/finders/learned/network.c runs layer for layer."""

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, relu

from ..native import FINDER_EVIDENCE, RELIEF_CHANNELS
from ..shapes.body import JOINT_COUNT, NECK
from ..shapes.cast import Kind

GLANCE_SIDE = 48
LOOK_SIDE = 96
MAP_SIDE = LOOK_SIDE // 4
TURN_COUNT = 24  # of a cube
MARKER_CHANNELS = 16
FOUND_COUNT = JOINT_COUNT - NECK  # the joints from the neck on; the pelvis and the waist follow from those
HEAT, VOTE, DOUBT, PER_JOINT = 0, slice(1, 4), 4, 5  # a joint's channels of the map
VOTE_SCALE = 0.1  # spans
USUAL_ERROR = 0.02  # spans, at a doubt of 0
IS_HUMANOID, HAS_PEDESTAL, LACKS_LIMB, TRAIT_COUNT = 0, 1, 2, 6  # four limbs


def convolution(inputs: int, outputs: int, side: int = 3, stride: int = 1, gain: float = 1) -> nn.Conv2d:
    layer = nn.Conv2d(inputs, outputs, side, stride, side // 2)
    nn.init.normal_(layer.weight, std=gain * (2 / (inputs * side * side)) ** 0.5)
    return layer


class Stage(nn.Module):
    """Changes the width and the scale, and then refines."""

    def __init__(self, inputs: int, outputs: int, depth: int, shrinks: bool = True) -> None:
        super().__init__()
        self.enter = convolution(inputs, outputs, 3, 2) if shrinks else convolution(inputs, outputs, 1, gain=0.5)
        self.refine = nn.ModuleList(convolution(outputs, outputs, gain=0.3) for _ in range(depth))

    def forward(self, image: Tensor, beside: Tensor | None = None) -> Tensor:
        image = self.enter(image)
        if beside is not None:
            image = beside + interpolate(image, beside.shape[-2:])
        image = relu(image)
        for layer in self.refine:
            image = relu(image + layer(image))
        return image


class Glance(nn.Module):
    """From a small picture: the scores of the 24 ways that the shape may be turned, and of each kind of shape."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [Stage(RELIEF_CHANNELS, 32, 0), Stage(32, 48, 1), Stage(48, 80, 1), Stage(80, 128, 2)]
        )
        self.verdict = convolution(128, TURN_COUNT + len(Kind), 1, gain=0.1)

    def forward(self, image: Tensor) -> Tensor:
        for stage in self.down:
            image = stage(image)
        scores: Tensor = self.verdict(image.mean((2, 3), keepdim=True))
        return scores.flatten(1)


class Look(nn.Module):
    """A U-Net. From an upright picture and the markers: a map for each joint, and the scores of the traits."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [Stage(RELIEF_CHANNELS, 32, 0), Stage(32, 64, 1), Stage(64, 96, 2), Stage(96, 128, 2), Stage(128, 160, 2)]
        )
        self.up = nn.ModuleList([Stage(160, 128, 1, False), Stage(128, 96, 2, False), Stage(96, 64, 2, False)])
        self.markers = convolution(MARKER_CHANNELS, 64, 1)
        self.maps = convolution(64, FOUND_COUNT * PER_JOINT, 1, gain=0.1)
        self.traits = convolution(160, TRAIT_COUNT, 1, gain=0.1)

    def forward(self, image: Tensor, markers: Tensor) -> tuple[Tensor, Tensor]:
        levels = [self.down[1](self.down[0](image), self.markers(markers))]
        for stage in list(self.down)[2:]:
            levels.append(stage(levels[-1]))
        image = levels.pop()
        traits = self.traits(image.mean((2, 3), keepdim=True)).flatten(1)
        for stage in self.up:
            image = stage(image, levels.pop())
        return self.maps(image), traits


class Model(nn.Module):
    confidence: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.glance, self.look = Glance(), Look()
        self.register_buffer("confidence", torch.zeros(FINDER_EVIDENCE))


def pixel_centres() -> Tensor:
    """Of the map, as the camera sees them: pixels x 3."""
    steps = (torch.arange(MAP_SIDE) + 0.5) / MAP_SIDE - 0.5
    y, x = torch.meshgrid(steps, steps, indexing="ij")
    return torch.stack([x, y, 0 * x], -1).view(-1, 3)


def read_maps(maps: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Batch x pixels x joints: the logarithm of the pixel's share, the place that it votes for, and its doubt."""
    maps = maps.permute(0, 2, 3, 1).reshape(len(maps), -1, FOUND_COUNT, PER_JOINT)
    return maps[..., HEAT].log_softmax(1), pixel_centres()[:, None] + VOTE_SCALE * maps[..., VOTE], maps[..., DOUBT]
