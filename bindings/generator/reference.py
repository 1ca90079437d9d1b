"""Writes the API reference: a Markdown page for each header, and an index."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from .api import Api, Callback, Constant, Declaration, Enum, Function, Handle, Header, Signature, Struct, Type

FOLDER = "docs/api"
NOTICE = "<!-- Generated from the headers by `python3 -m bindings.generator`. -->"
WIDTH = 100

# Code that is quoted already, a name of the library's, a header's, or what Markdown would take for markup.
WORD = re.compile(r"`[^`]*`|\b((?:vrrig|VRRIG)_\w+)(?:\(\))?|\b(\w+)\.h\b|([<*|])")


def declare(kind: Type, name: str) -> str:
    length = "" if kind.length is None else f"[{kind.length}]"
    stars = "*const *" if kind.const and kind.pointers == 2 else "*" * kind.pointers
    return f"{'const ' * kind.const}{kind.name} {stars}{name}{length}"


def prototype(item: Signature) -> str:
    is_type = isinstance(item, Callback)
    start = "typedef " * is_type + declare(item.result, f"(*{item.name})(" if is_type else f"{item.name}(")
    parameters = [declare(each.type, each.name) for each in item.parameters] or ["void"]
    lines = [start + parameters[0]]
    for parameter in parameters[1:]:
        if len(f"{lines[-1]}, {parameter});") > WIDTH:
            lines[-1:] = [f"{lines[-1]},", f"    {parameter}"]
        else:
            lines[-1] += f", {parameter}"
    return "\n".join(lines) + ");"


def source(item: Declaration) -> str:
    match item:
        case Constant():
            return f"#define {item.name} {item.value}"
        case Enum():
            return f"typedef {item.scalar} {item.name};"
        case Handle() | Struct():
            return f"typedef struct {item.name} {item.name};"
    return prototype(item)


def table(titles: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (titles, ("---",) * len(titles), *rows))


class Writer:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.places: dict[str, str] = {}
        for header in api.headers:
            for paragraph in header.paragraphs:
                constants = [each for item in paragraph if isinstance(item, Enum) for each in item.constants]
                for item in (*paragraph, *constants):
                    self.places[item.name] = f"{header.name}.md#{paragraph[0].name.lower()}"

    def word(self, match: re.Match[str]) -> str:
        name, header, markup = match.groups()
        if name in self.places:
            return f"[`{name}`]({self.places[name]})"
        if any(header == each.name for each in self.api.headers):
            return f"[`{header}.h`]({header}.md)"
        return f"\\{markup}" if markup else match[0]

    def prose(self, text: str) -> str:
        return WORD.sub(self.word, " ".join(text.split()))

    def comment(self, doc: str) -> Iterator[str]:
        text, *tags = re.split(r"(?:^|\n)@", doc)
        yield from map(self.prose, filter(None, text.strip().split("\n\n")))
        items = [re.sub(r"^param +(\w+)", r"`\1`:", re.sub(r"^return", "Returns", tag)) for tag in tags]
        if items:
            yield "\n".join(f"- {self.prose(item)}" for item in items)

    def members(self, item: Declaration) -> Iterator[str]:
        if isinstance(item, Enum):
            constants = ((f"`{each.name}`", str(each.value), self.prose(each.doc)) for each in item.constants)
            yield table(("constant", "value", "meaning"), constants)
        if isinstance(item, Struct):
            fields = ((f"`{declare(each.type, each.name)}`", self.prose(each.doc)) for each in item.fields)
            yield table(("field", "meaning"), fields)

    def section(self, paragraph: tuple[Declaration, ...]) -> Iterator[str]:
        yield f"## {paragraph[0].name}"
        yield "```c\n" + "\n".join(map(source, paragraph)) + "\n```"
        for item in paragraph:
            yield from self.comment(item.doc)
            yield from self.members(item)

    def page(self, header: Header) -> Iterator[str]:
        yield f"# vrrig/{header.name}.h"
        yield from self.comment(header.doc)
        yield f"[All headers](README.md) · [conventions](core.md) · [source](../../include/vrrig/{header.name}.h)"
        for paragraph in header.paragraphs:
            yield from self.section(paragraph)

    def index(self) -> Iterator[str]:
        yield "# API reference"
        yield self.prose(
            "Include `vrrig/vrrig.h` for all of it. core.h has the conventions for space, errors, options, arrays and "
            "handles, which the other pages do not repeat."
        )
        rows = []
        for header in sorted(self.api.headers, key=lambda each: each.name):
            summary = re.split(r"(?<!\bal)\.\s", header.doc + " ")[0] + "."
            calls = sum(isinstance(item, Function) for item in header.declarations)
            rows.append((self.prose(f"{header.name}.h"), str(calls), self.prose(summary)))
        yield table(("header", "calls", "what it is for"), rows)


def emit(api: Api) -> dict[str, str]:
    writer = Writer(api)
    pages = {"README": writer.index()} | {header.name: writer.page(header) for header in api.headers}
    return {f"{FOLDER}/{name}.md": "\n\n".join((NOTICE, *blocks)) + "\n" for name, blocks in pages.items()}
