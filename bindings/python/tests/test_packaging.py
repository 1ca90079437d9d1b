"""Installs the package as its users do, and runs the main job far from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tarfile

import pytest

MAIN_JOB = """
import sys, vrrig
assert vrrig.__file__.startswith(sys.prefix), vrrig.__file__
person = vrrig.Mannequin(detail=0)
vrrig.Model(person.mesh).save("bare.glb")
avatar = vrrig.load("bare.glb")
avatar.rig()
avatar.add_clip(vrrig.Solver(avatar.skeleton).track(person.perform(duration=1).recording), "wave")
avatar.save("tracked.glb")
assert vrrig.load("tracked.glb").clip_names == ["wave"]
"""


@pytest.fixture(autouse=True)
def only_when_asked(request):
    if not request.config.getoption("--packaging"):
        pytest.skip("it compiles the library: give --packaging")


@pytest.fixture
def run(tmp_path):
    """Runs a command in an empty folder, with nothing that leads to the checkout or its build."""
    clean = {name: value for name, value in os.environ.items() if not re.match("VRRIG_|PYTHON|LD_LIBRARY", name)}
    if shutil.which("ccache"):
        clean |= {"CMAKE_C_COMPILER_LAUNCHER": "ccache", "CMAKE_CXX_COMPILER_LAUNCHER": "ccache"}

    def run(*command, expect=0, **variables):
        done = subprocess.run(command, cwd=tmp_path, env=clean | variables, capture_output=True, text=True)
        assert done.returncode == expect, done.stdout + done.stderr
        return done.stdout

    return run


def install_and_use(run, folder, requirement, **variables):
    programs = folder / "venv/bin"
    run(sys.executable, "-m", "venv", "--system-site-packages", programs.parent)  # NumPy is the system's.
    run(programs / "pip", "install", "--no-index", "--no-cache-dir", requirement, **variables)
    run(programs / "python", "-c", MAIN_JOB)
    run(programs / "vrrig", "rig", "bare.glb", "-o", "rigged.glb")
    assert (folder / "rigged.glb").stat().st_size > (folder / "bare.glb").stat().st_size
    run(programs / "vrrig", "rig", expect=2)


def test_a_wheel_built_from_the_source_archive_is_self_contained(run, root, tmp_path):
    sources = os.environ.get("VRRIG_SOURCES_DIR", root / "build-sources")
    subprocess.run([root / "bindings/fetch_sources.sh", sources], check=True)
    run(sys.executable, "-m", "build", "--no-isolation", "--sdist", "--outdir", tmp_path, root)
    with tarfile.open(*tmp_path.glob("*.tar.gz")) as archive:
        tree = tmp_path / archive.getnames()[0].split("/")[0]
    run("tar", "-xf", archive.name)
    (tree / "build-sources").symlink_to(os.path.abspath(sources))
    run(
        sys.executable, "-m", "build", "--no-isolation", "--wheel", "--outdir", tmp_path, tree, CCACHE_BASEDIR=str(tree)
    )
    shutil.rmtree(tree)

    install_and_use(run, tmp_path, *tmp_path.glob("*.whl"))
    needed = re.findall(r"NEEDED.*\[(\w+)", run("readelf", "--dynamic", *tmp_path.glob("venv/lib/**/native/*")))
    assert set(needed) == {"libc", "libm", "libvrrig"}


def test_pip_installs_the_last_commit_from_git(run, root, tmp_path):
    if not (root / ".git").exists():
        pytest.skip("this is no git checkout")
    # Unoptimised, which compiles several times faster.
    install_and_use(run, tmp_path, f"git+{root.as_uri()}", CMAKE_ARGS="-DCMAKE_C_FLAGS_RELEASE=-O0")
