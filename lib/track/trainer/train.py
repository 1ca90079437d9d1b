#!/usr/bin/env python3
"""Trains the pose prior on a folder of BVH files. docs/prior.md describes the method."""

# The checks run without PyTorch.
# mypy: disable-error-code="import-not-found"

import argparse
import csv
import sys
import time
from pathlib import Path

import augment
import bvh
import features
import network
import numpy as np
import torch
from torch import Tensor

LANES = 256  # drawn at once
BATCH = 64  # lanes in one gradient step
PEAK_RATE = 3e-3
REPORT_EVERY = 50  # draws


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="searched for *.bvh, with its subfolders")
    parser.add_argument("checkpoint", type=Path, help="written as training goes; resumed if it exists")
    parser.add_argument("--draws", type=int, default=950, help="length of the run; 34 minutes of motion each")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--hold-out", nargs="*", default=[], metavar="SUBFOLDER", help="validate on these")
    parser.add_argument(
        "--weight",
        nargs="*",
        default=[],
        metavar="CATEGORY=FACTOR",
        help="draw a category more or less often; needs a manifest.tsv with file and category columns",
    )
    return parser.parse_args()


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


def run(
    prior: network.Prior,
    examples: tuple[Tensor, Tensor, Tensor],
    optimiser: network.Optimiser | None = None,
    rate: float = 0,
) -> str:
    """Goes through a draw chunk by chunk, learning if given an optimiser. Returns a summary."""
    fresh, inputs, targets = examples
    states, losses = torch.zeros(1, LANES, network.MEMORY), []
    answers = torch.zeros_like(targets)
    for step in range(0, augment.STEPS, augment.CHUNK):
        states[:, fresh[step]] = 0
        for lane in range(0, LANES, BATCH):
            batch = slice(step, step + augment.CHUNK), slice(lane, lane + BATCH)
            with torch.set_grad_enabled(optimiser is not None):
                outputs, state = prior(inputs[batch], states[:, batch[1]].clone())
                loss = network.loss(outputs, targets[batch])
            if optimiser:
                prior.zero_grad()
                torch.autograd.backward(loss)
                torch.nn.utils.clip_grad_norm_(prior.parameters(), 1.0)
                optimiser.step(rate)
            states[:, batch[1]], answers[batch] = state.detach(), outputs.detach()
            losses.append(loss.item())
    errors = 100 * network.distances((answers - targets)[..., features.POINTS], 3)
    return f"loss {np.mean(losses):.4f}, pelvis {errors[0]:.2f} elbow {errors[3]:.2f} ankle {errors[9]:.2f} cm"


def save(path: Path, prior: network.Prior, done: int) -> None:
    partial = path.with_suffix(".partial")
    torch.save({"prior": prior.state_dict(), "draws": done}, partial)
    partial.replace(path)


def train(options: argparse.Namespace) -> None:
    torch.set_num_threads(1)  # sums in one order, so that a seed gives one result
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    paths, weights = sorted(options.folder.rglob("*.bvh")), clip_weights(options.folder, options.weight)
    held = [path for path in paths if path.relative_to(options.folder).parts[0] in options.hold_out]
    library = load([path for path in paths if path not in held], weights)
    validation = draw(load(held, weights), options.seed) if held else None

    prior, done = network.Prior(*draw(library, options.seed)[1:]), 0
    if options.checkpoint.exists():
        checkpoint = torch.load(options.checkpoint)
        prior.load_state_dict(checkpoint["prior"])
        done = checkpoint["draws"]
    optimiser = network.Optimiser(prior)
    for index in range(done + 1, options.draws + 1):
        rate = PEAK_RATE * min((index - done) / 5, 1, (1 - (index - 1) / options.draws) / 0.8)
        summary = run(prior, draw(library, options.seed, index), optimiser, rate)
        if index % REPORT_EVERY == 0 or index in (done + 1, done + 10, options.draws):
            held_out = f"; held out: {run(prior, validation)}" if validation else ""
            print(f"draw {index}, {time.process_time():.0f} s: {summary}{held_out}", flush=True)
            save(options.checkpoint, prior, index)


if __name__ == "__main__":
    try:
        train(parse_arguments())
    except (ValueError, OSError) as failure:
        sys.exit(f"train.py: {failure}")
