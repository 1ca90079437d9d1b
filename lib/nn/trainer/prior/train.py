"""The pose prior, from folders of BVH files."""

import argparse
import csv
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .. import files
from .. import quaternion as quat
from ..loop import Course, fit
from ..quaternion import Array
from . import augment, bvh, features, takes
from .model import MEMORY, Model, distances, loss

KIND = 1
BUILT_IN = "lib/track/prior.network"
LESSONS = 950  # each is a draw of 34 minutes of motion
LANES = 256  # drawn at once
BATCH = 64  # lanes in one gradient step
STALE_SHARE = 0.25  # of the takes, which start with another's memory, as the network never gets a fresh start in play


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folders", type=Path, nargs="+", help="searched for *.bvh; a subfolder holds one performer's")
    parser.add_argument("--start", type=Path, metavar="NETWORK", help="go on from that one")
    parser.add_argument("--hold-out", nargs="*", default=[], metavar="SUBFOLDER", help="validate on these")
    parser.add_argument(
        "--weight",
        nargs="*",
        default=[],
        metavar="NAME=FACTOR",
        help="draw a category or a subfolder more or less often; needs a manifest.tsv with file and category columns",
    )


def clip_weights(folder: Path, settings: list[str]) -> dict[Path, float]:
    if not settings:
        return {}
    factors = {name: float(factor) for name, factor in (setting.split("=") for setting in settings)}
    with open(folder / "manifest.tsv") as manifest:
        rows = csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE)
        categories = {folder / row["file"]: row["category"] for row in rows}
    return {path: factors.get(name, 1) * factors.get(path.parent.name, 1) for path, name in categories.items()}


def load(paths: list[Path], weights: dict[Path, float]) -> takes.Library:
    clips = {}
    for path in paths:
        try:
            clips[path] = bvh.read(path)
        except (ValueError, IndexError) as error:
            print(f"skipping {path}: {error}", file=sys.stderr)
    if not clips:
        raise ValueError("found no usable BVH file")
    performers = sorted({path.parent for path in clips})
    augment.find_leans([[clip for path, clip in clips.items() if path.parent == folder] for folder in performers])
    return takes.Library(list(clips.values()), [weights.get(path, 1) for path in clips])


def draw(library: takes.Library, *seed: int) -> tuple[Tensor, Tensor, Tensor]:
    examples = features.examples(*augment.draw(library, np.random.default_rng(seed), LANES))
    return torch.from_numpy(examples.fresh), torch.from_numpy(examples.inputs), torch.from_numpy(examples.targets)


def answers(model: Model, examples: tuple[Tensor, Tensor, Tensor], states: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
    """Goes through a draw chunk by chunk, and gives each batch's outputs and targets."""
    fresh, inputs, targets = examples
    for step in range(0, takes.STEPS, takes.CHUNK):
        states[:, fresh[step] & (torch.rand(LANES) >= STALE_SHARE * model.training)] = 0
        for lane in range(0, LANES, BATCH):
            batch = slice(step, step + takes.CHUNK), slice(lane, lane + BATCH)
            outputs, state = model(inputs[batch], states[:, batch[1]].clone())
            states[:, batch[1]] = state.detach()
            yield outputs, targets[batch]


def train(options: argparse.Namespace) -> Model:
    paths = [path for folder in options.folders for path in sorted(folder.rglob("*.bvh"))]
    weights = {path: w for folder in options.folders for path, w in clip_weights(folder, options.weight).items()}
    held = [path for path in paths if path.parent.name in options.hold_out]
    library = load([path for path in paths if path not in held], weights)
    validation = draw(load(held, weights), options.seed) if held else None
    model, states = Model(), torch.zeros(1, LANES, MEMORY)
    if options.start:
        files.read(options.start, model)
    else:
        model.set_units(*draw(library, options.seed)[1:])

    def losses(lesson: int) -> Iterator[Tensor]:
        return (loss(*pair) for pair in answers(model, draw(library, options.seed, lesson), states))

    def report() -> str:
        if not validation:
            return ""
        misses = torch.cat([outputs - targets for outputs, targets in answers(model, validation, 0 * states)])
        errors = 100 * distances(misses[..., features.POINTS], 3)
        return f"held out: pelvis {errors[0]:.2f} elbow {errors[3]:.2f} ankle {errors[9]:.2f} cm"

    fit(
        model,
        Course(options.lessons, losses, report, rate=1.8e-3 if options.start else 3e-3, decay=0.12),
        options.checkpoint,
    )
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
