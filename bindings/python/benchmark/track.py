"""Times Python against a C program that solves the same recording with the same library, turn about."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
LIBRARY = Path(os.environ.setdefault("VRRIG_LIBRARY", str(ROOT / "build/lib/libvrrig.so.1")))
sys.path.insert(0, str(HERE.parent / "src"))

import vrrig  # noqa: E402


def start_c(folder: Path, *files: Path) -> subprocess.Popen[str]:
    program = folder / "track"
    options = ["-O2", f"-I{ROOT / 'include'}", f"-Wl,-rpath,{LIBRARY.parent}"]
    subprocess.run(["cc", *options, HERE / "track.c", LIBRARY, "-o", program], check=True)
    return subprocess.Popen([program, *files], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def time_c(program: subprocess.Popen[str]) -> float:
    assert program.stdin and program.stdout
    print(file=program.stdin, flush=True)
    return float(program.stdout.readline())


def time_python(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def cases(skeleton: vrrig.Skeleton, recording: vrrig.Recording) -> dict[str, Callable[[], object]]:
    solver, pose = vrrig.Solver(skeleton), skeleton.rest.copy()

    def step_each() -> None:
        solver.reset()
        for frame in recording.trackers:
            solver.step(frame, 1 / 90, out=pose)

    return {
        "solver.track(recording)": lambda: solver.track(recording),
        "the same, from and to NumPy": lambda: solver.track(vrrig.Recording(recording.times, recording.trackers)).poses,
        "solver.step for each frame": step_each,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of the recording, at 90 frames a second")
    parser.add_argument("--rounds", type=int, default=9)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder, person = Path(name), vrrig.Mannequin(detail=0)
        avatar, trackers = folder / "avatar.glb", folder / "trackers.csv"
        vrrig.Model(skeleton=person.skeleton).save(avatar)
        person.perform(frame_rate=90, duration=arguments.seconds).recording.save(trackers)
        recording = vrrig.Recording.load(trackers)
        with start_c(folder, avatar, trackers) as program:
            for label, work in cases(vrrig.load(avatar).skeleton, recording).items():
                rounds = [(time_python(work), time_c(program)) for _ in range(arguments.rounds)]
                each = 1e6 * statistics.median(python for python, _ in rounds) / len(recording)
                ratio = statistics.median(python / c for python, c in rounds)
                print(f"{label:30} {each:6.1f} us a frame  {ratio:5.2f} x C")


if __name__ == "__main__":
    main()
