"""Transforms and matrices as NumPy arrays. Space is glTF's: metres, right-handed, +Y up, quaternions as x y z w."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _raw as raw
from ._arrays import Floats, Records, Shape, array, check_shape

TRANSFORM: np.dtype[Any] = np.dtype(raw.Transform)
"""The fields `position`, `rotation` and `scale`. A pose is one of these a joint, relative to the joint's parent."""


def broadcast(dtype: np.dtype[np.void], **fields: ArrayLike) -> Records:
    values = {name: array(name, value, np.float32) for name, value in fields.items()}
    for name, value in values.items():
        check_shape(name, value, value.shape[:-1] + dtype[name].shape)
    result = np.zeros(np.broadcast_shapes(*(value.shape[:-1] for value in values.values())), dtype)
    for name, value in values.items():
        result[name] = value
    return result


def transforms(
    position: ArrayLike = (0, 0, 0), rotation: ArrayLike = (0, 0, 0, 1), scale: ArrayLike = (1, 1, 1)
) -> Records:
    """An array of TRANSFORM from its parts, which broadcast: `transforms(np.zeros((n, 3)))` is n identities."""
    return broadcast(TRANSFORM, position=position, rotation=rotation, scale=scale)


def as_transforms(name: str, value: ArrayLike, shape: Shape | None) -> Records:
    """Also takes plain numbers, ten to a transform."""
    given: Any = np.asarray(value)
    if not given.dtype.names:
        rows = given.shape[:-1] if shape is None else shape
        given = array(name, given, np.float32, (*rows, 10)).view(TRANSFORM)[..., 0]
    return array(name, given, TRANSFORM, shape)


def by_rows(matrices: Floats) -> Floats:
    """The library stores matrices by columns, and NumPy's `matrix @ point` wants them by rows."""
    return np.ascontiguousarray(matrices.swapaxes(-1, -2))
