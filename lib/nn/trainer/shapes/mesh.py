"""Random numbers, and the few kinds of mesh that every generated part is made of."""

import functools
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..quaternion import Array

T = TypeVar("T")
X, Y, Z = np.eye(3)
MIRROR = np.array([-1, 1, 1])


class Dice:
    def __init__(self, *seed: int) -> None:
        self.rng = np.random.default_rng(seed)

    def __call__(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def ratio(self, low: float, high: float) -> float:
        """As likely to double as to halve."""
        return float(low * (high / low) ** self.rng.random())

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def count(self, low: int, high: int) -> int:
        return int(self.rng.integers(low, high + 1))

    def pick(self, choices: Sequence[T], odds: ArrayLike | None = None) -> T:
        shares = np.ones(len(choices)) if odds is None else np.asarray(odds, float)
        return choices[int(np.searchsorted(shares.cumsum(), self(0, shares.sum())))]

    def normal(self, *spread: float) -> Array:
        return self.rng.normal(size=len(spread)) * spread

    def profile(self, count: int, *knots: float, wobble: float = 0.15) -> Array:
        """A curve through evenly spaced knots, each a little off."""
        varied = np.array(knots) * np.exp(self.rng.normal(size=len(knots)) * wobble)
        return np.asarray(np.interp(np.linspace(0, 1, count), np.linspace(0, 1, len(knots)), varied))

    def squareness(self) -> float:
        return self.pick((1, self(0.5, 1), self(0.15, 0.4)), (6, 3, 1))


class Mesh(NamedTuple):
    vertices: Array
    triangles: Array

    def mirrored(self) -> "Mesh":
        return Mesh(self.vertices * MIRROR, self.triangles[:, ::-1])

    def moved(self, turn: Array, offset: ArrayLike) -> "Mesh":
        return Mesh(self.vertices @ turn.T + offset, self.triangles)


def join(meshes: Sequence[Mesh]) -> Mesh:
    firsts = np.cumsum([0] + [len(mesh.vertices) for mesh in meshes])
    triangles = [mesh.triangles + first for mesh, first in zip(meshes, firsts, strict=False)]
    return Mesh(np.concatenate([mesh.vertices for mesh in meshes]), np.concatenate(triangles))


def length(v: Array) -> float:
    return float(np.sqrt(v @ v))


def unit(v: Array) -> Array:
    return np.asarray(v / np.sqrt((v * v).sum(-1, keepdims=True) + 1e-18))


def cross(a: Array, b: Array) -> Array:
    """NumPy's own is several times slower on short arrays."""
    return np.asarray(a[..., [1, 2, 0]] * b[..., [2, 0, 1]] - a[..., [2, 0, 1]] * b[..., [1, 2, 0]])


def turn(vector: Array) -> Array:
    """The matrix that turns about a vector by its length."""
    angle = length(vector) + 1e-12
    x, y, z = vector / angle
    spin = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.asarray(np.eye(3) + np.sin(angle) * spin + (1 - np.cos(angle)) * spin @ spin)


def between(a: Array, b: Array, share: float = 1) -> Array:
    axis = cross(a, b)
    return turn(unit(axis) * np.arctan2(length(axis), a @ b) * share)


@functools.cache
def grid_triangles(rows: int, columns: int, wraps: bool) -> Array:
    row, column = np.mgrid[: rows - 1, : columns - 1 + wraps]
    a, b = row * columns + column, row * columns + (column + 1) % columns
    return np.stack([a, b, b + columns, a, b + columns, a + columns], -1).reshape(-1, 3)


def sheet(points: Array, wraps: bool = False) -> Mesh:
    """Rows x columns x 3."""
    return Mesh(points.reshape(-1, 3), grid_triangles(*points.shape[:2], wraps))


def ring(sides: int, squareness: float = 1, start: float = 0, end: float = 2 * np.pi) -> Array:
    """Points round a unit circle, or round a square as `squareness` falls to 0."""
    angles = np.linspace(start, end, sides, endpoint=end - start < 2 * np.pi)
    circle = np.stack([np.cos(angles), np.sin(angles)], -1)
    return np.asarray(np.sign(circle) * np.abs(circle) ** squareness)


def tube(
    path: Array, radii: ArrayLike, flat: ArrayLike = 1, across: Array = Z, sides: int = 8, squareness: float = 1
) -> Mesh:
    """Closed at both ends. `flat` scales it towards `across`."""
    path = np.concatenate([path[:1], path, path[-1:]])
    along = unit(path[2:] - path[:-2])[[0, *range(len(path) - 2), -1]]
    wide, thin = np.zeros((2, len(path), 1))
    wide[1:-1, 0] = radii
    thin[1:-1, 0] = wide[1:-1, 0] * np.asarray(flat)
    side = unit(cross(along, across + 1e-3))
    first, second = ring(sides, squareness).T[..., None]
    return sheet(path[:, None] + first * (side * wide)[:, None] + second * (cross(along, side) * thin)[:, None], True)


def line(start: Array, end: Array, count: int = 2) -> Array:
    return np.asarray(start + np.linspace(0, 1, count)[:, None] * (end - start))


def curve(start: Array, first: Array, last: Array, reach: float, count: int = 8, haste: float = 1) -> Array:
    """A path that sets off in one direction and ends in another; the sooner, the more haste."""
    share = np.linspace(0, 1, count)[:, None] ** (1 / haste)
    steps = unit(unit(first) * (1 - share) + unit(last) * share + 1e-3) * reach / (count - 1)
    return np.asarray(start + steps.cumsum(0) - steps[0])


def ball(centre: ArrayLike, radii: ArrayLike, squareness: float = 1, rows: int = 7) -> Mesh:
    height, width = ring(rows, squareness, np.pi, 0).T
    x, z = ring(2 * rows - 2, squareness).T
    points = np.stack([np.outer(width, x), np.outer(height, np.ones(len(x))), -np.outer(width, z)], -1)
    return sheet(points * np.asarray(radii) + np.asarray(centre), True)


def lathe(path: Array, widths: Array, depths: Array, sides: int = 16, squareness: float = 1, gap: float = 0) -> Array:
    """Level rings round a path, for `sheet`. They leave a gap of that half angle at the front."""
    z, x = ring(sides, squareness, gap, 2 * np.pi - gap).T
    return np.asarray(path[:, None] + np.outer(widths, x)[..., None] * X + np.outer(depths, z)[..., None] * Z)
