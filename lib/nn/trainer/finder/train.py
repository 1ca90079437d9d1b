"""The finder of humanoid joints, from folders of rigged characters that each have a manifest.tsv."""

import argparse
import multiprocessing
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .. import files, native
from ..loop import Course, fit
from ..quaternion import Array
from ..shapes import others
from ..shapes.body import HEAD, KNEE, RIGHT, read_manifests
from ..shapes.cast import Cast, Kind, Shape
from ..shapes.mesh import Dice
from ..shapes.poses import read_poses
from . import confidence, views
from .losses import glance_loss, judge, look_loss, stacked
from .model import GLANCE_SIDE, MAP_SIDE, Model

KIND = 3
BUILT_IN = "lib/autorig/finders/learned/finder.network"
LESSONS = 930
SHAPES = 256  # in a lesson
STEPS = 16  # in a lesson
CORES = 2  # that make shapes, and then learn from them
HUMANOID_SHARE = 0.85
TRIAL_SHARE = 0.5  # of the lessons, in which the held-out families are left out
RATE, LATER_RATE = 2e-3, 1.5e-3
EXAMINED = 8  # shapes for each lesson of the trial, to fit the confidence to

cast: Cast  # that the workers draw from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--motion", type=Path, required=True, help="searched for *.bvh, to pose the characters")
    start = parser.add_mutually_exclusive_group(required=True)
    start.add_argument("--hold-out", nargs="+", metavar="FAMILY", help="fit the confidence on these, then learn them")
    start.add_argument("--start", type=Path, metavar="NETWORK", help="go on from that one, and keep its confidence")


def draw(*seed: int) -> tuple[list[views.View], list[views.Glimpse]]:
    """A shape costs half as much to make as to learn from, so it is shown more than once."""
    dice = Dice(*seed)
    shape = cast.draw(dice, HUMANOID_SHARE)
    looks, glances = (2, 2) if shape.body else (1, 5)
    return [views.view(shape, dice) for _ in range(looks)], [views.glimpse(shape, dice) for _ in range(glances)]


def study(model: Model, taught: Cast, tested: Cast, lessons: int, seed: int, rate: float, file: Path | None) -> None:
    global cast
    cast = taught
    tests = {
        "bare": [views.portrait(body.mesh, body) for body in tested.bodies],
        "dressed": [views.portrait(*pair) for pair in tested.sample(min(SHAPES, EXAMINED * lessons))],
    }
    with multiprocessing.get_context("fork").Pool(CORES) as pool:

        def losses(lesson: int) -> Iterator[Tensor]:
            drawn = pool.starmap(draw, [(seed, lesson, index) for index in range(SHAPES)], 8)
            looks = [look for some, _ in drawn for look in some]
            glances = [glance for _, some in drawn for glance in some]
            for step in range(STEPS):
                yield look_loss(model, looks[step::STEPS]) + 0.2 * glance_loss(model, glances[step::STEPS])

        def report() -> str:
            return "; ".join(f"{name} {judge(model, examples)}" for name, examples in tests.items())

        fit(model, Course(lessons, losses, report, rate, decay=0.1), file)


def train(options: argparse.Namespace) -> Model:
    torch.set_num_threads(CORES)
    sources, poses = read_manifests(options.folders), read_poses(options.motion)
    model, lessons, checkpoint = Model(), options.lessons, options.checkpoint
    for weights in model.parameters():  # the order in which convolutions are fastest
        weights.data = weights.data.to(memory_format=torch.channels_last) if weights.ndim == 4 else weights.data
    if options.start:
        files.read(options.start, model)
    else:
        taught, held = (Cast([s for s in sources if (s.family in options.hold_out) == out], poses) for out in (0, 1))
        trial = max(round(TRIAL_SHARE * lessons), 1)
        study(model, taught, held, trial, options.seed, RATE, checkpoint and checkpoint.with_suffix(".trial"))
        model.confidence[:] = torch.from_numpy(confidence.fit(files.encode(KIND, model), held, EXAMINED * trial))
        lessons -= trial
    everyone = Cast(sources, poses)
    study(model, everyone, everyone, lessons, options.seed + 1, LATER_RATE, checkpoint)
    return model


def golden(model: Model) -> dict[str, Array]:
    """An animal with two markers on it: a glance, the middle line of a look's maps, and its traits."""
    mesh = others.beast(Dice(0))
    camera = views.frame(mesh.vertices, np.eye(3), views.WHOLE_MARGIN)
    markers = {HEAD: mesh.vertices[20], KNEE + RIGHT: mesh.vertices[80]}
    image, bumps, *_ = stacked([views.photograph(Shape(Kind.QUADRUPED, mesh), camera, markers)])
    maps, traits = model.look(image, bumps)
    glance = model.glance(stacked([views.Glimpse(native.relief(*mesh, camera, GLANCE_SIDE), 0, 0)])[0])
    return {
        "counts": np.array([len(mesh.vertices), len(mesh.triangles)]),
        "vertices": mesh.vertices,
        "triangles": mesh.triangles,
        "markers": np.array(list(markers.values())),
        "glance": glance.numpy(),
        "maps": maps[0, :, MAP_SIDE // 2].T.numpy(),
        "traits": traits.numpy(),
    }
