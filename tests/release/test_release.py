"""Uses each thing in build-dist/ as its users would, far from the checkout. Run `python3 -m bindings.release` first."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from bindings.generator import unity_meta  # noqa: E402
from bindings.python.backend import STEM, VERSION  # noqa: E402
from bindings.release import binaries  # noqa: E402
from bindings.release.tree import ReleaseError  # noqa: E402

DIST = ROOT / "build-dist"
TOOLS = ROOT / "build-tools"
SYSROOT = TOOLS / "sysroot/x86_64-conda-linux-gnu/sysroot"
EXAMPLE = ROOT / "examples/rig_and_track.c"
WINDOWS_CMAKE = "-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc"
UNOPTIMISED = "-DCMAKE_BUILD_TYPE=None"  # It compiles several times faster.

PYTHON_JOB = """
import sys, vrrig
assert "site" in vrrig.__file__, vrrig.__file__
person = vrrig.Mannequin(detail=0)
vrrig.Model(person.mesh).save("b\\u00e4r.glb")
avatar = vrrig.load("b\\u00e4r.glb")
avatar.rig()
avatar.add_clip(vrrig.Solver(avatar.skeleton).track(person.perform(duration=1).recording), "wave")
avatar.save("tracked.glb")
assert vrrig.load("tracked.glb").clip_names == ["wave"]
avatar.render("picture.png")
"""

TYPESCRIPT_JOB = """
import { instantiate, type Model } from "vrrig";

export async function rig(code: WebAssembly.Module): Promise<number> {
  const context = (await instantiate(code)).contextCreate();
  const [mesh] = context.mannequinCreate({ detail: 0 });
  const model: Model = context.modelCreate(mesh);
  const found = context.rigCreate(mesh);
  model.setRig(found.skeleton(), found.weights(), null);
  return model.encode().length;
}
"""
NODE_JOB = """
import { readFileSync } from "node:fs";
import { rig } from "./job.mjs";
console.log(await rig(await WebAssembly.compile(readFileSync(new URL(import.meta.resolve("vrrig/vrrig.wasm"))))));
"""


class Outside(unittest.TestCase):
    def setUp(self):
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *words, expect=0, **variables):
        """Runs a command in an empty folder, with nothing that leads to the checkout or its build."""
        clean = {name: value for name, value in os.environ.items() if not re.match("VRRIG_|PYTHON|LD_LIBRARY", name)}
        done = subprocess.run(
            words, cwd=self.work, env=clean | variables, input="", capture_output=True, text=True, errors="replace"
        )
        self.assertEqual(done.returncode, expect, (done.stdout + done.stderr)[-6000:])
        return done.stdout

    def unpack(self, name):
        shutil.unpack_archive(DIST / name, self.work)

    def build_example(self, *options):
        self.call("cmake", "-S", ROOT / "tests/abi/consumer", "-B", "consumer", f"-DPROGRAM={EXAMPLE}", *options)
        self.call("cmake", "--build", "consumer", "--parallel", str(os.cpu_count()))

    def install_and_use(self, requirement, **variables):
        self.call(sys.executable, "-m", "venv", "--system-site-packages", "venv")  # NumPy is the system's.
        self.call("venv/bin/pip", "install", "--no-index", "--no-cache-dir", requirement, **variables)
        self.call("venv/bin/python", "-c", PYTHON_JOB)
        self.call("venv/bin/vrrig", "rig", "bär.glb", "-o", "rigged.glb")
        self.assertGreater((self.work / "rigged.glb").stat().st_size, (self.work / "bär.glb").stat().st_size)
        self.call("venv/bin/vrrig", "rig", expect=2)


class Source(Outside):
    def test_the_archive_holds_what_git_does_and_that_has_no_binary(self):
        tracked = self.call("git", "-C", ROOT, "ls-files", "-z").split("\0")[:-1]
        with tarfile.open(DIST / f"{STEM}.tar.gz") as archive:
            self.assertEqual({f"{STEM}/{name}" for name in tracked} - set(archive.getnames()), set())
        self.assertEqual([name for name in tracked if re.search(r"\.(so|dll|dylib|a|exe|wasm|whl|tgz)$", name)], [])

    def test_pip_builds_the_archive(self):
        self.install_and_use(DIST / f"{STEM}.tar.gz", CMAKE_ARGS=UNOPTIMISED)

    def test_cmake_fetches_the_last_commit_by_its_url(self):
        commit = self.call("git", "-C", ROOT, "rev-parse", "HEAD").strip()
        self.build_example(f"-DVRRIG_URL={ROOT.as_uri()}", f"-DVRRIG_COMMIT={commit}", UNOPTIMISED)
        self.assertIn("joints", self.call("consumer/with_vrrig_static"))

    def test_every_package_has_the_version_of_the_headers(self):
        for name in "bindings/unity/package.json", "bindings/wasm/package.json", "pkgconfig/vcpkg/vrrig/vcpkg.json":
            self.assertEqual(json.loads((ROOT / name).read_text())["version"], VERSION, name)

    def test_the_sums_are_of_every_file(self):
        sums = dict(reversed(line.split("  ")) for line in (DIST / "SHA256SUMS").read_text().splitlines())
        files = [path for path in DIST.iterdir() if path.is_file() and path.name != "SHA256SUMS"]
        self.assertEqual(sums, {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in files})


class Linux(Outside):
    def test_the_sdk_serves_cmake(self):
        self.unpack(f"{STEM}-linux-x64.tar.gz")
        self.build_example(f"-DCMAKE_PREFIX_PATH={self.work}/{STEM}-linux-x64")
        for program in "with_vrrig", "with_vrrig_static":
            self.assertIn("joints", self.call(f"consumer/{program}"))

    def test_the_command_runs_on_the_oldest_glibc_itself(self):
        self.unpack(f"{STEM}-linux-x64.tar.gz")
        loader = SYSROOT / "lib64/ld-linux-x86-64.so.2", "--library-path", SYSROOT / "lib64"
        command = self.work / f"{STEM}-linux-x64/bin/vrrig"
        self.assertIn(f"{SYSROOT}/lib64/libc.so.6", self.call(*loader, "--list", command))
        self.call(*loader, command, "demo", "--detail", "0")
        self.assertTrue((self.work / "demo/avatar.glb").exists())

    def test_a_library_for_a_newer_glibc_is_refused(self):
        (self.work / "new.c").write_text("#include <pthread.h>\nint join(pthread_t t) { return pthread_join(t, 0); }")
        self.call("cc", "-shared", "new.c", "-o", "new.so")
        with self.assertRaisesRegex(ReleaseError, "needs glibc 2.34"):
            binaries.check_glibc(self.work / "new.so")

    def test_the_wheel_installs_and_needs_no_more_than_its_tag_says(self):
        (wheel,) = DIST.glob("*manylinux*.whl")
        self.install_and_use(wheel)
        symbols = self.call("objdump", "-T", *self.work.glob("venv/lib/**/native/*"))
        newest = max(int(minor) for minor in re.findall(r"GLIBC_2\.(\d+)", symbols))
        self.assertLessEqual(newest, int(re.search(r"manylinux_2_(\d+)", wheel.name)[1]))
        with zipfile.ZipFile(wheel) as archive:
            self.assertIn(b"Petri Lehtinen", archive.read(f"{STEM}.dist-info/licenses/NOTICES.md"))


class Windows(Outside):
    # Wine's own C runtime lacks calls that NumPy makes.
    WINE = {
        "WINEPREFIX": str(TOOLS / "wine-release"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;ucrtbase=n,b",
        "LC_ALL": "C.UTF-8",
    }

    @classmethod
    def setUpClass(cls):
        # Started here, the server and its services do not hold a test's output open.
        apart = {"env": os.environ | cls.WINE, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        Path(cls.WINE["WINEPREFIX"]).mkdir(exist_ok=True)
        subprocess.run(["wineserver", "-p60"], **apart)
        cls.addClassCleanup(subprocess.run, ["wineserver", "--kill"], **apart)
        subprocess.run(["wineboot", "--init"], check=True, **apart)

    def wine(self, *words, **variables):
        return self.call("wine", *words, **self.WINE, **variables)

    def test_the_sdk_serves_cmake(self):
        self.unpack(f"{STEM}-windows-x64.zip")
        sdk = self.work / f"{STEM}-windows-x64"
        self.build_example(f"-DCMAKE_PREFIX_PATH={sdk}", "-DCMAKE_EXE_LINKER_FLAGS=-static", *WINDOWS_CMAKE)
        for program in "with_vrrig", "with_vrrig_static":
            self.assertIn("joints", self.wine(f"consumer/{program}.exe", WINEPATH=str(sdk / "bin")))

    def test_the_wheel_works_in_python_for_windows(self):
        self.call(ROOT / ".ci/conda", "windows-python")
        python = TOOLS / "windows-python"
        options = "--no-index", "--no-deps", "--platform", "win_amd64", "--target", "site"
        self.call(sys.executable, "-m", "pip", "install", *options, *DIST.glob("*win_amd64.whl"))
        (self.work / "job.py").write_text(PYTHON_JOB)
        self.wine(python / "python.exe", "job.py", PYTHONPATH="site", WINEPATH=str(python / "Library/bin"))
        self.assertEqual((self.work / "picture.png").read_bytes()[1:4], b"PNG")
        self.assertIn("vertices", self.wine("site/vrrig/native/vrrig.exe", "info", "bär.glb"))


class Npm(Outside):
    def test_the_package_type_checks_and_rigs_in_node(self):
        self.call("npm", "install", "--offline", "--prefix", ".", DIST / f"{STEM}.tgz")
        (self.work / "job.mts").write_text(TYPESCRIPT_JOB)
        (self.work / "main.mjs").write_text(NODE_JOB)
        options = "--strict", "--module", "nodenext", "--target", "es2023", "--lib", "es2023,esnext.disposable,dom"
        self.call(ROOT / "examples/web/node_modules/.bin/tsc", *options, "job.mts")
        self.assertGreater(int(self.call("node", "main.mjs")), 100_000)


class Unity(Outside):
    def setUp(self):
        super().setUp()
        self.unpack(f"org.vrrig.{STEM}.tgz")
        self.package = self.work / "package"

    def test_every_asset_has_its_own_guid_and_the_plugins_their_platforms(self):
        metas = sorted(Path(f"{path}.meta") for path in unity_meta.assets(self.package))
        guids = {re.search(r"^guid: ([0-9a-f]{32})$", path.read_text(), re.MULTILINE)[1] for path in metas}
        self.assertEqual(len(guids), len(metas))
        plugins = self.package / "Runtime/Plugins"
        self.assertIn("Standalone: Win64", (plugins / "x86_64/vrrig.dll.meta").read_text())
        self.assertIn("Exclude Win64: 1", (plugins / "Source/vrrig_core_context.c.meta").read_text())
        self.assertIn("Petri Lehtinen", (self.package / "Third Party Notices.md").read_text())

    def test_its_csharp_runs_on_its_plugin(self):
        sources = *self.package.glob("Runtime/Core/**/*.cs"), ROOT / "tests/abi/release-1.0/Program.cs"
        self.call("mcs", "-langversion:latest", "-unsafe", "-out:program.exe", *sources)
        self.call("mono", "program.exe", LD_LIBRARY_PATH=str(self.package / "Runtime/Plugins/x86_64"))

    def test_the_branch_holds_what_the_tarball_does(self):
        self.call("git", "clone", "--branch", f"unity-{VERSION}", (DIST / "unity.git").as_uri(), "clone")
        self.call("diff", "--recursive", "--exclude=.git", "clone", "package")


if __name__ == "__main__":
    unittest.main()
