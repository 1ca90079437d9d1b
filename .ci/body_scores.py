"""Measures the morphable body on the real data, and fails if a figure is past its bound.

    body_scores.py [VRRIG [FOLDER TO KEEP THE FILES IN]]

A model is built from 50 of the 60 bodies. Every figure is taken from the files that the command writes.
"""

# mypy: disable-error-code="import-not-found, import-untyped"
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial import ConvexHull, cKDTree

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("VRRIG_DATA_DIR", ROOT.parent / "shared"))
VRRIG = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "build/bin/vrrig").resolve()
if not (DATA / "bodies").is_dir():
    print(f"skipped: the real data is not here ({DATA})")
    sys.exit()
sys.path.insert(0, str(DATA / "score"))

import characters  # noqa: E402
import damage  # noqa: E402
import glb  # noqa: E402
import rotation  # noqa: E402

Array = Any
Character = Any


def vrrig(*words: object) -> str:
    return subprocess.run([VRRIG, *map(str, words)], check=True, stdout=subprocess.PIPE, text=True).stdout


def read_bodies() -> list[Character]:
    template = glb.read(DATA / "bodies/template.glb")
    file = glb.File(DATA / "bodies/template.glb").json
    order = [[file["nodes"][node]["name"] for node in file["skins"][0]["joints"]].index(n) for n in template.names]
    skins = np.fromfile(DATA / "bodies/positions.f32", "<f4").reshape(60, -1, 3)
    joints = np.fromfile(DATA / "bodies/joints.f32", "<f4").reshape(60, -1, 3)[:, order]
    return [replace(template, vertices=v, joints=j) for v, j in zip(skins, joints, strict=True)]


def write_rigged(path: Path, c: Character) -> Path:
    file = glb.Writer()
    file.skeleton(c.names, c.parents, c.joints, c.axes, range(len(c.names)))
    file.mesh(c.vertices, c.triangles, c.weights)
    file.save(path)
    return path


def read_bare(path: Path) -> Character:
    file = glb.File(path)
    primitive = file.json["meshes"][0]["primitives"][0]
    vertices = file.accessor(primitive["attributes"]["POSITION"])
    triangles = file.accessor(primitive["indices"]).reshape(-1, 3).astype(int)
    return glb.Character(vertices, triangles, [], [], None, None, np.ones((len(vertices), 1)))


def densely(c: Character) -> Character:
    return damage.dense(replace(c, weights=np.ones((len(c.vertices), 1))), None)


def repose(c: Character, rng: np.random.Generator) -> Character:
    """Turns every joint below the hips by up to 20 degrees, about any axis."""
    vectors = rotation.unit(rng.normal(size=(len(c.names), 3))) * np.radians(rng.uniform(0, 20, (len(c.names), 1)))
    vectors[0] = 0
    turns = rotation.from_vector(vectors)
    offsets = c.joints - np.where(np.array(c.parents)[:, None] >= 0, c.joints[c.parents], 0)
    return replace(c, vertices=characters.posed(c, turns), joints=rotation.forward(c.parents, offsets, turns)[0])


def write_scan(path: Path, c: Character, rng: np.random.Generator) -> Path:
    """Remeshes on a slanted 8 mm grid, adds 2 mm of noise along each axis, and cuts twelve holes 6 to 14 cm wide."""
    dense = densely(c)
    cells = np.floor(dense.vertices @ rotation.from_vector(rng.normal(size=3)) / 0.008)
    cluster = np.unique(cells, axis=0, return_inverse=True)[1].ravel()
    vertices = np.stack([np.bincount(cluster, axis) for axis in dense.vertices.T], 1) / np.bincount(cluster)[:, None]
    triangles = cluster[dense.triangles]
    kept = (triangles != np.roll(triangles, 1, 1)).all(1)
    for centre in vertices[rng.integers(len(vertices), size=12)]:
        kept &= (np.linalg.norm(vertices - centre, axis=1) > rng.uniform(0.03, 0.07))[triangles].all(1)
    used, triangles = np.unique(triangles[kept], return_inverse=True)
    file = glb.Writer()
    file.mesh(vertices[used] + rng.normal(size=(len(used), 3)) * 0.002, triangles.reshape(-1, 3))
    file.save(path)
    return path


def distance(a: Character, b: Character) -> float:
    """From a's vertices to the nearest of sixteen times as many on b, which errs about 1 mm on the high side."""
    return float(characters.area_share(a) @ cKDTree(densely(b).vertices).query(a.vertices)[0])


def fit_figures(folder: Path, model: Path, bodies: list[Character]) -> tuple[Array, Array]:
    surface, joints = [], []
    for i, body in enumerate(bodies):
        rng = np.random.default_rng(i)
        truth = repose(body, rng)
        scan = write_scan(folder / f"scan{i}.glb", truth, rng)
        vrrig("body", "measure", scan, "--body", model, "-o", folder / f"fitted{i}.glb")
        vrrig("rig", scan, "--body", model, "-o", folder / f"rigged{i}.glb")
        fitted, rigged = read_bare(folder / f"fitted{i}.glb"), glb.read(folder / f"rigged{i}.glb")
        surface.append(500 * (distance(fitted, truth) + distance(truth, fitted)))
        ours = rigged.joints[[rigged.names.index(name) for name in truth.names[1:]]]
        joints.append(1000 * np.linalg.norm(ours - truth.joints[1:], axis=1).mean())
    return np.array(surface), np.array(joints)


def waist(c: Character) -> float:
    """The convex outline 35 % of the way from the hip joints to the shoulder joints, without the arms."""
    marks = characters.landmarks(c)
    hips, shoulders = (c.joints[[marks["left" + n], marks["right" + n]]].mean(0) for n in ("UpperLeg", "UpperArm"))
    arms = [j for j in range(len(c.names)) for s in ("left", "right") if characters.below(c, j, marks[s + "UpperArm"])]
    above = (c.vertices - hips - 0.35 * (shoulders - hips)) @ rotation.unit(shoulders - hips)
    a, b = c.triangles.ravel(), np.roll(c.triangles, 1, 1).ravel()
    crosses = (above[a] * above[b] < 0) & (c.weights[:, arms].sum(1) < 0.5)[a]
    a, b = a[crosses], b[crosses]
    points = c.vertices[a] + (c.vertices[b] - c.vertices[a]) * (above[a] / (above[a] - above[b]))[:, None]
    plane = np.linalg.svd([shoulders - hips])[2][1:]
    return float(ConvexHull(points @ plane.T).area)


def reshape_figures(folder: Path, model: Path, scans: list[Path]) -> tuple[Array, Array]:
    """Each scan is made 10 % taller or shorter, and then its waist 20 % wider or 10 % narrower."""
    heights, waists, out = [], [], folder / "reshaped.glb"
    for i, scan in enumerate(scans):
        now = {
            line.split()[0]: line.split()[1] for line in vrrig("body", "measure", scan, "--body", model).splitlines()
        }
        height, girth = float(now["height"]) * (1.1, 0.9)[i % 2], float(now["waist"]) * (1.2, 1.2, 0.9)[i % 3]
        vrrig("reshape", scan, "--body", model, "--new-rig", "--height", height, "-o", out)
        heights.append(100 * abs(np.ptp(glb.read(out).vertices[:, 1]) / height - 1))
        vrrig("reshape", scan, "--body", model, "--new-rig", "--waist", girth, "-o", out)
        waists.append(100 * abs(waist(glb.read(out)) / girth - 1))
    return np.array(heights), np.array(waists)


def limbs(model: object) -> Array:
    words = ["rig", "--only", "rocketbox-*,valid-*", "--json", "--vrrig", VRRIG, "--", "--body", model]
    answer = json.loads(subprocess.run([DATA / "score/score", *map(str, words)], stdout=subprocess.PIPE).stdout)
    return np.array([case["limbs"] for case in answer["scores"].values()] + [np.inf for _ in answer["failed"]])


def check(what: str, values: Array, bound: float) -> bool:
    print(f"{what}: mean {values.mean():.2f}, worst {values.max():.2f} of {len(values)} (at most {bound})", flush=True)
    return bool(values.max() <= bound)


def main(folder: Path) -> bool:
    bodies, model, renamed = read_bodies(), folder / "own-names.body", folder / "people.body"
    examples = [write_rigged(folder / f"body{i:02}.glb", body) for i, body in enumerate(bodies)]
    vrrig("body", "build", *examples[:50], "--keep-names", "-o", model)
    vrrig("body", "build", *examples[:50], "-o", renamed)
    surface, joints = fit_figures(folder, model, bodies[50:])
    passed = [check("held-out bodies, surface in mm", surface, 6), check("held-out bodies, joints in mm", joints, 15)]
    passed.append(check("Rocketbox and VALID, limbs", limbs(renamed), 2))
    passed.append(check("the same with the mannequins' model", limbs("mannequins"), 2.5))
    smpl = [DATA / "files/smpl-man.obj", DATA / "files/smpl-woman.obj"]
    for scan in smpl:
        print(f"{scan.name}:", vrrig("rig", scan, "--body", renamed, "-o", folder / "smpl.glb").replace("\n", "; "))
    dressed = [DATA / f"characters/{name}.glb" for name in ("rocketbox-male-01", "rocketbox-female-09", "valid-male")]
    heights, waists = reshape_figures(folder, renamed, examples[50:53] + smpl + dressed)
    return all([*passed, check("reshaped height, % off", heights, 1), check("reshaped waist, % off", waists, 3)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(0 if main(Path(sys.argv[2] if len(sys.argv) > 2 else temporary).resolve()) else 1)
