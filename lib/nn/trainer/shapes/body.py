"""A humanoid on the one skeleton that all training shapes share, and how to read one from a rigged file."""

import csv
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np
import vrrig

from ..quaternion import Array
from .mesh import Mesh, X, Y, Z, join, length, turn, unit

PELVIS, WAIST, NECK, HEAD, CROWN = range(5)
SHOULDER, ELBOW, WRIST, TIP, HIP, KNEE, ANKLE, TOE = range(5, 13)  # on the left
RIGHT = 8  # added to one of those
JOINT_COUNT = 21
TWINS = [*range(5), *range(13, 21), *range(5, 13)]
PARENTS = [-1, PELVIS, WAIST, NECK, HEAD, WAIST, 5, 6, 7, PELVIS, 9, 10, 11, WAIST, 13, 14, 15, PELVIS, 17, 18, 19]
ENDS = (CROWN, TIP, TOE, TIP + RIGHT, TOE + RIGHT)  # every other joint has a bone, to the next in the list

MOST_TRIANGLES = 5000
BONES = {"spine": WAIST, "chest": WAIST, "upperChest": WAIST, "neck": NECK, "head": HEAD, "hips": PELVIS}
LIMBS = {"UpperArm": SHOULDER, "LowerArm": ELBOW, "Hand": WRIST, "UpperLeg": HIP, "LowerLeg": KNEE, "Foot": ANKLE}
for _limb, _joint in LIMBS.items():
    BONES |= {"left" + _limb: _joint, "right" + _limb: _joint + RIGHT}


class Part(IntEnum):
    """What a vertex belongs to, as vrrig_garb numbers it."""

    BODY = 0
    HAIR = 1
    HEADGEAR = 2
    SKIRT = 3
    CAPE = 4
    TAIL = 5
    WING = 6  # and all else that is fixed to the back
    PROP = 7
    PEDESTAL = 8
    EAR = 9


@dataclass
class Body:
    """+Y up and facing +Z."""

    mesh: Mesh
    weights: Array  # vertices x joints
    parts: Array  # of each vertex
    guesses: Array  # of each vertex: a bit for each part that it may be, since a file does not say
    joints: Array
    known: Array  # which joints its rig really has
    radii: Array  # of each joint's bone

    def size(self) -> float:
        return float(self.joints[CROWN, 1] - self.joints[TOE, 1])

    def skin(self, *joints: int) -> Array:
        """The vertices that mostly follow these joints, or their places if none does."""
        chosen = self.mesh.vertices[(self.weights[:, joints].sum(1) > 0.5) & (self.parts == Part.BODY)]
        return np.asarray(chosen if len(chosen) > 3 else self.joints[list(joints)])

    def box(self, *joints: int) -> tuple[Array, Array]:
        """The middle and the half sides of those vertices, less a few that stick out."""
        ordered = np.sort(self.skin(*joints), 0)
        low, high = ordered[len(ordered) // 25], ordered[-1 - len(ordered) // 25]
        return (low + high) / 2 * [0, 1, 1], np.maximum((high - low) / 2, 0.025 * self.size())

    def add(self, mesh: Mesh, joint: int, part: Part = Part.BODY, both: bool = False) -> None:
        """Fixes a mesh to a joint, and if asked its mirror image to that joint's twin."""
        weights = np.zeros((len(mesh.vertices), JOINT_COUNT), np.float32)
        weights[:, joint] = 1
        self.add_weighted(mesh, weights, part)
        if both:
            self.add_weighted(mesh.mirrored(), weights[:, TWINS], part)

    def add_weighted(self, mesh: Mesh, weights: Array, part: Part) -> None:
        self.mesh = join([self.mesh, mesh])
        self.weights = np.concatenate([self.weights, weights], dtype=np.float32)
        self.parts = np.concatenate([self.parts, np.full(len(weights), part)])
        self.guesses = np.concatenate([self.guesses, np.full(len(weights), 1 << part)])

    def without(self, *joints: int) -> "Body":
        kept = self.mesh.triangles[(self.weights[:, joints].sum(1) < 0.5)[self.mesh.triangles].all(1)]
        used, triangles = np.unique(kept, return_inverse=True)
        mesh = Mesh(self.mesh.vertices[used], triangles.reshape(-1, 3))
        return replace(self, mesh=mesh, weights=self.weights[used], parts=self.parts[used], guesses=self.guesses[used])

    def deformed(self, matrices: Array) -> "Body":
        """Each bone changed by a matrix in model space, about its joint, and carrying what hangs from it."""
        joints = self.joints.copy()
        for joint, parent in enumerate(PARENTS[1:], 1):
            joints[joint] = joints[parent] + matrices[parent] @ (self.joints[joint] - self.joints[parent])
        offsets = joints - np.einsum("jab,jb->ja", matrices, self.joints)
        blend = self.weights @ np.hstack([*matrices.transpose(2, 0, 1), offsets]).astype(np.float32)
        x, y, z = self.mesh.vertices.T[..., None]
        vertices = blend[:, :3] * x + blend[:, 3:6] * y + blend[:, 6:9] * z + blend[:, 9:]
        return replace(self, mesh=Mesh(vertices, self.mesh.triangles), joints=joints)


class Source(NamedTuple):
    """A row of a manifest."""

    path: Path
    kind: str
    family: str
    facing: str
    has_wrists: bool


def read_manifests(folders: list[Path]) -> list[Source]:
    sources = []
    for folder in folders:
        with open(folder / "manifest.tsv", encoding="utf-8") as manifest:
            for row in csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE):
                family = row.get("family") or Path(row["file"]).stem.split("-")[0]
                wrists = "has no hand joint" not in row.get("changed", "")
                sources.append(Source(folder / row["file"], row["kind"], family, row.get("facing", "+Z"), wrists))
    return sources


def read_model(source: Source) -> tuple[Mesh, Array, vrrig.Skeleton, Array]:
    """A light mesh that is 1 long and faces +Z, with its weights, its skeleton and the joints' places."""
    model = vrrig.load(source.path)
    lod = vrrig.Lod(model.mesh, model.skeleton, model.weights, min(1, MOST_TRIANGLES / model.mesh.triangle_count))
    facing = turn(Y * np.radians({"-Z": 180, "+X": -90, "-X": 90}.get(source.facing, 0)))
    vertices, joints = lod.mesh.positions @ facing.T, model.skeleton.positions() @ facing.T
    size = np.ptp(vertices, axis=0).max()
    return Mesh(vertices / size, lod.mesh.triangles.astype(int)), lod.weights.to_dense(), model.skeleton, joints / size


def find_ends(body: Body) -> None:
    """The crown and the tips of hands and feet come from the skin, since rigs put their end joints anywhere."""
    joints = body.joints

    def farthest(joint: int, way: Array, aside_cost: float) -> Array:
        offsets = body.skin(joint) - joints[joint]
        reach = offsets @ way
        merit = reach - aside_cost * np.linalg.norm(offsets - reach[:, None] * way, axis=1)
        return np.asarray(joints[joint] + offsets[merit >= merit.max() - 0.008].mean(0) + 1e-3 * way)

    joints[CROWN] = farthest(HEAD, Y, 1) * [0, 1, 0] + body.box(HEAD)[0] * Z
    for side in (0, RIGHT):
        joints[TIP + side] = farthest(WRIST + side, unit(joints[WRIST + side] - joints[ELBOW + side]), 0)
        joints[TOE + side] = farthest(ANKLE + side, unit(Z - 0.3 * Y), 0.1)


def measure_radii(body: Body) -> None:
    for joint in set(range(JOINT_COUNT)) - set(ENDS):
        along, offsets = unit(body.joints[joint + 1] - body.joints[joint]), body.skin(joint) - body.joints[joint]
        body.radii[joint] = max(np.median(np.linalg.norm(offsets - np.outer(offsets @ along, along), axis=1)), 0.012)


def read_body(source: Source) -> Body | None:
    """None if the rig lacks a limb or a head."""
    mesh, own_weights, skeleton, places = read_model(source)
    bones = {joint: BONES[name] for name, joint in skeleton.humanoid.items() if name in BONES}
    if not {HEAD, *LIMBS.values(), *(joint + RIGHT for joint in LIMBS.values())} <= set(bones.values()):
        return None
    joints, known = np.zeros((JOINT_COUNT, 3)), np.ones(JOINT_COUNT, bool)
    weights = np.zeros((len(mesh.vertices), JOINT_COUNT), np.float32)
    for joint, parent in enumerate(skeleton.parents):
        if joint in bones:
            joints[bones[joint]] = places[joint]
        weights[:, bones.setdefault(joint, bones.get(parent, PELVIS))] += own_weights[:, joint]
    known[[WRIST, WRIST + RIGHT]], known[NECK] = source.has_wrists, "neck" in skeleton.humanoid
    joints[PELVIS], shoulders = joints[[HIP, HIP + RIGHT]].mean(0), joints[[SHOULDER, SHOULDER + RIGHT]].mean(0)
    joints[WAIST] = joints[PELVIS] + 0.25 * (shoulders - joints[PELVIS])
    if not known[NECK] or length(joints[NECK] - joints[HEAD]) < 1e-3:
        joints[NECK] = (shoulders + joints[HEAD]) / 2 - 1e-3 * Y
    middle = joints[PELVIS] * X
    mesh = Mesh(mesh.vertices - middle, mesh.triangles)
    parts = np.zeros(len(weights), int)
    body = Body(mesh, weights, parts, 1 << parts, joints - middle, known, np.zeros(JOINT_COUNT))
    find_ends(body)
    measure_radii(body)
    return body
