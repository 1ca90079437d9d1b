"""Arrays in and out of meshes, skeletons, weights, clips and recordings."""

import copy
import pickle

import numpy as np
import pytest
import vrrig
from numpy.testing import assert_allclose, assert_array_equal
from vrrig import Role

SQUARE = np.array([[0, 0, 0], [1, 0, 0], [1, 2, 0], [0, 2, 0]], np.float32)
FACES = [[0, 1, 2], [0, 2, 3]]


def misaligned(values):
    return np.frombuffer(b"\0" + values.tobytes(), values.dtype, offset=1).reshape(values.shape)


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        misaligned,
        lambda values: values.astype(np.float64),
        lambda values: values.astype(np.int8),
        lambda values: values.astype(">f4"),
        lambda values: np.repeat(values, 2, axis=0)[::2],
        lambda values: values[::-1].copy()[::-1],
    ],
)
def test_an_array_may_have_any_layout(form):
    assert_array_equal(vrrig.Mesh(form(SQUARE), FACES).positions, SQUARE)


@pytest.mark.parametrize(
    ("arguments", "exception", "message"),
    [
        ({"positions": SQUARE[:, :2]}, ValueError, r"positions must have shape \(n, 3\), not \(4, 2\)"),
        ({"positions": SQUARE.ravel()}, ValueError, "positions must have shape"),
        ({"positions": SQUARE + 1j}, TypeError, "positions must hold numbers"),
        ({"positions": None}, TypeError, "positions must hold numbers"),
        ({"positions": SQUARE * np.nan}, vrrig.DataError, "vertex 0"),
        ({"normals": SQUARE[:3]}, ValueError, r"normals must have shape \(4, 3\)"),
        ({"triangles": None}, ValueError, "no whole number of triangles"),
        ({"triangles": [[0, 1, 1.5]]}, TypeError, "triangles must hold integers"),
        ({"triangles": [[0, 1, -1]]}, ValueError, "triangles holds -1"),
        ({"triangles": [[0, 1, 2**32 + 2]]}, ValueError, "triangles holds 4294967298"),
        ({"triangles": [[0, 1, 4]]}, vrrig.DataError, "triangle 0"),
        ({"triangles": np.empty((0, 3))}, vrrig.DataError, "empty"),
    ],
)
def test_a_wrong_array_is_refused_by_name(arguments, exception, message):
    with pytest.raises(exception, match=message):
        vrrig.Mesh(**{"positions": SQUARE, "triangles": FACES, **arguments})


def test_a_mesh_gives_back_read_only_copies():
    source, tangents = SQUARE.copy(), [[1, 0, 0, -1]] * 4
    mesh = vrrig.Mesh(source, FACES, uvs=SQUARE[:, :2], tangents=tangents)
    source[:] = 9
    assert (mesh.vertex_count, mesh.triangle_count, mesh.normals) == (4, 2, None)
    assert_array_equal(mesh.bounds, [[0, 0, 0], [1, 2, 0]])
    assert_array_equal(mesh.triangles, FACES)
    assert_array_equal(mesh.uvs, SQUARE[:, :2])
    assert_array_equal(mesh.tangents, tangents)
    with pytest.raises(ValueError, match="read-only"):
        mesh.positions[0] = 1
    with pytest.raises(AttributeError, match="a Mesh never changes"):
        mesh.positions = SQUARE[:1]


def test_a_skeleton_finds_joints_by_index_name_and_bone():
    rest = vrrig.transforms([[0, 1, 0], [0, 2, 0]])
    skeleton = vrrig.Skeleton([-1, 0], rest, ["Becken", "Rücken"], deforms=[1, 0], humanoid={"hips": 0, "spine": 1})
    assert [skeleton.index(joint) for joint in (1, np.int64(1), "Rücken", "spine")] == [1] * 4
    assert (skeleton.names, list(skeleton.deforms)) == (("Becken", "Rücken"), [True, False])
    assert not skeleton.is_humanoid
    for absent in "head", 2, -1:
        with pytest.raises(LookupError):
            skeleton.index(absent)
    with pytest.raises(vrrig.UnsuitableError, match="not a humanoid"):
        skeleton.check_humanoid()
    with pytest.raises(ValueError, match="1 names for 2 joints"):
        vrrig.Skeleton([-1, 0], rest, ["only"])
    with pytest.raises(ValueError, match="null character"):
        vrrig.Skeleton([-1, 0], rest, ["a\0b", "c"])
    with pytest.raises(ValueError, match="'tail' is no humanoid bone"):
        vrrig.Skeleton([-1, 0], rest, humanoid={"tail": 0})


def test_matrices_multiply_column_vectors():
    skeleton = vrrig.Skeleton.from_positions([-1, 0], [[5, 0, 0], [6, 0, 0]])
    pose = skeleton.rest.copy()
    pose["rotation"][0] = [0, 0, 0.5**0.5, 0.5**0.5]
    assert_allclose(skeleton.matrices(pose)[0] @ [1, 0, 0, 1], [5, 1, 0, 1], atol=1e-6)
    assert_allclose(skeleton.positions(pose), [[5, 0, 0], [5, 1, 0]], atol=1e-6)


def test_a_pose_is_records_or_ten_numbers_a_joint(skeleton):
    rest = skeleton.rest
    numbers = np.hstack([rest["position"], rest["rotation"], rest["scale"]]).astype(np.float64)
    doubles = rest.astype([(name, np.float64, vrrig.TRANSFORM[name].shape) for name in rest.dtype.names])
    assert_array_equal(skeleton.matrices(numbers), skeleton.matrices())
    assert_array_equal(skeleton.matrices(doubles), skeleton.matrices())
    for short in rest[:-1], numbers[:-1], numbers[:, :7]:
        with pytest.raises(ValueError, match="pose must have shape"):
            skeleton.matrices(short)
    with pytest.raises(TypeError, match="pose must be of dtype"):
        skeleton.matrices(np.zeros(len(skeleton), vrrig.TRACKER))


def test_weights_are_sorted_and_normalised():
    weights = vrrig.Weights([[2, 0]], [[1, 3]], 3)
    assert (weights.joints.tolist(), weights.values.tolist()) == ([[0, 2]], [[0.75, 0.25]])
    assert weights.to_dense().tolist() == [[0.75, 0, 0.25]]
    assert vrrig.Weights.from_dense([[3, 0.5, 1]], 2).to_dense().tolist() == [[0.75, 0, 0.25]]
    with pytest.raises(vrrig.DataError):
        vrrig.Weights.from_dense([[3, np.nan, 1]], 2)
    with pytest.raises(ValueError, match="joints holds 65536"):
        vrrig.Weights([[65536]], [[1]], 3)


def test_a_clip_is_a_sequence_of_poses():
    clip = vrrig.Clip([1, 3], vrrig.transforms([[[0, 0, 0]], [[4, 0, 0]]]))
    assert (len(clip), clip.joint_count, clip.duration, list(clip.times)) == (2, 1, 2, [1, 3])
    assert_array_equal(list(clip), clip.poses)
    assert clip[-1]["position"][0, 0] == 4
    assert clip.sample(1.5)["position"][0, 0] == 1
    with pytest.raises(ValueError, match=r"poses must have shape \(3, n\)"):
        vrrig.Clip([1, 2, 3], clip.poses)


def test_a_recording_takes_records_numbers_or_a_mapping():
    heads = [[0, 1.5, 0], [np.nan] * 3]
    recording = vrrig.Recording([0, 1], {"head": (heads, [0, 0, 0, 1]), Role.HIPS: ([0, 1, 0], [0, 1, 0, 0])})
    assert recording.trackers["flags"][:, Role.HEAD].tolist() == [vrrig.Tracked.BOTH, vrrig.Tracked.ROTATION]
    assert recording[1]["flags"].nonzero()[0].tolist() == [Role.HEAD, Role.HIPS]

    numbers = np.full((2, len(Role), 7), np.nan)
    numbers[:, Role.HEAD] = np.hstack([heads, [[0, 0, 0, 1]] * 2])
    numbers[:, Role.HIPS] = [0, 1, 0, 0, 1, 0, 0]
    for form in numbers, recording.trackers:
        assert_array_equal(vrrig.Recording([0, 1], form).trackers, recording.trackers)
    with pytest.raises(ValueError, match="'tail' is none of head, leftHand"):
        vrrig.Recording([0], {"tail": ([0, 0, 0], [0, 0, 0, 1])})
    assert Role.LEFT_FOOT.bone == "leftFoot"


def test_data_is_pickled_by_value_and_is_its_own_copy(person, performance):
    for data, arrays in [
        (person.mesh, ["positions", "normals", "triangles"]),
        (person.skeleton, ["names", "parents", "deforms", "rest"]),
        (person.weights, ["joints"]),
        (performance.clip, ["times", "poses"]),
        (performance.recording, ["times", "trackers"]),
    ]:
        restored = pickle.loads(pickle.dumps(data))
        assert repr(restored) == repr(data)
        assert copy.deepcopy(data) is copy.copy(data) is data
        for name in arrays:
            assert_array_equal(getattr(restored, name), getattr(data, name))


def test_axes_are_converted_in_a_copy(skeleton, performance):
    point = np.array([1, 2, 3], np.float32)
    assert vrrig.axes.convert_positions(point, "gltf", "unreal").tolist() == [100, 300, 200]
    assert vrrig.axes.convert_directions([[point]], "gltf", "unity").tolist() == [[[-1, 2, 3]]]
    assert point.tolist() == [1, 2, 3]
    assert vrrig.axes.convert_rotations([0, 0.5, 0, 0.5], "gltf", "unity").tolist() == [0, -0.5, 0, 0.5]
    assert vrrig.axes.convert_triangles([[0, 1, 2]], "gltf", "unity").tolist() == [[0, 2, 1]]
    for convert, records in [
        (vrrig.axes.convert_transforms, performance.clip.poses),
        (vrrig.axes.convert_trackers, performance.recording.trackers[:, :6]),
    ]:
        assert_array_equal(convert(records, "gltf", "unity")["position"], records["position"] * [-1, 1, 1])
    with pytest.raises(ValueError, match="'godot' is none of 'gltf'"):
        vrrig.axes.convert_positions(point, "gltf", "godot")


def test_a_dressed_mannequin_tells_its_materials():
    assert set(vrrig.Mannequin(detail=0).materials) == {vrrig.MannequinMaterial.SKIN}
    doll = vrrig.Mannequin(detail=0, dressed=True, cartoon=1)
    assert set(doll.materials) == set(vrrig.MannequinMaterial)
    assert doll.materials[doll.mesh.positions[:, 1].argmin()] == vrrig.MannequinMaterial.LEATHER
