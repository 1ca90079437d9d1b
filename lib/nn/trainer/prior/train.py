"""The pose prior, from a folder of BVH files."""

import argparse
import csv
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .. import quaternion as quat
from ..loop import Course, fit
from ..quaternion import Array
from . import augment, bvh, features
from .model import MEMORY, Model, distances, loss

KIND = 1
BUILT_IN = "lib/track/prior.network"
LESSONS = 950  # each is a draw of 34 minutes of motion
LANES = 256  # drawn at once
BATCH = 64  # lanes in one gradient step


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="searched for *.bvh, with its subfolders")
    parser.add_argument("--hold-out", nargs="*", default=[], metavar="SUBFOLDER", help="validate on these")
    parser.add_argument(
        "--weight",
        nargs="*",
        default=[],
        metavar="CATEGORY=FACTOR",
        help="draw a category more or less often; needs a manifest.tsv with file and category columns",
    )


def clip_weights(folder: Path, settings: list[str]) -> dict[Path, float]:
    if not settings:
        return {}
    factors = {name: float(factor) for name, factor in (setting.split("=") for setting in settings)}
    with open(folder / "manifest.tsv") as manifest:
        rows = csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {folder / row["file"]: factors.get(row["category"], 1) for row in rows}


def load(paths: list[Path], weights: dict[Path, float]) -> augment.Library:
    clips = {}
    for path in paths:
        try:
            clips[path] = bvh.read(path)
        except (ValueError, IndexError) as error:
            print(f"skipping {path}: {error}", file=sys.stderr)
    if not clips:
        raise ValueError("found no usable BVH file")
    return augment.Library(list(clips.values()), [weights.get(path, 1) for path in clips])


def draw(library: augment.Library, *seed: int) -> tuple[Tensor, Tensor, Tensor]:
    examples = features.examples(*augment.draw(library, np.random.default_rng(seed), LANES))
    return torch.from_numpy(examples.fresh), torch.from_numpy(examples.inputs), torch.from_numpy(examples.targets)


def answers(model: Model, examples: tuple[Tensor, Tensor, Tensor]) -> Iterator[tuple[Tensor, Tensor]]:
    """Goes through a draw chunk by chunk, and gives each batch's outputs and targets."""
    fresh, inputs, targets = examples
    states = torch.zeros(1, LANES, MEMORY)
    for step in range(0, augment.STEPS, augment.CHUNK):
        states[:, fresh[step]] = 0
        for lane in range(0, LANES, BATCH):
            batch = slice(step, step + augment.CHUNK), slice(lane, lane + BATCH)
            outputs, state = model(inputs[batch], states[:, batch[1]].clone())
            states[:, batch[1]] = state.detach()
            yield outputs, targets[batch]


def train(options: argparse.Namespace) -> Model:
    paths, weights = sorted(options.folder.rglob("*.bvh")), clip_weights(options.folder, options.weight)
    held = [path for path in paths if path.relative_to(options.folder).parts[0] in options.hold_out]
    library = load([path for path in paths if path not in held], weights)
    validation = draw(load(held, weights), options.seed) if held else None
    model = Model()
    model.set_units(*draw(library, options.seed)[1:])

    def losses(lesson: int) -> Iterator[Tensor]:
        return (loss(*pair) for pair in answers(model, draw(library, options.seed, lesson)))

    def report() -> str:
        if not validation:
            return ""
        misses = torch.cat([outputs - targets for outputs, targets in answers(model, validation)])
        errors = 100 * distances(misses[..., features.POINTS], 3)
        return f"held out: pelvis {errors[0]:.2f} elbow {errors[3]:.2f} ankle {errors[9]:.2f} cm"

    fit(model, Course(options.lessons, losses, report, rate=3e-3, decay=0.12), options.checkpoint)
    return model


def golden(model: Model) -> dict[str, Array]:
    """One lane of trackers that wander, and that come and go, with the inputs and the outputs of each step."""
    steps, roles, rng = 12, len(features.SENSED), np.random.default_rng(0)
    start = np.array([0, 1, 0])[:, None, None, None] + rng.uniform(-0.2, 0.2, (3, roles, 1, 1))
    positions = start + rng.normal(0, 0.02, (3, roles, steps, 1)).cumsum(2)
    rotations = quat.from_vector(rng.normal(0, 0.2, (3, roles, steps, 1)).cumsum(2))
    placed, turned = rng.random((2, roles, steps, 1)) < 0.8
    placed[0] = turned[0] = True
    rest = rng.uniform(-0.5, 0.5, (3, len(bvh.PARENTS), 1, 1)).repeat(steps, 2)
    rest[:, bvh.OTHER_SIDE[5:12]] = rest[:, 5:12] * np.array([-1, 1, 1])[:, None, None, None]
    seen = features.Sensed(positions, rotations, placed, turned)
    inputs = np.moveaxis(features.describe(seen, rest, np.arange(steps)[:, None] == 0)[0], 0, -1)
    outputs, _ = model(torch.tensor(inputs, dtype=torch.float32), torch.zeros(1, 1, MEMORY))
    trackers = np.concatenate([positions, rotations, placed[None], turned[None]])
    return {"trackers": trackers.T, "rest": rest[:, :, 0].T, "inputs": inputs, "outputs": outputs.numpy()}
