"""Draws shapes at random, from the characters and the poses that are given."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from ..quaternion import Array
from . import build, clothes, extras, headwear, others
from .body import ELBOW, HIP, KNEE, RIGHT, SHOULDER, Body, Part, Source, read_body, read_model
from .fuse import fuse
from .guesses import guess_parts
from .mesh import Dice, Mesh
from .poses import pose

# How often a dressed character has each thing.
WARDROBE = (
    (clothes.pads, 0.35),
    (clothes.pads, 0.15),
    (clothes.cuffs, 0.3),
    (clothes.sleeves, 0.17),
    (clothes.cords, 0.1),
    (clothes.collar, 0.12),
    (clothes.gear, 0.3),
    (clothes.smock, 0.12),
    (clothes.skirt, 0.33),
    (clothes.cape, 0.13),
    (headwear.twin_tails, 0.2),
    (headwear.ponytail, 0.08),
    (headwear.loose_hair, 0.25),
    (headwear.spikes, 0.1),
    (headwear.ears, 0.22),
    (headwear.hat, 0.2),
    (extras.wings, 0.15),
    (extras.tail, 0.18),
    (extras.pack, 0.12),
    (extras.floater, 0.07),
)
LIMB_ROOTS = (SHOULDER, SHOULDER + RIGHT, HIP, HIP + RIGHT)


class Kind(IntEnum):
    HUMANOID = 0
    QUADRUPED = 1
    CREATURE = 2  # of any other sort
    THING = 3


@dataclass
class Shape:
    kind: Kind
    mesh: Mesh  # as the network is to see it
    body: Body | None = None  # of a humanoid, before it was fused
    missing: int | None = None  # the place in LIMB_ROOTS of a limb that it lacks

    def has(self, part: Part) -> bool:
        return self.body is not None and part in self.body.parts


class Cast:
    def __init__(self, sources: list[Source], poses: Array) -> None:
        people = [(source, read_body(source)) for source in sources if source.kind in ("biped", "stylised")]
        self.bodies = [guess_parts(body) for _, body in people if body]
        if not self.bodies:
            raise ValueError("no character is a rigged humanoid")
        families = Counter(source.family for source, body in people if body)
        # The members of a family are much alike, so a large family counts for little more than a small one.
        self.odds = [families[source.family] ** -0.55 for source, body in people if body]
        self.poses = poses
        animals = [(source.kind, read_model(source)[0]) for source in sources if source.kind in ("quadruped", "other")]
        self.quadrupeds = [mesh for kind, mesh in animals if kind == "quadruped"]
        # An upright creature with arms and no legs is too near to a humanoid to be taught as none.
        self.creatures = [mesh for kind, mesh in animals if kind == "other" and np.ptp(mesh.vertices[:, 2]) > 0.85]

    def build(self, dice: Dice) -> Body:
        body = dice.pick(self.bodies, self.odds)
        if dice.chance(0.15):
            body = build.swap_head(body, dice.pick(self.bodies, self.odds), dice)
        body = build.reproportion(body, dice)
        if dice.chance(0.25) and body.known.all():
            body = build.rebuild(body, dice, keeps_trunk=dice.chance(0.3))
        return build.make_mascot(body, dice) if dice.chance(0.09) else body

    def humanoid(self, dice: Dice) -> Shape:
        body, lavishness = self.build(dice), dice.pick((0, 0.4, 1, 1.5), (1.5, 3, 4, 1))
        for put_on, odds in WARDROBE:
            if dice.chance(odds * lavishness):
                put_on(body, dice)
        body = pose(body, dice, self.poses)
        for put_on, odds in ((extras.prop, 0.15), (extras.prop, 0.04), (extras.pedestal, 0.1)):
            if dice.chance(odds * lavishness):
                put_on(body, dice)
        missing = dice.pick(range(4), (2, 2, 1, 1)) if dice.chance(0.06) else None
        if missing is not None:
            first = LIMB_ROOTS[missing] + dice.chance(0.4) * (ELBOW - SHOULDER if missing < 2 else KNEE - HIP)
            body = body.without(*range(first, LIMB_ROOTS[missing] + 3))
        elif dice.chance(0.015):  # its hands or its feet float
            bones = dice.pick(((SHOULDER, ELBOW), (SHOULDER, ELBOW, HIP, KNEE)))
            body = body.without(*(bone + side for bone in bones for side in (0, RIGHT)))
        return Shape(Kind.HUMANOID, body.mesh, body, missing)

    def other(self, dice: Dice) -> Shape:
        kind, meshes = dice.pick(
            ((Kind.QUADRUPED, self.quadrupeds), (Kind.CREATURE, self.creatures), (Kind.THING, [])), (3.5, 2.5, 3.5)
        )
        if meshes and (kind == Kind.CREATURE or dice.chance(0.65)):
            return Shape(kind, dice.pick(meshes).moved(np.diag(np.exp(dice.normal(0.2, 0.2, 0.15))), 0))
        if kind == Kind.QUADRUPED:
            return Shape(kind, others.beast(dice))
        return Shape(Kind.THING, dice.pick((others.furniture, others.lump))(dice))

    def sample(self, count: int) -> list[tuple[Mesh, Body]]:
        """The same whole humanoids each time, to test on."""
        shapes = (self.draw(Dice(0, index)) for index in range(count))
        return [(shape.mesh, shape.body) for shape in shapes if shape.body and shape.missing is None]

    def draw(self, dice: Dice, humanoid_share: float = 1) -> Shape:
        shape = self.humanoid(dice) if dice.chance(humanoid_share) else self.other(dice)
        if dice.chance(0.1):
            return replace(shape, mesh=fuse(shape.mesh, dice))
        return replace(shape, mesh=build.roughen(shape.mesh, dice)) if dice.chance(0.2) else shape
