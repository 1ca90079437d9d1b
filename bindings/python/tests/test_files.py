"""Models and the other files."""

import numpy as np
import pytest
import vrrig
from numpy.testing import assert_allclose, assert_array_equal

TRIANGLE = b"mtllib absent.mtl\nusemtl skin\nv 0 0 0\nv 100 0 0\nv 0 0 100\nf 1 2 3\n"


@pytest.mark.parametrize("kind", ["glb", "gltf", "vrm"])
def test_a_model_reads_back(model, tmp_path, kind):
    path = tmp_path / f"héros.{kind}"
    model.save(path, author="Somebody")
    assert path.read_bytes() == model.to_bytes(kind, author="Somebody")
    for loaded in vrrig.load(path), vrrig.load(str(path)), vrrig.Model.from_bytes(bytearray(path.read_bytes())):
        assert (loaded.format, loaded.warnings) == (kind, [])
        assert loaded.skeleton.is_humanoid
        assert_allclose(loaded.mesh.positions, model.mesh.positions, atol=1e-4)


def test_load_options_reach_the_reader(tmp_path):
    model = vrrig.Model.from_bytes(TRIANGLE, format="obj", up_axis="z", metres_per_unit=0.01, folder=tmp_path)
    assert_allclose(model.mesh.bounds, [[0, 0, 0], [1, 1, 0]], atol=1e-6)
    assert "absent.mtl" in model.warnings[0]
    assert (model.has_mesh, model.has_skeleton) == (True, False)
    with pytest.raises(vrrig.UnsuitableError, match="no skeleton"):
        vrrig.Solver(model.skeleton)
    with pytest.raises(TypeError, match="metres"):
        vrrig.Model.from_bytes(TRIANGLE, metres=1)


def test_failures_are_builtin_exceptions_with_the_librarys_message(tmp_path):
    with pytest.raises(OSError, match="absent.glb") as caught:
        vrrig.load(tmp_path / "absent.glb")
    assert isinstance(caught.value, vrrig.Error)
    for damaged in b"glTF\2\0\0\0", b"":
        with pytest.raises(ValueError) as caught:
            vrrig.Model.from_bytes(damaged)
        assert isinstance(caught.value, vrrig.DataError)


def test_clips_are_found_by_name_or_index(model, performance):
    model.add_clip(performance.clip, "wave")
    assert model.clip_names == ["wave"]
    for clip in model.clip(), model.clip("wave"), model.clip(-1):
        assert vrrig.compare(model.skeleton, performance.clip, clip).joints < 1e-4
    for absent in "walk", 1:
        with pytest.raises(LookupError):
            model.clip(absent)


def test_a_model_is_edited(model, performance):
    mesh, pose = model.mesh, performance.clip[45]
    posed = vrrig.skin(mesh, model.skeleton, model.weights, pose).positions
    model.set_rest_pose(pose)
    assert_allclose(model.mesh.positions, posed, atol=1e-4)
    model.scale(2)
    assert_allclose(model.mesh.positions, 2 * posed, atol=1e-4)

    corners = mesh.triangles[0]
    triangle = vrrig.Mesh(mesh.positions[corners])
    with pytest.raises(ValueError, match=r"sources must have shape \(3,\)"):
        model.set_mesh(triangle, corners[:2])
    model.set_mesh(triangle, corners)
    assert model.weights.vertex_count == 3


def test_motion_recordings_and_weights_read_back(person, performance, tmp_path):
    path, rig = tmp_path / "file", (person.mesh, person.skeleton)

    vrrig.bvh.save(path, person.skeleton, performance.clip)
    data = vrrig.bvh.to_bytes(person.skeleton, performance.clip)
    for skeleton, clip in vrrig.bvh.load(path), vrrig.bvh.from_bytes(data):
        head = skeleton.positions(clip[45])[skeleton.index("head")]
        assert_allclose(head, person.skeleton.positions(performance.clip[45])[person.skeleton.index("head")], atol=1e-3)

    performance.recording.save(path)
    for recording in vrrig.Recording.load(path), vrrig.Recording.from_bytes(performance.recording.to_bytes()):
        assert_array_equal(recording.trackers["position"], performance.recording.trackers["position"])

    person.weights.save(path, *rig)
    for weights in vrrig.Weights.load(path, *rig), vrrig.Weights.from_bytes(person.weights.to_bytes(*rig), *rig):
        assert np.abs(weights.to_dense() - person.weights.to_dense()).max() < 1e-5

    vrrig.save_bytes(path, b"whole")
    assert path.read_bytes() == b"whole"


def test_linked_files_come_from_memory_or_from_the_folder(tmp_path):
    library = b"newmtl skin\nKd 1 0 0\n"
    assert vrrig.Model.from_bytes(TRIANGLE, files={"ABSENT.mtl": library}, trusted=True).warnings == []
    (tmp_path / "absent.mtl").write_bytes(library)
    [linked] = vrrig.Model.from_bytes(TRIANGLE, folder=tmp_path).linked_files
    vrrig.check_output(tmp_path / "new.glb", linked)
    with pytest.raises(vrrig.ArgumentError, match="would destroy"):
        vrrig.check_output(tmp_path / "absent.mtl", linked)


def test_saving_a_vrm_says_what_it_mended():
    person = vrrig.Mannequin(detail=0)
    model = vrrig.Model(person.mesh, person.skeleton, person.weights)
    model.add_clip(person.perform(duration=1, frame_rate=10).clip)
    assert model.measure_clip() == (len(model.clip()), pytest.approx(1, abs=0.11))
    model.turn((0, 0, 1), (0, -1, 0))
    assert not model.stature().is_upright
    assert vrrig.Model.from_bytes(model.to_bytes("vrm")).stature().is_upright
    assert model.warnings == ["the avatar was turned to stand upright"]


def test_text_is_decoded_as_the_library_reads_it():
    assert vrrig.decode_text("héros 🙂".encode("utf-16")) == "héros 🙂"


@pytest.mark.skipif(vrrig.optional_readers() != {"assimp", "draco"}, reason="the library lacks Assimp or Draco")
def test_the_optional_readers_are_reached(root):
    assert vrrig.load(root / "tests/io/samples/draco.glb").skeleton.is_humanoid
    assert vrrig.load(root / "tests/io/samples/tile.dae").format == "collada"


def test_a_callback_cannot_change_what_its_call_is_working_on():
    sketch = vrrig.Sketch()
    sketch.draw([(0, 0), (1, 0), (1, 0.4), (0, 0.4)])
    with pytest.raises(vrrig.ArgumentError, match="busy"):
        sketch.draw([(2, 0), (3, 0), (3, 1)], progress=lambda *_: sketch.undo())
    assert len(sketch) == 1
