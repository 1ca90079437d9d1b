"""Vectors and quaternions (x y z w) in bulk. Components lie along the first axis."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def cross(a: Array, b: Array) -> Array:
    return np.stack([a[i] * b[j] - a[j] * b[i] for i, j in ((1, 2), (2, 0), (0, 1))])


def length(v: Array) -> Array:
    return np.asarray(np.sqrt((v * v).sum(0)))


def unit(v: Array) -> Array:
    return np.asarray(v / np.maximum(length(v), 1e-12))


def multiply(a: Array, b: Array) -> Array:
    return np.stack(
        [
            a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
            a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2],
            a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0],
            a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
        ]
    )


def inverse(q: Array) -> Array:
    return np.concatenate([-q[:3], q[3:]])


def rotate(q: Array, v: Array) -> Array:
    doubled = 2 * cross(q, v)
    return np.asarray(v + q[3] * doubled + cross(q, doubled))


def from_vector(v: Array) -> Array:
    """The turn about v by its length in radians."""
    half = length(v) / 2 + 1e-12
    return np.concatenate([v * (np.sin(half) / (2 * half)), np.cos(half)[None]])


def between(a: Array, b: Array) -> Array:
    """The shortest turn from direction a to direction b."""
    a, b = unit(a), unit(b)
    return unit(np.concatenate([cross(a, b), 1 + (a * b).sum(0, keepdims=True)]))


def axes(q: Array) -> Array:
    """Where a turn takes X, Y and Z: nine components."""
    x, y, z, w = q * 2**0.5
    xx, yy, zz, xy, xz, yz, wx, wy, wz = x * x, y * y, z * z, x * y, x * z, y * z, w * x, w * y, w * z
    x_axis = [1 - yy - zz, xy + wz, xz - wy]
    y_axis = [xy - wz, 1 - xx - zz, yz + wx]
    z_axis = [xz + wy, yz - wx, 1 - xx - yy]
    return np.stack(x_axis + y_axis + z_axis)
