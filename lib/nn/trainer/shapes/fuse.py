"""Melts a shape into one smooth shell with nothing inside, as scans and generated meshes are."""

import numpy as np
from scipy import ndimage

from .. import native
from .mesh import Dice, Mesh

CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


def fuse(mesh: Mesh, dice: Dice) -> Mesh:
    """Surface nets (Gibson 1998) on the blurred solid."""
    cells, first, width = native.solid(*mesh, dice.count(64, 100))
    field = ndimage.gaussian_filter(np.pad(cells, 2).astype(np.float32), dice(0.6, 1.1), truncate=2.5) - dice(0.42, 0.6)
    inside, quads, crossings = field > 0, [], []
    for axis, step in enumerate(np.eye(3, dtype=int)):
        edges = np.argwhere(np.diff(inside, axis=axis))
        here, there = field[tuple(edges.T)], field[tuple((edges + step).T)]
        crossings.append(edges + np.outer(here / (here - there), step))
        around = edges[:, None] - CORNERS @ np.eye(3, dtype=int)[[(axis + 1) % 3, (axis + 2) % 3]]
        corners = np.ravel_multi_index(tuple(around.clip(0).T), field.shape).T
        quads.append(np.where(here[:, None] > 0, corners, corners[:, ::-1]))
    _, indices = np.unique(np.concatenate(quads).ravel(), return_inverse=True)
    if not len(indices):
        return mesh
    points = np.repeat(np.concatenate(crossings), 4, 0)
    vertices = np.stack([np.bincount(indices, along) for along in points.T], 1) / np.bincount(indices)[:, None]
    return Mesh(first + (vertices - 2) * width, indices.reshape(-1, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3))
