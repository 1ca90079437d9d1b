"""Ownership of the library's handles."""

import functools
import os
import threading
from collections.abc import Callable
from typing import Any, ClassVar, Self, TypeVar, cast

from ._library import Opaque
from .errors import UnsuitableError

MethodT = TypeVar("MethodT", bound=Callable[..., Any])


class Handle:
    """Owns one reference to a handle. The library keeps alive what each needs, so they are collected in any order."""

    _kind: ClassVar[type[Opaque]]
    _destroy: ClassVar[Any]
    _pointer: Opaque
    _process: int

    # The library writes straight into the pointer, so no exception can come between making a handle and owning it.
    def __new__(cls, *_arguments: object, **_options: object) -> Self:
        self = super().__new__(cls)
        self._pointer, self._process = cls._kind(), os.getpid()
        return self

    def __del__(self, process: Any = os.getpid) -> None:  # Bound early: modules are emptied at exit.
        # In a forked child, the last handle of a context would wait for threads that were not copied.
        if self._process == process():
            address, self._pointer.value = self._pointer.value, None
            self._destroy(address)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")

    @classmethod
    def _empty(cls) -> Self:
        return cls.__new__(cls)


class Data(Handle):
    """A handle that never changes, and so is its own copy."""

    def __setattr__(self, name: str, value: object) -> None:
        if isinstance(getattr(type(self), name, None), functools.cached_property):
            raise AttributeError(f"a {type(self).__name__} never changes: make another to set its {name}")
        super().__setattr__(name, value)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _memo: object) -> Self:
        return self


class Shared(Data):
    """Data that other handles lend out."""

    _retain: ClassVar[Any]

    @classmethod
    def _share(cls, lent: Opaque, if_null: str = "there is none") -> Self:
        if not lent:
            raise UnsuitableError(if_null)
        self = cls._empty()
        self._pointer = cls._retain(lent)
        return self


class Mutable(Handle):
    """A handle that one thread may use at a time. Calls run without the interpreter's lock, so it has its own."""

    _lock: threading.RLock

    def __new__(cls, *_arguments: object, **_options: object) -> Self:
        self = super().__new__(cls)
        self._lock = threading.RLock()
        return self


def locked(method: MethodT) -> MethodT:
    """Holds a Mutable's lock while its method runs."""

    @functools.wraps(method)
    def wrapper(self: Mutable, *arguments: object, **options: object) -> Any:
        with self._lock:
            return method(self, *arguments, **options)

    return cast(MethodT, wrapper)
