"""Scores the command on real characters and motion, and fails if a figure is past its bound."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
SCORE = Path(os.environ.get("VRRIG_DATA_DIR", ROOT.parent / "shared")) / "score/score"

CHECK = SCORE.parents[1] / "avatars/check"


class Run(NamedTuple):
    words: str
    cases: int
    bounds: str  # Each is "GROUP FIGURE <= VALUE" or the same with ">=".


RUNS = (
    Run(
        "rig",
        39,
        "all torn <= 0, all stretch <= 1.2, biped good >= 1, biped limbs <= 1.3, biped posed <= 0.8, "
        "stylised good >= 0.75, quadruped bones <= 2, other bones <= 2, hand bones <= 2",
    ),
    Run(f"rig --set {CHECK}", 29, "all good >= 0.89, all limbs <= 1.9, all misjudged <= 0.1, all fingers >= 0.9"),
    Run(f"rig --set {CHECK} --markers", 29, "all good >= 1"),
    *(
        Run(f"rig --only biped --damage {damage}", 22, "all good >= 0.95, all limbs <= 1.6, all astray <= 2")
        for damage in ("pigtails", "wings", "pedestal")
    ),
    Run("bind", 39, "all torn <= 0, all posed <= 0.42, all l1 <= 0.31, all stretch <= 1.1, biped posed <= 0.32"),
    Run(f"bind --set {CHECK}", 29, "all torn <= 0, all posed <= 0.62, all l1 <= 0.39"),
    Run(
        "track",
        47,
        "all joints <= 7.3, all degrees <= 17, all elbows <= 5, all hands <= 0.2, all aim <= 0.5, all twist <= 0.5, "
        "all slide <= 14, all jitter <= 1.4, all pops <= 1, other-bodies joints <= 5.5",
    ),
    Run("track --grip touch", 47, "all joints <= 6.8, all hands <= 0.5, all aim <= 2, all pops <= 1"),
    Run("track --grip any", 47, "all hands <= 2, all aim <= 6"),
    Run("track --grip any --trouble uncalibrated", 47, "all aim <= 10"),
    Run("track --trackers 6", 47, "all joints <= 1.9, all degrees <= 10"),
    Run("track --trackers 6 -- --ik fabrik", 47, "all joints <= 1.5, all hands <= 0.5, all pops <= 2"),
    Run("play", 6, "all wrist <= 30, all airborne <= 2, all ahead >= 0, all ahead <= 5"),
    Run("twist", 22, "all twist90 >= 0.90, all twist170 >= 0.70"),
)


def check(run: Run) -> list[tuple[bool, str]]:
    job, *words = run.words.split()
    done = subprocess.run([SCORE, job, "--json", *words], cwd=ROOT, stdout=subprocess.PIPE, check=False)
    result = json.loads(done.stdout)
    scored, failed = len(result["scores"]), result["failed"]
    checks = [(scored == run.cases and not failed, f"{scored} of {run.cases} scored; failed: {failed or 'none'}")]
    for bound in run.bounds.split(", "):
        group, figure, relation, limit = bound.split()
        value = result["means"].get(group, {}).get(figure, float("nan"))
        checks.append((value <= float(limit) if relation == "<=" else value >= float(limit), f"{bound}: {value:.3f}"))
    return checks


def main() -> int:
    if not SCORE.exists():
        print(f"skipped: the real data is not here ({SCORE})")
        return 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(check, RUNS))
    for run, checks in zip(RUNS, results, strict=True):
        for holds, text in checks:
            print(f"{'ok  ' if holds else 'FAIL'} score {run.words}: {text}")
    return 0 if all(holds for checks in results for holds, _ in checks) else 1


if __name__ == "__main__":
    sys.exit(main())
