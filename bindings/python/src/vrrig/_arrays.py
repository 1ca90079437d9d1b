"""Every array passes through here on its way to C, and comes out packed, aligned and of a known type and shape."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._calls import call

Floats: TypeAlias = NDArray[np.float32]
Records: TypeAlias = NDArray[np.void]
Shape: TypeAlias = tuple[int | None, ...]  # None stands for any length.
ArrayT = TypeVar("ArrayT", bound=NDArray[Any])


def _check_values(name: str, given: NDArray[Any], dtype: np.dtype[Any]) -> None:
    if dtype.names or given.dtype.names:
        if given.dtype.names != dtype.names:
            raise TypeError(f"{name} must be of dtype {dtype}, not {given.dtype}")
    elif given.size and given.dtype.kind not in ("biuf" if dtype.kind in "fb" else "iu"):
        raise TypeError(f"{name} must hold {'numbers' if dtype.kind in 'fb' else 'integers'}, not {given.dtype}")
    elif given.size and dtype.kind in "iu":
        limits = np.iinfo(dtype)
        for value in int(given.min()), int(given.max()):
            if not limits.min <= value <= limits.max:
                raise ValueError(f"{name} holds {value}, which is not from {limits.min} to {limits.max}")


def check_shape(name: str, given: NDArray[Any], shape: Shape) -> None:
    if given.shape == shape:
        return
    if given.ndim != len(shape) or any(want not in (None, got) for want, got in zip(shape, given.shape, strict=True)):
        raise ValueError(f"{name} must have shape {str(shape).replace('None', 'n')}, not {given.shape}")


def array(name: str, value: ArrayLike, dtype: DTypeLike, shape: Shape | None = None) -> NDArray[Any]:
    """Converts what can be converted without changing its meaning, and copies only if it must."""
    given, wanted = np.asarray(value), np.dtype(dtype)
    if given.dtype != wanted:
        _check_values(name, given, wanted)
    if shape is not None:
        check_shape(name, given, shape)
    if given.dtype == wanted and given.flags.c_contiguous and given.flags.aligned:
        return given
    return given.astype(wanted, order="C")


def optional(name: str, value: ArrayLike | None, dtype: DTypeLike, shape: Shape) -> NDArray[Any] | None:
    return None if value is None else array(name, value, dtype, shape)


def output(name: str, out: NDArray[Any] | None, dtype: DTypeLike, shape: tuple[int, ...]) -> NDArray[Any]:
    """The caller's array, if C can write to it as it is, or else a new one for None."""
    if out is None:
        return np.zeros(shape, dtype)
    if not isinstance(out, np.ndarray) or out.dtype != dtype:
        raise TypeError(f"{name} must be an array of dtype {np.dtype(dtype)}")
    if not out.flags.carray:
        raise ValueError(f"{name} must be writeable, aligned and contiguous")
    check_shape(name, out, shape)
    return out


def frozen(value: ArrayT) -> ArrayT:
    """For a copy of what never changes, so that an assignment to it fails instead of doing nothing."""
    value.flags.writeable = False
    return value


def fetch(
    function: Any, *arguments: object, dtype: DTypeLike, shape: tuple[int, ...], strided: bool = False
) -> NDArray[Any]:
    """Makes a call that ends with a buffer, its capacity in rows and perhaps a stride."""
    out = np.empty(shape, dtype)
    call(function, *arguments, out, shape[0], *([0] if strided else []))
    return out
