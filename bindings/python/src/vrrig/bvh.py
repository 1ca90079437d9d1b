"""BVH motion files. They are read in metres with +Y up, and written in centimetres."""

from typing import Unpack

from . import _raw as raw
from ._calls import Bytes, Path, call, encode, path_bytes, span
from .clip import Clip
from .context import current_context
from .model import LoadOptions, load_desc
from .skeleton import Skeleton


def load(path: Path, **options: Unpack[LoadOptions]) -> tuple[Skeleton, Clip]:
    """The skeleton's rest pose is the file's offsets, which need not be a human pose."""
    results = Skeleton._empty(), Clip._empty()
    with load_desc(**options) as desc:
        call(raw.bvh_load, current_context(), path_bytes(path), desc, *results)
    return results


def from_bytes(data: Bytes, **options: Unpack[LoadOptions]) -> tuple[Skeleton, Clip]:
    results = Skeleton._empty(), Clip._empty()
    with load_desc(**options) as desc:
        call(raw.bvh_decode, current_context(), *span(data), desc, *results)
    return results


def save(path: Path, skeleton: Skeleton, clip: Clip | None = None) -> None:
    """Without a clip it writes one frame of the rest pose. Uneven frames are resampled."""
    call(raw.bvh_save, current_context(), skeleton, clip, path_bytes(path))


def to_bytes(skeleton: Skeleton, clip: Clip | None = None) -> bytes:
    return encode(raw.bvh_encode, current_context(), skeleton, clip)
