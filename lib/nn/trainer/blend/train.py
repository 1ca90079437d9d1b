"""The network that shapes skin weights, from a folder of rigged characters."""

import argparse
import csv
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor

from ..loop import Course, fit
from ..quaternion import Array
from . import samples
from .model import FEATURES, Model, loss, weigh

KIND = 2
BUILT_IN = "lib/weights/learned/blend.network"
LESSONS = 1500
BATCH = 256
NOISE = 0.25  # on the features, so that no joint of one rig can be told by its exact measures


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="has a manifest.tsv with the columns file and author")
    parser.add_argument("--hold-out", nargs="*", default=[], metavar="AUTHOR", help="validate on these")
    parser.add_argument("--program", type=Path, default="build/tests/blend_samples")


def train(options: argparse.Namespace) -> Model:
    with open(options.folder / "manifest.tsv", encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE))
    # Where several are credited, the last made the rig.
    loaded = [
        (row["author"].split(";")[-1].strip(), samples.load(options.program, options.folder / row["file"]))
        for row in rows
    ]
    taught = [(author, part) for author, part in loaded if part and author not in options.hold_out]
    held = [part for author, part in loaded if part and author in options.hold_out]
    authors = [author for author, _ in taught]
    # An author with many characters counts by the root of their number.
    odds = torch.cat([torch.full([len(part.heats)], authors.count(author) ** -0.5) for author, part in taught])
    pool, model = samples.join([part for _, part in taught]), Model()

    def losses(_lesson: int) -> Iterator[Tensor]:
        batch = pool.take(torch.multinomial(odds, BATCH, replacement=True))
        yield loss(batch, model(batch.features + NOISE * torch.randn_like(batch.features)))

    def report() -> str:
        if not held:
            return ""
        part = samples.join(held)
        heat, ours = (part.errors(weigh(part.heats, trust * model(part.features))) for trust in (0, 1))
        return f"held out: posed {ours[0]:.3f} l1 {ours[1]:.3f}; heat alone: {heat[0]:.3f}, {heat[1]:.3f}"

    fit(model, Course(options.lessons, losses, report, rate=6e-3, decay=0.5), options.checkpoint)
    return model


def golden(model: Model) -> dict[str, Array]:
    """The trainer takes this network's features from the library, so only the layers need checking."""
    features = torch.randn(6, FEATURES, generator=torch.Generator().manual_seed(0))
    return {"features": features.numpy(), "gains": model(features).numpy()}
