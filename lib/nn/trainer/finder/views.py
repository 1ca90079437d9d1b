"""The pictures that the networks are shown of a shape, with the right answers."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .. import native
from ..quaternion import Array
from ..shapes.body import (
    ANKLE,
    ELBOW,
    HEAD,
    HIP,
    JOINT_COUNT,
    KNEE,
    NECK,
    PELVIS,
    RIGHT,
    SHOULDER,
    TWINS,
    WRIST,
    Body,
    Part,
)
from ..shapes.cast import Kind, Shape
from ..shapes.decoys import with_decoys
from ..shapes.mesh import MIRROR, Dice, Mesh, Y, Z, cross, turn
from .model import (
    GLANCE_SIDE,
    HAS_PEDESTAL,
    IS_HUMANOID,
    LACKS_LIMB,
    LOOK_SIDE,
    MAP_SIDE,
    MARKER_CHANNELS,
    TRAIT_COUNT,
    TURN_COUNT,
)

WHOLE_MARGIN, JOINTS_MARGIN = 1.08, 1.18  # spans over the box of the mesh, and over that of the joints
MARKER_WIDTH, MARKER_DEPTH_GAIN = 1.2, 4  # the first in pixels of the map
MARKED = (HEAD, PELVIS, SHOULDER, ELBOW, WRIST, HIP, KNEE, ANKLE)  # each shares two channels with its twin
USUAL_MARKERS = [HEAD, PELVIS, *(joint + side for joint in (ELBOW, WRIST, KNEE) for side in (0, RIGHT))]


def cube_turn(index: int) -> Array:
    """Its columns are where left, up and forward point."""
    axis = index // 8
    up, forward = np.eye(3)[[axis, (axis + 1 + index // 2 % 2) % 3]] * [[(-1) ** (index // 4)], [(-1) ** index]]
    return np.stack([cross(up, forward), up, forward], 1)


class Camera(NamedTuple):
    centre: Array
    axes: Array  # its rows
    span: float

    def see(self, points: Array) -> Array:
        return np.asarray((points - self.centre) @ self.axes.T / self.span)


def frame(points: Array, axes: Array, margin: float) -> Camera:
    along = axes @ points.T
    low, high = along.min(1), along.max(1)
    return Camera((low + high) / 2 @ axes, axes, float((high - low).max()) * margin)


class Glimpse(NamedTuple):
    image: Array
    turn: int  # or -1, where there is no right answer
    kind: int


def glimpse(shape: Shape, dice: Dice) -> Glimpse:
    index = dice.count(0, TURN_COUNT - 1)
    axes = cube_turn(index) @ turn(dice.normal(*dice.pick(((0, 0, 0), (0.12, 0.25, 0.12), (0.3, 0.3, 0.3)), (7, 2, 1))))
    camera = frame(shape.mesh.vertices, axes, WHOLE_MARGIN * dice(0.97, 1.05))
    image = native.relief(*shape.mesh, camera, GLANCE_SIDE)
    return Glimpse(image.astype(np.float16), index if shape.body else -1, shape.kind)


class View(NamedTuple):
    image: Array
    markers: Array
    joints: Array  # from the neck on, as the camera sees them
    known: Array
    traits: Array
    size: float  # of the mesh, in spans


def draw_markers(places: dict[int, Array]) -> Array:
    """A bump for each marker in its joint's first channel, and that times its depth in the second."""
    image = np.zeros((MAP_SIDE, MAP_SIDE, MARKER_CHANNELS), np.float32)
    for joint, place in places.items():
        x, y = np.exp(-(((np.arange(MAP_SIDE) + 0.5 - (place[:2, None] + 0.5) * MAP_SIDE) / MARKER_WIDTH) ** 2) / 2)
        first = 2 * MARKED.index(min(joint, TWINS[joint]))
        image[..., first : first + 2] += np.outer(y, x)[..., None] * [1, MARKER_DEPTH_GAIN * place[2]]
    return image


def click(joints: Array, known: Array, dice: Dice) -> dict[int, Array]:
    """Markers as a person places them: a little off, the head's perhaps on the chin, the hips' on the navel."""
    anywhere = [joint for joint in range(JOINT_COUNT) if min(joint, TWINS[joint]) in MARKED and dice.chance(0.3)]
    size, care = np.ptp(joints, axis=0).max(), dice(0.002, 0.009)
    places = joints + size * care * dice.rng.normal(size=joints.shape) * [1, 1, dice.pick((1, 2.5), (4, 1))]
    if dice.chance(0.3):
        places[HEAD] += size * (dice(0, 0.05) * Z + dice(-0.03, 0.04) * Y)
        places[PELVIS] += size * dice(-0.04, 0.05) * Y
    return {joint: places[joint] for joint in dice.pick((USUAL_MARKERS, anywhere), (2, 1)) if known[joint]}


def photograph(shape: Shape, camera: Camera, markers: dict[int, Array]) -> View:
    """A camera whose axes are left-handed sees the mirror image, in which twins change places."""
    mirrors = np.linalg.det(camera.axes) < 0
    order = TWINS if mirrors else list(range(JOINT_COUNT))
    joints, known, traits = np.zeros((JOINT_COUNT, 3)), np.zeros(JOINT_COUNT), np.zeros(TRAIT_COUNT)
    if shape.body:
        joints, known = camera.see(shape.body.joints[order]), shape.body.known[order]
        traits[[IS_HUMANOID, HAS_PEDESTAL]] = 1, shape.has(Part.PEDESTAL)
    if shape.missing is not None:
        traits[LACKS_LIMB + (shape.missing ^ int(mirrors))] = 1
    image = native.relief(*shape.mesh, camera, LOOK_SIDE).astype(np.float16)
    bumps = draw_markers({joint: camera.see(place) for joint, place in markers.items()})
    return View(
        image, bumps, joints[NECK:], known[NECK:], traits, np.ptp(shape.mesh.vertices, axis=0).max() / camera.span
    )


def portrait(mesh: Mesh, body: Body) -> View:
    return photograph(Shape(Kind.HUMANOID, mesh, body), frame(body.joints, np.eye(3), JOINTS_MARGIN), {})


def view(shape: Shape, dice: Dice) -> View:
    """The library looks first at the whole mesh, and then at the box of the joints that it found there."""
    askew = dice.pick(((0, 0, 0), (0.025, 0.075, 0.02), (0.1, 0.3, 0.08), (0.4, 0.4, 0.3)), (5.5, 2.8, 1.4, 0.3))
    axes = turn(dice.normal(*askew)) * (MIRROR[:, None] if dice.chance(0.5) else 1)
    body = shape.body
    if not body:
        axes = axes @ cube_turn(dice.count(0, TURN_COUNT - 1)) if dice.chance(0.5) else axes
        return photograph(shape, frame(shape.mesh.vertices, axes, WHOLE_MARGIN * dice(0.7, 1.05)), {})
    markers = click(body.joints, body.known, dice) if dice.chance(0.15) else {}
    if set(USUAL_MARKERS) <= set(markers) and dice.chance(0.6):
        shape = replace(shape, mesh=with_decoys(shape.mesh, body, dice))
    if dice.chance(0.3):
        return photograph(shape, frame(shape.mesh.vertices, axes, WHOLE_MARGIN * dice(0.97, 1.05)), markers)
    camera = frame(body.joints, axes, JOINTS_MARGIN * dice.ratio(0.9, 1.15))
    return photograph(
        shape, camera._replace(centre=camera.centre + camera.span * dice.normal(0.01, 0.02, 0.02)), markers
    )
