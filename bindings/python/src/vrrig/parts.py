"""Rigging from examples: a biped takes its torso, arms and legs from whichever rigs in a database fit it best."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, Protocol, Self, TypeAlias, Unpack

from . import _raw as raw
from ._calls import Bytes, Choices, Path, call, describe, encode, fill, flags, make, path_bytes, query, span, text
from ._handle import Data
from .context import current_context
from .mesh import Mesh
from .progress import Progress, watch
from .rigging import FitOptions, Rig, describe_fit
from .skeleton import Skeleton
from .weights import Weights

Part: TypeAlias = Literal["torso", "left_arm", "right_arm", "left_leg", "right_leg"]
PARTS = Choices(Part, "PART_{}")


class Rigged(Protocol):
    """Such as a Model or a Mannequin."""

    @property
    def mesh(self) -> Mesh: ...
    @property
    def skeleton(self) -> Skeleton: ...
    @property
    def weights(self) -> Weights: ...


class Parts(Data):
    """A database of rigged bipeds, each cut at its shoulder and hip joints."""

    _kind, _destroy = raw.Parts, raw.parts_destroy

    def __init__(self, sources: Mapping[str, Rigged] | None = None, *, progress: Progress | None = None) -> None:
        """Builds it from characters by name or, with none, from generated mannequins."""
        structs = [
            fill(raw.PartSource(), name=name, mesh=source.mesh, skeleton=source.skeleton, weights=source.weights)
            for name, source in (sources or {}).items()
        ]
        with watch(progress) as callback:
            desc = describe(
                raw.PartsDesc,
                raw.parts_desc_init,
                source_count=len(structs),
                sources=(raw.PartSource * len(structs))(*structs),
                progress=callback,
            )
            call(raw.parts_create, current_context(), desc, self)

    def __repr__(self) -> str:
        return f"<vrrig.Parts: {len(self.names)} sources>"

    @classmethod
    def load(cls, path: Path) -> Self:
        return make(cls, raw.parts_load, current_context(), path_bytes(path))

    @classmethod
    def from_bytes(cls, data: Bytes) -> Self:
        return make(cls, raw.parts_decode, current_context(), *span(data))

    def save(self, path: Path) -> None:
        call(raw.parts_save, self, path_bytes(path))

    def to_bytes(self) -> bytes:
        return encode(raw.parts_encode, self)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(text(query(raw.parts_source_name, self, i)) for i in range(query(raw.parts_source_count, self)))

    def fit(self, mesh: Mesh, *, progress: Progress | None = None, **options: Unpack[FitOptions]) -> "PartsFit":
        """Fits every part to a mesh, and ranks them."""
        with watch(progress) as callback:
            desc = fill(describe_fit(options), progress=callback)
            fit = make(PartsFit, raw.parts_fit_create, current_context(), self, mesh, desc)
        fit._names = self.names
        return fit


class PartsFit(Data):
    """Every part of a database on one mesh, as `Parts.fit` gives it."""

    _kind, _destroy = raw.PartsFit, raw.parts_fit_destroy
    _names: tuple[str, ...]

    def ranking(self, part: Part) -> dict[str, float]:
        """Each source's error as a share of the height, best first. Left and right are ranked together."""
        sources = (query(raw.parts_fit_source, self, PARTS[part], rank) for rank in range(len(self._names)))
        return {self._names[source]: query(raw.parts_fit_error, self, PARTS[part], source) for source in sources}

    def assemble(
        self, picks: Mapping[Part, str] | None = None, *, keep_names: bool = False, progress: Progress | None = None
    ) -> Rig:
        """Joins the best parts, or those picked by their source's name. A poor fit raises UnsuitableError."""
        sources = [raw.NONE] * raw.PART_COUNT
        for part, name in (picks or {}).items():
            if name not in self._names:
                raise KeyError(f"there is no source {name!r} for the {text(raw.part_name(PARTS[part]))}")
            sources[PARTS[part]] = self._names.index(name)
        with watch(progress) as callback:
            bits = flags((raw.ASSEMBLY_KEEP_NAMES, keep_names))
            desc = describe(raw.AssemblyDesc, raw.assembly_desc_init, sources=sources, flags=bits, progress=callback)
            return make(Rig, raw.parts_fit_assemble, self, desc)
