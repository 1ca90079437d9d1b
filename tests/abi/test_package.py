"""What a program outside this tree meets: the headers, the exports and the installed packages."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("VRRIG_BUILD_DIR", SOURCE / "build"))
HEADERS = sorted((SOURCE / "include/vrrig").glob("*.h"))
EXAMPLE = SOURCE / "examples/rig_and_track.c"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wpadded", "-Werror", "-fsyntax-only", f"-I{SOURCE / 'include'}"]


def run(*words, **options):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, check=False, **options)
    if done.returncode:
        raise AssertionError(f"{words} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def defined_symbols(*words):
    lines = run("nm", "--defined-only", *words).splitlines()
    return {(kind, name.split("@")[0]) for _, kind, name in (line.split() for line in lines if line.count(" ") == 2)}


def code_of(header):
    return re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.S)


class Headers(unittest.TestCase):
    def test_each_compiles_alone_as_c99_and_as_cpp_without_hidden_padding(self):
        run("cc", "-std=c99", "-xc", *STRICT, *HEADERS)
        run("c++", "-std=c++11", "-xc++", *STRICT, *HEADERS)

    def test_one_includes_all_the_others(self):
        included = re.findall(r"#include <vrrig/(.*)>", (SOURCE / "include/vrrig/vrrig.h").read_text())
        self.assertEqual(sorted([*included, "vrrig.h"]), [header.name for header in HEADERS])

    def test_types_have_a_fixed_width(self):
        for header in HEADERS:
            self.assertNotRegex(code_of(header), r"\b(bool|int|long|short|unsigned|size_t|typedef enum)\b", header.name)


class Libraries(unittest.TestCase):
    def test_the_exports_are_exactly_the_declared_calls(self):
        declared = {
            name for header in HEADERS for name in re.findall(r"VRRIG_API [^;#]*?(vrrig_\w+)\(", code_of(header))
        }
        exported = {name for kind, name in defined_symbols("-D", BUILD / "lib/libvrrig.so") if kind != "A"}
        self.assertEqual(exported, declared)
        self.assertIn("[libvrrig.so.1]", run("readelf", "-d", BUILD / "lib/libvrrig.so"))

    def test_the_static_library_keeps_to_its_prefixes(self):
        # Weak symbols are the templates of the C++ libraries, of which a program keeps one copy.
        names = {name for kind, name in defined_symbols("-g", BUILD / "lib/libvrrig.a") if kind not in "VWu"}
        self.assertEqual({name for name in names if not name.startswith(("vrrig_", "vrrigi_"))}, set())

    def test_there_are_no_mutable_globals(self):
        table = run("objdump", "-t", BUILD / "lib/libvrrig.a")
        names = re.findall(r" O \.(?:bss|tbss|data|data\.rel|data\.rel\.local)\t.* (\S+)", table)
        # Draco's headers include iostream, and two tables in stb's PNG writer lack only a const.
        self.assertEqual([name for name in names if not re.search(r"__ioinit|\b(mapping|firstmap)\b", name)], [])

    def test_nothing_prints_exits_or_aborts(self):
        imports = set(re.findall(r" U (\w+)", run("nm", "-D", BUILD / "lib/libvrrig.so")))
        self.assertEqual(imports & {"abort", "exit", "_exit", "__assert_fail", "printf", "puts", "stderr"}, set())


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.prefix = cls.folder / "prefix"
        run("cmake", "--install", BUILD, "--prefix", cls.prefix)
        cls.libraries = next(cls.prefix.rglob("libvrrig.a")).parent

    def assert_example_runs(self, program, **variables):
        self.assertRegex(run(program, env={**os.environ, **variables}), r"found \d\d joints")

    def test_the_command_finds_its_library(self):
        self.assertRegex(run(self.prefix / "bin/vrrig", "--version"), r"^vrrig \d+\.\d+\.\d+$")

    def test_the_example_builds_with_the_cmake_package(self):
        build = self.folder / "consumer"
        consumer = Path(__file__).parent / "consumer"
        run("cmake", "-S", consumer, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}", f"-DPROGRAM={EXAMPLE}")
        run("cmake", "--build", build)
        self.assert_example_runs(build / "with_vrrig")
        self.assert_example_runs(build / "with_vrrig_static")

    def test_the_example_builds_with_pkg_config(self):
        variables = {**os.environ, "PKG_CONFIG_PATH": str(self.libraries / "pkgconfig")}
        flags = run("pkg-config", "--cflags", "--libs", "vrrig", env=variables).split()
        run("cc", EXAMPLE, *flags, "-o", self.folder / "shared")
        self.assert_example_runs(self.folder / "shared", LD_LIBRARY_PATH=str(self.libraries))

        flags = run("pkg-config", "--cflags", "--libs", "--static", "vrrig", env=variables).split()
        flags[flags.index("-lvrrig")] = "-l:libvrrig.a"
        run("cc", EXAMPLE, *flags, "-o", self.folder / "static")
        self.assert_example_runs(self.folder / "static")


if __name__ == "__main__":
    unittest.main()
