"""Fits the confidence to how often the whole finder, as the library runs it, is right on bodies that it never saw."""

import numpy as np
from scipy.optimize import minimize

from .. import native
from ..quaternion import Array
from ..shapes.body import BONES, CROWN, Body
from ..shapes.cast import Cast
from ..shapes.mesh import Mesh

MEAN_LIMIT, WORST_LIMIT = 3, 7  # of a good rig's limb joints, in percent of the size
LIMB_BONES = {name: joint for name, joint in BONES.items() if joint > CROWN}


def examine(mesh: Mesh, body: Body, network: bytes, hints: dict[str, Array]) -> tuple[Array, Array]:
    """The evidence, and the errors of the limb joints that the body's own rig has."""
    evidence, found = native.find(*mesh, network, hints)
    misses = [found[name] - body.joints[joint] for name, joint in LIMB_BONES.items() if body.known[joint]]
    return evidence, 100 * np.linalg.norm(misses, axis=1) / np.ptp(mesh.vertices, axis=0).max()


def is_good(errors: Array) -> bool:
    return bool(errors.mean() <= MEAN_LIMIT and errors.max() <= WORST_LIMIT)


def fit(network: bytes, held: Cast, count: int) -> Array:
    """Logistic regression. More error never raises the confidence, whatever a small sample suggests."""
    bare = [(body.mesh, body) for body in held.bodies]
    trials = [examine(mesh, body, network, {}) for mesh, body in bare + held.sample(count)]
    evidence, good = np.array([seen for seen, _ in trials]), np.array([is_good(errors) for _, errors in trials])
    print(f"held out: {good[: len(bare)].sum()} of {len(bare)} bare rigs are good, and {good.mean():.0%} of all")

    def cost(weights: Array) -> float:
        return float(np.logaddexp(0, np.where(good, -1, 1) * (evidence @ weights)).sum() + 0.01 * weights @ weights)

    bounds = [(-np.inf, np.inf)] + [(-np.inf, 0.0)] * (native.FINDER_EVIDENCE - 1)
    return np.asarray(minimize(cost, np.zeros(len(bounds)), bounds=bounds).x)
