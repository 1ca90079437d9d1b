"""Threads and memory."""

import contextvars
import functools
import os
from typing import Self

from . import _raw as raw
from ._calls import call, describe
from ._handle import Handle


class Context(Handle):
    """The threads and the memory limit of what is made inside its `with` block. Outside any, a shared default serves.

    Like `decimal`'s, the current context belongs to the thread or task. Objects outlive the block.
    """

    _kind, _destroy = raw.Context, raw.context_destroy

    def __init__(self, *, threads: int | None = None, memory_limit: int | None = None) -> None:
        """By default there is a thread a processor, up to 16, and no limit on bytes. No result depends on threads."""
        desc = describe(raw.ContextDesc, raw.context_desc_init, thread_count=threads, memory_limit=memory_limit)
        call(raw.context_create, desc, self)

    def __enter__(self) -> Self:
        _entered.set((*_entered.get(), self))
        return self

    def __exit__(self, *_exception: object) -> None:
        _entered.set(_entered.get()[:-1])

    @property
    def memory_used(self) -> int:
        """Bytes that its objects and running calls hold in the library."""
        return int(raw.context_memory_used(self._pointer))


_entered: contextvars.ContextVar[tuple[Context, ...]] = contextvars.ContextVar("vrrig_contexts", default=())


@functools.cache
def _default(_process: int) -> Context:
    """One a process, since a fork copies no threads."""
    return Context()


def current_context() -> Context:
    """That of the innermost `with` block, or the default."""
    entered = _entered.get()
    return entered[-1] if entered else _default(os.getpid())
