"""Writes the ctypes declarations."""

from __future__ import annotations

import keyword

from .api import Api, Callback, Constant, Declaration, Enum, Function, Handle, Signature, Struct, Type

RAW = "bindings/python/src/vrrig/_raw.py"
PREAMBLE = '''\
"""The C declarations, without their prefix. Generated from the headers by `python3 -m bindings.generator`."""

import ctypes as c
from typing import Final

from ._library import Opaque, bind
'''
WIDTH = 120


def short(name: str) -> str:
    return name[len("vrrig_") :]


def class_name(name: str) -> str:
    return short(name).title().replace("_", "")


def field_name(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def ctype(api: Api, kind: Type) -> str:
    declaration, pointers = api.find(kind.name), kind.pointers
    if kind.name in ("void", "char") and pointers:
        text, pointers = f"c.c_{kind.name}_p", pointers - 1
    elif isinstance(declaration, Handle):
        text, pointers = class_name(kind.name), pointers - 1
    elif isinstance(declaration, Struct | Callback):
        text = class_name(kind.name)
    elif kind.name == "void":
        text = "None"
    else:
        scalar = declaration.scalar if isinstance(declaration, Enum) else kind.name
        text = "c.c_" + scalar.removesuffix("_t")
    # Arrays are passed as bare addresses, which costs less than making a typed pointer of each.
    if pointers and not isinstance(declaration, Handle):
        text = "c.c_void_p"
    elif pointers:
        text = f"c.POINTER({text})"
    return f"{text} * {kind.length}" if kind.length else text


def call(head: str, arguments: list[str]) -> str:
    """One line where that fits, else one line an argument."""
    line = f"{head}({', '.join(arguments)})"
    return line if len(line) <= WIDTH else f"{head}(\n" + "".join(f"    {text},\n" for text in arguments) + ")"


def types_of(api: Api, signature: Signature) -> list[str]:
    return [ctype(api, signature.result), *(ctype(api, parameter.type) for parameter in signature.parameters)]


def declare(api: Api, item: Declaration) -> str:
    match item:
        case Constant():
            return f"{short(item.name)}: Final = {item.value}"
        case Enum():
            return "\n".join(declare(api, constant) for constant in item.constants)
        case Handle():
            return f"class {class_name(item.name)}(Opaque):\n    pass"
        case Struct():
            fields = "".join(f'        ("{field_name(f.name)}", {ctype(api, f.type)}),\n' for f in item.fields)
            return f"class {class_name(item.name)}(c.Structure):\n    _fields_ = [\n{fields}    ]"
        case Callback():
            return call(f"{class_name(item.name)} = c.CFUNCTYPE", types_of(api, item))
        case Function():
            return call(f"{short(item.name)} = bind", [f'"{item.name}"', *types_of(api, item)])


def emit(api: Api) -> dict[str, str]:
    """The text of each file, by its path from the root."""
    text, after_class = PREAMBLE, False
    for header in api.headers:
        for index, item in enumerate(header.declarations):
            is_class = isinstance(item, Handle | Struct)
            text += "\n\n" if is_class or after_class else "\n" * (index == 0)
            text += f"# {header.name}.h\n" * (index == 0) + declare(api, item) + "\n"
            after_class = is_class
    return {RAW: text}
