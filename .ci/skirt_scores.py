"""Measures how much of the legs shows through skirts and coats in motion, under the default weights.

A point of a leg shows through if the cloth covers it at rest, and in a pose passes between it and its bone, with
nothing else outside it.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("VRRIG_DATA_DIR", ROOT.parent / "shared")).resolve()
os.environ.setdefault("VRRIG_LIBRARY", str(ROOT / "build/lib/libvrrig.so.1"))
sys.path.append(str(ROOT / "bindings/python/src"))
import vrrig  # noqa: E402

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
GARMENTS = ("dress", "coat", "skirt", "tunic")
BOUNDS = {"walk/cmu_47_01.bvh": 0.35, "other-bodies/accad_B24_WalkToCrouch.bvh": 0.22}  # percent
HEM, OUTSIDE = 0.07, 0.4  # metres
FRAMES = 12  # of each motion
POINTS = 1000  # on the legs, evenly by area


def crossings(starts: Floats, ends: Floats, corners: Floats) -> NDArray[np.bool_]:
    """Whether each segment passes through any of the triangles, by Möller and Trumbore's test."""
    low, high = np.minimum(starts, ends), np.maximum(starts, ends)
    near = np.ones((len(starts), len(corners)), bool)
    for axis in range(3):
        near &= (low[:, None, axis] <= corners[..., axis].max(1)) & (high[:, None, axis] >= corners[..., axis].min(1))
    segment, triangle = np.nonzero(near)
    a, b, c = corners[triangle].transpose(1, 0, 2)
    way, offset = (ends - starts)[segment], starts[segment] - a
    p, q = np.cross(way, c - a), np.cross(offset, b - a)
    scale = 1 / ((p * (b - a)).sum(1) + 1e-30)
    u, v, t = (scale * (x * y).sum(1) for x, y in ((p, offset), (q, way), (q, c - a)))
    return np.bincount(segment[(u >= 0) & (v >= 0) & (u + v <= 1) & (t > 0) & (t < 1)], minlength=len(starts)) > 0


def beyond(bone: Floats, skin: Floats) -> Floats:
    return np.asarray(skin + OUTSIDE * (skin - bone) / np.linalg.norm(skin - bone, axis=1, keepdims=True))


def number_pieces(mesh: vrrig.Mesh) -> Indices:
    labels = np.unique(mesh.positions, axis=0, return_inverse=True)[1].ravel()
    corners, pieces = labels[mesh.triangles], np.arange(labels.max() + 1)
    while (pieces[corners].min(1) < pieces[corners].max(1)).any():
        np.minimum.at(pieces, corners, pieces[corners].min(1, keepdims=True))
        pieces = pieces[pieces]
    return np.asarray(pieces[labels])


class Wearer:
    def __init__(self, model: vrrig.Model) -> None:
        self.model, points, triangles = model, model.mesh.positions, model.mesh.triangles
        bones = model.skeleton.humanoid
        self.legs = np.array([[bones[s + b] for b in ("UpperLeg", "LowerLeg", "Foot")] for s in ("left", "right")])
        hip, _, ankle = model.skeleton.positions()[self.legs[0]]
        pieces, heights = number_pieces(model.mesh)[triangles[:, 0]], points[triangles, 1].mean(1)
        bottoms = np.full(pieces.max() + 1, np.inf)
        np.minimum.at(bottoms, pieces, heights)
        # A skirt's hem, unlike that of trousers, goes from one side of the body to the other.
        in_hem = (np.ptp(np.sign(points[triangles, 0]), axis=1) > 0) & (heights < bottoms[pieces] + HEM)
        is_cloth = np.isin(pieces, pieces[in_hem & (heights < hip[1] - HEM)])
        on_legs = (heights < hip[1]) & (heights > ankle[1])
        self.cloth = triangles[is_cloth & (heights < hip[1] + 0.1)]
        skin = triangles[~is_cloth & on_legs & (np.abs(points[triangles[:, 0], 0]) < 0.35)]
        a, b, c = points[skin].transpose(1, 0, 2)
        areas = np.linalg.norm(np.cross(b - a, c - a), axis=1).cumsum()
        self.skin = skin[np.searchsorted(areas, (np.arange(POINTS) + 0.5) / POINTS * areas[-1])]
        self.sides = (points[self.skin[:, 0], 0] < 0).astype(int)
        at_rest, bone, spots = self.posed(model.skeleton.rest)
        cloth = at_rest[self.cloth]
        covered = crossings(spots, beyond(bone, spots), cloth) & ~crossings(bone, spots, cloth)
        self.skin, self.sides = self.skin[covered], self.sides[covered]

    def posed(self, pose: NDArray[np.void]) -> tuple[Floats, Floats, Floats]:
        """The vertices; and for each point of the legs, the nearest point of its bones and its own place."""
        model = self.model
        points = vrrig.skin(model.mesh, model.skeleton, model.weights, pose).positions.astype(float)
        skin, legs = points[self.skin].mean(1), model.skeleton.positions(pose)[self.legs[self.sides]]
        starts, spans = legs[:, :2], legs[:, 1:] - legs[:, :2]
        along = (((skin[:, None] - starts) * spans).sum(2) / (spans * spans).sum(2)).clip(0, 1)
        feet = starts + along[..., None] * spans
        bone = np.linalg.norm(feet - skin[:, None], axis=2).argmin(1)
        return points, feet[np.arange(len(skin)), bone], skin

    def count_showing(self, pose: NDArray[np.void]) -> int:
        points, bone, skin = self.posed(pose)
        pierced = crossings(bone, skin, points[self.cloth])
        bone, skin = bone[pierced], skin[pierced]
        return int(
            (~crossings(skin + 0.02 * (skin - bone), beyond(bone, skin), points[self.model.mesh.triangles])).sum()
        )

    def showing(self, motion: Path) -> float:
        """In percent of the legs' surface."""
        clip = vrrig.retarget(*vrrig.bvh.load(motion), self.model.skeleton)
        clip = self.model.springs.bake(clip)
        frames = np.linspace(0.15, 0.95, FRAMES) * len(clip)
        return float(100 * np.mean([self.count_showing(clip[int(frame)]) for frame in frames]) / POINTS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("motions", type=Path, nargs="*", default=[DATA / "motion/test" / name for name in BOUNDS])
    parser.add_argument("--vrrig", type=Path, default=ROOT / "build/bin/vrrig", help="the command that binds")
    parser.add_argument("--secondary", action="store_true", help="add chains, and swing them")
    options = parser.parse_args()
    files = [
        path for path in sorted(DATA.glob("avatars/train/makehuman-*")) if any(word in path.name for word in GARMENTS)
    ]
    if not files:
        print(f"skipped: the real data is not here ({DATA})")
        return 0
    wearers = []
    with tempfile.TemporaryDirectory() as folder:
        for path in files:
            subprocess.run([options.vrrig, "bind", path, "-o", f"{folder}/bound.glb"], check=True, capture_output=True)
            model = vrrig.load(f"{folder}/bound.glb")
            model.prepare(secondary=options.secondary)
            wearers.append(Wearer(model))
    holds = True
    for motion in options.motions:
        showing = float(np.mean([wearer.showing(motion) for wearer in wearers if len(wearer.cloth)]))
        print(f"{motion.name}: {showing:.2f} % of the legs shows through")
        holds &= showing <= BOUNDS.get(f"{motion.parent.name}/{motion.name}", np.inf)
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
