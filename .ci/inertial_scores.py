"""Measures the ankles' error when straps give rotations alone, as SlimeVR's do, and fails past a bound."""

import os
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("VRRIG_DATA_DIR", ROOT.parent / "shared")).resolve()
os.environ.setdefault("VRRIG_LIBRARY", str(ROOT / "build/lib/libvrrig.so.1"))
sys.path.append(str(ROOT / "bindings/python/src"))
import vrrig  # noqa: E402

STRAPS = [vrrig.Role[name] for name in ("HIPS", "CHEST")] + [role for role in vrrig.Role if role.name.endswith("LEG")]
BOUND = 6  # centimetres


def without_positions(trackers: np.ndarray) -> np.ndarray:
    trackers = trackers.copy()
    trackers["flags"][..., STRAPS] = vrrig.Tracked.ROTATION
    return trackers


def ankle_error(motion: Path, skeleton: vrrig.Skeleton) -> float:
    truth = vrrig.retarget(*vrrig.bvh.load(motion), skeleton)
    recording, t_pose = vrrig.simulate(skeleton, truth, [*vrrig.THREE_TRACKERS, *STRAPS], find_floor=False)
    solver = vrrig.Solver(skeleton)
    solver.calibrate(without_positions(t_pose))
    solved = solver.track(vrrig.Recording(recording.times, without_positions(recording.trackers)))
    ankles = [skeleton.humanoid[bone] for bone in ("leftFoot", "rightFoot")]
    misses = [
        skeleton.positions(solved.sample(time))[ankles] * solver.status.scale
        - skeleton.positions(truth.sample(time))[ankles]
        for time in recording.times[::6]
    ]
    return float(100 * np.linalg.norm(misses, axis=-1).mean())


def main() -> int:
    motions = sorted(Path(sys.argv[1] if sys.argv[1:] else DATA / "motion/test").rglob("*.bvh"))
    if not motions:
        print(f"skipped: the real data is not here ({DATA})")
        return 0
    skeleton = vrrig.Mannequin(detail=0).skeleton
    error = float(np.mean([ankle_error(motion, skeleton) for motion in motions]))
    print(f"ankles with rotations alone, on {len(motions)} clips: {error:.2f} cm")
    return 0 if error <= BOUND else 1


if __name__ == "__main__":
    sys.exit(main())
