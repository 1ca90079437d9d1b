import inspect
import subprocess
from pathlib import Path

import numpy as np
import pytest
import vrrig

BIN = Path(vrrig._library.library._name).parents[1] / "bin"


def test_c_python_and_the_command_write_the_same_rig(mesh, tmp_path):
    vrrig.Model(mesh).save(tmp_path / "bare.glb")
    options = ["--names", "mixamo", "--t-pose"]
    subprocess.run([BIN / "vrrig", "rig", "bare.glb", "-o", "command.glb", *options], cwd=tmp_path, check=True)
    subprocess.run([BIN / "rig_file", "bare.glb", "c.glb"], cwd=tmp_path, check=True)
    model = vrrig.load(tmp_path / "bare.glb")
    model.rig(names="mixamo", t_pose=True)
    assert model.to_bytes() == (tmp_path / "c.glb").read_bytes() == (tmp_path / "command.glb").read_bytes()


def test_python_and_the_command_agree_on_a_template_and_on_tracking(model, mesh, performance, tmp_path):
    def command(*words):
        subprocess.run([BIN / "vrrig", *words, "-o", "out.glb"], cwd=tmp_path, check=True)
        return (tmp_path / "out.glb").read_bytes()

    model.save(tmp_path / "rigged.glb")
    vrrig.Model(mesh).save(tmp_path / "bare.glb")
    performance.recording.save(tmp_path / "trackers.csv")
    ours = vrrig.load(tmp_path / "bare.glb")
    ours.rig(vrrig.load(tmp_path / "rigged.glb"), height=1.5)
    assert ours.to_bytes() == command("rig", "bare.glb", "--template", "rigged.glb", "--height", "1.5")
    ours = vrrig.load(tmp_path / "rigged.glb")
    ours.track(vrrig.Recording.load(tmp_path / "trackers.csv"))
    assert ours.to_bytes() == command("track", "rigged.glb", "trackers.csv")


def test_rig_shows_every_option_of_the_class():
    of_class, of_method = (set(inspect.signature(f).parameters) for f in (vrrig.Rig.__init__, vrrig.Model.rig))
    assert of_method - of_class == {"names", "axes", "t_pose", "height", "secondary"}
    assert of_class - of_method == {"mesh"}


def test_a_doubtful_rig_warns():
    corners = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], np.float32)
    lump = vrrig.Model(vrrig.Mesh(corners, [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]))
    with pytest.warns(vrrig.DoubtfulRigWarning, match="confidence is only"):
        lump.rig(force=True)


def test_a_mistyped_joint_gets_a_suggestion(skeleton, mesh):
    with pytest.raises(KeyError, match='did you mean "leftHand"') as caught:
        skeleton.index("lefthand")
    assert caught.value.args == ("lefthand",)
    with pytest.raises(vrrig.ArgumentError, match='did you mean "head"'):
        vrrig.Rig(mesh, weights=None, hints={"haed": (0, 1.6, 0)})


def test_a_model_is_drawn(model, tmp_path):
    picture = model.render(tmp_path / "a.png", views=["front", "left"], skeleton=True, size=(40, 50))
    assert picture == (tmp_path / "a.png").read_bytes()
    assert (int.from_bytes(picture[16:20]), int.from_bytes(picture[20:24])) == (80, 50)
    with pytest.raises(vrrig.Error, match="did you mean"):
        model.render(joint="lefthand")


def test_edits_measures_and_scores(model, performance):
    editor = vrrig.Editor(model.skeleton)
    editor.rename("head", "skull")
    model.apply(editor, model.weights.rounded(8))
    assert "skull" in model.skeleton.names
    assert np.allclose(model.weights.values * 255, np.round(model.weights.values * 255), atol=1e-3)

    solver = vrrig.Solver(model.skeleton)
    errors, solved = solver.evaluate(performance.clip, vrrig.SIX_TRACKERS)
    assert errors.joints < 0.03
    assert np.allclose(solver.guide("goals")["position"][0], solver.guide("estimate")["position"][0], atol=0.05)
    assert len(solved) == len(performance.clip)

    assert model.reshape(vrrig.Body.from_models([model]).fit(model.mesh), height=1.9)["height"] == pytest.approx(
        1.9, 0.01
    )
    model.prepare(height=1, axes="keep")
    model.fit_player(2)
    assert 2 < model.mesh.positions[:, 1].max() < 2.3


def test_a_network_goes_to_its_own_job(root, mesh, skeleton):
    prior = vrrig.Network.load(root / "lib/track/prior.network")
    blend = vrrig.Network.from_bytes((root / "lib/weights/learned/blend.network").read_bytes())
    assert (prior.kind, blend.kind) == ("prior", "blend")
    assert np.array_equal(vrrig.bind(mesh, skeleton, network=blend).values, vrrig.bind(mesh, skeleton).values)
    with pytest.raises(vrrig.ArgumentError, match="is for skin weights"):
        vrrig.Solver(skeleton, network=blend)
