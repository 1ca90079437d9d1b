"""What the public headers declare. Names are C's; a `doc` is a comment's text, or "" if there is none."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeVar


@dataclass(frozen=True)
class Type:
    name: str  # Such as "float", "void" or "vrrig_mesh".
    const: bool = False  # Of what the pointers lead to.
    pointers: int = 0
    length: int | None = None  # Of an array in a struct.


@dataclass(frozen=True)
class Variable:
    """A field or a parameter."""

    name: str
    type: Type
    doc: str = ""


@dataclass(frozen=True)
class Constant:
    name: str
    value: int | float
    doc: str = ""


@dataclass(frozen=True)
class Enum:
    name: str  # That of the typedef right above it.
    scalar: str
    constants: tuple[Constant, ...]
    doc: str = ""


@dataclass(frozen=True)
class Handle:
    name: str
    doc: str = ""


@dataclass(frozen=True)
class Struct:
    name: str
    fields: tuple[Variable, ...]
    doc: str = ""


@dataclass(frozen=True)
class Signature:
    name: str
    result: Type
    parameters: tuple[Variable, ...]
    doc: str = ""


class Callback(Signature):
    """The type of a function that the library calls."""


class Function(Signature):
    """A function that the library exports."""


Declaration = Constant | Enum | Handle | Struct | Callback | Function
Kind = TypeVar("Kind", bound=Declaration)


@dataclass(frozen=True)
class Header:
    name: str  # Without ".h".
    paragraphs: tuple[tuple[Declaration, ...], ...]  # Declarations with no blank line between them share a comment.
    doc: str = ""

    @property
    def declarations(self) -> tuple[Declaration, ...]:
        return tuple(item for paragraph in self.paragraphs for item in paragraph)


@dataclass(frozen=True)
class Api:
    headers: tuple[Header, ...]  # Each comes after those that it includes.

    def all(self, kind: type[Kind]) -> list[Kind]:
        """The declarations of one kind, in order. The constants are the macros alone."""
        return [item for header in self.headers for item in header.declarations if isinstance(item, kind)]

    def find(self, name: str) -> Declaration | None:
        """The declaration with that name; None for one of C's own types."""
        return next((item for header in self.headers for item in header.declarations if item.name == name), None)
