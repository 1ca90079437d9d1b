import numpy as np
import pytest
import vrrig

ANGLES = np.linspace(0, 2 * np.pi, 80)
SAUSAGE = np.stack([0.1 * np.cos(ANGLES) + 0.3 * np.sign(np.cos(ANGLES)), 0.1 * np.sin(ANGLES)], axis=1)


@pytest.fixture
def sketch():
    made = vrrig.Sketch()
    assert made.draw(SAUSAGE, "body") == set()
    return made


def test_shapes_are_drawn_merged_cut_and_extracted(sketch):
    upright = (0, 0, np.sqrt(0.5), np.sqrt(0.5))
    repairs = sketch.draw(SAUSAGE[:50], "leg", position=(0, 1, 0), rotation=upright, depth=0.8, max_bone_length=0.3)
    assert repairs == {"closed"}
    joints = len(sketch[0].skeleton) + len(sketch[1].skeleton)
    sketch.merge(-1, sketch.nearest_joint(-1, (0, 0, 0)), 0, "body1", "split", along=0.4, blend=0.5)
    assert len(sketch) == 1 and len(sketch[0].skeleton) == joints

    sketch.cut(0, (0, 0.3, 0), (0, 1, 0), "sharp")
    sketch.copy(-1, mirror=(1, 0, 0, 0.5))
    sketch.remove(1)
    mesh, skeleton, weights = sketch.extract()
    assert len(mesh.positions) == len(weights.joints) == sum(len(shape.mesh.positions) for shape in sketch)
    assert skeleton.names[0] == "root"


def test_a_drag_is_undone_at_once(sketch):
    before = sketch[0]
    for height in (1, 2):
        pose = before.pose.copy()
        pose["position"][0, 1] += height
        sketch.set_pose(0, pose, continues=True)
    np.testing.assert_allclose(sketch[0].posed_mesh.positions, before.mesh.positions + (0, 2, 0), atol=1e-5)
    assert sketch.undo() and (sketch.undo_count, sketch.redo_count) == (1, 1)
    assert sketch.redo() and not sketch.redo()


def test_a_failed_edit_changes_nothing(sketch):
    def stop(_stage, _fraction):
        raise KeyError

    with pytest.raises(vrrig.UnsuitableError, match="misses"):
        sketch.cut(0, (0, 5, 0), (0, 1, 0))
    with pytest.raises(KeyError):
        sketch.cut(0, (0, 0, 0), (1, 0, 0), progress=stop)
    with pytest.raises(IndexError):
        sketch.remove(1)
    assert (len(sketch), sketch.undo_count) == (1, 1)
