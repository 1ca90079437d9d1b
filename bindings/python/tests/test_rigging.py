"""Rigging, binding and editing. The C tests judge the methods; these check that each argument arrives."""

import numpy as np
import pytest
import vrrig
from numpy.testing import assert_allclose, assert_array_equal


def place(skeleton, joint):
    return skeleton.positions()[skeleton.index(joint)]


def test_a_model_is_rigged_in_place(mesh, skeleton):
    model = vrrig.Model(mesh)
    rig = model.rig()
    assert model.skeleton.names == rig.skeleton.names
    assert np.linalg.norm(place(model.skeleton, "leftLowerArm") - place(skeleton, "leftLowerArm")) < 0.05
    assert_allclose([rig.up, rig.forward], [[0, 1, 0], [0, 0, 1]], atol=0.1)
    assert rig.confidence > 0.5 and len(rig.joint_confidence) == len(rig.skeleton)
    assert set(rig.doubtful) < set(rig.skeleton.names)
    assert rig.doubt is None or isinstance(rig.doubt, str)
    assert rig.penalties.any()


def test_rig_options_arrive(mesh, skeleton):
    elbow = place(skeleton, "leftLowerArm") + [0.04, 0, 0]
    rig = vrrig.Rig(mesh, hints={"leftLowerArm": elbow}, fingers=False, eyes=False, twist_joints=2, max_influences=2)
    assert_allclose(place(rig.skeleton, "leftLowerArm"), elbow, atol=1e-4)
    assert not {"leftIndexProximal", "leftEye"} & set(rig.skeleton.names)
    assert len(vrrig.Twister(rig.skeleton).joints) == 4
    assert rig.weights.influences == 2


def test_the_finder_the_fingers_and_mirrored_hints_can_be_chosen(mesh, skeleton):
    elbow = place(skeleton, "leftLowerArm") + [0.04, 0, 0]
    options = {"weights": None, "hints": {"leftLowerArm": elbow}, "mirror_hints": True, "fingers": 3}
    learned, embedded = (vrrig.Rig(mesh, finder=finder, **options) for finder in ("learned", "embedding"))
    for rig in (learned, embedded):
        assert_allclose(place(rig.skeleton, "rightLowerArm"), elbow * [-1, 1, 1], atol=1e-3)
        assert "leftMiddleDistal" in rig.skeleton.names and "leftRingProximal" not in rig.skeleton.names
    assert (place(learned.skeleton, "leftFoot") != place(embedded.skeleton, "leftFoot")).any()


def test_a_thing_is_refused_with_the_template_that_suits_it(mesh):
    tetrahedron = vrrig.Mesh(np.vstack([np.zeros(3), np.eye(3)]), [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])
    assert (vrrig.suggest_template(mesh), vrrig.suggest_template(tetrahedron)) == ("humanoid", "none")
    with pytest.raises(vrrig.UnsuitableError, match='the template "none"'):
        vrrig.Rig(tetrahedron)
    forced = vrrig.Rig(tetrahedron, force=True)
    assert forced.remarks == [forced.doubt]


def test_a_rigged_model_scores_the_rigger(person):
    person = vrrig.Model(person.mesh, person.skeleton, person.weights)
    errors, rig = person.evaluate_rig()
    assert errors.good and 0 < errors.limbs < errors.worst < 0.07 and errors.posed > 0 and rig.confidence > 0.7
    assert person.axes is None
    assert_array_equal(vrrig.Model.from_bytes(person.to_bytes("vrm")).axes, [[0, 1, 0], [0, 0, 1]])


def test_a_skeleton_serves_as_a_template(mesh, skeleton):
    rig = vrrig.Rig(mesh, skeleton, weights=None, up=(0, 1, 0), forward=np.array([0, 0, 1.0]))
    assert rig.skeleton.names == skeleton.names
    with pytest.raises(vrrig.UnsuitableError, match="without weights"):
        vrrig.Model(mesh, rig.skeleton, rig.weights)


@pytest.mark.parametrize(
    ("options", "exception", "message"),
    [
        ({"template": "biped"}, ValueError, "'biped' is none of 'humanoid'"),
        ({"up": (0, 1)}, ValueError, "up: expected 3 values"),
        ({"twist_joints": -1}, ValueError, "twist_joints: -1 is not from 0"),
        ({"max_influences": 2**32 + 4}, ValueError, "max_influences: 4294967300"),
        ({"max_influences": 2.5}, TypeError, "max_influences"),
        ({"max_influences": 9}, vrrig.ArgumentError, "9"),
    ],
)
def test_a_wrong_option_is_named(mesh, options, exception, message):
    with pytest.raises(exception, match=message):
        vrrig.Rig(mesh, **options)


def test_one_kind_of_handle_is_never_taken_for_another(person):
    with pytest.raises(TypeError, match="expected a Skeleton, not Mesh"):
        vrrig.Solver(person.mesh)
    with pytest.raises(TypeError, match="previous: expected a Weights, not Mesh"):
        vrrig.bind(person.mesh, person.skeleton, previous=person.mesh)


def test_penalty_weights_favour_what_tells_good_from_bad():
    penalties = np.zeros((2, 9))
    penalties[1, 4] = 1
    weights, margin = vrrig.fit_penalty_weights(penalties, [7, 7], [True, False])
    assert weights.argmax() == 4 and margin > 0.5


def test_a_silhouette_labels_every_vertex(mesh):
    silhouette = vrrig.Silhouette(mesh, resolution=64)
    assert silhouette.labels.shape == (mesh.vertex_count,)
    assert silhouette.points["part"].max() == silhouette.part_count - 1 >= 4
    assert silhouette.joint_confidence.shape == (len(silhouette.skeleton),)
    assert 0 < silhouette.confidence <= 1


def test_locked_vertices_keep_their_weights(person):
    locked = person.mesh.positions[:, 1] > 1
    weights = vrrig.bind(person.mesh, person.skeleton, "heat", previous=person.weights, locked_vertices=locked)
    change = np.abs(weights.to_dense() - person.weights.to_dense()).max(axis=1)
    assert change[locked].max() < 1e-5 < change[~locked].max()
    with pytest.raises(ValueError, match="locked_joints must have shape"):
        vrrig.bind(person.mesh, person.skeleton, previous=person.weights, locked_joints=[True])


def test_a_piece_that_no_bone_sees_is_reported(mesh, skeleton):
    speck = 0.01 * mesh.positions + [0, 1.2, 0.5]
    both = vrrig.Mesh(np.vstack([mesh.positions, speck]), np.vstack([mesh.triangles, mesh.triangles + len(speck)]))
    (piece,) = vrrig.bind(both, skeleton, "heat").pieces
    assert (piece.first_vertex, piece.vertex_count) == (len(speck), len(speck))
    assert piece.source in ("rigid", "follows_surface")


def test_geodesics_give_the_voxel_methods_weights(mesh, skeleton):
    direct = vrrig.bind(mesh, skeleton, "voxel", resolution=48, alpha=0.2)
    assert_array_equal(vrrig.Geodesics(mesh, skeleton, resolution=48).bind(alpha=0.2).values, direct.values)


def test_weight_tools_make_new_weights(person):
    mesh, weights = person.mesh, person.weights
    assert weights.limited(2).influences == 2
    pruned = weights.pruned(0.2).values
    assert pruned[pruned > 0].min() >= 0.2
    assert set(weights.quantized().sum(axis=1)) == {255}
    assert set(weights.quantized("uint16").sum(axis=1)) == {65535}
    with pytest.raises(TypeError, match="not float32"):
        weights.quantized(np.float32)
    assert set(weights.with_rigid_piece(mesh, 0, joint=5).joints[:, 0]) == {5}

    left = mesh.positions[:, 0] > 0.05
    lopsided = weights.smoothed(mesh, 0.1, selected=left)
    assert np.abs(lopsided.to_dense() - weights.to_dense())[left].max() > 0.2
    restored = lopsided.mirrored(mesh, person.skeleton, normal=(-1, 0, 0))
    assert np.abs(restored.to_dense() - weights.to_dense())[left].max() < 0.01


def test_weights_pass_to_a_garment(person):
    suit = vrrig.Mesh(person.mesh.positions + 0.002 * person.mesh.normals, person.mesh.triangles)
    weights, matched = vrrig.transfer(person.mesh, person.weights, suit)
    assert matched > 0.8
    assert (weights.joints[:, 0] == person.weights.joints[:, 0]).mean() > 0.9


def test_a_level_of_detail_replaces_a_models_mesh(model):
    mesh = model.mesh
    lod = vrrig.Lod(mesh, model.skeleton, model.weights, 0.4, max_influences=2)
    assert_array_equal(lod.mesh.positions, mesh.positions[lod.sources])
    assert lod.weights.influences == 2 and 0 < lod.error <= 0.02
    model.set_mesh(lod.mesh, lod.sources)
    assert model.mesh.triangle_count < 0.6 * mesh.triangle_count


def test_an_editor_takes_joints_by_name(model):
    editor = vrrig.Editor(model.skeleton)
    editor.add("leftWing", "chest", (0.2, 0, -0.1), relative=True, deforms=False)
    editor.move("leftWing", (0.1, 0, 0), relative=True)
    editor.mirror("leftWing", (1, 0, 0, 0))
    editor.reparent("rightWing", None)
    editor.rename("rightWing", "kite")
    editor.remove("leftThumbMetacarpal", subtree=True)
    editor.set_names("unreal")
    editor.set_axes("bone")
    edited = editor.skeleton
    assert_allclose(place(edited, "kite") - place(edited, "chest"), [-0.3, 0, -0.1], atol=1e-5)
    assert edited.parents[edited.index("kite")] == editor.sources[edited.index("kite")] == -1
    assert "leftThumbDistal" not in edited.humanoid

    model.set_rig(edited, editor.carry_weights(model.weights), editor.sources)
    assert model.skeleton.names[model.skeleton.index("hips")] == "pelvis"
