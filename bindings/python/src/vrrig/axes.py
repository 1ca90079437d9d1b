"""Converts between the conventions of the library, which are glTF's, and those of engines. Each call gives a copy."""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _raw as raw
from ._arrays import Floats, Records, array
from ._calls import Choices, call
from .poses import as_transforms
from .recording import as_trackers

Axes: TypeAlias = Literal["gltf", "openxr", "unity", "unreal"]
AXES = Choices(Axes, "AXES_{}")


def _rows(name: str, value: ArrayLike, dtype: DTypeLike, width: int) -> NDArray[Any]:
    return array(name, value, dtype, (*np.shape(value)[:-1], width))


def _convert(function: Any, source: Axes, target: Axes, values: NDArray[Any], width: int, *stride: int) -> NDArray[Any]:
    result = values.copy()
    call(function, AXES[source], AXES[target], result, result.size // width, *stride)
    return result


def convert_positions(positions: ArrayLike, source: Axes, target: Axes) -> Floats:
    """(..., 3) points, offsets and velocities."""
    return _convert(raw.axes_convert_positions, source, target, _rows("positions", positions, np.float32, 3), 3, 0)


def convert_directions(directions: ArrayLike, source: Axes, target: Axes) -> Floats:
    """(..., 3) normals and other directions, which keep their length."""
    return _convert(raw.axes_convert_directions, source, target, _rows("directions", directions, np.float32, 3), 3, 0)


def convert_rotations(rotations: ArrayLike, source: Axes, target: Axes) -> Floats:
    """(..., 4) quaternions of joints and objects. A device's goes through `convert_trackers`."""
    return _convert(raw.axes_convert_rotations, source, target, _rows("rotations", rotations, np.float32, 4), 4, 0)


def convert_transforms(transforms: ArrayLike, source: Axes, target: Axes) -> Records:
    """Poses, rest poses and stages."""
    return _convert(raw.axes_convert_transforms, source, target, as_transforms("transforms", transforms, None), 1)


def convert_trackers(trackers: ArrayLike, source: Axes, target: Axes) -> Records:
    """Headsets, controllers, trackers and hand joints, whose own axes each engine also changes."""
    return _convert(raw.axes_convert_trackers, source, target, as_trackers("trackers", trackers, None), 1)


def convert_triangles(triangles: ArrayLike, source: Axes, target: Axes) -> NDArray[np.uint32]:
    """(..., 3) indices, ordered so that the same side is the front once the positions are converted."""
    return _convert(raw.axes_convert_triangles, source, target, _rows("triangles", triangles, np.uint32, 3), 3)
