"""Runs the samples in the documentation, the Blender example and the benchmark."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import vrrig

ROOT = Path(__file__).resolve().parents[3]
SAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = sorted(path for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")] if SAMPLE.search(path.read_text()))


@pytest.fixture
def sample_files(person, performance, tmp_path, monkeypatch):
    """The files that a sample may read."""
    monkeypatch.chdir(tmp_path)
    lines = [f"v {x} {y} {z}" for x, y, z in person.mesh.positions]
    lines += [f"f {a} {b} {c}" for a, b, c in person.mesh.triangles + 1]
    Path("hero.obj").write_text("\n".join(lines))
    performance.recording.save("trackers.csv")
    vrrig.Recording([0], [performance.calibration]).save("calibration.csv")
    vrrig.bvh.save("dance.bvh", person.skeleton, performance.clip)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_samples_of_a_page_run_in_order(page, sample_files):
    text, variables = page.read_text(), {}
    for sample in SAMPLE.finditer(text):
        lines_above = "\n" * text.count("\n", 0, sample.start(1))
        exec(compile(lines_above + sample[1], page, "exec"), variables)
    assert "vrrig" in variables


def test_the_benchmark_runs(environment):
    command = [sys.executable, ROOT / "bindings/python/benchmark/track.py", "--seconds=1", "--rounds=1"]
    output = subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout
    assert output.count("x C") == 3


@pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")
def test_blender_rigs_the_selected_mesh(environment):
    scene = Path(__file__).with_name("blender_scene.py")
    command = ["blender", "--background", "--factory-startup", "--python-use-system-env", "--python-exit-code", "1"]
    # Debian's Blender takes its Python's home from the first python3 on the path.
    variables = {**environment, "PATH": f"{Path(sys.executable).parent}:{environment['PATH']}"}
    done = subprocess.run([*command, "--python", scene], env=variables, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and "Rigged Hero" in done.stdout, done.stdout + done.stderr
