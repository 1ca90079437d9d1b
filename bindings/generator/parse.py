"""Parses the small, regular part of C that the public headers are written in, and refuses the rest."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn

from .api import Api, Callback, Constant, Declaration, Enum, Function, Handle, Header, Struct, Type, Variable

TOKEN = re.compile(
    r"""(?P<after>/\*\*<.*?\*/) | (?P<before>/\*\*.*?\*/) | (?P<skip>/\*.*?\*/ | //[^\n]* | \s+)
      | (?P<directive>\#[^\n/]*(?:/(?!\*)[^\n/]*)*) | (?P<word>[\w.]+ | << | \S)""",
    re.VERBOSE | re.DOTALL,
)
CPLUSPLUS = re.compile(r"#ifdef __cplusplus\n.*\n#endif")
INCLUDE = re.compile(r'#include (?:<vrrig/|")(\w+)\.h[>"]')
DEFINE = re.compile(r"#define (?!VRRIG_API\b)(VRRIG_\w+) +(\S.*)")


class HeaderError(Exception):
    """A header holds something that the bindings could not express."""


@dataclass(frozen=True)
class Token:
    kind: str
    text: str
    line: int


def tokenize(source: str) -> Iterator[Token]:
    line = 1
    for match in TOKEN.finditer(CPLUSPLUS.sub("\n\n", source)):
        if match.lastgroup != "skip":
            yield Token(str(match.lastgroup), match[0], line)
        line += match[0].count("\n")
    yield Token("end", "", line)


def comment_text(comment: str) -> str:
    lines = re.sub(r"^/\*\*<?|\*/$", "", comment).splitlines()
    return "\n".join(re.sub(r"^\s*(\* |\*$)?", "", line).rstrip() for line in lines).strip()


def evaluate(node: ast.expr, values: dict[str, int | float]) -> int | float:
    """C's constant expressions are also Python's, once the suffixes are gone."""
    match node:
        case ast.Constant(value=int(number) | float(number)):
            return number
        case ast.Name(id=name) if name in values:
            return values[name]
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -evaluate(operand, values)
        case ast.BinOp(op=ast.Add(), left=left, right=right):
            return evaluate(left, values) + evaluate(right, values)
        case ast.BinOp(op=ast.Mult(), left=left, right=right):
            return evaluate(left, values) * evaluate(right, values)
        case ast.BinOp(op=ast.LShift(), left=left, right=right):
            return int(evaluate(left, values)) << int(evaluate(right, values))
        case ast.BinOp(op=ast.BitOr(), left=left, right=right):
            return int(evaluate(left, values)) | int(evaluate(right, values))
    raise ValueError(ast.unparse(node))


class Parser:
    def __init__(self, path: Path, values: dict[str, int | float]) -> None:
        self.path = path
        self.values = values  # Every constant so far, of this header and of earlier ones.
        self.tokens = list(tokenize(path.read_text(encoding="utf-8")))
        self.position = 0

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[min(self.position + ahead, len(self.tokens) - 1)]

    def fail(self, cause: str) -> NoReturn:
        raise HeaderError(f"{self.path}:{self.peek().line}: {cause}")

    def take(self) -> str:
        if self.peek().kind == "end":
            self.fail("the header ends inside a declaration")
        self.position += 1
        return self.peek(-1).text

    def accept(self, text: str) -> bool:
        found = self.peek().text == text
        self.position += found
        return found

    def expect(self, *texts: str) -> None:
        for text in texts:
            if not self.accept(text):
                self.fail(f'expected "{text}", found "{self.peek().text}"')

    def comment(self, kind: str) -> str:
        text = ""
        while self.peek().kind == kind:
            text = comment_text(self.take())
        return text

    def value(self, expression: str) -> int | float:
        bare = re.sub(r"\b(\d[\d.]*)[fuU]\b", r"\1", expression)
        try:
            return evaluate(ast.parse(bare.strip(), mode="eval").body, self.values)
        except (SyntaxError, ValueError):
            self.fail(f'cannot evaluate "{expression}"')

    def value_until(self, *ends: str) -> int | float:
        words = []
        while self.peek().kind == "word" and self.peek().text not in ends:
            words.append(self.take())
        return self.value(" ".join(words))

    def pointers(self, base: Type) -> Type:
        while self.accept("*"):
            self.accept("const")
            base = replace(base, pointers=base.pointers + 1)
        return base

    def base_type(self) -> Type:
        const = self.accept("const")
        return Type(self.take(), const)

    def variable(self, base: Type) -> Variable:
        kind = self.pointers(base)
        name = self.take()
        if self.accept("["):
            kind = replace(kind, length=int(self.value_until("]")))
            self.expect("]")
        return Variable(name, kind)

    def variables(self, base: Type) -> list[Variable]:
        variables = [self.variable(base)]
        while self.accept(","):
            variables.append(self.variable(base))
        return variables

    def parameters(self) -> tuple[Variable, ...]:
        self.expect("(")
        parameters: list[Variable] = []
        if self.peek(1).text == ")":
            self.expect("void")
        while not self.accept(")"):
            if parameters:
                self.expect(",")
            parameters.append(self.variable(self.base_type()))
        self.expect(";")
        return tuple(parameters)

    def enum(self, name: str, scalar: str, doc: str) -> Enum:
        self.expect("enum", "{")
        constants = []
        while not self.accept("}"):
            before, label = self.comment("before"), self.take()
            self.expect("=")
            self.values[label] = self.value_until(",", "}")
            self.accept(",")
            constants.append(Constant(label, self.values[label], self.comment("after") or before))
        self.expect(";")
        return Enum(name, scalar, tuple(constants), doc)

    def struct(self, doc: str) -> Struct | Handle:
        name = self.take()
        if not self.accept("{"):
            self.expect(name, ";")
            return Handle(name, doc)
        fields = []
        while not self.accept("}"):
            before, variables = self.comment("before"), self.variables(self.base_type())
            self.expect(";")
            comment = self.comment("after") or before
            fields += [replace(variable, doc=comment) for variable in variables]
        self.expect(name, ";")
        return Struct(name, tuple(fields), doc)

    def typedef(self, doc: str) -> Declaration:
        if self.accept("struct"):
            return self.struct(doc)
        result = self.pointers(self.base_type())
        if self.accept("("):
            self.expect("*")
            name = self.take()
            self.expect(")")
            return Callback(name, result, self.parameters(), doc)
        name = self.take()
        self.expect(";")
        return self.enum(name, result.name, self.comment("before") or doc)

    def declaration(self) -> Declaration | None:
        doc = self.comment("before")
        if self.peek().kind == "directive":
            define = DEFINE.match(self.take())
            if not define:
                return None
            self.values[define[1]] = self.value(define[2])
            return Constant(define[1], self.values[define[1]], self.comment("after") or doc)
        if self.accept("typedef"):
            return self.typedef(doc)
        if self.peek().text == "enum":
            self.fail("an enum needs a typedef of a fixed-width integer right above it")
        self.expect("VRRIG_API")
        result = self.pointers(self.base_type())
        return Function(self.take(), result, self.parameters(), doc)

    def header(self) -> Header:
        doc = self.comment("before")
        paragraphs: list[list[Declaration]] = []
        while self.peek().kind != "end":
            if not paragraphs or self.peek().kind == "before" or self.peek().line > self.peek(-1).line + 1:
                paragraphs.append([])
            paragraphs[-1] += filter(None, [self.declaration()])
        return Header(self.path.stem, tuple(tuple(paragraph) for paragraph in paragraphs if paragraph), doc)


def parse(folder: Path) -> Api:
    """Parses every header in the folder."""
    headers: dict[str, Header] = {}
    values: dict[str, int | float] = {}

    def visit(path: Path) -> None:
        if path.stem not in headers:
            for name in INCLUDE.findall(path.read_text(encoding="utf-8")):
                visit(folder / f"{name}.h")
            headers[path.stem] = Parser(path, values).header()

    for path in sorted(folder.glob("*.h")):
        visit(path)
    return Api(tuple(header for header in headers.values() if header.declarations))
