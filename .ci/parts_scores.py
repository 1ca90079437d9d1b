"""Measures rigging from parts on the real characters, and fails if a figure is past its bound."""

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
if not (DATA / "characters").is_dir():
    print(f"skipped: the real data is not here ({DATA})")
    sys.exit()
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


def score(title: str, sources_of: dict[str, list[str]], most_posed: float) -> bool:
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
    means = {key: mean(each[key] for each in scores.values()) for key in ("limbs", "posed", "stretch")}
    print(f"{title}:", *(f"{key} {value:.3f}," for key, value in means.items()), f"{failed} failed")
    return not failed and means["posed"] <= most_posed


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


def own_parts() -> bool:
    differences = [own_difference(file) for file in AUTHORS]
    print(f"own parts: l1 {mean(differences):.4f}, at worst {max(differences):.4f}")
    return max(differences) <= 0.05


def main() -> int:
    sys.path.append(str(DATA / "score"))
    strangers = {a: [b for b in AUTHORS if not AUTHORS[a] & AUTHORS[b]] for a in AUTHORS}
    kindred = {a: [b for b in AUTHORS if b != a] for a in AUTHORS if "rocketbox" in a}
    held = [score("other authors only", strangers, 0.8), score("Rocketbox, all others", kindred, 0.45), own_parts()]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
