"""Fits the styles of the gait to motion capture, and writes them as C."""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

from ..prior import bvh
from ..quaternion import Array
from . import strides

BUILT_IN = "lib/gait/fitted.c"
CROUCHED = 0.14  # metres by which the pelvis is down
STOOPED = 0.3  # radians; an upright style leaves out strides that lean further

# For each table, the ranges of speed that have a style. They are wide where the data is thin.
UPRIGHT = {
    "forwards": [(0.4, 0.65), (0.75, 1.1), (1.25, 1.55), (1.7, 2.2), (2.7, 4.5)],
    "backwards": [(-1.1, -0.4), (-3, -1.5)],
}
CROUCHING = (0.5, 1.5)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folders", type=Path, nargs="+", help="searched for *.bvh; a subfolder holds one performer's")
    parser.add_argument("-o", "--output", type=Path, help="by default, the library's own file is replaced")


def average(chosen: list[tuple[Path, strides.Stride]]) -> dict[str, Array]:
    """A performer counts by the root of their strides, so that no one person's manner wins."""
    if not chosen:
        raise ValueError("the motion lacks a slow, a fast, a backward or a crouched gait")
    counts = Counter(performer for performer, _ in chosen)
    weights = [counts[performer] ** -0.5 for performer, _ in chosen]
    rows = [{"speed": np.asarray(abs(stride.speed)), **stride.values} for _, stride in chosen]
    style = {name: np.average([row[name] for row in rows], 0, weights) for name in rows[0]}
    for name in ("speed", "step_rate"):  # a range holds both walks and jogs, and a mean would be neither
        style[name] = np.asarray(np.median([row[name] for row in rows]))
    style["swing_pitch"][-1] = style["stance_pitch"][0]
    return style


def spell(style: dict[str, Array], count: int) -> str:
    def literal(value: Array) -> str:
        return "{" + ", ".join(map(literal, value)) + "}" if value.ndim else f"{round(float(value), 3) + 0.0}f"

    fields = ",\n     ".join(f".{name} = {literal(value)}" for name, value in style.items())
    return f"    // {count} strides\n    {{{fields}}},\n"


def fit(folders: list[Path]) -> str:
    found: list[tuple[Path, strides.Stride]] = []
    for path in sorted(path for folder in folders for path in folder.rglob("*.bvh")):
        try:
            clip = bvh.read(path)
        except (ValueError, IndexError):
            continue
        found += [(path.parent, stride) for stride in strides.find(clip)]

    upright = [(who, s) for who, s in found if s.crouch <= CROUCHED and s.values["lean"] < STOOPED]
    crouched = [(who, s) for who, s in found if s.crouch > CROUCHED]
    text = (
        '// Written by `python3 -m lib.nn.trainer gait`. docs/gait.md credits the motion.\n#include "gait/fitted.h"\n'
    )
    tables = [*((name, upright, ranges) for name, ranges in UPRIGHT.items()), ("crouching", crouched, [CROUCHING])]
    for name, among, ranges in tables:
        groups = [[(who, s) for who, s in among if low <= s.speed < high] for low, high in ranges]
        styles = "".join(spell(average(group), len(group)) for group in groups)
        text += f"\nconst vrrigi_style vrrigi_styles_{name}[{len(ranges)}] = {{\n{styles}}};\n"
    return text
