"""The networks that shape skin weights, from folders of rigged characters that each have a manifest.tsv."""

import argparse
import multiprocessing
from collections import Counter, deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .. import files, native
from ..loop import Course, fit
from ..quaternion import Array
from ..shapes.body import Source, read_manifests
from ..shapes.cast import Cast
from ..shapes.mesh import Dice
from ..shapes.poses import read_poses
from . import flecks, samples, wardrobe
from .model import Model, loss, weigh

KIND = 2
BUILT_IN = "lib/weights/learned/blend.network"
LESSONS = 280
CORES = 2  # that make shapes, and then learn from them

# A lesson of the wardrobe's makes some shapes, and takes its steps on those that were made lately.
SHAPES, KEPT_SHAPES = 128, 2000
WARDROBE_STEPS, WARDROBE_BATCH = 32, 8

VERTICES = 1500  # of each character
BLEND_STEPS, BLEND_BATCH = 25, 256
NOISE = 0.15  # on the features, so that no joint of one rig can be told by its exact measures
FAMILY_POWER = 0.2  # a family counts by this power of its number of characters

cast: Cast  # that the workers draw from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--motion", type=Path, required=True, help="searched for *.bvh, to pose the characters")
    parser.add_argument("--hold-out", nargs="*", default=[], metavar="FAMILY", help="validate on these")


def draw(*seed: int) -> wardrobe.Flecks | None:
    return flecks.draw(cast, Dice(*seed))


def teach_wardrobe(model: wardrobe.Wardrobe, taught: Cast, held: Cast | None, options: argparse.Namespace) -> None:
    global cast
    cast = taught
    tests = [shape for index in range(SHAPES) if held and (shape := flecks.draw(held, Dice(0, index)))]
    kept: deque[wardrobe.Flecks] = deque(maxlen=KEPT_SHAPES)
    with multiprocessing.get_context("fork").Pool(CORES) as pool:

        def losses(lesson: int) -> Iterator[Tensor]:
            kept.extend(filter(None, pool.starmap(draw, [(options.seed, lesson, i) for i in range(SHAPES)], 4)))
            for picks in np.random.default_rng(lesson).integers(len(kept), size=(WARDROBE_STEPS, WARDROBE_BATCH)):
                batch = wardrobe.gather([kept[pick] for pick in picks])
                yield wardrobe.loss(batch, model(batch))

        def report() -> str:
            return f"held out: {wardrobe.judge(batch := wardrobe.gather(tests), model(batch))}" if tests else ""

        fit(model, Course(options.lessons, losses, report, rate=4e-3, decay=0.03), options.checkpoint)


def teach_blends(model: Model, sources: list[Source], options: argparse.Namespace) -> None:
    network = files.encode(KIND, model)
    loaded = [(source.family, part) for source in sources if (part := samples.load(source.path, network, VERTICES))]
    taught = [(family, part) for family, part in loaded if family not in options.hold_out]
    held = [part for family, part in loaded if family in options.hold_out]
    sizes = Counter(family for family, _ in taught)
    odds = torch.tensor([sizes[family] ** (FAMILY_POWER - 1) for family, _ in taught]).repeat_interleave(VERTICES)
    pool = samples.join([part for _, part in taught])

    def losses(_lesson: int) -> Iterator[Tensor]:
        for rows in torch.multinomial(odds, BLEND_STEPS * BLEND_BATCH, replacement=True).view(BLEND_STEPS, -1):
            batch = pool.take(rows)
            yield loss(batch, model(batch.features + NOISE * torch.randn_like(batch.features), batch.heats))

    def report() -> str:
        if not held:
            return ""
        part = samples.join(held)
        heat, ours = (part.errors(weigh(part.heats, trust * model(part.features, part.heats))) for trust in (0, 1))
        return f"held out: posed {ours[0]:.3f} l1 {ours[1]:.3f}; heat alone: {heat[0]:.3f}, {heat[1]:.3f}"

    fit(model, Course(options.lessons, losses, report, rate=6e-3, decay=0.5), None)


def train(options: argparse.Namespace) -> Model:
    """The wardrobe comes first, since it steers the heat that the blends start from."""
    sources, poses, model = read_manifests(options.folders), read_poses(options.motion), Model()
    taught, held = ([s for s in sources if (s.family in options.hold_out) == out] for out in (False, True))
    torch.set_num_threads(CORES)
    teach_wardrobe(model.wardrobe, Cast(taught, poses), Cast(held, poses) if held else None, options)
    torch.set_num_threads(1)
    teach_blends(model, sources, options)
    return model


def golden(model: Model) -> dict[str, Array]:
    """The trainer takes these networks' features from the library, so only the layers need checking."""
    rng, count = np.random.default_rng(0), 12
    features, heats = rng.normal(size=(native.CANDIDATES, native.BLEND_FEATURES)), rng.random(native.CANDIDATES)
    pools = np.arange(count)[:, None] % np.array([5, 3, 2, 4, 1])
    described = rng.normal(0, 0.3, (count, native.FLECK_FEATURES))
    shape = wardrobe.Flecks(rng.random(count, np.float32), pools, described, np.zeros(count), np.zeros(count))
    return {
        "features": features,
        "heats": heats,
        "gains": model(torch.tensor(features).float(), torch.tensor(heats).float()).numpy(),
        "areas": shape.areas,
        "pools": pools,
        "flecks": described,
        "scores": model.wardrobe(wardrobe.gather([shape])).numpy(),
    }
