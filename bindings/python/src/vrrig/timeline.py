"""Keyframe animation: a poser's poses, saved at times in seconds and played back smoothly."""

import ctypes
from typing import Any, Self

from . import _raw as raw
from ._arrays import Records, fetch
from ._calls import Bytes, Path, call, encode, make, path_bytes, query, span
from ._handle import Mutable, locked
from .clip import Clip
from .context import current_context
from .poses import TRANSFORM
from .posing import Poser


class Timeline(Mutable):
    """Sixteen slots of keys for one poser. A slot's keys are numbered in the order of their times."""

    _kind, _destroy = raw.Timeline, raw.timeline_destroy

    def __init__(self, poser: Poser) -> None:
        self._open(raw.timeline_create, poser)

    def _open(self, function: Any, poser: Poser, *source: object) -> Self:
        call(function, current_context(), *source, poser, self)
        self._poser, self._lock = poser, poser._lock
        return self

    @classmethod
    def load(cls, path: Path, poser: Poser) -> Self:
        return cls._empty()._open(raw.timeline_load, poser, path_bytes(path))

    @classmethod
    def from_bytes(cls, data: Bytes, poser: Poser) -> Self:
        return cls._empty()._open(raw.timeline_decode, poser, *span(data))

    @locked
    def save(self, path: Path) -> None:
        call(raw.timeline_save, self, path_bytes(path))

    @locked
    def to_bytes(self) -> bytes:
        return encode(raw.timeline_encode, self)

    @locked
    def times(self, *, slot: int = 0) -> list[float]:
        count = query(raw.timeline_key_count, self, slot)
        return [query(raw.timeline_key_time, self, slot, key) for key in range(count)]

    @locked
    def add(self, time: float | None = None, *, slot: int = 0) -> int:
        """Saves the poser's pose and pins as a key, by default 0.4 s after the last, and gives its number."""
        key = ctypes.c_uint32()
        call(raw.timeline_add, self, slot, raw.NEXT_KEY if time is None else time, key)
        return key.value

    @locked
    def replace(self, key: int, *, slot: int = 0) -> None:
        call(raw.timeline_replace, self, slot, key)

    @locked
    def remove(self, key: int, *, slot: int = 0) -> None:
        call(raw.timeline_remove, self, slot, key)

    @locked
    def retime(self, key: int, time: float, *, slot: int = 0) -> int:
        """Moves a key, and gives its new number."""
        moved = ctypes.c_uint32()
        call(raw.timeline_retime, self, slot, key, time, moved)
        return moved.value

    @locked
    def recall(self, key: int, *, slot: int = 0) -> None:
        """Gives the poser a key's pose and pins."""
        call(raw.timeline_recall, self, slot, key)

    @locked
    def undo(self) -> bool:
        return bool(query(raw.timeline_undo, self))

    @locked
    def redo(self) -> bool:
        return bool(query(raw.timeline_redo, self))

    @property
    @locked
    def undo_count(self) -> int:
        return int(query(raw.timeline_undo_count, self))

    @property
    @locked
    def redo_count(self) -> int:
        return int(query(raw.timeline_redo_count, self))

    @locked
    def sample(self, time: float, *, slot: int = 0) -> Records:
        return fetch(raw.timeline_sample, self, slot, time, dtype=TRANSFORM, shape=(len(self._poser._skeleton),))

    @locked
    def bake(self, frame_rate: float = 30, *, slot: int = 0) -> Clip:
        return make(Clip, raw.timeline_bake, self, slot, frame_rate)
