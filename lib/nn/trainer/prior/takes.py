"""Draws stretches of motion from clips.

A draw is an array of lanes by time. Each lane is a run of takes, and a take is a stretch of one clip
with its own speed, mirroring, body, habits and trackers. Takes start on multiples of CHUNK.
"""

import numpy as np

from ..quaternion import Array
from . import bvh

TICK = 0.05  # seconds between the network's steps
CHUNK = 40  # steps that a gradient flows through
CHUNKS = 4  # in a lane
STEPS = CHUNK * CHUNKS
FASTEST = 1.25
BACKWARDS = 0.06  # the share of takes that play in reverse; the data has little walking backwards


class Dice:
    """Random numbers that hold for a take, or that wander through it."""

    def __init__(self, rng: np.random.Generator, takes: Array) -> None:
        self.rng, self.takes, self.count = rng, takes, int(takes.max()) + 1

    def uniform(self, low: float, high: float) -> Array:
        return np.asarray(self.rng.uniform(low, high, self.count).astype(np.float32)[self.takes])

    def chance(self, probability: float) -> Array:
        return self.uniform(0, 1) < probability

    def normal(self, *spread: float) -> Array:
        values = self.rng.normal(size=(len(spread), self.count)) * np.array(spread)[:, None]
        return np.asarray(values.astype(np.float32)[:, self.takes])

    def shake(self, *spread: float) -> Array:
        values = self.rng.standard_normal((len(spread), *self.takes.shape), np.float32)
        return values * np.array(spread, np.float32)[:, None, None]

    def wander(self, hertz: float, *spread: float) -> Array:
        at = np.arange(STEPS) * TICK * hertz + self.rng.uniform(1, 2)
        knots = self.rng.standard_normal((int(at[-1]) + 3, len(spread), self.takes.shape[1]), np.float32)
        return np.moveaxis(interpolate(knots * np.array(spread, np.float32)[:, None], at), 0, 1)


def interpolate(rows: Array, at: Array) -> Array:
    """Catmull-Rom through rows, at fractional indices."""
    index = at.astype(int)
    t = (at - index).astype(np.float32).reshape(at.shape + (1,) * (rows.ndim - 1))
    weights = (t * (t * (2 - t) - 1), t * t * (3 * t - 5) + 2, t * (t * (4 - 3 * t) + 1), t * t * (t - 1))
    return np.asarray(sum(rows[index + k - 1] * (weight / 2) for k, weight in enumerate(weights)))


class Library:
    """All clips' frames in one array."""

    def __init__(self, clips: list[bvh.Clip], weights: list[float]) -> None:
        rows = [np.vstack([c.pelvis, c.rotations.reshape(-1, c.pelvis.shape[1])]).T for c in clips]
        self.rows = np.ascontiguousarray(np.concatenate(rows))
        self.frames = np.array([len(row) for row in rows])
        self.starts = np.cumsum(self.frames) - self.frames
        self.rates = np.array([clip.rate for clip in clips])
        self.leans = np.array([clip.lean for clip in clips], np.float32)
        self.offsets = np.stack([clip.offsets for clip in clips], -1)
        self.chunks = ((self.frames - 4) / self.rates / (CHUNK * TICK * FASTEST)).astype(int)
        if not (self.chunks > 0).any():
            raise ValueError(f"no clip lasts {CHUNK * TICK * FASTEST} seconds")
        share = np.array(weights) * self.frames / self.rates / self.chunks.clip(1, CHUNKS)
        self.odds = np.cumsum(share * (self.chunks > 0))

    def schedule(self, rng: np.random.Generator, lanes: int) -> tuple[Array, Array, Array]:
        """The take, the clip and the fractional row of each step in each lane."""
        takes, clips = np.zeros((2, STEPS, lanes), int)
        rows, take = np.zeros((STEPS, lanes)), 0
        for lane in range(lanes):
            step = 0
            while step < STEPS:
                clip = int(np.searchsorted(self.odds, rng.uniform(0, self.odds[-1]), "right"))
                count = min(self.chunks[clip] * CHUNK, STEPS - step)
                stride = self.rates[clip] * TICK * FASTEST ** rng.uniform(-1, 1)
                first = self.starts[clip] + 1 + rng.uniform(0, self.frames[clip] - 4 - stride * (count - 1))
                span = slice(step, step + count), lane
                order = np.arange(count)[:: -1 if rng.random() < BACKWARDS else 1]
                takes[span], clips[span], rows[span] = take, clip, first + stride * order
                step, take = step + count, take + 1
        return takes, clips, rows
