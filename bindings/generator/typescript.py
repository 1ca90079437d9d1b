"""Writes the TypeScript types of the calls, and the table by which their arguments enter 32-bit WebAssembly."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .api import Api, Callback, Constant, Enum, Function, Handle, Struct, Type, Variable
from .python import class_name, short

FOLDER = "bindings/wasm/src"
PREAMBLE = "// Generated from the headers by `python3 -m bindings.generator`."
POINTER_SIZE = 4
PROGRESS = "vrrig_progress_fn"

# The size of each of C's scalars, and the typed array that holds it.
SCALARS = {
    "char": (1, "Uint8Array"),
    "void": (1, "Uint8Array"),
    "uint8_t": (1, "Uint8Array"),
    "uint16_t": (2, "Uint16Array"),
    "uint32_t": (4, "Uint32Array"),
    "int32_t": (4, "Int32Array"),
    "uint64_t": (8, "BigUint64Array"),
    "float": (4, "Float32Array"),
    "double": (8, "Float64Array"),
}

Shape = str | dict[str, object]  # As in shape.ts.


def camel(name: str) -> str:
    head, *rest = name.split("_")
    return head + "".join(word.title() for word in rest)


def comment(doc: str, indent: str = "") -> list[str]:
    """The first paragraph: what follows it is about C's parameters and result codes."""
    text = " ".join(doc.split("\n\n")[0].split("\n@")[0].split())
    return [f"{indent}/** {text} */"] if text else []


def scalar_of(api: Api, name: str) -> str:
    declaration = api.find(name)
    return declaration.scalar if isinstance(declaration, Enum) else name


def measure(api: Api, kind: Type) -> tuple[int, int]:
    """The size and the alignment."""
    declaration = api.find(kind.name)
    if kind.pointers or isinstance(declaration, Callback):
        size = alignment = POINTER_SIZE
    elif isinstance(declaration, Struct):
        _, size, alignment = lay_out(api, declaration)
    else:
        size = alignment = SCALARS[scalar_of(api, kind.name)][0]
    return size * (kind.length or 1), alignment


def lay_out(api: Api, struct: Struct) -> tuple[list[int], int, int]:
    """The offsets, the size and the alignment. Structs have no padding where pointers take 8 bytes, but may here."""
    offsets, end, widest = [], 0, 1
    for member in struct.fields:
        size, alignment = measure(api, member.type)
        offsets.append(end + -end % alignment)
        end, widest = offsets[-1] + size, max(widest, alignment)
    return offsets, end + -end % widest, widest


def shape_of(api: Api, kind: Type) -> Shape:
    declaration = api.find(kind.name)
    if kind.length:
        return {"array": shape_of(api, replace(kind, length=None)), "length": kind.length}
    if kind.name == PROGRESS:
        return "progress"
    if kind.pointers == 1 and kind.name == "char" and kind.const:
        return "string"
    if kind.pointers == 1 and isinstance(declaration, Handle):
        return {"handle": short(kind.name), "lent": kind.const}
    if kind.pointers:
        return {"pointer": shape_of(api, replace(kind, pointers=kind.pointers - 1)), "filled": not kind.const}
    if isinstance(declaration, Struct):
        return {"struct": short(kind.name)}
    return "uint8_t" if kind.name in ("void", "char") else scalar_of(api, kind.name)


def type_of(api: Api, kind: Type) -> str:
    declaration = api.find(kind.name)
    if kind.length:
        element = type_of(api, replace(kind, length=None))
        return f"[{', '.join([element] * kind.length)}]" if kind.length <= 4 else f"{element}[]"
    if kind.name == PROGRESS:
        return "Progress | null"
    if not kind.pointers:
        return class_name(kind.name) if isinstance(declaration, Struct) else "number"
    if kind.pointers > 1:
        return f"readonly ({type_of(api, replace(kind, pointers=kind.pointers - 1))})[] | null"
    if isinstance(declaration, Handle):
        text = class_name(kind.name)
    elif kind.name.endswith("_desc"):
        text = f"Partial<{class_name(kind.name)}>"
    elif isinstance(declaration, Struct):
        text = f"{'In' if kind.const else 'Out'}<{class_name(kind.name)}>"
    elif kind.const:
        text = {"char": "string", "void": "ArrayBufferView"}.get(kind.name, "ArrayLike<number>")
    else:
        text = SCALARS[scalar_of(api, kind.name)][1]
    return f"{text} | null"


def is_hidden(api: Api, member: Variable) -> bool:
    """Of the callbacks, JavaScript can give only that for progress."""
    is_hook = isinstance(api.find(member.type.name), Callback) and member.type.name != PROGRESS
    return is_hook or member.name.endswith("user") or member.name.startswith("reserved")


def members(api: Api, struct: Struct) -> Iterator[tuple[Variable, int]]:
    for member, offset in zip(struct.fields, lay_out(api, struct)[0], strict=True):
        if not is_hidden(api, member) and not (member.name == "size" and offset == 0):
            yield member, offset


@dataclass
class Method:
    """A function as JavaScript sees it: a method of its first handle, which returns what comes out."""

    function: Function
    owner: str = "library"
    steps: list[object] = field(default_factory=list)  # As in shape.ts.
    given: list[Variable] = field(default_factory=list)
    results: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return camel(short(self.function.name).removeprefix(f"{self.owner}_"))

    def take(self, api: Api, left: tuple[Variable, ...]) -> int:
        """Adds the step for the first of the parameters that are left, and returns how many of them it covers."""
        first, names = left[0], [parameter.name for parameter in left]
        kind, declaration = first.type, api.find(first.type.name)
        if isinstance(declaration, Handle) and kind.pointers == 1 and not self.steps:
            self.owner = short(kind.name)
            self.steps.append("this")
        elif kind.name == "vrrig_error":
            self.steps.append("error")
        elif is_hidden(api, first):
            self.steps.append("null")
        elif isinstance(declaration, Handle) and kind.pointers == 2 and first.name.startswith("out"):
            self.steps.append({"made": short(kind.name)})
            self.results.append(f"{camel(first.name.removeprefix('out_'))}: {class_name(kind.name)}")
        elif isinstance(declaration, Struct) and not kind.const and names[1:2] == ["size"]:
            self.steps.append({"sized": short(kind.name)})
            self.results.append(f"{camel(first.name)}: {class_name(kind.name)}")
            return 2
        elif names[:3] == ["buffer", "capacity", "out_size"]:
            self.steps.append("bytes")
            self.results.append("bytes: Uint8Array<ArrayBuffer>")
            return 3
        else:
            self.steps.append({"given": shape_of(api, kind)})
            self.given.append(first)
        return 1

    def declare(self, api: Api) -> list[str]:
        parameters = [f"{camel(given.name)}: {type_of(api, given.type)}" for given in self.given]
        if self.given and self.given[-1].type.name.endswith("_desc"):
            parameters[-1] = parameters[-1].replace(":", "?:", 1)
        if len(self.results) > 1:
            result = f"[{', '.join(self.results)}]"
        elif self.results:
            result = self.results[0].split(": ")[1]
        else:
            result = type_of(api, self.function.result) if returns_value(self.function) else "void"
        return [*comment(self.function.doc, "  "), f"  {self.name}({', '.join(parameters)}): {result};"]


def returns_value(function: Function) -> bool:
    return function.result.name not in ("void", "vrrig_result")


def find_methods(api: Api) -> Iterator[Method]:
    for function in api.all(Function):
        if not function.name.endswith(("_init", "_destroy", "_retain")):
            method, left = Method(function), function.parameters
            while left:
                left = left[method.take(api, left) :]
            yield method


def declare_types(api: Api, methods: list[Method]) -> Iterator[str]:
    yield 'import type { Opaque } from "./opaque.ts";'
    yield 'import type { In, Out, Progress } from "./shape.ts";'
    for constants in [api.all(Constant), *(enum.constants for enum in api.all(Enum))]:
        yield ""
        for constant in constants:
            yield from comment(constant.doc)
            yield f"export const {short(constant.name)} = {constant.value};"
    for struct in api.all(Struct):
        if struct.name != "vrrig_error":
            yield from ["", *comment(struct.doc), f"export interface {class_name(struct.name)} {{"]
            for member, _ in members(api, struct):
                yield from comment(member.doc, "  ")
                yield f"  {camel(member.name)}: {type_of(api, member.type)};"
            yield "}"
    for owner in [Handle("vrrig_library", "The calls that take no handle first."), *api.all(Handle)]:
        base = "" if owner.name == "vrrig_library" else " extends Opaque"
        yield from ["", *comment(owner.doc), f"export interface {class_name(owner.name)}{base} {{"]
        yield from (line for method in methods if method.owner == short(owner.name) for line in method.declare(api))
        yield "}"


def declare_shapes(api: Api, methods: list[Method]) -> Iterator[str]:
    yield 'import type { Layout, Signature } from "./shape.ts";'
    yield from ["", "export const LAYOUTS: Record<string, Layout> = {"]
    for struct in api.all(Struct):
        yield f"  {short(struct.name)}: {{ size: {lay_out(api, struct)[1]}, fields: ["
        for member, offset in members(api, struct):
            yield f"    {json.dumps([camel(member.name), offset, shape_of(api, member.type)])},"
        yield "  ] },"
    yield from ["};", "", "export const SIGNATURES: Record<string, Signature> = {"]
    for method in methods:
        signature: dict[str, object] = {"owner": method.owner, "method": method.name, "steps": method.steps}
        if returns_value(method.function):
            signature["result"] = shape_of(api, method.function.result)
        yield f"  {short(method.function.name)}: {json.dumps(signature)},"
    yield "};"


def emit(api: Api) -> dict[str, str]:
    """The text of each file, by its path from the root."""
    methods = list(find_methods(api))
    files = {"types": declare_types(api, methods), "shapes": declare_shapes(api, methods)}
    return {f"{FOLDER}/{name}.g.ts": "\n".join([PREAMBLE, "", *lines, ""]) for name, lines in files.items()}
