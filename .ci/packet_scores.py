"""Measures how far joints are off after travelling as pose packets, and fails past a bound."""

import os
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("VRRIG_DATA_DIR", ROOT.parent / "shared")).resolve()
os.environ.setdefault("VRRIG_LIBRARY", str(ROOT / "build/lib/libvrrig.so.1"))
sys.path.append(str(ROOT / "bindings/python/src"))
import vrrig  # noqa: E402

PACKET_RATE, FRAME_RATE = 20, 60
LOSS, JITTER = 0.1, 0.05  # the jitter is in seconds, either way
POP = 0.05  # metres by which a joint's step changes more than the real one's does, as in the tracking figures
KNOWN_POPS = 3  # in cmu_05_20, whose own knee jumps 33 cm between two packets
FINGERS = ("Thumb", "Index", "Middle", "Ring", "Little", "Eye", "jaw")


def placed(skeleton: vrrig.Skeleton, pose: np.ndarray, root: np.ndarray) -> np.ndarray:
    return np.asarray(root["position"] + root["scale"] * skeleton.positions(pose))


def alone(skeleton: vrrig.Skeleton, truth: vrrig.Clip) -> np.ndarray:
    packer, poses = vrrig.Packer(skeleton), truth.poses[::6]
    return np.array([placed(skeleton, *packer.decode(packer.encode(p, 0))) - skeleton.positions(p) for p in poses])


def streamed(skeleton: vrrig.Skeleton, truth: vrrig.Clip, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The joints as they are shown in each frame, and as they were at the moment that is shown."""
    packer, remote = vrrig.Packer(skeleton), vrrig.Remote(skeleton)
    times = [time for time in np.arange(0, truth.duration, 1 / PACKET_RATE) if rng.random() >= LOSS]
    post = sorted((time + rng.uniform(0, 2 * JITTER), packer.encode(truth.sample(time), time)) for time in times)
    shown, real = [], []
    for now in np.arange(0, truth.duration, 1 / FRAME_RATE):
        while post and post[0][0] <= now:
            remote.receive(post.pop(0)[1], now)
        pose, status = remote.sample(now), remote.status
        if status.has_pose and status.time >= times[0]:
            shown.append(placed(skeleton, pose, status.root))
            real.append(skeleton.positions(truth.sample(status.time)))
    return np.array(shown), np.array(real)


def main() -> int:
    motions = sorted(Path(sys.argv[1] if sys.argv[1:] else DATA / "motion/test").rglob("*.bvh"))
    if not motions:
        print(f"skipped: the real data is not here ({DATA})")
        return 0
    skeleton, rng = vrrig.Mannequin(detail=0).skeleton, np.random.default_rng(1)
    body = [joint for bone, joint in skeleton.humanoid.items() if not any(word in bone for word in FINGERS)]
    single, stream, pops = [], [], 0
    for motion in motions:
        truth = vrrig.retarget(*vrrig.bvh.load(motion), skeleton)
        single.append(np.linalg.norm(alone(skeleton, truth)[:, body], axis=-1).mean())
        shown, real = (joints[:, body] for joints in streamed(skeleton, truth, rng))
        stream.append(np.linalg.norm(shown - real, axis=-1).mean())
        jolts = [np.linalg.norm(np.diff(joints, 2, axis=0), axis=-1) for joints in (shown, real)]
        pops += int((jolts[0] - jolts[1] > POP).any(1).sum())
    single_mm, stream_mm = 1000 * np.mean(single), 1000 * np.mean(stream)
    print(f"packets on {len(motions)} clips: {single_mm:.1f} mm alone, {stream_mm:.1f} mm streamed, {pops} pops")
    return 0 if single_mm <= 5 and stream_mm <= 20 and pops <= KNOWN_POPS else 1


if __name__ == "__main__":
    sys.exit(main())
