"""Fits the auto method's network to rigged characters, and writes ../coefficients.c.

train.py FOLDER                  every character in FOLDER/manifest.tsv, which has the columns file and author
train.py FOLDER --without NAME   the same, less one author's
train.py FOLDER --check          leaves each author out in turn, and prints the errors on what was left out
"""

import argparse
import csv
from pathlib import Path

import numpy as np
import samples
from network import Network, train
from samples import Array, Samples

HERE = Path(__file__).resolve().parent

HEADER = """\
// Written by trainer/train.py; docs/weights.md credits the characters that it was fitted to.
#include "weights/learned/network.h"

// clang-format off
const vrrigi_blend_network vrrigi_blend_coefficients = {
"""


def rigger(author: str) -> str:
    """Where several are credited, the last made the rig."""
    return author.split(";")[-1].strip()


def fit(characters: list[tuple[str, Samples]]) -> Network:
    """An author with many characters counts by the root of their number."""
    authors = [author for author, _ in characters]
    shares = np.concatenate([np.full(len(part.heats), authors.count(author) ** -0.5) for author, part in characters])
    return train(samples.join([part for _, part in characters]), shares)


def mean_errors(part: Samples, weights: Array) -> list[float]:
    posed, _, l1, _ = part.errors(weights / weights.sum(1, keepdims=True))
    return [float(posed.mean()), float(l1.mean())]


def check(characters: list[tuple[str, Samples]]) -> None:
    print(f"{'left out':48} {'heat: posed':>12} {'l1':>6} {'network: posed':>16} {'l1':>6}")
    found: list[list[float]] = []

    def report(name: str, rows: list[list[float]]) -> None:
        print("{:48.48} {:12.3f} {:6.3f} {:16.3f} {:6.3f}".format(name, *np.mean(rows, axis=0)), flush=True)

    for left_out in dict.fromkeys(author for author, _ in characters):
        network = fit([each for each in characters if each[0] != left_out])
        parts = [part for author, part in characters if author == left_out]
        rows = [mean_errors(p, p.heats) + mean_errors(p, network.run(p.features, p.heats)[0]) for p in parts]
        report(left_out, rows)
        found += rows
    report("all characters", found)


def as_c(values: Array, indent: str) -> str:
    if values.ndim > 1:
        return indent + "{\n" + "".join(as_c(row, indent + "    ") for row in values) + indent + "},\n"
    numbers = [f"{value:.3f}f" for value in values]
    lines = [", ".join(numbers[first : first + 11]) for first in range(0, len(numbers), 11)]
    return indent + "{" + f",\n{indent} ".join(lines) + "},\n"


def write(network: Network, path: Path) -> None:
    tables = [*network.layers[:-1], network.layers[-1][:, 0]]
    path.write_text(HEADER + "".join(as_c(table, "    ") for table in tables) + "};\n// clang-format on\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--program", type=Path, default=HERE.parents[3] / "build/tests/blend_samples")
    parser.add_argument("--output", type=Path, default=HERE.parent / "coefficients.c")
    parser.add_argument("--without")
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()

    with open(options.folder / "manifest.tsv", encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE))
    loaded = [(rigger(row["author"]), samples.load(options.program, options.folder / row["file"])) for row in rows]
    characters = [(author, part) for author, part in loaded if part and author != options.without]
    if options.check:
        check(characters)
    else:
        write(fit(characters), options.output)


if __name__ == "__main__":
    main()
