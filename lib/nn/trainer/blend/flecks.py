"""Generated shapes as the wardrobe's network sees them, with the right answers."""

import numpy as np
import vrrig
from scipy.spatial import KDTree

from .. import native
from ..quaternion import Array
from ..shapes.body import CROWN, ENDS, HEAD, HIP, JOINT_COUNT, LIMBS, NECK, PELVIS, RIGHT, SHOULDER, TOE, WAIST, Body
from ..shapes.build import roughen
from ..shapes.cast import Cast
from ..shapes.fuse import fuse
from ..shapes.mesh import Dice, Mesh, Y
from .wardrobe import Flecks

REGIONS = [joint for joint in range(JOINT_COUNT) if joint not in ENDS]  # as vrrigi_region numbers them
REGION_TWINS = [*range(4), *range(10, 16), *range(4, 10)]
FUSED_SHARE = 0.22
SURFACE_SAMPLES = 15000


def skeleton_of(body: Body, dice: Dice) -> Array:
    """Rows for native.flecks. Rigs differ in their spines and their ends, and a finder's joints are a little off."""
    at = body.joints + dice.rng.normal(size=body.joints.shape) * body.size() * dice(0, 0.012)
    rows: list[list[float]] = []

    def add(parent: int, bone: str | None, place: Array) -> int:
        rows.append([parent, vrrig.BONES.index(bone) if bone else -1, *place])
        return len(rows) - 1

    hips = add(-1, "hips", at[PELVIS] + body.size() * dice(0, 0.05) * Y)
    chest = add(hips, "spine", at[WAIST])
    for bone, share in (("chest", dice(0.25, 0.45)), ("upperChest", dice(0.55, 0.75)))[: dice.count(1, 2)]:
        chest = add(chest, bone, at[WAIST] + share * (at[NECK] - at[WAIST]))
    head = add(add(chest, "neck", at[NECK]) if dice.chance(0.9) else chest, "head", at[HEAD])
    has_ends, collar = dice.chance(0.6), dice(0.15, 0.5)
    if has_ends:
        add(head, None, at[CROWN])
    for side, name in ((0, "left"), (RIGHT, "right")):
        parent = add(chest, name + "Shoulder", at[SHOULDER + side] * collar + at[NECK] * (1 - collar))
        for limb, joint in LIMBS.items():
            parent = add(hips if joint == HIP else parent, name + limb, at[joint + side])
            if joint + 1 in ENDS and (has_ends or joint + 1 == TOE):
                add(parent, None, at[joint + 1 + side])
    return np.array(rows)


def nearest_vertices(original: Mesh, points: Array, dice: Dice) -> Array:
    """By way of points all over the surface, since a large triangle is nearer than its corners are."""
    a, b, c = original.vertices[original.triangles.T]
    areas = np.linalg.norm(np.cross(b - a, c - a), axis=1)
    triangles = original.triangles[dice.rng.choice(len(areas), SURFACE_SAMPLES, p=areas / areas.sum())]
    shares = dice.rng.dirichlet(np.ones(3), SURFACE_SAMPLES)
    _, nearest = KDTree(np.einsum("sc,sca->sa", shares, original.vertices[triangles])).query(points, eps=0.5)
    return np.asarray(triangles[nearest, shares[nearest].argmax(1)])


def describe(mesh: Mesh, body: Body, dice: Dice) -> Flecks | None:
    """None if the body is not upright."""
    of_vertex, rows = native.flecks(*mesh, skeleton_of(body, dice))
    if not len(rows):
        return None
    vertices = np.zeros(len(rows), int)
    vertices[of_vertex] = np.arange(len(of_vertex))
    if len(mesh.vertices) != len(body.mesh.vertices):
        vertices = nearest_vertices(body.mesh, mesh.vertices[vertices], dice)
    regions = body.weights[vertices][:, REGIONS]
    regions = np.where(rows[:, 1:2] > 0, regions[:, REGION_TWINS], regions)
    pools, features = np.split(rows[:, 2:], [native.FLECK_POOLS], 1)
    return Flecks(
        rows[:, 0].copy(), pools.astype(np.int32), features.astype(np.float16), body.guesses[vertices], regions
    )


def draw(cast: Cast, dice: Dice) -> Flecks | None:
    body = cast.humanoid(dice).body
    assert body
    mesh = (
        fuse(body.mesh, dice)
        if dice.chance(FUSED_SHARE)
        else roughen(body.mesh, dice)
        if dice.chance(0.1)
        else body.mesh
    )
    return describe(mesh, body, dice)
