"""Models: a character file in memory."""

import ctypes
import itertools
import operator
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple, Self, SupportsIndex, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _raw as raw
from ._arrays import Floats, fetch, optional
from ._calls import Bytes, Choices, Path, call, describe, encode, fill, flags, make, path_bytes, query, span, text
from ._command import draw
from ._handle import Mutable, locked
from .binding import BindMethod
from .body import BodyFit, measure_values, named_measures
from .clip import Clip
from .context import current_context
from .editor import JOINT_AXES, NAMES, Editor, JointAxes, Names
from .errors import DoubtfulRigWarning
from .mesh import Mesh
from .network import Network
from .progress import Progress, watch
from .recording import Recording
from .rigging import Finder, FitOptions, Rig, RigErrors, Template, describe_fit, describe_rig
from .skeleton import Skeleton
from .solver import Solver
from .springs import Springs
from .view import Gaze, gaze_options
from .weights import Weights

Format: TypeAlias = Literal["auto", "glb", "gltf", "vrm", "bvh", "obj", "stl", "ply", "fbx", "collada"]
Reader: TypeAlias = Literal["assimp", "draco"]
UpAxis: TypeAlias = Literal["auto", "y", "z"]
Axes: TypeAlias = JointAxes | Literal["keep"]

FORMATS = Choices(Format, "FORMAT_{}")
UP_AXES = Choices(UpAxis, "UP_{}")
READERS = Choices(Reader, "READER_{}")


class Stature(NamedTuple):
    height: float  # From head to foot, whichever way it lies, in the model's units.
    likely_height: float  # The same if that is likely; else its metres in the likeliest unit.
    is_upright: bool


class LoadOptions(TypedDict, total=False):
    """How to read a file."""

    format: Format  # By default, told from the content.
    up_axis: UpAxis
    metres_per_unit: float
    folder: Path  # Where buffers, materials and textures lie; by default, beside the file.
    outside_folder: bool  # Lets the file name others outside that folder.
    files: Mapping[str, Bytes]  # Buffers, materials and textures in memory, which are tried before the folder.
    trusted: bool  # Lets the file cost far more than its size suggests.
    progress: Progress | None


@contextmanager
def load_desc(
    *,
    format: Format = "auto",
    up_axis: UpAxis = "auto",
    metres_per_unit: float | None = None,
    folder: Path | None = None,
    outside_folder: bool = False,
    files: Mapping[str, Bytes] | None = None,
    trusted: bool = False,
    progress: Progress | None = None,
) -> Iterator[raw.LoadDesc]:
    spans = {name: span(data) for name, data in (files or {}).items()}
    given = [fill(raw.NamedFile(), name=name, data=data, length=size) for name, (data, size) in spans.items()]
    with watch(progress) as callback:
        yield describe(
            raw.LoadDesc,
            raw.load_desc_init,
            format=FORMATS[format],
            up_axis=UP_AXES[up_axis],
            metres_per_unit=metres_per_unit,
            folder=None if folder is None else path_bytes(folder),
            flags=flags((raw.LOAD_OUTSIDE_FOLDER, outside_folder), (raw.LOAD_TRUSTED, trusted)),
            files=(raw.NamedFile * len(given))(*given),
            file_count=len(given),
            progress=callback,
        )


@contextmanager
def _save_desc(
    format: Format, title: str | None, author: str | None, secondary: bool, progress: Progress | None
) -> Iterator[raw.SaveDesc]:
    with watch(progress) as callback:
        yield describe(
            raw.SaveDesc,
            raw.save_desc_init,
            format=FORMATS[format],
            title=title,
            author=author,
            flags=flags((raw.SAVE_NO_SECONDARY, not secondary)),
            progress=callback,
        )


def _prepare_desc(
    names: Names | None,
    axes: Axes | None,
    t_pose: bool,
    height: float | None,
    secondary: bool | None,
    callback: object = None,
) -> raw.PrepareDesc:
    new_axes = None if axes in (None, "keep") else JOINT_AXES[str(axes)]
    return describe(
        raw.PrepareDesc,
        raw.prepare_desc_init,
        flags=flags(
            (raw.PREPARE_T_POSE, t_pose),
            (raw.PREPARE_SET_NAMES, names is not None),
            (raw.PREPARE_SET_AXES, new_axes is not None),
            (raw.PREPARE_KEEP_AXES, axes == "keep"),
            (raw.PREPARE_SECONDARY, bool(secondary)),
            (raw.PREPARE_NO_SECONDARY, secondary is False),
        ),
        names=None if names is None else NAMES[names],
        axes=new_axes,
        height=height,
        progress=callback,
    )


class Model(Mutable):
    """Keeps all of its file, and shows it as one mesh, one skeleton and one set of weights.

    Edits change only what they name, and a failed one changes nothing. What was read before an edit stays as it was.
    """

    _kind, _destroy = raw.Model, raw.model_destroy

    def __init__(
        self, mesh: Mesh | None = None, skeleton: Skeleton | None = None, weights: Weights | None = None
    ) -> None:
        """Makes one of a bare mesh, a bare skeleton, or all three."""
        if skeleton is None and weights is not None:
            raise ValueError("weights need a skeleton")
        call(raw.model_create, current_context(), mesh, self)
        if skeleton is not None:
            self.set_rig(skeleton, weights)

    @classmethod
    def load(cls, path: Path, **options: Unpack[LoadOptions]) -> Self:
        """Reads glTF, GLB, VRM, OBJ, STL, PLY or BVH; and FBX or COLLADA, if `optional_readers` has Assimp."""
        with load_desc(**options) as desc:
            return make(cls, raw.model_load, current_context(), path_bytes(path), desc)

    @classmethod
    def from_bytes(cls, data: Bytes, **options: Unpack[LoadOptions]) -> Self:
        with load_desc(**options) as desc:
            return make(cls, raw.model_decode, current_context(), *span(data), desc)

    @locked
    def save(
        self,
        path: Path,
        format: Format = "auto",
        *,
        title: str | None = None,
        author: str | None = None,
        secondary: bool = True,
        progress: Progress | None = None,
    ) -> None:
        """Writes GLB, glTF, VRM or BVH, by the extension, whole or not at all.

        A new VRM takes the title and the author, and gets joints that swing unless `secondary` is False.
        """
        with _save_desc(format, title, author, secondary, progress) as desc:
            call(raw.model_save, self, path_bytes(path), desc)

    @locked
    def to_bytes(
        self, format: Format = "glb", *, title: str | None = None, author: str | None = None, secondary: bool = True
    ) -> bytes:
        with _save_desc(format, title, author, secondary, None) as desc:
            return encode(raw.model_encode, self, desc)

    @locked
    def __repr__(self) -> str:
        vertices = raw.mesh_vertex_count(raw.model_mesh(self._pointer))
        joints = raw.skeleton_joint_count(raw.model_skeleton(self._pointer))
        return f"<vrrig.Model: {vertices} vertices, {joints} joints, {len(self.clip_names)} clips>"

    @property
    @locked
    def format(self) -> Format:
        """What it was read from; "auto" if it was made."""
        name: Format = FORMATS.name(raw.model_format(self._pointer))
        return name

    @property
    @locked
    def warnings(self) -> list[str]:
        """What reading, editing and saving have dropped or guessed so far, such as a missing texture."""
        return text(raw.model_warnings(self._pointer)).splitlines()

    @property
    @locked
    def linked_files(self) -> list[str]:
        """The other files that were read from the disk with it, such as textures."""
        paths = (raw.model_linked_file(self._pointer, index) for index in itertools.count())
        return [os.fsdecode(path) for path in itertools.takewhile(bool, paths)]

    @locked
    def stature(self) -> Stature:
        """How tall a rigged humanoid is, and whether it stands as engines expect."""
        found = raw.Stature()
        call(raw.model_get_stature, self, found, ctypes.sizeof(found))
        return Stature(found.height, found.likely_height, bool(found.is_upright))

    @property
    @locked
    def has_mesh(self) -> bool:
        return bool(raw.model_mesh(self._pointer))

    @property
    @locked
    def has_skeleton(self) -> bool:
        return bool(raw.model_skeleton(self._pointer))

    @property
    @locked
    def mesh(self) -> Mesh:
        """Every primitive of the scene, merged, in world space at rest. UnsuitableError if there are no triangles."""
        return Mesh._share(raw.model_mesh(self._pointer), "the model has no triangles")

    @property
    @locked
    def skeleton(self) -> Skeleton:
        """The joints of all skins, in their bind pose. UnsuitableError if there is no rig."""
        return Skeleton._share(raw.model_skeleton(self._pointer), "the model has no skeleton")

    @property
    @locked
    def weights(self) -> Weights:
        """UnsuitableError without a mesh or a skeleton."""
        return Weights._share(raw.model_weights(self._pointer), "the model has no skinned mesh")

    @property
    @locked
    def clip_names(self) -> list[str]:
        """One for each animation; "" where it has none."""
        return [text(raw.model_clip_name(self._pointer, index)) for index in range(raw.model_clip_count(self._pointer))]

    @locked
    def clip(self, which: str | SupportsIndex = 0) -> Clip:
        """Makes a clip of the animation with that name or index, with a frame at each key's time."""
        return make(Clip, raw.model_extract_clip, self, self._clip_index(which))

    @locked
    def measure_clip(self, which: str | SupportsIndex = 0) -> tuple[int, float]:
        """An animation's frames and seconds, without the cost of making its clip."""
        frames, seconds = np.zeros(1, np.uint32), np.zeros(1, np.float64)
        call(raw.model_measure_clip, self, self._clip_index(which), frames, seconds)
        return int(frames[0]), float(seconds[0])

    def _clip_index(self, which: str | SupportsIndex) -> int:
        names = self.clip_names
        if isinstance(which, str) and which not in names:
            raise KeyError(which)
        index = names.index(which) if isinstance(which, str) else operator.index(which)
        if not -len(names) <= index < len(names):
            raise IndexError(f"there is no clip {index} among {len(names)}")
        return index % len(names)

    @locked
    def add_clip(self, clip: Clip, name: str | None = None) -> None:
        """Appends an animation, which must be for the present skeleton."""
        call(raw.model_add_clip, self, clip, name)

    @property
    @locked
    def springs(self) -> Springs:
        """Those of a VRM, which may be none. Assign others to replace them."""
        return make(Springs, raw.model_extract_springs, self)

    @springs.setter
    @locked
    def springs(self, springs: Springs) -> None:
        call(raw.model_set_springs, self, springs)

    @locked
    def bake_springs(self, which: str | SupportsIndex = -1) -> None:
        """Writes the swinging into an animation, by default the last, for players that do not run springs."""
        call(raw.model_bake_springs, self, self._clip_index(which))

    @locked
    def gaze(self) -> Gaze:
        """For the skeleton, with a VRM's own look-at ranges."""
        desc = raw.GazeDesc()
        query(raw.model_get_gaze, self, desc, ctypes.sizeof(desc))
        return Gaze(self.skeleton, **gaze_options(desc))

    @locked
    def first_person(self) -> NDArray[np.bool_]:
        """As `vrrig.first_person`, but it also heeds what a VRM says of each of its meshes."""
        return fetch(raw.model_get_first_person, self, dtype=np.bool_, shape=(self.mesh.vertex_count,))

    def rig(
        self,
        template: "Template | Skeleton | Model" = "humanoid",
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
        names: Names | None = None,
        axes: Axes | None = None,
        t_pose: bool = False,
        height: float | None = None,
        secondary: bool | None = None,
        progress: Progress | None = None,
    ) -> Rig:
        """Rigs the mesh as `Rig` does, gives the model the result, and then does what `prepare` does.

        The template may be another model, whose skeleton is then used. Warns if the rig is doubtful. A model that
        was read from a VRM gets secondary joints unless `secondary` is False.
        """
        template = template.template() if isinstance(template, Model) else template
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
        with self._lock, watch(progress) as callback:
            rig = make(
                Rig,
                raw.model_rig,
                self,
                fill(desc, progress=callback),
                _prepare_desc(names, axes, t_pose, height, secondary),
            )
        if rig.confidence < raw.DOUBTFUL:
            cause = f": {rig.doubt}" if rig.doubt else ""
            warnings.warn(f"the rig's confidence is only {rig.confidence:.2f}{cause}", DoubtfulRigWarning, stacklevel=2)
        return rig

    @locked
    def evaluate_rig(self, **options: Unpack[FitOptions]) -> tuple[RigErrors, Rig]:
        """Rigs the mesh of a rigged humanoid anew, and compares the result with its own rig, which it keeps."""
        errors, rig = raw.RigErrors(), Rig._empty()
        call(raw.model_evaluate_rig, self, describe_fit(options), errors, ctypes.sizeof(errors), rig)
        return RigErrors(errors.limbs, errors.worst, bool(errors.good), errors.fingers, errors.posed), rig

    @property
    @locked
    def axes(self) -> tuple[Floats, Floats] | None:
        """Up and forward, where the format fixes them, as VRM does."""
        up, forward = np.empty((2, 3), np.float32)
        query(raw.model_get_axes, self, up, forward)
        return (up, forward) if up.any() else None

    @locked
    def prepare(
        self,
        *,
        names: Names | None = None,
        axes: Axes | None = None,
        t_pose: bool = False,
        height: float | None = None,
        secondary: bool = False,
        progress: Progress | None = None,
    ) -> None:
        """Makes a rig ready for an engine. `t_pose` stands it on the origin, with the model's axes by default.

        `secondary` adds joints and springs for what hangs from it.
        """
        with watch(progress) as callback:
            call(raw.model_prepare, self, _prepare_desc(names, axes, t_pose, height, secondary, callback))

    @locked
    def template(self) -> Skeleton:
        """The skeleton as a template for other meshes: only the joints that bend this mesh take weight."""
        return make(Skeleton, raw.model_make_template, self)

    @locked
    def apply(self, editor: Editor, weights: Weights | None = None) -> None:
        """Takes the skeleton of an editor that began with this model's. By default the weights are carried over."""
        with editor._lock:
            call(raw.model_apply_editor, self, editor, weights)

    @locked
    def track(
        self,
        recording: Recording,
        solver: Solver | None = None,
        *,
        name: str = "tracked",
        progress: Progress | None = None,
    ) -> None:
        """Appends the solved recording as an animation, and scales the model to the player.

        Give a solver, made for the present skeleton, to calibrate it or to choose its options.
        """
        solver = solver or Solver(self.skeleton)
        with solver._lock, watch(progress) as callback:
            call(
                raw.model_track,
                self,
                solver,
                recording,
                describe(raw.TrackDesc, raw.track_desc_init, progress=callback),
                name,
            )

    @locked
    def fit_player(self, eye_height: float) -> None:
        """Scales a humanoid until its eyes are that high."""
        call(raw.model_fit_player, self, eye_height)

    @locked
    def reshape(self, fit: BodyFit, **measures: float) -> dict[str, float]:
        """Gives a fitted scan other measures, as `Reshaper.apply` does, and returns all of them."""
        values = measure_values(measures)
        call(raw.model_reshape, self, fit, None, values, len(values), values)
        return named_measures(values)

    def render(
        self,
        path: Path | None = None,
        *,
        views: Sequence[str] = (),
        mode: Literal["shaded", "wireframe", "weights", "skeleton"] | None = None,
        skeleton: bool = False,
        joint: str | None = None,
        zoom: str | None = None,
        clip: str | None = None,
        time: float | None = None,
        strip: int | None = None,
        size: tuple[int, int] | None = None,
    ) -> bytes:
        """Draws the model as `vrrig render` does with these options. Returns a PNG, and saves it if given a path."""
        pixels = None if size is None else f"{size[0]},{size[1]}"
        style = {"view": list(views), "mode": mode, "skeleton": skeleton, "joint": joint, "zoom": zoom, "size": pixels}
        picture = draw(self.to_bytes(), {**style, "clip": clip, "time": time, "strip": strip})
        if path is not None:
            save_bytes(path, picture)
        return picture

    @locked
    def set_rig(self, skeleton: Skeleton, weights: Weights | None = None, sources: ArrayLike | None = None) -> None:
        """Gives the model a new or an edited skeleton, and weights if it has a mesh. Animations are carried over.

        `sources` is the old joint that each continues, or -1. By default they are matched by name, and then by role.
        """
        call(raw.model_set_rig, self, skeleton, weights, optional("sources", sources, np.int32, (len(skeleton),)))

    @locked
    def set_rest_pose(self, pose: ArrayLike) -> None:
        """Skins vertices, normals and morph targets into a pose, which becomes the rest pose."""
        transforms = self.skeleton._pose(pose)
        call(raw.model_set_rest_pose, self, transforms, len(transforms))

    @locked
    def set_mesh(self, mesh: Mesh, sources: ArrayLike | None = None) -> None:
        """Replaces the mesh. Each vertex takes its weights, material, UVs and morph targets from the old one that
        `sources` names; without that, only positions and normals may have changed. Read the mesh back afterwards.
        """
        call(raw.model_set_mesh, self, mesh, optional("sources", sources, np.uint32, (mesh.vertex_count,)))

    @locked
    def scale(self, factor: float) -> None:
        """Scales the scene and its animations about the origin. This may add a joint, so add clips first."""
        call(raw.model_scale, self, factor)

    @locked
    def turn(self, up: ArrayLike, forward: ArrayLike) -> None:
        """Turns the scene and its animations so that those directions become +Y and +Z."""
        directions = optional("up", up, np.float32, (3,)), optional("forward", forward, np.float32, (3,))
        call(raw.model_turn, self, *directions)


load = Model.load


def optional_readers() -> set[Reader]:
    """Those that the library was built with: Assimp for FBX and COLLADA, and Draco for compressed glTF."""
    return {READERS.name(bit) for bit in READERS.values.values() if raw.optional_readers() & bit}


def check_output(path: Path, *others: Path) -> None:
    """Raises, before any long work, if the file cannot be written, or if writing it would destroy one of the others."""
    for other in [None, *map(path_bytes, others)]:
        call(raw.file_check_output, current_context(), path_bytes(path), other)


def decode_text(data: Bytes) -> str:
    """The text of a file as the library reads it: UTF-8, UTF-16, UTF-32 or Windows-1252."""
    return text(encode(raw.text_decode, current_context(), *span(data)))


def save_bytes(path: Path, data: Bytes) -> None:
    """Writes a file whole or not at all: after a full disk or a kill, the old one is still there."""
    call(raw.file_save, current_context(), path_bytes(path), *span(data))
