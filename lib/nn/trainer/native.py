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


@functools.cache
def support() -> ctypes.CDLL:
    return ctypes.CDLL(str(Path(os.environ["VRRIG_LIBRARY"]).parents[1] / "tests/trainer_support.so"))


def call(name: str, vertices: Array, triangles: Array, *arguments: Array | int) -> None:
    positions, indices = np.ascontiguousarray(vertices, np.float32), np.ascontiguousarray(triangles, np.uint32)
    mesh = raw.MeshDesc(size=ctypes.sizeof(raw.MeshDesc), vertex_count=len(positions), triangle_count=len(indices))
    mesh.positions, mesh.indices, mesh.index_size = positions.ctypes.data, indices.ctypes.data, indices.itemsize
    pointers = [ctypes.c_void_p(each.ctypes.data) if isinstance(each, np.ndarray) else each for each in arguments]
    if getattr(support(), f"trainer_{name}")(ctypes.byref(mesh), *pointers):
        raise ValueError(f"the library's {name} failed")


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
