"""Morphable bodies: a model of how people vary, fitted to a scan in order to rig it, measure it and reshape it."""

import contextlib
import ctypes
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, Self, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _raw as raw
from ._arrays import optional
from ._calls import Bytes, Choices, Path, call, describe, encode, fill, flags, make, path_bytes, span, text
from ._handle import Data
from .context import current_context
from .mesh import Mesh
from .progress import Progress, watch
from .rigging import FitOptions, Rig, describe_fit
from .skeleton import Skeleton
from .weights import Weights

if TYPE_CHECKING:
    from .model import Model

Measure: TypeAlias = Literal[
    "height", "weight", "chest", "waist", "hips", "thigh", "upper_arm", "arm_length", "leg_length", "shoulders"
]
MEASURES = Choices(Measure, "MEASURE_{}")


def _measure_name(measure: int) -> str:
    return text(raw.measure_name(measure)).replace("-", "_")


def measure_values(measures: Mapping[str, float]) -> "ctypes.Array[ctypes.c_float]":
    values = (ctypes.c_float * raw.MEASURE_COUNT)()
    for name, value in measures.items():
        values[MEASURES[name]] = value
    return values


def named_measures(values: Iterable[float]) -> dict[str, float]:
    return {_measure_name(measure): value for measure, value in enumerate(values)}


class Body(Data):
    """A rigged mean shape, its principal components, and how they go with the measures."""

    _kind, _destroy = raw.Body, raw.body_destroy

    def __init__(
        self,
        mesh: Mesh | None = None,
        positions: ArrayLike | None = None,
        *,
        skeleton: Skeleton | None = None,
        weights: Weights | None = None,
        joints: ArrayLike | None = None,
        max_components: int | None = None,
        keep_names: bool = False,
        progress: Progress | None = None,
    ) -> None:
        """Builds a model from a first example and the `positions` of the others, or from generated mannequins.

        Every scan gets the first example's rig, which is found unless it is given. `joints` has the places of that
        skeleton's joints in each other example; without it they follow the skin.
        """
        others = optional("positions", positions, np.float32, (None, mesh.vertex_count if mesh else None, 3))
        count = 0 if others is None else len(others)
        with watch(progress) as callback:
            desc = describe(
                raw.BodyDesc,
                raw.body_desc_init,
                example_count=count,
                mesh=mesh,
                skeleton=skeleton,
                weights=weights,
                positions=others,
                joints=optional("joints", joints, np.float32, (count, len(skeleton) if skeleton else None, 3)),
                max_components=max_components,
                flags=flags((raw.BODY_KEEP_NAMES, keep_names)),
                progress=callback,
            )
            call(raw.body_create, current_context(), desc, self)

    def __repr__(self) -> str:
        return f"<vrrig.Body: {self.component_count} components>"

    @classmethod
    def from_models(
        cls, models: Sequence["Model"], *, max_components: int | None = None, keep_names: bool = False
    ) -> Self:
        """Builds one from files of one mesh in one pose, however each numbers its vertices. The first gives the rig."""
        bits = flags((raw.BODY_KEEP_NAMES, keep_names))
        desc = describe(raw.BodyDesc, raw.body_desc_init, max_components=max_components, flags=bits)
        pointers = (raw.Model * len(models))(*(model._pointer.value for model in models))
        with contextlib.ExitStack() as locks:
            for model in sorted(models, key=id):
                locks.enter_context(model._lock)
            return make(cls, raw.body_create_from_models, current_context(), pointers, len(models), desc)

    @classmethod
    def load(cls, path: Path) -> Self:
        return make(cls, raw.body_load, current_context(), path_bytes(path))

    @classmethod
    def from_bytes(cls, data: Bytes) -> Self:
        return make(cls, raw.body_decode, current_context(), *span(data))

    def save(self, path: Path) -> None:
        call(raw.body_save, self, path_bytes(path))

    def to_bytes(self) -> bytes:
        return encode(raw.body_encode, self)

    @property
    def component_count(self) -> int:
        return int(raw.body_component_count(self._pointer))

    def fit(self, scan: Mesh, *, progress: Progress | None = None, **options: Unpack[FitOptions]) -> "BodyFit":
        """Fits shape and pose to a scan, and rigs it. A poor fit raises UnsuitableError."""
        with watch(progress) as callback:
            desc = describe_fit(options)
            return make(BodyFit, raw.body_fit_create, current_context(), self, scan, fill(desc, progress=callback))


class BodyFit(Data):
    """A model laid over one scan, as `Body.fit` gives it."""

    _kind, _destroy = raw.BodyFit, raw.body_fit_destroy

    def __repr__(self) -> str:
        return f"<vrrig.BodyFit: error {self.error:.2g}>"

    @cached_property
    def rig(self) -> Rig:
        """The scan's rig, whose confidence and doubt are the fit's."""
        return Rig._share(raw.body_fit_rig(self._pointer))

    @cached_property
    def mesh(self) -> Mesh:
        """The model in the shape and pose that were found."""
        return Mesh._share(raw.body_fit_mesh(self._pointer))

    @property
    def error(self) -> float:
        """The mean distance between that mesh and the scan."""
        return float(raw.body_fit_error(self._pointer))

    @property
    def measures(self) -> dict[str, float]:
        """Of the scan, in metres and kilograms."""
        return {_measure_name(m): float(raw.body_fit_measure(self._pointer, m)) for m in range(raw.MEASURE_COUNT)}


class Reshaped(NamedTuple):
    mesh: Mesh
    skeleton: Skeleton
    measures: dict[str, float]


class Reshaper(Data):
    """A fitted scan, made ready to take other measures."""

    _kind, _destroy = raw.Reshaper, raw.reshaper_destroy

    def __init__(self, fit: BodyFit, skeleton: Skeleton | None = None, *, progress: Progress | None = None) -> None:
        """`skeleton` has the joints to move, such as the scan's own; by default the fit's."""
        with watch(progress) as callback:
            desc = describe(raw.ReshaperDesc, raw.reshaper_desc_init, skeleton=skeleton, progress=callback)
            call(raw.reshaper_create, current_context(), fit, desc, self)

    def apply(self, **measures: float) -> Reshaped:
        """Takes any of `BodyFit.measures`. The others follow, but the height stays. The scan's weights still serve."""
        values = measure_values(measures)
        mesh, skeleton = Mesh._empty(), Skeleton._empty()
        call(raw.reshaper_apply, self, values, len(values), mesh, skeleton, values)
        return Reshaped(mesh, skeleton, named_measures(values))
