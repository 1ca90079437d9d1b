"""The generated declarations agree with the headers and the compiler, and the package wraps all of them."""

import ast
import ctypes
import subprocess
import sys
from pathlib import Path

import pytest
import vrrig
from vrrig import _raw as raw
from vrrig._calls import Choices

from bindings.generator import layout
from bindings.generator.api import Callback, Constant, Enum, Function, Struct, Type
from bindings.generator.parse import HeaderError, parse
from bindings.generator.python import class_name, field_name, short


@pytest.fixture(scope="module")
def api(root):
    return parse(root / "include/vrrig")


@pytest.fixture(scope="module")
def nodes():
    """All the syntax of the modules that are not generated."""
    paths = [path for path in Path(vrrig.__file__).parent.glob("*.py") if path.name != "_raw.py"]
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text()))]


@pytest.fixture(scope="module")
def used(nodes):
    return {node.attr for node in nodes if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "raw"}


def test_the_generated_files_are_current(root):
    subprocess.run([sys.executable, "-m", "bindings.generator", "--check"], cwd=root, check=True)


def test_every_struct_is_laid_out_as_the_compiler_has_it(api, root):
    lines = []
    for struct in api.all(Struct):
        kind = getattr(raw, class_name(struct.name))
        lines.append(f"{struct.name} 0 {ctypes.sizeof(kind)}")
        for field in struct.fields:
            place = getattr(kind, field_name(field.name))
            lines.append(f"{struct.name}.{field.name} {place.offset} {place.size}")
    assert lines == layout.measure(api, root / "include").splitlines()


def test_every_exported_call_is_wrapped(used):
    command = ["nm", "--dynamic", "--defined-only", "--format=just-symbols", vrrig._library.library._name]
    symbols = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()
    exported = {short(symbol.split("@")[0]) for symbol in symbols if symbol.startswith("vrrig_")}
    assert len(exported) > 100
    assert exported - used - {"version"} == set()
    assert vrrig.__version__ == f"{raw.VERSION_MAJOR}.{raw.VERSION_MINOR}.{raw.VERSION_PATCH}"


def test_every_option_can_be_set(api, nodes):
    given = {}
    for node in nodes:
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "describe":
            given.setdefault(ast.unparse(node.args[0]), set()).update(word.arg for word in node.keywords)
    missing = {
        f"{short(struct.name)}.{field.name}"
        for struct in api.all(Struct)
        for field in struct.fields
        if struct.name.endswith("_desc") and field.name not in given[f"raw.{class_name(struct.name)}"]
        if not field.name.endswith(("size", "reserved", "stride", "user"))
    }
    set_afterwards = {f"{name}_desc.progress" for name in ("rig", "lod", "retarget", "simulate")}
    set_afterwards |= {f"frame_desc.{name}" for name in vrrig.FrameOptions.__annotations__}
    set_afterwards |= {f"skin_desc.{way}{name}" for name in vrrig.Vertices._fields for way in ("", "out_")}
    set_afterwards |= {"rig_desc.template_kind", "rig_desc.custom", "rig_desc.penalty_weights"}
    set_afterwards |= {"gaze_desc.limits", "gaze_desc.turns"}
    for_engines = {"context_desc.allocate", "context_desc.free", "context_desc.parallel_for"}
    for_engines |= {"skin_desc.first", "skin_desc.end"}
    assert missing == set_afterwards | for_engines


def test_every_choice_can_be_made(api, used):
    modules = [module for name, module in sys.modules.items() if name.startswith("vrrig.")]
    choices = [value for module in modules for value in vars(module).values() if isinstance(value, Choices)]
    named = {choice.pattern.format(name.upper()) for choice in choices for name in choice.values}
    constants = {short(constant.name) for enum in api.all(Enum) for constant in enum.constants}
    indices = {name for name in constants if name.startswith(("BONE_", "PENALTY_")) or name.endswith("_COUNT")}
    assert constants - indices - named - used == {"OK", "ERROR_CANCELLED"}


def test_the_parser_reads_each_kind_of_declaration(tmp_path):
    (tmp_path / "a.h").write_text("""/** The header. */
        #include <vrrig/b.h>
        typedef struct vrrig_box {
            /** Before. */
            float low[VRRIG_SIDES], *high;
            const char *const *names; /**< After,
                                           on two lines. */
        } vrrig_box;
        typedef void *(*vrrig_get_fn)(void *user);
        /* Not documentation. */
        VRRIG_API uint32_t vrrig_count(void);""")
    (tmp_path / "b.h").write_text("""#define VRRIG_HALF 0.5f /**< A half. */
        /** Sides. */
        typedef int32_t vrrig_side;
        enum { VRRIG_NO_SIDE = -1, VRRIG_SIDES = (1u << 1) + 1 };""")
    api = parse(tmp_path)

    assert [(header.name, header.doc) for header in api.headers] == [("b", ""), ("a", "The header.")]
    assert api.all(Constant) == [Constant("VRRIG_HALF", 0.5, "A half.")]
    sides = Constant("VRRIG_NO_SIDE", -1), Constant("VRRIG_SIDES", 3)
    assert api.find("vrrig_side") == Enum("vrrig_side", "int32_t", sides, "Sides.")
    assert [(field.type, field.doc) for field in api.find("vrrig_box").fields] == [
        (Type("float", length=3), "Before."),
        (Type("float", pointers=1), "Before."),
        (Type("char", const=True, pointers=2), "After,\non two lines."),
    ]
    assert api.all(Callback)[0].result == Type("void", pointers=1)
    assert api.all(Function) == [Function("vrrig_count", Type("uint32_t"), ())]


@pytest.mark.parametrize(
    "source",
    [
        "enum { VRRIG_IMPLICIT };",
        "typedef struct vrrig_a { uint32_t bits : 3; } vrrig_a;",
        "#define VRRIG_SIZE sizeof(int)",
        "void vrrig_hidden(void);",
        "VRRIG_API void vrrig_cut(uint32_t",
    ],
)
def test_the_parser_refuses_what_it_cannot_express(tmp_path, source):
    (tmp_path / "a.h").write_text(f"\n{source}")
    with pytest.raises(HeaderError, match="a.h:2: "):
        parse(tmp_path)
