"""Automatic rigging: a skeleton and weights for a bare mesh."""

import ctypes
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count, takewhile
from typing import Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from . import _raw as raw
from ._arrays import Floats, array, frozen
from ._calls import Choices, call, describe, fill, flags, query, text
from ._handle import Shared
from .binding import METHODS, BindMethod
from .context import current_context
from .mesh import Mesh
from .network import Network
from .progress import Progress, watch
from .skeleton import Skeleton
from .weights import Weights

Template: TypeAlias = Literal["humanoid", "quadruped", "none"]
Finder: TypeAlias = Literal["auto", "learned", "embedding"]
TEMPLATES = Choices(Template, "TEMPLATE_{}")
FINDERS = Choices(Finder, "FINDER_{}")


@dataclass(frozen=True)
class RigErrors:
    """How far a rig that was found is from a character's own, in parts of the mesh's longest side."""

    limbs: float  # the mean over shoulders, elbows, wrists, hips, knees and ankles
    worst: float
    good: bool  # `limbs` is at most 0.03, and `worst` at most 0.07
    fingers: float
    posed: float  # of the skin, in eight poses


class FitOptions(TypedDict, total=False):
    """Those of `Rig`'s options that rigging from examples takes."""

    weights: bool
    max_influences: int
    hints: Mapping[str, ArrayLike]
    up: ArrayLike
    forward: ArrayLike
    fingers: bool | int
    eyes: bool
    twist_joints: int
    force: bool
    finder: Finder | Network
    mirror_hints: bool


def describe_fit(options: FitOptions) -> raw.RigDesc:
    if unknown := set(options) - set(FitOptions.__annotations__):
        raise TypeError(f"there is no option {min(unknown)!r}")
    pins = [fill(raw.Hint(), joint=joint, position=point) for joint, point in options.get("hints", {}).items()]
    fingers, finder = options.get("fingers", True), options.get("finder", "auto")
    return describe(
        raw.RigDesc,
        raw.rig_desc_init,
        hints=(raw.Hint * len(pins))(*pins),
        hint_count=len(pins),
        flags=flags(
            (raw.RIG_NO_WEIGHTS, not options.get("weights", True)),
            (raw.RIG_NO_FINGERS, not fingers),
            (raw.RIG_MIRROR_HINTS, options.get("mirror_hints", False)),
            (raw.RIG_NO_EYES, not options.get("eyes", True)),
            (raw.RIG_FORCE, options.get("force", False)),
        ),
        finger_count=0 if isinstance(fingers, bool | np.bool_) else fingers,
        finder=FINDERS["learned" if isinstance(finder, Network) else finder],
        network=finder if isinstance(finder, Network) else None,
        up=options.get("up"),
        forward=options.get("forward"),
        twist_joints=options.get("twist_joints"),
        bind=describe(raw.BindDesc, raw.bind_desc_init, max_influences=options.get("max_influences")),
    )


def describe_rig(
    template: Template | Skeleton,
    *,
    weights: BindMethod | None,
    max_influences: int | None,
    stiffness: float | None,
    resolution: int | None,
    alpha: float | None,
    hints: Mapping[str, ArrayLike] | None,
    up: ArrayLike | None,
    forward: ArrayLike | None,
    fingers: bool | int,
    eyes: bool,
    twist_joints: int | None,
    along_limbs: bool,
    force: bool,
    penalty_weights: ArrayLike | None,
    network: Network | None,
    finder: Finder | Network,
    mirror_hints: bool,
) -> raw.RigDesc:
    if isinstance(template, Skeleton):
        kind, custom = raw.TEMPLATE_NONE if along_limbs else raw.TEMPLATE_CUSTOM, template
    else:
        kind, custom = TEMPLATES[template], None
    switches: FitOptions = {"weights": weights is not None, "fingers": fingers, "eyes": eyes, "force": force}
    return fill(
        describe_fit({**switches, "hints": hints or {}, "mirror_hints": mirror_hints, "finder": finder}),
        template_kind=kind,
        custom=custom,
        up=up,
        forward=forward,
        twist_joints=twist_joints,
        penalty_weights=penalty_weights,
        bind=describe(
            raw.BindDesc,
            raw.bind_desc_init,
            method=None if weights is None else METHODS[weights],
            max_influences=max_influences,
            stiffness=stiffness,
            resolution=resolution,
            alpha=alpha,
            network=network,
        ),
    )


class Rig(Shared):
    """What was found in a mesh: its skeleton, its weights, and how far to trust them. All is in the mesh's space."""

    _kind, _destroy, _retain = raw.Rig, raw.rig_destroy, raw.rig_retain

    def __init__(
        self,
        mesh: Mesh,
        template: Template | Skeleton = "humanoid",
        *,
        weights: BindMethod | None = "auto",
        max_influences: int | None = None,
        stiffness: float | None = None,
        resolution: int | None = None,
        alpha: float | None = None,
        hints: Mapping[str, ArrayLike] | None = None,
        up: ArrayLike | None = None,
        forward: ArrayLike | None = None,
        fingers: bool | int = True,
        eyes: bool = True,
        twist_joints: int | None = None,
        along_limbs: bool = False,
        force: bool = False,
        penalty_weights: ArrayLike | None = None,
        network: Network | None = None,
        finder: Finder | Network = "auto",
        mirror_hints: bool = False,
        progress: Progress | None = None,
    ) -> None:
        """Rigs a mesh of any size and place. Raises UnsuitableError if it is unlike the template, unless forced.

        The template "none" takes whatever limbs the shape has. A Skeleton keeps its joints, and is embedded or, with
        `along_limbs`, laid along those limbs. `weights=None` finds the skeleton alone; the four options after it and
        `network` are `bind`'s. `hints` pins joints, by name, to points, and `mirror_hints` their twins too. `up` and
        `forward` are detected unless given. `fingers` may be their number on each hand, and `finder` your own network.
        """
        desc = describe_rig(
            template,
            weights=weights,
            max_influences=max_influences,
            stiffness=stiffness,
            resolution=resolution,
            alpha=alpha,
            hints=hints,
            up=up,
            forward=forward,
            fingers=fingers,
            eyes=eyes,
            twist_joints=twist_joints,
            along_limbs=along_limbs,
            force=force,
            penalty_weights=penalty_weights,
            network=network,
            finder=finder,
            mirror_hints=mirror_hints,
        )
        with watch(progress) as callback:
            call(raw.rig_create, current_context(), mesh, fill(desc, progress=callback), self)

    def __repr__(self) -> str:
        return f"<vrrig.Rig: {len(self.skeleton)} joints, confidence {self.confidence:.2f}>"

    @cached_property
    def skeleton(self) -> Skeleton:
        return Skeleton._share(raw.rig_skeleton(self._pointer))

    @cached_property
    def weights(self) -> Weights:
        """UnsuitableError after `weights=None`."""
        return Weights._share(raw.rig_weights(self._pointer), "the rig was made without weights")

    @property
    def confidence(self) -> float:
        """From 0, a guess, to 1. From the learned finder, it is the chance that the rig is good."""
        return float(raw.rig_confidence(self._pointer))

    @cached_property
    def joint_confidence(self) -> Floats:
        values = [raw.rig_joint_confidence(self._pointer, joint) for joint in range(len(self.skeleton))]
        return frozen(np.array(values, np.float32))

    @property
    def doubtful(self) -> list[str]:
        """The joints that deserve a look, and perhaps a hint."""
        return [self.skeleton.names[joint] for joint in np.flatnonzero(self.joint_confidence < raw.DOUBTFUL)]

    @property
    def doubt(self) -> str | None:
        """What cost the most confidence, such as "it has no neck"."""
        clause = raw.rig_doubt(self._pointer)
        return text(clause) if clause else None

    @property
    def remarks(self) -> list[str]:
        """The doubt, and then the likes of "it stands on a pedestal"."""
        return [text(clause) for clause in takewhile(bool, (raw.rig_remark(self._pointer, index) for index in count()))]

    def _axes(self) -> tuple[Floats, Floats]:
        up, forward = np.empty((2, 3), np.float32)
        query(raw.rig_get_axes, self, up, forward)
        return up, forward

    @property
    def up(self) -> Floats:
        return self._axes()[0]

    @property
    def forward(self) -> Floats:
        return self._axes()[1]

    @property
    def penalties(self) -> Floats:
        """Of the embedding that was chosen, before weighting, in the order of VRRIG_PENALTY_*."""
        return np.array([raw.rig_penalty(self._pointer, index) for index in range(raw.PENALTY_COUNT)], np.float32)


def suggest_template(mesh: Mesh, *, network: Network | None = None) -> Template:
    """The built-in template that suits a mesh best."""
    suited = ctypes.c_uint32()
    call(raw.template_suggest, current_context(), mesh, network, suited)
    name: Template = TEMPLATES.name(suited.value)
    return name


def fit_penalty_weights(penalties: ArrayLike, characters: ArrayLike, good: ArrayLike) -> tuple[Floats, float]:
    """Finds the `penalty_weights` under which good embeddings beat bad ones by the widest margin, and that margin.

    Each example is a row of `Rig.penalties`, a number that examples from one mesh share, and whether it was right.
    """
    rows = array("penalties", penalties, np.float32, (None, raw.PENALTY_COUNT))
    examples = np.zeros(len(rows), np.dtype(raw.PenaltyExample))
    examples["penalties"] = rows
    examples["character"] = array("characters", characters, np.uint32, (len(rows),))
    examples["good"] = array("good", good, np.bool_, (len(rows),))
    weights, margin = np.empty(raw.PENALTY_COUNT, np.float32), ctypes.c_float()
    call(raw.penalty_fit, current_context(), examples, len(examples), weights, margin)
    return weights, margin.value
