"""Progress callbacks, and the cancelling of long calls."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any, TypeAlias

from . import _raw as raw
from ._calls import text

Progress: TypeAlias = Callable[[str, float], object]
"""Hears a long call's stage, and its fraction from 0 to 1. An exception cancels the call, and comes out of it."""


@contextlib.contextmanager
def _deferred_signals(raised: list[BaseException]) -> Iterator[None]:
    """Collects what signal handlers raise, such as Ctrl-C's KeyboardInterrupt.

    A signal that arrives in C is handled on the way into the next callback, before any `try` in it has begun. ctypes
    would print the exception and drop it.
    """
    on_main_thread = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGALRM", signal.SIGINT)) if on_main_thread else ()
    handlers = {int(number): handler for number in numbers if callable(handler := signal.getsignal(number))}

    def defer(number: int, frame: FrameType | None) -> None:
        try:
            handlers[number](number, frame)
        except BaseException as exception:
            raised.append(exception)

    try:
        for number in handlers:
            signal.signal(number, defer)
        yield
    finally:
        for number, handler in handlers.items():
            if signal.getsignal(number) is defer:
                signal.signal(number, handler)


@contextlib.contextmanager
def watch(progress: Progress | None) -> Iterator[Any]:
    """Gives the C callback for one long call, which it cancels if `progress` or a signal handler raises."""
    raised: list[BaseException] = []

    def report(_user: int | None, stage: bytes, fraction: float) -> bool:
        if progress is not None and not raised:
            try:
                progress(text(stage), fraction)
            except BaseException as exception:
                raised.append(exception)
        return bool(raised)

    try:
        with _deferred_signals(raised):
            yield raw.ProgressFn(report)
    finally:
        if raised:
            try:
                raise raised[0] from raised[0].__cause__  # In place of the library's "cancelled".
            finally:
                raised.clear()  # The traceback leads back here, and that cycle would hold the call's arguments.
