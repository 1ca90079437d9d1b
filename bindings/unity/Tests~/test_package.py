"""Compiles the package as Unity would divide it, runs its C# tests under Mono, and checks it against the headers."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from bindings.generator import layout, unity_meta
from bindings.generator.api import Callback, Function, Struct
from bindings.generator.csharp import pascal
from bindings.generator.parse import parse

TESTS = Path(__file__).resolve().parent
PACKAGE = TESTS.parent
ROOT = PACKAGE.parents[1]
LIBRARY = Path(os.environ["VRRIG_LIBRARY"])
API = parse(ROOT / "include/vrrig")
ASSEMBLIES = "-r:Vrrig.Core.dll", "-r:Vrrig.Components.dll", "-r:UnityEngine.dll"

scratch = tempfile.TemporaryDirectory()
WORK = Path(scratch.name)


def run(*command, check=True, cwd=WORK, **variables):
    environment = {**os.environ, "LD_LIBRARY_PATH": str(LIBRARY.parent), **variables}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True)
    if check and done.returncode != 0:
        raise AssertionError(f"{command[0]} failed:\n{(done.stdout + done.stderr).decode(errors='replace')[-6000:]}")
    return done


def compile_csharp(name, sources, *options):
    kind = "library" if name.endswith(".dll") else "exe"
    run("mcs", "-langversion:latest", "-warnaserror", "-debug", f"-target:{kind}", f"-out:{name}", *options, *sources)


def write(name, text):
    path = WORK / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def sources_in(*folders):
    return sorted(path for folder in folders for path in folder.rglob("*.cs"))


def setUpModule():
    unittest.addModuleCleanup(scratch.cleanup)
    compile_csharp("Vrrig.Core.dll", sources_in(PACKAGE / "Runtime/Core"), "-unsafe")
    compile_csharp("UnityEngine.dll", sources_in(TESTS / "Engine"))
    components = sources_in(PACKAGE / "Runtime/Components")
    compile_csharp("Vrrig.Components.dll", components, "-r:Vrrig.Core.dll", "-r:UnityEngine.dll")
    # Apart, so that a player's code cannot use the editor's.
    compile_csharp("UnityEditor.dll", sources_in(TESTS / "Editor"), "-r:UnityEngine.dll")
    compile_csharp("Vrrig.Editor.dll", sources_in(PACKAGE / "Editor"), *ASSEMBLIES, "-r:UnityEditor.dll")
    compile_csharp("Playground.dll", sources_in(PACKAGE / "Samples~"), *ASSEMBLIES)


class Behaviour(unittest.TestCase):
    def test_the_csharp_tests_pass_and_make_every_call(self):
        run(os.environ.get("CC", "cc"), TESTS / "reference.c", f"-I{ROOT}/include", LIBRARY, "-o", "reference")
        (WORK / "reference.bin").write_bytes(run("./reference").stdout)
        others = "-r:UnityEditor.dll,Vrrig.Editor.dll,Playground.dll"
        compile_csharp("Tests.exe", sources_in(TESTS / "Core", TESTS / "Components"), "-unsafe", *ASSEMBLIES, others)

        # Mono lists each method as it compiles it, which without inlining is when it is first called.
        done = run("mono", "--debug", "-v", "-O=-inline", "Tests.exe", check=False, VRRIG_SOURCE_DIR=str(ROOT))
        self.assertEqual(done.returncode, 0, done.stderr.decode())
        print(done.stderr.decode(), end="", file=sys.stderr)
        called = set(re.findall(r"Vrrig\.(?:Checked|Native):(\w+)", done.stdout.decode()))
        self.assertEqual({pascal(function.name) for function in API.all(Function)} - called, set())

    def test_a_missing_plugin_is_told_once(self):
        compile_csharp("NoPlugin.exe", [TESTS / "NoPlugin.cs"], *ASSEMBLIES)
        (line,) = run("mono", "NoPlugin.exe", LD_LIBRARY_PATH="").stdout.decode().splitlines()
        self.assertRegex(line, "no plugin here.*IL2CPP")

    def test_players_without_a_binary_call_the_compiled_source(self):
        for symbols, name in {
            "UNITY_ANDROID,ENABLE_IL2CPP": "__Internal",
            "UNITY_ANDROID,ENABLE_IL2CPP,UNITY_EDITOR": "vrrig",
            "UNITY_STANDALONE_OSX,ENABLE_IL2CPP": "__Internal",
            "UNITY_STANDALONE_WIN,ENABLE_IL2CPP": "vrrig",
            "UNITY_ANDROID": "vrrig",
        }.items():
            probe = "namespace Vrrig { partial class Native { static void Main() => System.Console.Write(Name); } }"
            sources = PACKAGE / "Runtime/Core/Interop/Native.cs", write("Name.cs", probe)
            compile_csharp("Name.exe", sources, "-unsafe", f"-define:{symbols}")
            self.assertEqual(run("mono", "Name.exe").stdout.decode(), name, symbols)

    def test_the_samples_in_the_docs_compile(self):
        pages = [path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if path.exists()]
        samples = [text for page in pages for text in re.findall(r"```csharp\n(.*?)```", page.read_text(), re.DOTALL)]
        self.assertGreater(len(samples), 0)
        files = [write(f"Sample{i}.cs", f"namespace Sample{i} {{ {text} }}") for i, text in enumerate(samples)]
        compile_csharp("Samples.dll", files, *ASSEMBLIES)


class Declarations(unittest.TestCase):
    def test_the_generated_files_are_current(self):
        run(sys.executable, "-B", "-m", "bindings.generator", "--check", cwd=ROOT)

    def test_every_struct_is_laid_out_as_the_c_compiler_has_it(self):
        lines = []
        for struct in API.all(Struct):
            kind = f"Vrrig.{pascal(struct.name)}"
            lines.append(f'Console.WriteLine("{struct.name} 0 " + sizeof({kind}));')
            lines += [f'Show<{kind}>("{struct.name}.{field.name}", "{pascal(field.name)}");' for field in struct.fields]
        probe = (TESTS / "Layout.cs").read_text().replace("// Each struct.", "\n".join(lines))
        compile_csharp("Layout.exe", [write("Layout.cs", probe)], "-unsafe", "-r:Vrrig.Core.dll")
        self.assertEqual(run("mono", "Layout.exe").stdout.decode(), layout.measure(API, ROOT / "include"))

    def test_every_exported_call_is_declared(self):
        symbols = run("nm", "--dynamic", "--defined-only", LIBRARY).stdout.decode()
        declared = re.findall(r'EntryPoint = "(\w+)"', (PACKAGE / "Runtime/Core/Generated/Native.g.cs").read_text())
        self.assertEqual(set(re.findall(r" T (vrrig_\w+)", symbols)), set(declared))

    def test_no_option_needs_unsafe_code(self):
        texts = [path.read_text() for path in (PACKAGE / "Runtime/Core").glob("*.cs")]
        left = {
            f"{struct.name}.{field.name}"
            for struct in API.all(Struct)
            for field in struct.fields
            if field.type.pointers or isinstance(API.find(field.type.name), Callback)
            if not any(pascal(struct.name) in text and f"{pascal(field.name)} = " in text for text in texts)
        }
        hooks = {f"vrrig_context_desc.{name}" for name in ("allocate", "free", "parallel_for", "user")}
        self.assertEqual(left, hooks)


class Package(unittest.TestCase):
    def test_each_asset_has_a_meta_file_and_a_guid_of_its_own(self):
        metas = sorted(PACKAGE.rglob("*.meta"))
        self.assertEqual(metas, sorted(Path(f"{path}.meta") for path in unity_meta.assets(PACKAGE)))
        guids = {re.search(r"^guid: ([0-9a-f]{32})$", path.read_text(), re.MULTILINE)[1] for path in metas}
        self.assertEqual(len(guids), len(metas))

    def test_the_guids_that_scenes_hold_do_not_change(self):
        known = {
            "AutoRigger": "6ef50d03606a5526bbdf705644a39a7e",
            "BodyDriver": "2879cfa5e12d52afa38111e228404278",
            "TwistDriver": "3d6f86515c645aa68c1fb3a1e4438015",
        }
        for name, guid in known.items():
            self.assertIn(guid, (PACKAGE / f"Runtime/Components/{name}.cs.meta").read_text())

    def test_a_plugin_that_needs_another_library_is_refused(self):
        if os.uname().machine != "x86_64":
            self.skipTest("the stand-in for the plugin needs an x64 compiler")
        source = write("plugin.c", "int one(void) { return 1; }")
        run("cc", "-shared", source, "-Wl,--no-as-needed", LIBRARY, "-o", "plugin.so")
        done = run(PACKAGE / "package.sh", "plugin.so", "plugin.dll", check=False, VRRIG_PACKAGE_DIR="out")
        self.assertEqual(done.returncode, 1)
        self.assertIn("is not self-contained: it needs libvrrig.so", done.stderr.decode())


if __name__ == "__main__":
    unittest.main()
