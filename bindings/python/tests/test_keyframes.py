"""Handles, the cursor and the timeline."""

import pytest
import vrrig
from numpy.testing import assert_allclose


def test_handles_pose_and_undo(skeleton):
    poser = vrrig.Poser(skeleton)
    ankle = poser.handle("leftAnkle")
    poser.move("hips", (0, 0.6, 0))
    poser.pin("leftWrist")
    assert (ankle.kind, ankle.pinned, poser.handle("leftWrist").pinned) == ("end", True, True)
    assert_allclose(skeleton.positions(poser.pose)[ankle.joint], ankle.position, atol=1e-3)
    assert poser.undo() and (poser.undo_count, poser.redo_count) == (1, 1) and poser.redo()
    poser.set_pose()
    assert poser.pose.tobytes() == skeleton.rest.tobytes()
    with pytest.raises(KeyError, match="tail"):
        poser.move("tail", (0, 0, 0))


def test_chains_are_named_by_their_ends(skeleton):
    poser = vrrig.Poser(skeleton, [("leftIndexProximal", "leftIndexDistal")], [vrrig.Limit("leftIndexProximal")])
    assert [handle.name for handle in poser.handles[15:]] == ["leftIndexDistal", "leftIndexDistal.bend"]


def test_the_cursor_drags_a_handle(skeleton):
    poser = vrrig.Poser(skeleton)
    cursor = vrrig.Cursor(poser)
    cursor.place((0, 1, 0), scale=0.5)
    hips = poser.handle("hips").position
    camera = cursor.placement["position"] + 0.5 * hips + (0, 0, 0.25)
    assert cursor.update(camera, (0, 0, 0, 1), grab=True)[1:] == ("grabbed", "hips")
    cursor.update(camera - (0, 0.1, 0), (0, 0, 0, 1), grab=True)
    assert_allclose(poser.handle("hips").position, hips - (0, 0.2, 0), atol=1e-4)


def test_a_timeline_is_edited_stored_and_baked(skeleton, tmp_path):
    poser = vrrig.Poser(skeleton)
    timeline = vrrig.Timeline(poser)
    assert [timeline.add(), timeline.add(), timeline.add(0.2)] == [0, 1, 1]
    poser.move("hips", (0, 0.6, 0))
    timeline.replace(1)
    assert timeline.retime(1, 1) == 2
    timeline.remove(1)
    assert timeline.undo() and timeline.redo() and (timeline.undo_count, timeline.redo_count) == (6, 0)
    timeline.save(tmp_path / "squat.timeline")
    for read in (
        vrrig.Timeline.load(tmp_path / "squat.timeline", poser),
        vrrig.Timeline.from_bytes(timeline.to_bytes(), poser),
    ):
        assert read.times() == [0, 1]
        assert read.sample(1).tobytes() == poser.pose.tobytes()
    assert len(timeline.bake(10)) == 11
