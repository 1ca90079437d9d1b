"""The library's own features, through tests/trainer/support.c. VRRIG_LIBRARY says which build."""

import ctypes
import functools
import os
from pathlib import Path

import numpy as np
import vrrig
from vrrig import _raw as raw

from .quaternion import Array

RELIEF_CHANNELS = 16
FINDER_EVIDENCE = 4
FLECK_POOLS, FLECK_FEATURES = 5, 128
CANDIDATES, BLEND_FEATURES, INFLUENCES = 6, 48, 8


@functools.cache
def support() -> ctypes.CDLL:
    return ctypes.CDLL(str(Path(os.environ["VRRIG_LIBRARY"]).parents[1] / "tests/trainer_support.so"))


def run(name: str, *arguments: object) -> None:
    pointers = [ctypes.c_void_p(each.ctypes.data) if isinstance(each, np.ndarray) else each for each in arguments]
    if getattr(support(), f"trainer_{name}")(*pointers):
        raise ValueError(f"the library's {name} failed")


def call(name: str, vertices: Array, triangles: Array, *arguments: object) -> None:
    positions, indices = np.ascontiguousarray(vertices, np.float32), np.ascontiguousarray(triangles, np.uint32)
    mesh = raw.MeshDesc(size=ctypes.sizeof(raw.MeshDesc), vertex_count=len(positions), triangle_count=len(indices))
    mesh.positions, mesh.indices, mesh.index_size = positions.ctypes.data, indices.ctypes.data, indices.itemsize
    run(name, ctypes.byref(mesh), *arguments)


def relief(vertices: Array, triangles: Array, camera: tuple[Array, Array, float], side: int) -> Array:
    """Lines x pixels x channels, as lib/geometry/relief.h describes them. The camera's axes are rows."""
    centre, axes, span = camera
    image = np.empty((side, side, RELIEF_CHANNELS), np.float32)
    call("relief", vertices, triangles, np.array([*centre, *axes.flat, span], np.float32), side, image)
    return image


def solid(vertices: Array, triangles: Array, resolution: int) -> tuple[Array, Array, float]:
    """Which cells are solid, indexed by x, y and z; the first cell's centre; and a cell's width."""
    cells, grid = np.empty((resolution + 12) ** 3, np.uint8), np.empty(7, np.float32)
    call("solid", vertices, triangles, resolution, cells, grid)
    x, y, z = grid[:3].astype(int)
    return cells[: x * y * z].reshape(z, y, x).T, grid[3:6], float(grid[6])


def find(vertices: Array, triangles: Array, network: bytes, hints: dict[str, Array]) -> tuple[Array, dict[str, Array]]:
    """The learned finder's evidence, and where it puts each humanoid bone."""
    evidence, joints = np.empty(FINDER_EVIDENCE, np.float32), np.empty((len(vrrig.BONES), 3), np.float32)
    places = np.array([hints.get(bone, np.full(3, np.nan)) for bone in vrrig.BONES], np.float32)
    call("find", vertices, triangles, np.frombuffer(network, np.uint8), len(network), places, evidence, joints)
    return evidence, dict(zip(vrrig.BONES, joints, strict=True))


def flecks(vertices: Array, triangles: Array, joints: Array) -> tuple[Array, Array]:
    """The fleck of each vertex, and a row for each fleck. There are none if the body is not upright."""
    of_vertex = np.empty(len(vertices), np.int32)
    rows = np.empty((len(vertices), 2 + FLECK_POOLS + FLECK_FEATURES), np.float32)
    call("flecks", vertices, triangles, np.ascontiguousarray(joints, np.float32), len(joints), of_vertex, rows)
    return of_vertex, rows[: of_vertex.max() + 1]


def blends(path: Path, network: bytes, count: int) -> tuple[Array, Array]:
    """A row for each joint of a rigged character, and for each of so many samples of its skin."""
    joints = np.empty((len(vrrig.load(path).skeleton), 5), np.float32)
    rows = np.empty((count, 3 + 2 * INFLUENCES + CANDIDATES * (2 + BLEND_FEATURES)), np.float32)
    run("blends", os.fsencode(path), network, len(network), count, joints, rows)
    return joints, rows
