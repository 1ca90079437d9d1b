"""Calls the library with Python's values: checks each against its C type, and turns results into exceptions."""

import ctypes
import functools
import operator
import os
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast, get_args

import numpy as np

from . import _raw as raw
from ._handle import Handle
from ._library import Opaque
from .errors import BY_CODE, Error

Path: TypeAlias = str | os.PathLike[str]
Bytes: TypeAlias = bytes | bytearray | memoryview
Converter: TypeAlias = Callable[[Any], Any]
HandleT = TypeVar("HandleT", bound=Handle)
StructT = TypeVar("StructT", bound=ctypes.Structure)

INTEGERS = {ctypes.c_int32: range(-(2**31), 2**31), ctypes.c_uint32: range(2**32), ctypes.c_uint64: range(2**64)}


def _integer(allowed: range, value: Any) -> int:
    number = operator.index(bool(value) if isinstance(value, np.bool_) else value)
    if number not in allowed:  # ctypes would wrap it round.
        raise ValueError(f"{number} is not from {allowed.start} to {allowed.stop - 1}")
    return number


def c_string(value: Any) -> bytes | None:
    if value is None:
        return None
    if not isinstance(value, str | bytes):
        raise TypeError(f"expected a string, not {type(value).__name__}")
    data = value.encode() if isinstance(value, str) else value
    if b"\0" in data:
        raise ValueError(f"{value!r} holds a null character")
    return data


def _address(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.ctypes.data
    return None if value is None else ctypes.addressof(value)


def _handle(kind: type[Opaque], value: Any) -> Opaque | None:
    if value is None:
        return None
    if not isinstance(value, Handle) or value._kind is not kind:
        raise TypeError(f"expected a {kind.__name__}, not {type(value).__name__}")
    return value._pointer


def _elements(kind: Any, value: Any) -> Any:
    if len(value) != kind._length_:
        raise ValueError(f"expected {kind._length_} values, not {len(value)}")
    return kind(*map(_converter(kind._type_), value))


@functools.cache
def _converter(kind: Any) -> Converter:
    if kind in INTEGERS:
        return functools.partial(_integer, INTEGERS[kind])
    if issubclass(kind, Opaque):
        return functools.partial(_handle, kind)
    if issubclass(kind, ctypes._Pointer):
        return lambda value: value if isinstance(value, ctypes.Array) else _handle(kind._type_, value)
    if issubclass(kind, ctypes.Array):
        return functools.partial(_elements, kind)
    simple: dict[Any, Converter] = {ctypes.c_char_p: c_string, ctypes.c_void_p: _address}
    return simple.get(kind, float if kind in (ctypes.c_float, ctypes.c_double) else lambda value: value)


@functools.cache
def _converters(kinds: tuple[Any, ...]) -> tuple[Converter, ...]:
    return tuple(map(_converter, kinds))


def query(function: Any, *arguments: object) -> Any:
    """Makes a call that cannot fail."""
    return function(*[convert(value) for convert, value in zip(_converters(function.argtypes), arguments, strict=True)])


def call(function: Any, *arguments: object) -> None:
    """Makes a call that ends with an error argument, and raises what it reports."""
    error = raw.Error()
    if code := query(function, *arguments, error):
        raise BY_CODE.get(code, Error)(text(error.message))


def make(kind: type[HandleT], function: Any, *arguments: object) -> HandleT:
    """Makes a call whose last result is a handle."""
    handle = kind._empty()
    call(function, *arguments, handle)
    return handle


def encode(function: Any, *arguments: object) -> bytes:
    """Makes a call that ends with a buffer, its capacity and the size: once for the size, and once for the bytes."""
    size = ctypes.c_uint64()
    call(function, *arguments, None, 0, size)
    buffer = np.empty(size.value, np.uint8)
    call(function, *arguments, buffer, len(buffer), size)
    return buffer[: size.value].tobytes()


def span(data: Bytes) -> tuple[Any, int]:
    """The two arguments that pass some bytes."""
    array = np.frombuffer(data, np.uint8)
    return array, len(array)


@functools.cache
def _fields(kind: Any) -> dict[str, Converter]:
    return {name: _converter(field) for name, field in kind._fields_}


def fill(struct: StructT, **fields: object) -> StructT:
    """Sets the fields that are not None. The struct keeps alive what they point to."""
    converters = _fields(cast(Any, type(struct)))
    for name, value in fields.items():
        if value is not None:
            try:
                setattr(struct, name, converters[name](value))
            except TypeError as error:
                raise TypeError(f"{name}: {error}") from None
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
    struct.__dict__.setdefault("kept", []).append(fields)
    return struct


def describe(kind: type[StructT], init: Any, /, **fields: object) -> StructT:
    """An option struct, with the library's default for each field that is None or not given."""
    desc = kind()
    init(ctypes.addressof(desc), ctypes.sizeof(desc))
    return fill(desc, **fields)


def text(data: bytes) -> str:
    return data.decode(errors="replace")


def path_bytes(path: Path) -> bytes:
    return os.fsencode(path)


class Choices:
    """Translates between the strings of a Literal and the C constants that a pattern makes of them."""

    def __init__(self, literal: Any, pattern: str) -> None:
        self.pattern = pattern
        self.values: dict[str, int] = {name: getattr(raw, pattern.format(name.upper())) for name in get_args(literal)}

    def __getitem__(self, name: str) -> int:
        if name not in self.values:
            raise ValueError(f"{name!r} is none of {', '.join(map(repr, self.values))}")
        return self.values[name]

    def name(self, value: int) -> Any:
        return next(name for name, known in self.values.items() if known == value)


def flags(*bits: tuple[int, bool]) -> int:
    return sum(bit for bit, wanted in bits if wanted)
