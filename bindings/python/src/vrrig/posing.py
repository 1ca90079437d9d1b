"""Posing a character by its handles, directly or through a 3D cursor."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _raw as raw
from ._arrays import Floats, Records, array, fetch, optional
from ._calls import Choices, call, describe, fill, flags, query, text
from ._handle import Mutable, locked
from .context import current_context
from .ik import Limit
from .poses import TRANSFORM
from .skeleton import Joint, Skeleton

HandleKind: TypeAlias = Literal["root", "end", "bend", "aim"]
CursorPhase: TypeAlias = Literal["idle", "hovering", "grabbed", "dragging", "released"]
KINDS = Choices(HandleKind, "HANDLE_{}")
PHASES = Choices(CursorPhase, "CURSOR_{}")


class PoseHandle(NamedTuple):
    name: str
    kind: HandleKind
    position: Floats
    rotation: Floats
    radius: float
    joint: int
    pinned: bool


class CursorState(NamedTuple):
    position: Floats  # Of the ball, in the room.
    phase: CursorPhase
    handle: str | None


class Poser(Mutable):
    """One pose under revision, in model space. A handle is given by its name or its number."""

    _kind, _destroy = raw.Poser, raw.poser_destroy

    def __init__(
        self,
        skeleton: Skeleton,
        chains: Iterable[tuple[Joint, Joint]] | None = None,
        limits: Iterable[Limit] | None = None,
    ) -> None:
        """`chains` are pairs of a root and an end. By default, a creature's are found."""
        pairs = [raw.Chain(skeleton.index(root), skeleton.index(end)) for root, end in chains or ()]
        ranges = [limit._struct(skeleton) for limit in limits or ()]
        desc = describe(
            raw.PoserDesc,
            raw.poser_desc_init,
            chain_count=len(pairs),
            chains=None if chains is None else (raw.Chain * len(pairs))(*pairs),
            limit_count=len(ranges),
            limits=None if limits is None else (raw.IkLimit * len(ranges))(*ranges),
        )
        call(raw.poser_create, current_context(), skeleton, desc, self)
        self._skeleton = skeleton
        self._names = [text(query(raw.poser_handle_name, self, i)) for i in range(query(raw.poser_handle_count, self))]

    def _index(self, handle: str | int) -> int:
        index: int = query(raw.poser_find_handle, self, handle) if isinstance(handle, str) else handle
        if index < 0:
            raise KeyError(f"there is no handle {handle!r}")
        return index

    @property
    @locked
    def handles(self) -> tuple[PoseHandle, ...]:
        structs = (raw.PoseHandle * len(self._names))()
        call(raw.poser_get_handles, self, structs, len(structs))
        return tuple(
            PoseHandle(
                name, KINDS.name(h.kind), np.array(h.position), np.array(h.rotation), h.radius, h.joint, bool(h.pinned)
            )
            for name, h in zip(self._names, structs, strict=True)
        )

    def handle(self, handle: str | int) -> PoseHandle:
        return self.handles[self._index(handle)]

    @property
    @locked
    def pose(self) -> Records:
        return fetch(raw.poser_get_pose, self, dtype=TRANSFORM, shape=(len(self._skeleton),))

    @locked
    def set_pose(self, pose: ArrayLike | None = None) -> None:
        """Takes any pose, or the rest pose."""
        call(raw.poser_set_pose, self, None if pose is None else self._skeleton._pose(pose), len(self._skeleton))

    @locked
    def drag(self, handle: str | int, position: ArrayLike | None = None, rotation: ArrayLike | None = None) -> None:
        """Brings a handle as near as limits and pins allow, from where the drag began, until `end_drag`."""
        place, turn = optional("position", position, np.float32, (3,)), optional("rotation", rotation, np.float32, (4,))
        call(raw.poser_move, self, self._index(handle), place, turn)

    @locked
    def end_drag(self) -> None:
        query(raw.poser_end_drag, self)

    @locked
    def move(self, handle: str | int, position: ArrayLike | None = None, rotation: ArrayLike | None = None) -> None:
        """A whole drag at once."""
        self.drag(handle, position, rotation)
        self.end_drag()

    @locked
    def pin(self, handle: str | int, pinned: bool = True) -> None:
        """Holds the end of a chain in place while other handles move, or frees it."""
        call(raw.poser_pin, self, self._index(handle), pinned)

    @locked
    def undo(self) -> bool:
        return bool(query(raw.poser_undo, self))

    @locked
    def redo(self) -> bool:
        return bool(query(raw.poser_redo, self))

    @property
    @locked
    def undo_count(self) -> int:
        return int(query(raw.poser_undo_count, self))

    @property
    @locked
    def redo_count(self) -> int:
        return int(query(raw.poser_redo_count, self))


class Cursor(Mutable):
    """A ball on a stick in front of a tracked camera, which works a poser's handles. All is in the room's space."""

    _kind, _destroy = raw.Cursor, raw.cursor_destroy

    def __init__(self, poser: Poser) -> None:
        call(raw.cursor_create, current_context(), poser, self)
        self._poser, self._lock = poser, poser._lock

    @locked
    def place(
        self, point: ArrayLike, normal: ArrayLike | None = None, *, viewer: ArrayLike | None = None, scale: float = 1
    ) -> None:
        """Stands the character on a plane, facing a viewer."""
        up, eye = optional("normal", normal, np.float32, (3,)), optional("viewer", viewer, np.float32, (3,))
        call(raw.cursor_place, self, array("point", point, np.float32, (3,)), up, eye, scale)

    @property
    @locked
    def placement(self) -> Records:
        """The transform from model space to the room."""
        out = np.zeros((), TRANSFORM)
        call(raw.cursor_get_placement, self, out)
        return out

    @locked
    def update(
        self,
        position: ArrayLike,
        rotation: ArrayLike,
        *,
        distance: float = 0.25,
        radius: float = 0.01,
        grab: bool = False,
        turn: bool = False,
    ) -> CursorState:
        """Takes one frame of a camera that looks along its -Z, and of the buttons that are down."""
        given, state = fill(raw.CursorInput(), position=position, rotation=rotation), raw.CursorState()
        fill(given, distance=distance, radius=radius, buttons=flags((raw.CURSOR_GRAB, grab), (raw.CURSOR_TURN, turn)))
        call(raw.cursor_update, self, given, state)
        handle = None if state.handle < 0 else self._poser._names[state.handle]
        return CursorState(np.array(state.position), PHASES.name(state.phase), handle)
