"""Networks of your own, in place of the built-in ones."""

from typing import Literal, Self, TypeAlias

from . import _raw as raw
from ._calls import Bytes, Choices, Path, make, path_bytes, span
from ._handle import Data
from .context import current_context

NetworkKind: TypeAlias = Literal["prior", "blend", "finder"]
KINDS = Choices(NetworkKind, "NETWORK_{}")


class Network(Data):
    """What lib/nn/trainer wrote. Give it as the `network` option of the job that it was trained for."""

    _kind, _destroy = raw.Network, raw.network_destroy

    @classmethod
    def load(cls, path: Path) -> Self:
        return make(cls, raw.network_load, current_context(), path_bytes(path))

    @classmethod
    def from_bytes(cls, data: Bytes) -> Self:
        return make(cls, raw.network_decode, current_context(), *span(data))

    @property
    def kind(self) -> NetworkKind:
        name: NetworkKind = KINDS.name(raw.network_get_kind(self._pointer))
        return name
