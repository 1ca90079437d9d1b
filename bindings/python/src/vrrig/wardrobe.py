"""What hangs from a humanoid: telling it from the body, and giving it joints that swing."""

from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _raw as raw
from ._arrays import Records, fetch, optional
from ._calls import call
from .context import current_context
from .mesh import Mesh
from .network import Network
from .skeleton import Skeleton
from .springs import CAPSULE, Springs
from .weights import Weights


class Garb(IntEnum):
    """What a vertex is part of."""

    BODY = raw.GARB_BODY
    HAIR = raw.GARB_HAIR
    HEADGEAR = raw.GARB_HEADGEAR
    SKIRT = raw.GARB_SKIRT
    CAPE = raw.GARB_CAPE
    TAIL = raw.GARB_TAIL
    WING = raw.GARB_WING
    PROP = raw.GARB_PROP
    PEDESTAL = raw.GARB_PEDESTAL
    EAR = raw.GARB_EAR


def find_garbs(mesh: Mesh, skeleton: Skeleton, *, network: Network | None = None) -> NDArray[np.uint8]:
    """A Garb for each vertex."""
    shape = (mesh.vertex_count,)
    return fetch(raw.mesh_find_garbs, current_context(), mesh, skeleton, network, dtype=np.uint8, shape=shape)


def fit_capsules(mesh: Mesh, skeleton: Skeleton, weights: Weights, garbs: ArrayLike | None = None) -> Records:
    """Twelve of CAPSULE: head, chest, belly and hips, and then upper arms, forearms, thighs and shins, left first."""
    given, shape = optional("garbs", garbs, np.uint8, (mesh.vertex_count,)), (raw.BODY_CAPSULE_COUNT,)
    return fetch(raw.capsules_fit, current_context(), mesh, skeleton, weights, given, dtype=CAPSULE, shape=shape)


def add_secondary_joints(
    mesh: Mesh, skeleton: Skeleton, weights: Weights, garbs: ArrayLike | None = None
) -> tuple[Skeleton, Weights, Springs]:
    """Makes a copy of a rig with chains through long hair and ears, skirts, capes and tails.

    Old joints keep their indices. Give `garbs` to correct those of `find_garbs`.
    """
    given = optional("garbs", garbs, np.uint8, (mesh.vertex_count,))
    results = Skeleton._empty(), Weights._empty(), Springs._empty()
    call(raw.secondary_add, current_context(), mesh, skeleton, weights, given, *results)
    return results
