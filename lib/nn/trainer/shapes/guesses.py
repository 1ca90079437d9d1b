"""Which parts the vertices of a real character may be. Rules label them, and leave open what they cannot tell."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ..quaternion import Array
from .body import ANKLE, ENDS, HEAD, HIP, JOINT_COUNT, KNEE, NECK, PELVIS, RIGHT, WAIST, WRIST, Body, Part

ANYTHING = (1 << len(Part)) - 1 - (1 << Part.PEDESTAL)
ON_HEAD = sum(1 << part for part in (Part.BODY, Part.HAIR, Part.HEADGEAR, Part.EAR))
STANDS_CLEAR = 1.7  # radii from its bone
SKULL, FINGERS = 1.5, 3.5
BELOW_CROTCH = 0.33  # of the way from the hip to the knee
STOUT = 1 / 8  # the radius of a pelvis, over the size, that may hang below the crotch itself


def find_pieces(body: Body, triangles: Array) -> Array:
    _, welded = np.unique(body.mesh.vertices.round(5), axis=0, return_inverse=True)
    corners = welded.ravel()[triangles]
    links = coo_array((np.ones(corners.size), (corners.ravel(), corners[:, [1, 2, 0]].ravel())), (len(welded),) * 2)
    return np.asarray(connected_components(links, directed=False)[1][welded.ravel()])


def radii_away(body: Body, bones: Array) -> Array:
    starts, spans = body.joints[bones], body.joints[bones + 1] - body.joints[bones]
    offsets = body.mesh.vertices - starts
    along = ((offsets * spans).sum(1) / (spans * spans).sum(1)).clip(0, 1)
    return np.asarray(np.linalg.norm(offsets - along[:, None] * spans, axis=1) / body.radii[bones])


def guess_skirts(body: Body, bones: Array, guesses: Array) -> None:
    """Below the crotch, only cloth goes from one leg to the other."""
    x, height, _ = body.mesh.vertices.T
    hip, is_stout = body.joints[HIP], body.radii[PELVIS] > STOUT * body.size()
    low = (height < hip[1] + BELOW_CROTCH * (body.joints[KNEE, 1] - hip[1]))[body.mesh.triangles].all(1)
    hems, pieces = find_pieces(body, body.mesh.triangles[low]), find_pieces(body, body.mesh.triangles)
    for hem in np.intersect1d(hems[x > hip[0]], hems[x < -hip[0]]):
        own = hems == hem
        has_feet = np.isin(bones[own], (ANKLE, ANKLE + RIGHT)).any()
        on_legs = np.isin(bones[own], (HIP, KNEE, HIP + RIGHT, KNEE + RIGHT)).mean() > 0.3
        bottom = height[own & (np.abs(x) < hip[0] / 8)].min(initial=hip[1]) - 0.03
        if not (is_stout and has_feet):
            guesses[np.isin(pieces, pieces[own]) & (height < body.joints[WAIST, 1]) & (height > bottom)] = ANYTHING
        is_trousers = bottom > height[own].min() + 0.2 * np.ptp(height[own])
        if on_legs and not (has_feet or is_stout or is_trousers):
            guesses[own] = 1 << Part.SKIRT


def guess_parts(body: Body) -> Body:
    bones = (body.weights * [joint not in ENDS for joint in range(JOINT_COUNT)]).argmax(1)
    pieces, away = find_pieces(body, body.mesh.triangles), radii_away(body, bones)

    def with_any(*joints: int) -> Array:
        return np.isin(pieces, pieces[np.isin(bones, joints)])

    guesses = np.where(away > STANDS_CLEAR, ANYTHING, 1 << Part.BODY)
    guesses[(bones == HEAD) & ((away > SKULL) | ~with_any(NECK, WAIST))] = ON_HEAD
    on_hand = np.isin(bones, (WRIST, WRIST + RIGHT))
    guesses[on_hand] = 1 << Part.BODY | (away[on_hand] > FINGERS) << Part.PROP
    guess_skirts(body, bones, guesses)
    body.guesses = guesses
    return body
