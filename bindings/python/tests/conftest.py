import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
import vrrig

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def environment():
    """For another process that imports this package."""
    return {**os.environ, "PYTHONPATH": str(ROOT / "bindings/python/src"), "OPENBLAS_NUM_THREADS": "1"}


@pytest.fixture
def run_script(environment, tmp_path):
    """Runs code in a process of its own, which must end well and say nothing on standard error."""

    def run(code):
        command = [sys.executable, "-c", textwrap.dedent(code)]
        done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


@pytest.fixture(scope="session")
def person():
    return vrrig.Mannequin(detail=0)


@pytest.fixture(scope="session")
def mesh(person):
    return person.mesh


@pytest.fixture(scope="session")
def skeleton(person):
    return person.skeleton


@pytest.fixture(scope="session")
def performance(person):
    return person.perform(vrrig.SIX_TRACKERS, frame_rate=30, duration=5)


@pytest.fixture
def model(person):
    return vrrig.Model(person.mesh, person.skeleton, person.weights)
