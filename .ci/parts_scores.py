"""Measures rigging from parts on real characters, with no character in its own database unless that is the point.

usage: parts_scores.py [strangers|kindred|own]...
"""

import csv
import hashlib
import importlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

import numpy as np

ROOT = Path(__file__).resolve().parents[1]
VRRIG = ROOT / "build/bin/vrrig"
DATA = Path(os.environ.get("VRRIG_DATA_DIR", ROOT.parent / "shared")).resolve()
TEMPORARY = tempfile.TemporaryDirectory()
FOLDER = Path(TEMPORARY.name)
with (DATA / "characters/manifest.tsv").open() as manifest:
    ROWS = [row for row in csv.DictReader(manifest, delimiter="\t") if row["kind"] == "biped"]
AUTHORS = {row["file"]: set(row["author"].split("; ")) for row in ROWS}


def database(files: list[str]) -> Path:
    path = FOLDER / f"{hashlib.sha256(' '.join(files).encode()).hexdigest()[:12]}.parts"
    if not path.exists():
        sources = [DATA / "characters" / file for file in files]
        subprocess.run([VRRIG, "parts", "build", *sources, "-o", path], check=True, capture_output=True)
    return path


def score(title: str, sources_of: dict[str, list[str]]) -> None:
    groups: dict[Path, list[str]] = {}
    for file, sources in sources_of.items():
        groups.setdefault(database(sources), []).append(file)
    scores: dict[str, dict[str, float]] = {}
    failed = 0
    for path, files in groups.items():
        words = [f"{DATA}/score/score", "rig", f"--vrrig={VRRIG}", "--only", ",".join(files), "--json", "--"]
        result = json.loads(subprocess.run([*words, "--parts", path], stdout=subprocess.PIPE, check=False).stdout)
        scores |= result["scores"]
        failed += len(result["failed"])
    for name, figures in scores.items():
        print(f"  {name:34}", *(f"{key} {figures[key]:.3f} " for key in ("limbs", "posed", "stretch")))
    means = (f"{key} {mean(each[key] for each in scores.values()):.3f}," for key in ("limbs", "posed", "stretch"))
    print(f"{title}:", *means, f"{failed} failed")


def own_difference(file: str) -> float:
    """The mean L1 difference between a character's weights and those that it gets from its own parts."""
    characters, glb = map(importlib.import_module, ("characters", "glb"))
    source, output = DATA / "characters" / file, FOLDER / "own.glb"
    options = ["--parts", str(database([file])), "--keep-names", "--twist", "0"]
    subprocess.run([VRRIG, "rig", source, "-o", output, *options], check=True, capture_output=True)
    before, after = glb.read(source), glb.read(output)
    difference = before.weights.copy()
    for joint in characters.deforming(after):
        difference[:, before.names.index(after.names[joint])] -= after.weights[:, joint]
    return float(characters.area_share(before) @ np.abs(difference).sum(1))


def main(which: list[str]) -> None:
    sys.path.append(str(DATA / "score"))
    if "strangers" in which:
        score("other authors only", {a: [b for b in AUTHORS if not AUTHORS[a] & AUTHORS[b]] for a in AUTHORS})
    if "kindred" in which:
        score("Rocketbox, all others", {a: [b for b in AUTHORS if b != a] for a in AUTHORS if "rocketbox" in a})
    if "own" in which:
        differences = {file: own_difference(file) for file in AUTHORS}
        for file, difference in differences.items():
            print(f"  {file:34} l1 {difference:.4f}")
        print(f"own parts: l1 {mean(differences.values()):.4f}, at worst {max(differences.values()):.4f}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["strangers", "kindred", "own"])
